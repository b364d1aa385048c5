"""The one matcher, for hooks, backtests and effects. A trigger is data, and all its parts must hold."""

from __future__ import annotations

from adam.capture.triggers import commands
from adam.capture.triggers.moment import CALL, EVENTS, Moment
from adam.capture.triggers.parts import PARTS, is_absolute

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


def matches(trigger: Trigger, moment: Moment) -> bool:
    if event_of(trigger) != moment.event:
        return False
    return all(part.holds(trigger[name], moment, trigger) for name, part in PARTS.items() if name in trigger)


def fires(trigger: Trigger, moment: Moment, reach: Reach) -> bool:
    """It matches where its lesson applies. Finding that out reads the disk, so it is done last."""
    if not matches(trigger, moment):
        return False
    from adam.capture.triggers.places import within

    seen = within(reach, moment, anywhere=is_absolute(trigger.get("path", "")))
    return seen is not None and matches(trigger, seen)


def learned(trigger: Trigger, moment: Moment) -> list[str]:
    """What a session must remember for this trigger, once this call has run."""
    facts = []
    for name, part in PARTS.items():
        if name in trigger and part.learns:
            facts.append(part.learns(trigger[name], moment))
    return [fact for fact in facts if fact]


def describe(trigger: Trigger) -> str:
    return ", ".join(f"{name} `{value}`" for name, value in trigger.items())


def needles(trigger: Trigger) -> list[list[str]]:
    """Sets of lower-case words. Any call that the trigger cares about holds one whole set."""
    sets = [plain_words({"command": trigger["unless"]})] if "unless" in trigger else []
    if event_of(trigger) != CALL:
        return sets
    if any(PARTS[name].literal for name in trigger):
        return [*sets, plain_words(trigger)]
    return sets + [plain_words({"path": tool}) for tool in trigger.get("tool", "").split("|")]


def plain_words(trigger: Trigger) -> list[str]:
    """The runs of letters and digits that the text of whatever matches a trigger must hold."""
    words = []
    for name, value in trigger.items():
        if name == "command":
            words += [word for command in commands.split(value) for word in command]
        elif PARTS[name].literal:
            words.append(value)
    pattern = " ".join(words).lower()
    if "[" in pattern or "{" in trigger.get("path", ""):
        return []
    fixed = " ".join(word for word in pattern.split() if word[0] != "-")  # -rf also matches -fr.
    runs = "".join(each if each.isalnum() else " " for each in fixed).split()
    return sorted(set(runs), key=lambda word: (-len(word), word))  # The longest is the likeliest to miss.
