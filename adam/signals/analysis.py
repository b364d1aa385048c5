"""One session's signals, remarks, failures and episode, worked out in one pass."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain
from sys import intern
from typing import NamedTuple

import orjson

from adam.config import Config
from adam.journal.events import Event
from adam.language.cues import Cues
from adam.signals import settings, uncertain
from adam.signals.episodes import summary
from adam.signals.episodes.episode import Episode
from adam.signals.signal import Signal
from adam.signals.thread import Hit, Thread, busy_seconds, threads


class SessionAnalysis(NamedTuple):
    signals: list[Signal]  # With the candidates of detectors that look across sessions.
    remarks: list[Signal]
    failures: list[Signal]
    episode: Episode | None  # None if nothing was asked or done.
    # Each signal's context, as JSON. Findings skip loading it, and it is a third of the size.
    contexts: bytes

    def with_contexts(self) -> list[Signal]:
        contexts = map(tuple, orjson.loads(self.contexts))
        return [replace(signal, context=ids) for signal, ids in zip(self.signals, contexts, strict=True)]


def analyse(events: Sequence[Event], config: Config) -> SessionAnalysis:
    parts = threads(events, Cues(config.cues))
    signals = signals_of(parts, config)
    remarks, failures = [], []
    for thread in parts:
        remarks += [_signal("remark", hit, thread) for hit in uncertain.remarks(thread)]
        failures += [_signal("failure", hit, thread) for hit in uncertain.failures(thread)]
    contexts = orjson.dumps([signal.context for signal in signals])
    for signal in (*signals, *remarks, *failures):
        signal.context = ()
    return SessionAnalysis(signals, remarks, failures, summary.episode(parts, signals), contexts)


def signals_of(parts: Iterable[Thread], config: Config) -> list[Signal]:
    detectors = settings.tuned(config)
    found = []
    for thread in parts:
        for name, detector in detectors.items():
            thread.found[name] = list(detector.find(thread, detector.threshold))
            if name not in config.signals or config.signals[name].enabled:
                found += [_signal(name, hit, thread, detector.divisor) for hit in thread.found[name]]
    return sorted(found, key=lambda signal: signal.ts)


def _signal(name: str, hit: Hit, thread: Thread, divisor: int = 0) -> Signal:
    first, last = hit.events[0], hit.events[-1]
    return Signal(
        name,
        intern(first.session),  # Saves memory: otherwise each signal keeps its own copy of the string.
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
        turn=thread.turn_numbers[first.id],
        aliases=tuple(chain.from_iterable(event.aliases for event in hit.events)),
    )
