"""The one matcher, for hooks, backtests and effects. A trigger is data, and all its parts must hold.

tool      a name, or several as `Edit|Write`; `*` stands for anything
command   a program and words that follow it, in order: `git push --force`; or several, as `curl | sh`
path      a glob; one that is not absolute matches at any depth within the project
error     text in a failure's output, in any case
prompt    words that a prompt holds, in any order
skill     the active skill
unless    a command that lifts the trigger once it has run in the session
"""

from __future__ import annotations

from adam.capture import shell
from adam.capture.shell.runners import TAKE_A_VALUE, without_runner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping, Sequence

    Trigger = Mapping[str, str]


class Moment:
    """A tool call or a prompt, as a trigger sees it."""

    __slots__ = ("commands", "error", "path", "project", "prompt", "skill", "tool")

    def __init__(
        self,
        *,
        tool: str = "",
        commands: Sequence[list[str]] = (),
        path: str = "",
        project: str = "",
        error: str = "",
        prompt: str = "",
        skill: str = "",
    ) -> None:
        self.tool = tool
        self.commands = commands
        self.path = path.replace("\\", "/")
        self.project = project.replace("\\", "/")
        self.error = error
        self.prompt = prompt
        self.skill = skill

    def through_runners(self) -> Moment:
        """With `uv run pytest` as `pytest` too. Not for a guard on `pytest`, which may ask for just that."""
        bare = [without_runner(shell.unwrap(words)) for words in self.commands]
        commands = [words for pair in zip(self.commands, bare) for words in pair]
        return Moment(
            tool=self.tool,
            commands=commands,
            path=self.path,
            project=self.project,
            prompt=self.prompt,
            skill=self.skill,
        )


def matches(trigger: Trigger, moment: Moment, has_run: Callable[[str], bool] = lambda _: False) -> bool:
    """`has_run` says whether a command ran earlier in the session."""
    if bool(trigger.get("prompt")) != bool(moment.prompt):
        return False
    if not all(test(trigger[part], moment) for part, test in TESTS if trigger.get(part)):
        return False
    unless = trigger.get("unless")
    return not (unless and (has_run(unless) or _runs_first(unless, trigger.get("command", ""), moment)))


def lifts(unless: str, moment: Moment) -> bool:
    return _runs(unless, moment.through_runners())


def _runs(command: str, moment: Moment) -> bool:
    return _position(command, moment) is not None


def needles(trigger: Trigger) -> list[list[str]]:
    """Sets of lower-case words. Any call that the trigger cares about holds one whole set."""
    sets = [plain_words({"command": trigger["unless"]})] if trigger.get("unless") else []
    if trigger.get("error") or trigger.get("prompt"):
        return sets
    if trigger.get("command") or trigger.get("path"):
        return [*sets, plain_words(trigger)]
    return [*sets, *(plain_words({"path": tool}) for tool in trigger.get("tool", "").split("|"))]


def plain_words(trigger: Trigger) -> list[str]:
    """The runs of letters and digits that the text of whatever matches a trigger must hold."""
    command = [word for words in _wanted(trigger.get("command", "")) for word in words]
    pattern = " ".join([*command, *(trigger.get(part, "") for part in ("path", "error", "prompt"))])
    if "[" in pattern:
        return []
    fixed = " ".join(word for word in pattern.lower().split() if word[0] != "-")  # -rf also matches -fr.
    words = "".join(each if each.isalnum() else " " for each in fixed).split()
    return sorted(set(words), key=lambda word: (-len(word), word))  # The longest is the likeliest to miss.


def _wanted(command: str) -> list[list[str]]:
    """The words of each command in a trigger: `curl | sh` has two."""
    if any(mark in command for mark in "|&;'\"=\\"):
        return [each.words for each in shell.parse(command)]
    return [command.split()] if command.strip() else []


def _position(command: str, moment: Moment) -> int | None:
    """Where in the line this command is. Several must come in order, and then the last one's place counts."""
    ahead, position = iter(enumerate(moment.commands)), None
    for wanted in _wanted(command):
        position = next(
            (at for at, words in ahead if any(_is(wanted, each) for each in _layers(words))), None
        )
        if position is None:
            break
    return position


def _layers(words: list[str]) -> list[list[str]]:
    """`env A=1 sudo ls` runs `env`, `sudo` and `ls`."""
    inner = shell.unwrap(words)
    return [*(words[at:] for at in range(len(words) - len(inner))), words[len(words) - len(inner) :]]


def _is(wanted: list[str], words: list[str]) -> bool:
    """Options may come between the wanted words (`git -C api push`), but another subcommand may not."""
    if not words or wanted[0] not in (words[0], words[0].rpartition("/")[2]):
        return False
    rest = words[1:]
    for index, word in enumerate(wanted[1:]):
        if word.startswith("-"):
            if not _has_option(word, words[1:]):
                return False
            continue
        at = next((at for at, each in enumerate(rest) if _fits(word, each)), None)
        if at is None or (index == 0 and not _only_options(rest[:at])):
            return False
        rest = rest[at + 1 :]
    return True


def _only_options(words: list[str]) -> bool:
    """In `npm -s run install`, `run` is a subcommand. In `npm --prefix web install`, `web` is a value."""
    return all(
        word.startswith(("-", "+")) or before in TAKE_A_VALUE or (before[:1] == "-" and not word.isalpha())
        for before, word in zip(["", *words], words)
    )


def _has_option(wanted: str, words: list[str]) -> bool:
    """`-rf` is in `-fr`, `-rfv` and `-r -f`."""
    if any(word == wanted or word.startswith(wanted + "=") for word in words):
        return True
    letters = "".join(word for word in words if word[:1] == "-" and word[1:].isalpha() and len(word) <= 5)
    return not wanted.startswith("--") and len(wanted) <= 5 and set(wanted) <= set(letters)


def _fits(pattern: str, text: str) -> bool:
    if not ("*" in pattern or "?" in pattern or "[" in pattern):
        return pattern == text
    from fnmatch import fnmatchcase

    return pattern == text or fnmatchcase(text, pattern)


def _runs_first(unless: str, command: str, moment: Moment) -> bool:
    """`pytest && git commit` has run the tests by the time it commits."""
    moment = moment.through_runners()
    first, then = _position(unless, moment), _position(command, moment)
    return first is not None and (then is None or first <= then)


def _tool(pattern: str, moment: Moment) -> bool:
    return any(_fits(name.strip().lower(), moment.tool.lower()) for name in pattern.split("|"))


def _path(pattern: str, moment: Moment) -> bool:
    pattern = pattern.replace("\\", "/").removeprefix("./").removeprefix("**/")
    pattern += "*" if pattern.endswith("/") else ""
    rooted = pattern if pattern.startswith("/") or pattern[1:2] == ":" else f"*/{pattern}"
    path = moment.path if pattern == rooted else "/" + moment.path.removeprefix(moment.project + "/")
    return bool(moment.path) and (_fits(rooted, path) or _fits(rooted.replace("/**/", "/"), path))


def _error(text: str, moment: Moment) -> bool:
    return " ".join(text.lower().split()) in " ".join(moment.error.lower().split())


def _prompt(words: str, moment: Moment) -> bool:
    """Whole words, except in scripts that are written without spaces."""
    text = moment.prompt.lower()
    said = _spaced(text)
    return all(_spaced(word) in said if word < "\u0e00" else word in text for word in words.lower().split())


def _spaced(text: str) -> str:
    words = "".join(each if each.isalnum() and each < "\u0e00" else " " for each in text).split()
    return f" {' '.join(words)} "


def _skill(name: str, moment: Moment) -> bool:
    return name in (moment.skill, moment.skill.rpartition(":")[2])


TESTS = (
    ("tool", _tool),
    ("skill", _skill),
    ("error", _error),
    ("prompt", _prompt),
    ("path", _path),
    ("command", _runs),
)
