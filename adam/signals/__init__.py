"""Pure detectors: one session's events in, signals out."""

from collections.abc import Sequence

from adam.config import Config
from adam.journal.events import Event
from adam.language.cues import Cues
from adam.signals import analysis, batching, example, settings
from adam.signals.detectors import NEGATIVES, STRUGGLES, WINS
from adam.signals.settings import check
from adam.signals.signal import Signal
from adam.signals.thread import threads

__all__ = ["NEGATIVES", "STRUGGLES", "WINS", "Signal", "check", "detect", "self_test"]

EXAMPLE_SESSIONS = 6  # For detectors that look across sessions.


def detect(events: Sequence[Event], config: Config) -> list[Signal]:
    """The signals that this session makes by itself, oldest first."""
    return _detect([events], config)


def self_test(config: Config) -> list[str]:
    """Each way in which a detector, under these settings, gets its own examples wrong."""
    faults = []
    for name, detector in settings.tuned(config).items():
        copies = EXAMPLE_SESSIONS if detector.across else 1
        if not _fires(name, detector.fires, copies, config):
            faults.append(f"{name} misses its example")
        if _fires(name, detector.quiet, copies, config):
            faults.append(f"{name} fires on its counter-example")
    return faults


def _fires(name: str, events: Sequence[Event], copies: int, config: Config) -> bool:
    sessions = [example.session(f"example{number}", events) for number in range(copies)]
    return any(signal.type == name for signal in _detect(sessions, config))


def _detect(sessions: Sequence[Sequence[Event]], config: Config) -> list[Signal]:
    cues, parts = Cues(config.cues), []
    for events in sessions:
        parts += threads(events, cues)
    found = analysis.signals_of(parts, config)
    return batching.without_candidates(settings.tuned(config), found)
