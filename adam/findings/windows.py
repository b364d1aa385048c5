"""Which signals count: their windows, their project, and whether they have been decided on."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from adam import clock
from adam.capture.digest import digest
from adam.journal.projects import applies
from adam.signals.detector import Detector
from adam.signals.signal import Signal

# Remarks and failures come from no detector, so each uses the window of the most similar one.
WINDOW_LIKE = {"remark": "correction", "failure": "fix"}
WEEK = 7 * clock.DAY


@dataclass(frozen=True)
class Windows:
    starts: dict[str, str]  # When each type's window opens.
    project: str | None
    decided: frozenset[str]

    def __contains__(self, signal: Signal) -> bool:
        return (
            signal.ts >= self.starts[signal.type]
            and applies(self.project, signal.project)
            and self.decided.isdisjoint(signal.events)
            and self.decided.isdisjoint(signal.aliases)
        )

    @cached_property
    def cutoff(self) -> str:
        """A time before every window. It moves once a week, so older sessions are rarely read again."""
        return clock.iso(clock.parse(min(self.starts.values())) // WEEK * WEEK)

    @property
    def stamp(self) -> str:
        return digest(repr((self.starts, self.project)), *sorted(self.decided))


def window_starts(detectors: Mapping[str, Detector], everything: bool, since: float | None) -> dict[str, str]:
    """Windows open at midnight, UTC, so that an answer holds all day. `since` takes their place."""
    today = clock.now() // clock.DAY * clock.DAY
    starts = {}
    for name, detector in detectors.items():
        by_window = 0 if everything else today - detector.days * clock.DAY
        starts[name] = clock.iso(max(0, by_window if since is None else since))
    return starts | {name: starts[like] for name, like in WINDOW_LIKE.items()}
