"""The parts that a trigger can have, as one table."""

from __future__ import annotations

import os

from adam.capture.triggers import commands
from adam.capture.triggers.moment import CALL, EVENTS, FAILURE, PROMPT, Moment

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping

    Trigger = Mapping[str, str]


class Part:
    """
    holds     whether its value fits a moment
    events    the moments at which it can
    metavar   what its value is, and `help` what it means, for the option of the same name
    literal   the words of its value are in whatever it matches, so a quick search can rule most out
    narrows   it only narrows the other parts, and is no trigger by itself
    learns    what to remember of a call that ran, if anything; `holds` finds it in `moment.session`
    """

    def __init__(
        self,
        holds: Callable[[str, Moment, Trigger], bool],
        events: tuple[str, ...],
        metavar: str,
        help: str,
        *,
        literal: bool = False,
        narrows: bool = False,
        learns: Callable[[str, Moment], str | None] | None = None,
    ) -> None:
        self.holds = holds
        self.events = events
        self.metavar = metavar
        self.help = help
        self.literal = literal
        self.narrows = narrows
        self.learns = learns


def _command(command: str, moment: Moment, _: Trigger) -> bool:
    return commands.position(command, moment.commands) is not None


def _tool(pattern: str, moment: Moment, _: Trigger) -> bool:
    return any(commands.fits(name.strip().lower(), moment.tool.lower()) for name in pattern.split("|"))


def is_absolute(pattern: str) -> bool:
    return pattern.startswith(("/", "~")) or pattern[1:2] == ":"


def _path(pattern: str, moment: Moment, _: Trigger) -> bool:
    """One that is not absolute matches at any depth. A folder's name matches all that is in it."""
    if not moment.path:
        return False
    for glob in _alternatives(pattern):
        glob = os.path.expanduser(glob).replace("\\", "/").removeprefix("./").removeprefix("**/").rstrip("/")
        path = moment.path if is_absolute(glob) else f"/{moment.relative}"
        glob = glob if is_absolute(glob) else f"*/{glob}"
        for spelling in (glob, glob.replace("/**/", "/"), glob.replace("[", "[[]")):  # As in `app/[id]`.
            if commands.fits(spelling, path) or commands.fits(f"{spelling}/*", path):
                return True
    return False


def _alternatives(pattern: str) -> list[str]:
    """`*.{ts,tsx}` is `*.ts` and `*.tsx`. Only the first few groups count, or they would multiply."""
    found = [pattern]
    for _group in range(3):
        expanded = []
        for each in found:
            start, _, rest = each.partition("{")
            choices, closed, end = rest.partition("}")
            expanded += [start + x + end for x in choices.split(",")] if closed and "," in choices else [each]
        found = expanded
    return found


def _error(text: str, moment: Moment, _: Trigger) -> bool:
    return " ".join(text.lower().split()) in " ".join(moment.error.lower().split())


def _prompt(words: str, moment: Moment, _: Trigger) -> bool:
    """Whole words, except in scripts that are written without spaces."""
    text = moment.prompt.lower()
    said = _spaced(text)
    return all(_spaced(word) in said if word < "\u0e00" else word in text for word in words.lower().split())


def _spaced(text: str) -> str:
    words = "".join(each if each.isalnum() and each < "\u0e00" else " " for each in text).split()
    return f" {' '.join(words)} "


def _skill(name: str, moment: Moment, _: Trigger) -> bool:
    return name in (moment.skill, moment.skill.rpartition(":")[2])


def _unless(unless: str, moment: Moment, trigger: Trigger) -> bool:
    """`pytest && git commit` has run the tests by the time it commits."""
    line = commands.through_runners(moment.commands)
    first, then = commands.position(unless, line), commands.position(trigger.get("command", ""), line)
    runs_first = first is not None and (then is None or first <= then)
    return not (runs_first or moment.session.knows(unless))


def _ran(command: str, moment: Moment) -> str | None:
    found = commands.position(command, commands.through_runners(moment.commands))
    return None if found is None else command


CALLS = (CALL, FAILURE)
# They are tried in this order, so the cheap ones come first.
PARTS = {
    "tool": Part(_tool, CALLS, "NAME", "a tool, or several as Edit|Write"),
    "skill": Part(_skill, EVENTS, "NAME", "only while this skill is active"),
    "error": Part(_error, (FAILURE,), "TEXT", "text in a failure", literal=True),
    "prompt": Part(_prompt, (PROMPT,), "WORDS", "words in your prompt", literal=True),
    "path": Part(_path, CALLS, "GLOB", "a file that is read or edited", literal=True),
    "command": Part(_command, CALLS, "WORDS", "a shell command", literal=True),
    "unless": Part(
        _unless, EVENTS, "WORDS", "not once this has run in the session", narrows=True, learns=_ran
    ),
}
