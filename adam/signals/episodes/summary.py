"""From a session's threads and signals to its episode."""

import re
from collections import Counter
from collections.abc import Sequence

from adam.journal.events import Event
from adam.signals.detector import LIKELY
from adam.signals.detectors import DETECTORS, NEGATIVES, WINS
from adam.signals.episodes import tasks
from adam.signals.episodes.episode import Episode, SkillUse
from adam.signals.signal import Signal
from adam.signals.steps import agent_type
from adam.signals.thread import Thread, busy_seconds
from adam.text import line

TOKENS = ("input", "output", "cache_read", "cache_write")
PROSE = re.compile(r"\.(?:md|mdx|txt|rst)$")  # No check is expected after an edit to these.


def episode(threads: Sequence[Thread], found: Sequence[Signal]) -> Episode | None:
    events = sorted((event for thread in threads for event in thread.events), key=lambda event: event.ts)
    calls = [event for event in events if event.tool]  # A result whose call is lost names none.
    prompts = [event for event in events if event.kind in ("prompt", "skill")]
    if not (calls or prompts):
        return None
    signals = [signal for signal in found if DETECTORS[signal.type].across is None]
    decisions = {id: decision for thread in threads for id, decision in thread.decisions.items()}
    counts = Counter(signal.type for signal in signals)
    title = _title(prompts)
    edited = [call.path for call in calls if decisions[call.id] == "edit" and call.path]
    verified = _verified(calls, decisions)
    messages = Counter((call.agent, call.message) for call in calls if call.message)
    return Episode(
        session=events[0].session,
        project=Counter(event.project for event in events).most_common(1)[0][0],
        start=events[0].ts,
        end=events[-1].ts,
        title=title,
        task=tasks.kind(title, bool(edited)),
        tags=tasks.tags(calls, edited),
        outcome=_outcome(threads[0], signals, verified),
        failure_mode=_failure_mode(signals),
        verified=verified,
        feedback=_feedback(counts),
        prompts=len(prompts),
        calls=len(calls),
        errors=sum(call.failed for call in calls),
        decisions=dict(Counter(decisions[call.id] for call in calls)),
        tools=dict(Counter(call.tool for call in calls)),
        parallel=round(sum(size for size in messages.values() if size > 1) / max(1, len(calls)), 3),
        tokens={name: sum(e.tokens[at] for e in events if e.tokens) for at, name in enumerate(TOKENS)},
        seconds=busy_seconds(events),
        skills=_skills(threads, signals),
        agents=dict(Counter(filter(None, map(agent_type, calls)))),
        signals=dict(counts),
    )


def _title(prompts: Sequence[Event]) -> str:
    texts = (
        f"/{each.name} {each.text}" if each.kind == "skill" else each.text or each.paste for each in prompts
    )
    return line(next(filter(None, texts), ""), 120)


def _verified(calls: Sequence[Event], decisions: dict[str, str]) -> bool:
    for call in reversed(calls):
        if decisions[call.id] == "verify" and call.outcome in ("ok", "error"):
            return not call.failed
        edited = decisions[call.id] == "edit" and call.outcome == "ok"
        if edited and call.path and not PROSE.search(call.path):
            return False
    return False


def _outcome(main: Thread, signals: Sequence[Signal], verified: bool) -> str:
    """By how the last turn with any work in it ended, and what the person said afterwards."""
    worked = [
        at for at, turn in enumerate(main.turns) if any(e.kind in ("call", "reply") for e in turn.events)
    ]
    if not worked:
        return "unknown"
    last = main.turns[worked[-1]]
    ending = {signal.type for signal in signals if not signal.agent and _turn_judged(signal) >= worked[-1]}
    if ending & {"verification_failed", "correction"}:
        return "partial" if any(signal.type == "task_completed" for signal in signals) else "failure"
    if not last.finished:
        return "abandoned" if ending & {"interrupt", "rejection"} else "unknown"
    ends_in_error = bool(last.calls) and last.calls[-1].failed
    return "partial" if ends_in_error and not (verified or "praise" in ending) else "success"


def _turn_judged(signal: Signal) -> int:
    """What the person says of a turn opens the next one."""
    return signal.turn - 1 if signal.type in ("correction", "praise") else signal.turn


def _failure_mode(signals: Sequence[Signal]) -> str:
    weights: Counter[str] = Counter()
    for signal in filter(_went_wrong, signals):
        weights[signal.type] += signal.severity
    return weights.most_common(1)[0][0] if weights else ""


def _went_wrong(signal: Signal) -> bool:
    return signal.type in NEGATIVES and signal.score >= LIKELY


def _feedback(counts: Counter[str]) -> str:
    negative = counts["correction"] + counts["rejection"]
    if counts["praise"]:
        return "mixed" if negative else "positive"
    return "negative" if negative else "none"


def _skills(threads: Sequence[Thread], signals: Sequence[Signal]) -> dict[str, SkillUse]:
    main = [thread for thread in threads if not thread.events[0].agent]
    turns = Counter(
        name for thread in main for turn in thread.turns for name in {e.skill for e in turn.events}
    )
    names = {event.skill for thread in threads for event in thread.events} - {""}
    return {
        name: SkillUse(
            turns=max(1, turns[name]),
            good=sum(signal.type in WINS for signal in signals if signal.skill == name),
            bad=sum(signal.severity for signal in signals if signal.skill == name and _went_wrong(signal)),
        )
        for name in sorted(names)
    }
