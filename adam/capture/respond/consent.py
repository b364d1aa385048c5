"""Which of adam's commands must ask the person first: all but the harmless, a future one included."""

from __future__ import annotations

from adam.capture import shell

# Commands that only read, or queue a proposal. /reflect needs these, so the settings allow them.
ALLOWED = "prepare list show review scan status teach recall effects explain audit".split()
# These are as harmless, and left to the person's own permission rules.
HARMLESS = frozenset([*ALLOWED, *"completion doctor events help log report sessions signals".split()])
# These change instructions, data or what is recorded. The settings ask too, in case hooks are switched off.
ASKED = """approve reject rollback trial rate forget config import export pause resume install schedule
reflect submit projects""".split()
RUNNERS = ("python", "py", "uv", "uvx", "pipx")
SHELLS = ("sh", "bash", "zsh", "dash", "eval")


def needed(line: str, depth: int = 0) -> str | None:
    """The first of adam's commands in the line that needs consent."""
    for command in shell.parse(line):
        words = shell.unwrap(command.words)
        if words and words[0] in SHELLS and depth < 3:
            inner = [word for word in words[1:] if not word.startswith("-")]
            if found := needed(" ".join(inner), depth + 1):
                return found
        arguments = arguments_of_adam(words) or []
        name = next((word for word in arguments if not word.startswith("-")), None)
        if name and name not in HARMLESS and arguments[-2:] != [name, "--help"]:
            return name
    return None


def arguments_of_adam(words: list[str]) -> list[str] | None:
    """What follows `adam` if the command runs it, however it is launched."""
    words = shell.unwrap(words)
    if not words:
        return None
    if words[0] in ("adam", "adam.exe", "adam.cmd"):
        return words[1:]
    if words[0].startswith(RUNNERS):
        for at, word in enumerate(words[1:], 1):
            if word.rpartition("/")[2] == "adam" and words[at - 1] in ("-m", "run", "uvx", "adam-claude"):
                return words[at + 1 :]
    return None
