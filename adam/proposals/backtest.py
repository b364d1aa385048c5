"""What a trigger would have done on the user's own history, by the matcher that the hooks use."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from adam.capture import triggers
from adam.capture.triggers.moment import PROMPT
from adam.journal import cache, store
from adam.journal.events import Event
from adam.proposals.model import Proposal, Trigger
from adam.proposals.replay import matching

EXAMPLES = 3


@dataclass
class Backtest:
    noun: str
    history: str
    matches: int = 0
    sessions: int = 0
    failed: int = 0
    refused: int = 0  # By the person, or by a permission rule.
    succeeded: int = 0
    corrected: int = 0  # Of those that succeeded: the proposal cites them, so they were unwanted.
    examples: list[Event] = field(default_factory=list)

    @property
    def mostly_good(self) -> bool:
        return 2 * (self.succeeded - self.corrected) > self.matches

    def __str__(self) -> str:
        if not self.matches:
            return f"matches nothing in {self.history} history"
        noun = self.noun if self.matches == 1 else f"{self.noun}s"
        sessions = "session" if self.sessions == 1 else "sessions"
        total = f"matches {self.matches} {noun} in {self.sessions} {sessions}"
        if self.noun != "call":
            return total
        refused = f", {self.refused} refused" if self.refused else ""
        return f"{total}: {self.failed} failed, {self.succeeded} succeeded{refused}"


def _sessions_for(trigger: Trigger) -> Iterator[list[Event]]:
    """The sessions that it could match. Most are ruled out by their bytes, before they are parsed."""
    words = triggers.plain_words(trigger.parts())
    needles = [word.encode() for word in words if word.isascii()]
    for file in store.session_files():
        if store.holds(file.path, needles):
            yield store.read(file.path)


def run(proposal: Proposal) -> Backtest | None:
    """Of its trigger, or for a kind that has none, of its fault."""
    trigger = proposal.trigger or proposal.fault
    if trigger is None:
        return None
    stamp = f"{cache.journal_stamp()} {trigger} {proposal.project} {proposal.subfolder} {proposal.evidence}"
    return cache.remember("backtest", stamp, lambda: _run(trigger, proposal), item=proposal.id)


def _run(trigger: Trigger, proposal: Proposal) -> Backtest:
    noun = "prompt" if trigger.event == PROMPT else "call"
    result = Backtest(noun, history="this project's" if proposal.project else "your")
    for events in _sessions_for(trigger):
        found = list(matching(trigger, events, proposal.reach()))
        good = [event for event in found if event.worked]
        result.matches += len(found)
        result.sessions += bool(found)
        result.failed += sum(event.failed for event in found)
        result.refused += sum(event.outcome in ("rejected", "denied") for event in found)
        result.succeeded += len(good)
        result.corrected += sum(event.id in proposal.evidence for event in good)
        result.examples = sorted(result.examples + found, key=lambda event: event.ts, reverse=True)[:EXAMPLES]
    return result


def touches_evidence(trigger: Trigger, proposal: Proposal) -> bool:
    """Whether it matches a cited event, or anything in the turns on either side of a cited prompt."""
    for events in map(store.events_of, proposal.sessions):
        turn_of, turn = {}, 0
        for event in events:
            turn += event.opens_turn
            turn_of[event.id] = turn
        cited = [event for event in events if event.known_as(proposal.evidence)]
        turns = {turn_of[event.id] - back for event in cited if event.text for back in (0, 1)}
        if any(event in cited or turn_of[event.id] in turns for event in matching(trigger, events)):
            return True
    return False
