"""A failure and a later call that worked, which may or may not be its repair."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from adam.journal.events import Event
from adam.signals.failures.causes import INCIDENTAL, LASTING
from adam.signals.failures.failure import Failure

# How sure it is that a repair will be needed again.
CERTAIN, PROBABLE, POSSIBLE = 0.9, 0.7, 0.5
_INSTALL = re.compile(r"\b(?:install|i|add|ci|sync|init|login|tidy|get|venv)\b(?![/.])")


class Repair(NamedTuple):
    how: str
    worked: str
    score: float


class Attempt(NamedTuple):
    failure: Failure
    call: Event
    between: Sequence[Event]
    edited: bool

    @property
    def left_sandbox(self) -> bool:
        return "no_sandbox" in self.call.flags and "no_sandbox" not in self.failure.call.flags

    def error_suggests(self, *remedies: str) -> bool:
        error = self.failure.call.error
        return any(re.search(rf"(?<![\w-]){re.escape(each)}(?![\w-])", error) for each in remedies)

    def score(self, *remedies: str) -> float:
        if self.failure.cause in LASTING or self.error_suggests(*remedies):
            return CERTAIN
        return POSSIBLE if self.failure.cause in INCIDENTAL else PROBABLE


def is_install(words: Sequence[str]) -> bool:
    """An install, a login or the like. It is needed only once, so it makes no lesson."""
    return bool(_INSTALL.search(" ".join(words)))


def same_file(one: str, other: str) -> bool:
    """Whether one path ends with the other, as when a file is named from two different folders."""
    shorter, longer = sorted((one.removeprefix("./"), other.removeprefix("./")), key=len)
    return bool(shorter) and longer.endswith("/" + shorter)
