"""A failure and a later call that worked, which may or may not be its repair."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from adam.journal.events import Event
from adam.signals.failures.causes import LASTING
from adam.signals.failures.failure import Failure

# How sure it is that a repair will be needed again.
PLAIN, PROBABLE, POSSIBLE = 0.9, 0.7, 0.5
_STAYS_DONE = re.compile(r"\b(?:install|i|add|ci|sync|init|login|tidy|get|venv)\b(?![/.])")


class Repair(NamedTuple):
    how: str
    worked: str
    score: float


class Attempt(NamedTuple):
    failure: Failure
    call: Event
    between: Sequence[Event]
    edited: bool

    def names(self, *remedies: str) -> bool:
        """Whether the error itself suggested one of these."""
        error = self.failure.call.error
        return any(re.search(rf"(?<![\w-]){re.escape(each)}(?![\w-])", error) for each in remedies)

    def grade(self, *remedies: str) -> float:
        if self.failure.cause in LASTING or self.names(*remedies):
            return PLAIN
        return POSSIBLE if self.failure.cause in ("work", "transient", "probe") else PROBABLE


def stays_done(words: Sequence[str]) -> bool:
    """An install is needed once, so it is no lesson."""
    return bool(_STAYS_DONE.search(" ".join(words)))


def same_file(one: str, other: str) -> bool:
    """One path, from two different folders."""
    shorter, longer = sorted((one.removeprefix("./"), other.removeprefix("./")), key=len)
    return bool(shorter) and longer.endswith("/" + shorter)
