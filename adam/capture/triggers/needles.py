"""Words that a call must hold to concern a trigger. Searching for them is far quicker than matching.

Each function gives sets of lower-case words, and such a call holds all the words of at least one set.
"""

from __future__ import annotations

from adam.capture import triggers
from adam.capture.shell import writes
from adam.capture.triggers import commands, history
from adam.capture.triggers.moment import CALL
from adam.capture.triggers.parts import values

TYPE_CHECKING = False
if TYPE_CHECKING:
    from adam.capture.triggers.parts import Trigger

EDITS = ("edit", "write", *writes.MARKS)
MESSAGES = ("mcp__", "git ", "gh ", "glab ", "jj ")


def for_hooks(trigger: Trigger) -> list[list[str]]:
    """Of the calls that it can match, and of those that a session has to remember for it."""
    sets = []
    for command in [*values(trigger, "unless"), *history.needed_commands(trigger)]:
        sets += commands.needles(command)
    if history.follows_edits(trigger):
        for words in map(plain, values(trigger, "after_editing") or ["*"]):
            sets += [[*words, mark] for mark in EDITS]
    if triggers.event_of(trigger) != CALL:
        return sets
    if "command" in trigger or "path" in trigger:
        return sets + of_match(trigger)
    if "writes" in trigger:
        sets += [[mark] for mark in EDITS + MESSAGES]
        if "tool" not in trigger:
            return sets
    return sets + [plain(tool) for tool in str(trigger.get("tool", "")).split("|")]


def of_match(trigger: Trigger) -> list[list[str]]:
    """Of the call or the prompt that it matches, from its command, path, error or prompt."""
    sets = [words for command in values(trigger, "command") for words in commands.needles(command)]
    sets = sets or [plain(glob) for glob in values(trigger, "path")] or [[]]
    others = plain(" ".join(values(trigger, "error") + values(trigger, "prompt")))
    return [words + others for words in sets]


def plain(pattern: str) -> list[str]:
    """The runs of letters and digits in a glob or a text, the longest first: it is the likeliest to miss."""
    if "[" in pattern or "{" in pattern:
        return []
    runs = "".join(each if each.isalnum() else " " for each in pattern.lower()).split()
    return sorted(set(runs), key=lambda word: (-len(word), word))
