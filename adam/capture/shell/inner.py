"""What a command hands on to be run: the script of `bash -c`, or the words after `find -exec`."""

from __future__ import annotations

from adam.capture.shell import listing, programs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from adam.capture.shell.grammar import Command
    from adam.capture.shell.usage import Usage

# program: the options whose value is a script
_SCRIPT_OPTIONS = {
    "flock": ("-c", "--command"),
    "git rebase": ("--exec",),
    "nix-shell": ("--run", "--command"),
    "npm exec": ("--call",),
    "npx": ("--call",),
    "runuser": ("-c", "--command"),
    "script": ("-c", "--command"),
    "su": ("-c", "--command"),
}
# program that joins its operands into a script: its options that take a value
_JOINERS = {
    "eval": (),
    "git submodule foreach": (),
    "parallel": ("-j", "-n", "-I", "--jobs"),
    "watch": ("-n", "--interval"),
}


def scripts(words: list[str], usage: Usage, command: Command) -> list[str]:
    """`words` are those of the command's innermost layer."""
    if usage.name in programs.SHELLS or usage.name in ("source", "."):
        options, operands = shell_arguments(words)
        if "n" in options:  # Only checks the syntax.
            return []
        return operands[:1] if "c" in options else [command.contents.get(each, "") for each in operands[:1]]
    if "/" in words[0]:
        script = command.contents.get(words[0], "")
        first_line = script.partition("\n")[0]
        if first_line.endswith("sh") if script.startswith("#!") else script and words[0].endswith(".sh"):
            return [script]
    if usage.name in _JOINERS:
        at = usage.named_at + 1
        while at < len(words) and words[at].startswith("-"):
            at += 2 if words[at] in _JOINERS[usage.name] else 1
        return [" ".join(words[at:]).partition(" ::: ")[0]]
    if usage.name == "find":
        return _executed(words)
    if usage.name in ("trap", "concurrently"):
        return usage.operands()[: 1 if usage.name == "trap" else None]
    return usage.values(*_SCRIPT_OPTIONS.get(usage.name, ()))


def runs_its_input(words: list[str]) -> bool:
    program = words[0].rpartition("/")[2]
    if program not in programs.SHELLS and words[:2] != ["source", "/dev/stdin"]:
        return False
    options, operands = shell_arguments(words)
    reads_input = "s" in options or operands[:1] in ([], ["-"], ["/dev/stdin"])
    return reads_input and "c" not in options and "n" not in options


def shell_arguments(words: list[str]) -> tuple[str, list[str]]:
    """The letters of a shell's options, and its operands: `bash -euo pipefail -c ls` has `euoc` and `ls`."""
    letters, at = [], 1
    while at < len(words) and words[at].startswith(("-", "+")) and words[at] != "-":
        word = words[at]
        if not word.startswith("--"):
            letters.append(word[1:])
        takes_value = word == "--rcfile" or (word[-1] in "oO" and not word.startswith("--"))
        at += 2 if takes_value else 1
    return "".join(letters), words[at:]


def _executed(words: list[str]) -> list[str]:
    commands: list[list[str]] = []
    found = listing.found_by(words)[:200]
    running = False
    for word in words:
        if running and word in (";", "+"):
            running = False
        elif running:
            commands[-1].append("'" + word.replace("{}", found, 1).replace("'", "'\\''") + "'")
        elif word in ("-exec", "-execdir", "-ok", "-okdir"):
            running = True
            commands.append([])
    return [" ".join(command) for command in commands]
