"""The one matcher, for hooks, backtests and effects. A trigger is data, and all its parts must hold.

They must hold of one step of a call: `git stash list; git stash` is not spared for its first command.
"""

from __future__ import annotations

from adam.capture.triggers.moment import EVENTS, Moment, Step
from adam.capture.triggers.parts import PARTS, is_about_files, values

TYPE_CHECKING = False
if TYPE_CHECKING:
    from adam.capture.reach import Reach
    from adam.capture.triggers.parts import Trigger


def event_of(trigger: Trigger) -> str | None:
    """The first event that suits all its parts. None if there is none, or a part is unknown."""
    for event in EVENTS:
        if trigger and all(name in PARTS and event in PARTS[name].events for name in trigger):
            return event
    return None


def fires(trigger: Trigger, moment: Moment, reach: Reach) -> Step | None:
    """The first step at which it matches, where its lesson applies. It may raise `TooSlow`."""
    if event_of(trigger) != moment.event:
        return None
    names = [name for name in PARTS if name in trigger]
    for step in moment.steps(with_files=is_about_files(trigger)):
        # Finding out where a step is reads the disk, so whatever can rule it out is tried first.
        if not all(PARTS[name].holds(trigger, step) for name in names if not PARTS[name].late):
            continue
        from adam.capture.triggers import places

        placed = places.within(reach, step, anywhere=places.reaches_outside(trigger))
        if placed and all(PARTS[name].holds(trigger, placed) for name in names):
            return placed
    return None


def describe(trigger: Trigger) -> str:
    described = []
    for name in trigger:
        alternatives = " or ".join(f"`{value}`" for value in values(trigger, name))
        described.append(f"{name.replace('_', ' ')} {alternatives}")
    return ", ".join(described)


def reads_text(trigger: Trigger) -> bool:
    """Whether it looks at what the journal does not keep: written text, a heredoc, a whole reply."""
    has_wildcard = any("*" in command for command in values(trigger, "command"))
    return has_wildcard or "writes" in trigger or "says" in trigger
