"""What a detector reads: the events of one agent in one session."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby, pairwise

from adam.journal.events import Event, by_turn
from adam.language.cues import Cues
from adam.signals import steps
from adam.signals.conversation.said import Said, said_in
from adam.signals.failures import failure

CONTEXT = 8
PAUSE = 300  # A longer gap, in seconds, is a person away from the desk.


@dataclass(frozen=True, slots=True)
class Hit:
    """What a detector yields. The rest of a signal is filled in from its events."""

    events: Sequence[Event]
    score: float
    summary: str
    facts: dict[str, str] = field(default_factory=dict)
    count: int = 1  # How many times it happened, for severity.
    wasted: Sequence[Event] = ()  # The calls that it cost.
    skill: str = ""  # If not that of its events.
    loosens: bool = False


Hits = Iterable[Hit]


@dataclass
class Turn:
    """From one prompt to the next. A subagent has a single turn."""

    events: list[Event]
    last: bool = False

    @cached_property
    def calls(self) -> list[Event]:
        return [event for event in self.events if event.kind == "call"]

    @property
    def finished(self) -> bool:
        """The assistant ended it: it was not cut off, and is not still going."""
        work = [event for event in self.events if event.kind in ("call", "reply", "stop", "interrupt")]
        if not work or work[-1].stopped:
            return False
        if work[-1].kind == "stop":
            return not work[-1].reason
        return not self.last or work[-1].kind == "reply" or self.events[-1].kind == "end"


class Thread:
    def __init__(self, events: list[Event], cues: Cues) -> None:
        self.events = events
        self.cues = cues
        self.calls = [event for event in events if event.kind == "call"]
        self.failures = {call.id: failure.read(call) for call in self.calls if call.failed}
        self.decisions = {call.id: steps.decision(call) for call in self.calls}
        self.said: list[Said] = list(said_in(events, cues))
        self.found: dict[str, list[Hit]] = {}  # The hits of each detector that has run so far.
        self.turns = [Turn(each) for each in by_turn(events)]
        self.turns[-1].last = True
        self._places = {event.id: at for at, event in enumerate(events)}
        self.turn_numbers: dict[str, int] = {}  # By event id.
        for number, turn in enumerate(self.turns):
            self.turn_numbers |= {event.id: number for event in turn.events}

    def place(self, event: Event) -> int:
        return self._places[event.id]

    def calls_between(self, first: Event, last: Event) -> list[Event]:
        return [e for e in self.events[self.place(first) + 1 : self.place(last)] if e.kind == "call"]

    def calls_after(self, call: Event, most: int) -> list[Event]:
        start = bisect(self.calls, self.place(call), key=self.place)
        return self.calls[start : start + most]

    def any_edit(self, calls: Iterable[Event]) -> bool:
        """Delegating counts, because the subagent may have edited."""
        decisions = {self.decisions.get(call.id) for call in calls if call.outcome == "ok"}
        return "edit" in decisions or "delegate" in decisions

    def checks(self, calls: Iterable[Event]) -> list[Event]:
        return [c for c in calls if self.decisions[c.id] == "verify" and c.outcome in ("ok", "error")]

    def cited(self, *types: str) -> set[str]:
        ids: set[str] = set()
        for name in types:
            for hit in self.found[name]:
                ids.update(event.id for event in hit.events)
        return ids

    def around(self, events: Sequence[Event]) -> list[Event]:
        """As many from before these events as from after, where the thread allows."""
        first, last = self.place(events[0]), self.place(events[-1])
        before = self.events[max(0, first - CONTEXT) : first]
        after = self.events[last + 1 : last + 1 + CONTEXT]
        before = before[-max(CONTEXT // 2, CONTEXT - len(after)) :]
        return before + after[: CONTEXT - len(before)]


def threads(events: Iterable[Event], cues: Cues) -> list[Thread]:
    """The main conversation and each subagent's, without adam's own activity."""
    by_agent: dict[str, list[Event]] = defaultdict(list)
    for event in events:
        if not event.own and event.kind != "delivery":
            by_agent[event.agent].append(event)
    return [Thread(by_agent[agent], cues) for agent in sorted(by_agent)]


def attempts(calls: Iterable[Event]) -> list[list[Event]]:
    """Calls that were made together are one attempt: none of them could learn from another."""
    return [list(together) for _, together in groupby(calls, key=lambda call: call.message or call.id)]


def count_failed(calls: Iterable[Event]) -> int:
    return len([call for call in calls if call.failed])


def busy_seconds(events: Sequence[Event]) -> float:
    """From the first event to the end of the last, with long pauses cut short."""
    if not events:
        return 0
    times = [event.time for event in events]
    gaps = [later - earlier for earlier, later in pairwise(times)]
    return round(sum(min(gap, PAUSE) for gap in (*gaps, events[-1].seconds)), 1)
