"""How often a rule was broken: its check, replayed on the history since the rule was written."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from adam import clock
from adam.audit.rules.checks import Check
from adam.audit.rules.passages import Passage
from adam.journal import projects, store
from adam.journal.events import NOT_RUN, Event
from adam.language import negation
from adam.proposals import replay
from adam.proposals.model import Proposal

EXAMPLES = 3
NEW_DAYS = 7  # A lesson that is younger has too little history of its own to judge by.
CLAUSE_END = re.compile(r"[.!?;]\s|\n")

State = Literal["broken", "kept", "guarded", "doubtful", "dismissed"]


@dataclass
class Count:
    breaches: list[Event] = field(default_factory=list)  # Oldest first.
    since: str = ""
    opportunities: int = 0
    stopped: int = 0  # By a guard, a permission rule or the person.
    asked_for: int = 0
    fires_mostly: bool = False
    hypothetical: bool = False  # It counts what was done before there was such a rule.

    @property
    def sessions(self) -> list[str]:
        return list(dict.fromkeys(each.session for each in self.breaches))

    @property
    def examples(self) -> list[Event]:
        """The last breach in each of the latest sessions."""
        last = {each.session: each for each in self.breaches}
        return sorted(last.values(), key=lambda each: each.ts, reverse=True)[:EXAMPLES]


@dataclass
class Rule:
    """A check, the place of its rule today, and what history says of it."""

    check: Check
    passage: Passage
    line: int
    count: Count
    guard: Proposal | None  # The one that was offered for it, or that covers it.
    covered_by: str  # The check's, while the user still has that hook or linter.

    @property
    def state(self) -> State:
        guard, breaches = self.guard, self.count.breaches
        if self.check.dismissed or (guard and guard.status == "rejected"):
            return "dismissed"
        if self.count.fires_mostly:
            return "doubtful"
        if not breaches:
            return "kept"
        if guard and guard.in_force and guard.applied and breaches[-1].ts < guard.applied.ts:
            return "guarded"
        return "broken"


def count(check: Check, passage: Passage) -> Count:
    found = _count(check, passage, check.written)
    is_new = check.dated_by == "lesson" and clock.now() - clock.parse(check.written) < NEW_DAYS * clock.DAY
    if is_new and not found.breaches:
        found = _count(check, passage, since="")
        found.hypothetical = True
    return found


def _count(check: Check, passage: Passage, since: str) -> Count:
    lesson = passage.lesson
    reach = lesson.reach() if lesson else projects.load().reach(passage.project, [], "")
    found = Count(since=since)
    for events in store.sessions():
        for event in replay.matching(check.trigger, events, reach):
            if event.ts < since:
                continue
            if event.outcome in NOT_RUN:
                found.stopped += 1
            elif _was_asked_for(event, events, check.asked_by):
                found.asked_for += 1
            else:
                found.breaches.append(event)
    found.breaches.sort(key=lambda each: each.ts)
    return found


def _was_asked_for(breach: Event, session: Sequence[Event], phrases: Sequence[str]) -> bool:
    """In its turn, the person said one of the phrases, and not in a clause that says no to it."""
    said: list[str] = []
    for event in session if phrases else ():
        if event.opens_turn and not event.agent:
            said = []
        if event.kind != "reply" and not event.agent:
            said += [event.text + event.tail, event.answers]
        if event.id == breach.id:
            break
    for clause in CLAUSE_END.split("\n".join(said).lower()):
        for phrase in map(str.lower, phrases):
            if phrase in clause and not negation.appears_in(clause.replace(phrase, " ")):
                return True
    return False
