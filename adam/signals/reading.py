"""Everything that is read from one session, in one pass."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from sys import intern
from typing import NamedTuple

import orjson

from adam.config import Config
from adam.journal.events import Event
from adam.language.cues import Cues
from adam.signals import leftovers, settings
from adam.signals.detector import Detector
from adam.signals.episodes import summary
from adam.signals.episodes.episode import Episode
from adam.signals.signal import Signal
from adam.signals.thread import Hit, Thread, busy_seconds, threads


class Reading(NamedTuple):
    signals: list[Signal]  # With the candidates of detectors that look across sessions.
    remarks: list[Signal]
    failures: list[Signal]
    episode: Episode | None  # None if nothing was asked or done.
    contexts: bytes  # The signals', packed apart: findings have no use for them, and they are a third of all.

    def in_context(self) -> list[Signal]:
        contexts = map(tuple, orjson.loads(self.contexts))
        return [replace(signal, context=ids) for signal, ids in zip(self.signals, contexts, strict=True)]


def read(events: Sequence[Event], config: Config) -> Reading:
    parts = threads(events, Cues(config.cues))
    signals = signals_of(parts, config)
    remarks = [_signal("remark", hit, thread) for thread in parts for hit in leftovers.remarks(thread)]
    failures = [_signal("failure", hit, thread) for thread in parts for hit in leftovers.failures(thread)]
    contexts = orjson.dumps([signal.context for signal in signals])
    for signal in (*signals, *remarks, *failures):
        signal.context = ()
    return Reading(signals, remarks, failures, summary.episode(parts, signals), contexts)


def signals_of(parts: Iterable[Thread], config: Config) -> list[Signal]:
    detectors = settings.tuned(config)
    found = [
        each for thread in parts for each in _run(thread, detectors) if settings.enabled(config, each.type)
    ]
    return sorted(found, key=lambda signal: signal.ts)


def _run(thread: Thread, detectors: Mapping[str, Detector]) -> Iterable[Signal]:
    for name, detector in detectors.items():
        thread.found[name] = list(detector.find(thread, detector.threshold))
        yield from (_signal(name, hit, thread, detector.divisor) for hit in thread.found[name])


def _signal(name: str, hit: Hit, thread: Thread, divisor: int = 0) -> Signal:
    first, last = hit.events[0], hit.events[-1]
    return Signal(
        name,
        intern(first.session),  # Every event has its own copy, and signals outlive them.
        intern(first.project),
        last.ts,
        tuple(event.id for event in hit.events),
        hit.score,
        hit.summary,
        context=tuple(event.id for event in thread.around(hit.events)),
        agent=first.agent,
        skill=hit.skill or first.skill or last.skill,
        facts=hit.facts,
        calls=len(hit.wasted),
        seconds=busy_seconds(hit.wasted),
        loosens=hit.loosens,
        count=hit.count,
        severity=max(1, hit.count // divisor) if divisor else 1,
        turn=thread.turn_number(first),
        aliases=tuple(alias for event in hit.events for alias in event.aliases),
    )
