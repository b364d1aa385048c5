"""From a session's threads and signals to its episode."""

import re
from collections import Counter
from collections.abc import Sequence

from adam.journal.events import Event
from adam.signals.detector import LIKELY
from adam.signals.detectors import DETECTORS, NEGATIVES, WINS
from adam.signals.episodes import ending, tasks
from adam.signals.episodes.episode import Episode, SkillUse
from adam.signals.signal import Signal
from adam.signals.steps import agent_type
from adam.signals.thread import Thread, busy_seconds, count_failed
from adam.text import line

TOKENS = ("input", "output", "cache_read", "cache_write")
PROSE = re.compile(r"\.(?:md|mdx|txt|rst)$")  # No check is expected after an edit to these.


def episode(threads: Sequence[Thread], found: Sequence[Signal]) -> Episode | None:
    events: list[Event] = []
    decisions: dict[str, str] = {}
    for thread in threads:
        events += thread.events
        decisions |= thread.decisions
    events.sort(key=lambda event: event.ts)
    calls = [event for event in events if event.tool]  # A result whose call was lost has no tool.
    prompts = [event for event in events if event.kind in ("prompt", "skill")]
    if not (calls or prompts):
        return None
    signals = [signal for signal in found if DETECTORS[signal.type].across is None]
    counts, severities = _count_by("type", signals), _severities(signals)
    title = _title(prompts)
    edited = _edited_paths(calls, decisions)
    verified = _verified(calls, decisions)
    return Episode(
        session=events[0].session,
        project=_count_by("project", events).most_common(1)[0][0],
        start=events[0].ts,
        end=events[-1].ts,
        title=title,
        task=tasks.kind(title, bool(edited)),
        tags=tasks.tags(calls, edited),
        outcome=ending.outcome(threads[0]),
        failure_mode=max(severities, key=lambda name: severities[name], default=""),
        verified=verified,
        feedback=_feedback(counts),
        prompts=len(prompts),
        calls=len(calls),
        errors=count_failed(calls),
        decisions=dict(Counter(decisions[call.id] for call in calls)),
        tools=dict(_count_by("tool", calls)),
        parallel=_parallel_share(calls),
        tokens=_tokens(events),
        seconds=busy_seconds(events),
        skills=_skills(threads[0], events, signals),
        agents=dict(Counter(filter(None, map(agent_type, calls)))),
        signals=dict(counts),
    )


def _edited_paths(calls: Sequence[Event], decisions: dict[str, str]) -> list[str]:
    return [call.path for call in calls if decisions[call.id] == "edit" and call.path]


def _count_by(field: str, items: Sequence[Event | Signal]) -> Counter[str]:
    return Counter(getattr(item, field) for item in items)


def _parallel_share(calls: Sequence[Event]) -> float:
    per_message = Counter((call.agent, call.message) for call in calls if call.message)
    together = sum(size for size in per_message.values() if size > 1)
    return round(together / max(1, len(calls)), 3)


def _tokens(events: Sequence[Event]) -> dict[str, int]:
    totals = dict.fromkeys(TOKENS, 0)
    for event in events:
        for name, count in zip(TOKENS, event.tokens, strict=False):  # Most events have none.
            totals[name] += count
    return totals


def _title(prompts: Sequence[Event]) -> str:
    for prompt in prompts:
        text = f"/{prompt.name} {prompt.text}" if prompt.kind == "skill" else prompt.text or prompt.paste
        if text:
            return line(text, 120)
    return ""


def _verified(calls: Sequence[Event], decisions: dict[str, str]) -> bool:
    for call in reversed(calls):
        if decisions[call.id] == "verify" and call.outcome in ("ok", "error"):
            return not call.failed
        edited = decisions[call.id] == "edit" and call.outcome == "ok"
        if edited and call.path and not PROSE.search(call.path):
            return False
    return False


def _severities(signals: Sequence[Signal]) -> Counter[str]:
    """The total severity of what went wrong, by type of signal."""
    totals: Counter[str] = Counter()
    for signal in signals:
        if signal.type in NEGATIVES and signal.score >= LIKELY:
            totals[signal.type] += signal.severity
    return totals


def _feedback(counts: Counter[str]) -> str:
    negative = counts["correction"] + counts["rejection"]
    if counts["praise"]:
        return "mixed" if negative else "positive"
    return "negative" if negative else "none"


def _skills(main: Thread, events: Sequence[Event], signals: Sequence[Signal]) -> dict[str, SkillUse]:
    turns: Counter[str] = Counter()
    for turn in main.turns:
        turns.update({event.skill for event in turn.events if not event.agent})
    uses = {}
    for name in sorted({event.skill for event in events if event.skill}):
        own = [signal for signal in signals if signal.skill == name]
        wins = [signal for signal in own if signal.type in WINS]
        uses[name] = SkillUse(max(1, turns[name]), good=len(wins), bad=_severities(own).total())
    return uses
