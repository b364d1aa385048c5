"""From a batch of signals to a finding with a score."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import log2
from operator import attrgetter
from statistics import fmean

from adam.findings.duplicates import Batch
from adam.findings.finding import Finding, OtherSignals
from adam.signals import STRUGGLES
from adam.signals.detector import Detector, sessions
from adam.signals.signal import Signal

KEPT = 12  # Signals that a finding keeps whole, of its own and in support.
SEVERE = (10, 32)  # Each of these severities that a finding reaches raises its score.
BY_SCORE = attrgetter("score", "ts")


def dampener(tasks_completed: int) -> float:
    """Friction in a session that went well on the whole is less urgent."""
    if tasks_completed >= 3:
        return 0.5
    return 0.75 if tasks_completed else 1


def drop_unused_text(batch: list[Signal]) -> None:
    """Clears the summary and facts of signals that a finding will only count, which halves the memory."""
    no_facts: dict[str, str] = {}
    for signal in _best_first(batch)[KEPT:]:
        if signal is not batch[0]:  # `duplicates.merge` compares the fingerprints of first signals.
            signal.summary, signal.facts = "", no_facts


def finding(found: Batch, support: Sequence[Signal], completed: Mapping[str, int]) -> Finding:
    """`completed` counts each session's completed tasks."""
    detector, batch = found.detector, [*found.signals, *found.merged_in]
    ranked = _best_first(found.signals)
    severity = sum(signal.severity for signal in (*batch, *support))
    dampeners = [dampener(completed.get(signal.session, 0)) for signal in batch]
    damping = 1 if detector.role == "win" else round(fmean(dampeners), 2)
    projects = tuple(sorted({signal.project for signal in batch}))
    skill, active = Counter(signal.skill for signal in batch).most_common(1)[0]
    skill = skill if active * 2 > len(batch) else ""
    return Finding(
        found.id,
        detector.type,
        project=projects[0] if len(projects) == 1 else "",
        title=f"{detector.label}: {skill if detector.role == 'win' and skill else ranked[0].summary}",
        score=round(_weight(detector, batch, support, severity) * damping, 2),
        severity=severity,
        signals=tuple(ranked[:KEPT]),
        support=tuple(_in_rounds(sorted(support, key=lambda signal: -signal.score), "type")[:KEPT]),
        skill=skill,
        dampener=damping,
        last=max(signal.ts for signal in batch),
        projects=projects,
        rest=OtherSignals.of([*ranked[KEPT:], *found.merged_in]),
    )


def _weight(detector: Detector, batch: Sequence[Signal], support: Sequence[Signal], severity: int) -> float:
    spread = sessions(batch)
    # A new session says more than a repeat in one.
    recurrence = 1 + log2(spread) + log2(len(batch) / spread) / 4
    struggles = len({signal.type for signal in support} & STRUGGLES)
    levels_reached = [level for level in SEVERE if severity >= level]
    extra = 0.1 * min(struggles, 3) + 0.1 * len(levels_reached)
    return detector.worth * max(signal.score for signal in batch) * recurrence * (1 + extra)


def _best_first(batch: Sequence[Signal]) -> list[Signal]:
    """By score, then the latest, with one from every session before a second from any."""
    return _in_rounds(sorted(batch, key=BY_SCORE, reverse=True), "session")


def _in_rounds(signals: Sequence[Signal], field: str) -> list[Signal]:
    """The first signal for each value of the field, then the second for each, and so on."""
    seen: Counter[str] = Counter()

    def round_of(signal: Signal) -> int:
        value = getattr(signal, field)
        seen[value] += 1
        return seen[value]

    return sorted(signals, key=round_of)
