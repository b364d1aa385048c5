"""A signal: what a pure detector reads in one session's events."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields
from operator import attrgetter


@dataclass(slots=True)  # A frozen one takes four times as long to load.
class Signal:
    type: str
    session: str
    project: str
    ts: str
    events: tuple[str, ...]  # The ids that make the signal.
    score: float  # From 0 to 1.
    summary: str  # One line, for a person.
    context: tuple[str, ...] = ()  # The ids of the events around it.
    agent: str = ""
    skill: str = ""
    facts: dict[str, str] = field(default_factory=dict)  # What its cluster key is made from, and more.
    calls: int = 0  # How many calls it wasted.
    seconds: float = 0
    loosens: bool = False  # What worked loosened a safeguard.
    count: int = 1  # How many calls, edits or prompts it took.
    severity: int = 1
    turn: int = 0  # Counted for its agent, from 0.
    aliases: tuple[str, ...] = ()  # Other ids that its events have gone by.

    def __reduce__(self) -> tuple[object, ...]:
        """The cache holds tens of thousands of signals, and a dataclass's default unpickling is slow."""
        return Signal, _values(self)


def event_ids(signals: Iterable[Signal]) -> Iterator[str]:
    for signal in signals:
        yield from signal.events


_values = attrgetter(*(each.name for each in fields(Signal)))
