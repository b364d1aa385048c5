"""One pass over every session's reading: the findings, and what is left for the analyst."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from adam.findings import echoes, scoring
from adam.findings.echoes import Batch
from adam.findings.finding import Finding
from adam.findings.pile import Pile
from adam.findings.shortlist import Shortlist
from adam.findings.windows import Windows
from adam.signals import WINS, batching
from adam.signals.detector import Detector, never, sessions
from adam.signals.reading import Reading
from adam.signals.signal import Signal

# Remarks and loose failures, for each project. The next ones move up as these are decided on.
SHORTLIST = 300
TEMPLATED = ("dead_end", "task_completed")  # What nudges and reinforcements rest on.
LATEST = 1000
# A correction is about the turn before it, and a task is praised in the turn after.
SHIFTS = {"correction": (-1,), "task_completed": (0, 1)}
Place = tuple[str, str, int]  # Session, agent and turn.


class Survey(NamedTuple):
    findings: list[Finding]
    remarks: list[Signal]  # What the person said that is in no finding but may hold a lesson, best first.
    loose_failures: list[Signal]  # Likewise, failed calls that are not ordinary work, host rules or refusals.
    latest: list[Signal]  # Of the TEMPLATED types, oldest first.


class Past(NamedTuple):
    """All that matters of the signals before every window: the topics that they named, by detector."""

    until: str
    topics: dict[str, batching.Named]

    @classmethod
    def of(cls, readings: Iterable[Reading], detectors: Mapping[str, Detector], until: str) -> "Past":
        old = Pile()
        for signal in (signal for reading in readings for signal in reading.signals):
            detector = detectors[signal.type]
            if signal.ts < until and "words" in detector.key and _may_stand(detector, signal):
                old.add(signal)
        past = cls(until, {})
        for name, signals in old.drain():
            batching.batches(detectors[name], signals, past.topics.setdefault(name, {}))
        return past


class Surveyor:
    def __init__(self, detectors: Mapping[str, Detector], scope: Windows, past: Past) -> None:
        self.detectors = detectors
        self.scope = scope
        self.past = past
        self.signals = Pile()
        self.support: dict[Place, list[Signal]] = defaultdict(list)
        self.completed: Counter[str] = Counter()
        self.remarks = Shortlist(SHORTLIST, _promise, same=lambda signal: signal.summary.lower())
        self.failures = Shortlist(SHORTLIST, _promise)
        self.latest = Shortlist(LATEST, lambda signal: (0, signal.ts))
        self.nearly: set[str] = set()  # Events that recur, though not enough for a finding.

    def take(self, reading: Reading) -> None:
        wanted = {place for signal in reading.signals for place in self._places(signal)}
        for signal in reading.signals:
            detector = self.detectors[signal.type]
            self.completed[signal.session] += signal.type == "task_completed"
            current = signal in self.scope
            if _may_stand(detector, signal) and (current or self._names_topics(detector, signal)):
                self.signals.add(signal)
            elif current and (place := (signal.session, signal.agent, signal.turn)) in wanted:
                self.support[place].append(_weight_only(signal))
            if current and signal.type in TEMPLATED:
                self.latest.add("", replace(signal))  # A copy, since a finding may thin the one it has.
        for shortlist, signals in ((self.remarks, reading.remarks), (self.failures, reading.failures)):
            for signal in filter(self.scope.__contains__, signals):
                shortlist.add(signal.project, signal)

    def _places(self, signal: Signal) -> list[Place]:
        """The turns whose signals add weight to this one."""
        detector = self.detectors[signal.type]
        if detector.role == "pattern" or not _may_stand(detector, signal):
            return []
        return [
            (signal.session, signal.agent, signal.turn + shift) for shift in SHIFTS.get(signal.type, (0,))
        ]

    def _names_topics(self, detector: Detector, signal: Signal) -> bool:
        """A topic's first signal gives it its id, even when that signal is too old or has been decided on."""
        elsewhere = "project" in detector.key and self.scope.project not in (None, signal.project)
        return "words" in detector.key and not elsewhere and signal.ts >= self.past.until

    def survey(self) -> Survey:
        findings = sorted(map(self._finding, echoes.merged(self._batches())), key=lambda f: (-f.score, f.id))
        cited = {id for finding in findings if finding.type not in WINS for id in finding.evidence}
        remarks, failures = (self._uncited(each, cited) for each in (self.remarks, self.failures))
        return Survey(findings, remarks, failures, self.latest.best()[::-1])

    def _uncited(self, shortlist: Shortlist, cited: set[str]) -> list[Signal]:
        left = (self._raised(signal) for signal in shortlist.best() if cited.isdisjoint(signal.events))
        return sorted(left, key=_promise, reverse=True)

    def _raised(self, signal: Signal) -> Signal:
        nearly = signal.events[0] in self.nearly
        return replace(signal, score=min(1, round(signal.score + 0.25, 2))) if nearly else signal

    def _batches(self) -> Iterator[Batch]:
        for name, signals in self.signals.drain():
            detector = self.detectors[name]
            for id, every in batching.batches(detector, signals, self.past.topics.get(name)).items():
                batch = [signal for signal in every if signal in self.scope]
                if batching.recurs(detector, batch) and detector.stands(batch):
                    yield Batch(id, detector, scoring.thinned(batch), [])
                elif sessions(batch) > 1:
                    self.nearly.update(id for signal in batch for id in signal.events)

    def _finding(self, batch: Batch) -> Finding:
        places = dict.fromkeys(place for signal in batch.signals for place in self._places(signal))
        near = (signal for place in places for signal in self.support.get(place, ()))
        support = [signal for signal in near if (signal.type in WINS) == (batch.detector.type in WINS)]
        return scoring.finding(batch, support, self.completed)


def _may_stand(detector: Detector, signal: Signal) -> bool:
    """A win can teach something only about a skill."""
    return detector.stands is not never and (detector.role != "win" or bool(signal.skill))


def _weight_only(signal: Signal) -> Signal:
    """Support is counted and never cited, and a long turn's ids would fill the memory."""
    return replace(signal, events=(), aliases=(), summary="")


def _promise(signal: Signal) -> tuple[float, str]:
    return signal.score, signal.ts
