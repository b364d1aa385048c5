"""What the lenses draw on, each part read only if one asks for it, and the sections that they share."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from functools import cached_property
from typing import TypeVar

from adam import findings, paths
from adam.config import Config
from adam.findings import Episode, Finding, Survey
from adam.journal import store as journal
from adam.journal.events import Event
from adam.lessons import queue
from adam.proposals import kinds, store
from adam.proposals.model import Proposal
from adam.reflect import diagnose, runs
from adam.reflect.deep.reviews import Record, Review
from adam.reflect.diagnose_pack import Builder
from adam.reflect.pack import cite, quote
from adam.signals.signal import Signal

LATEST_SESSIONS = 200  # Whose every call is read.
EXAMPLES = 5  # As many sessions as the highest evidence rating asks for.

Case = tuple[list[str], list[Event]]  # Some lines, then the events that an idea may cite for them.
K = TypeVar("K", bound=Hashable)


class Desk:
    def __init__(self, run: runs.Run, review: Review, config: Config) -> None:
        self.run = run
        self.review = review
        self.config = config
        self.proposals = store.load_all()
        self.builder = Builder(run, self.proposals)
        self.pack = self.builder.pack
        self.records: dict[str, Record] = {}

    @cached_property
    def all_episodes(self) -> list[Episode]:
        every = findings.episodes(self.config, project=self.run.scope.project)
        return [each for each in every if any(map(self.run.scope.covers, ["", *each.skills]))]

    @cached_property
    def episodes(self) -> list[Episode]:
        return self.review.now.among(self.all_episodes)

    @cached_property
    def lessons(self) -> list[Proposal]:
        """Those that concern this review, and the proposals that still say something, latest first."""
        project = self.run.scope.project
        here = (each for each in reversed(self.proposals) if not project or each.project in (None, project))
        return [x for x in here if x.kind not in kinds.TEMPLATES and x.status not in ("lapsed", "retired")]

    @cached_property
    def decided(self) -> frozenset[str]:
        return queue.decided_evidence(self.proposals)

    @cached_property
    def survey(self) -> Survey:
        return findings.survey(self.config, decided=self.decided, **self.run.scope.keywords())

    @cached_property
    def calls(self) -> list[Event]:
        return [x for each in self.episodes[-LATEST_SESSIONS:] for x in self.events(each) if x.kind == "call"]

    def events(self, episode: Episode) -> list[Event]:
        return [
            event
            for event in journal.events_of(episode.session)
            if event.ts > self.review.now.start and not event.own and self.run.scope.covers(event.skill)
        ]

    def findings(self, types: Collection[str]) -> list[Finding]:
        found = diagnose.open_findings(self.run, self.config, self.proposals)
        return [finding for finding in found if finding.type in types]

    def show_decisions(self) -> None:
        """So that no lens thinks again of what is in force, waiting or turned down."""
        self.pack.section("Lessons and proposals so far", map(_decision, self.lessons), 2500)

    def show_findings(self, found: Sequence[Finding], budget: int) -> None:
        self.builder.findings(found, self._beyond(budget))

    def show_signals(
        self, heading: str, signals: Sequence[Signal], lines: Callable[[list[Event], int], list[str]]
    ) -> None:
        """They fill what is left of the pack."""
        self.builder.singles(heading, [x for x in signals if self.run.scope.covers(x.skill)], lines, 0)

    def _beyond(self, budget: int) -> int:
        return max(self.pack.room - budget, 0)

    def show_cases(self, heading: str, cases: Iterable[Case], budget: int) -> None:
        keep_free, opening = self._beyond(budget), [f"\n## {heading}"]
        for lines, events in cases:
            fresh = [event for event in events if event.id not in self.decided]
            if fresh and self.pack.add([*opening, *lines, *(cite(x, 140) for x in fresh)], fresh, keep_free):
                opening = []

    def show_records(self, heading: str, records: dict[str, Record], budget: int) -> None:
        keep_free, opening = self._beyond(budget), [f"\n## {heading}"]
        for id, record in records.items():
            if self.pack.add([*opening, f"[{id}] {quote(record.text, 1200)}"], keep_free=keep_free):
                self.records[id], opening = record, []


def _decision(proposal: Proposal) -> str:
    text = f"- {proposal.id} {proposal.kind}, {proposal.status}: {quote(proposal.title, 100)}"
    return f"{text} because {quote(proposal.reason, 100)}" if proposal.turned_down else text


def grouped(calls: Iterable[Event], key: Callable[[Event], K]) -> dict[K, list[Event]]:
    groups = defaultdict(list)
    for call in calls:
        groups[key(call)].append(call)
    return groups


def sessions(calls: Iterable[Event]) -> int:
    return len({call.session for call in calls})


def examples(calls: Iterable[Event], most: int = EXAMPLES) -> list[Event]:
    """The first from each of a few sessions."""
    return [each[0] for each in grouped(calls, lambda call: call.session).values()][:most]


def where(project: str) -> str:
    return quote(paths.short(project), 100)
