"""The analyst says which ideas are one, which clash, and how good each is. Code does the bookkeeping."""

from collections.abc import Iterator
from typing import Any

from pydantic import Field

from adam import paths
from adam.capture.digest import digest
from adam.config import Config
from adam.findings import Finding
from adam.journal import store as journal
from adam.proposals import store
from adam.proposals.model import Line
from adam.reflect import diagnose, replies, runs
from adam.reflect.deep import briefs, reviews, scoring, selection
from adam.reflect.deep.reviews import Candidate, Idea, Ratings, Review, Vote
from adam.reflect.pack import Pack, describe, quote
from adam.reflect.replies import Loose, Outcome
from adam.text import counted

ANALYST = "Claude"  # Its name among the voices.
CASES = 3


class Item(Ratings, Loose):
    ideas: list[str] = Field(min_length=1)
    contradicts: list[str] = []
    agree: bool
    doubt: Line = ""


def prepare(run: runs.Run, config: Config) -> Pack:
    review, pack = reviews.of(run), Pack()
    briefs.open_with(pack, "synthesis", config)
    ideas = review.weighable
    for at, idea in enumerate(ideas):
        heading = f"\n## {idea.id}: {idea.kind}, from {counted(_cases([idea], review), 'session')}"
        pack.fill("", [heading, *describe_idea(idea, review)], pack.room // (len(ideas) - at))
    return pack.close(run.begin("synthesis"))


def describe_idea(idea: Idea, review: Review) -> Iterator[str]:
    """Most needed first, because the last may not fit."""
    yield f"change: {quote(idea.change, 600)}"
    yield f"where: {quote(paths.short(idea.project)) if idea.project else 'everywhere'}"
    if idea.settings:
        yield f"settings: {quote(str(idea.settings), 600)}"
    yield f"cause: {quote(idea.diagnosis.mismatch, 400)}"
    yield from (f"rests on: {quote(review.records[id].text, 400)}" for id in idea.records[:CASES])
    cited = list(idea.events)[:CASES]
    for event in journal.lookup([idea.events[id] for id in cited], cited):
        yield f"rests on: {describe(event)}"
    yield f"what came of it: {quote(idea.diagnosis.outcome, 300)}"


def submit(run: runs.Run, reply: dict[str, Any], config: Config) -> Outcome:
    if "candidates" not in reply:
        raise replies.InvalidReply('The reply has no "candidates" list.', hint="Rate every idea in the pack.")
    outcome, review = Outcome(), reviews.of(run)
    unplaced = {idea.id: idea for idea in review.weighable}
    groups: list[tuple[Item, list[Idea]]] = []
    for label, item in replies.items(reply, "candidates", Item, outcome):
        if unknown := [id for id in item.ideas if id not in unplaced]:
            outcome.drop(label, f"{unknown[0][:40]} is no idea in the pack, or is in an earlier candidate")
        else:
            groups.append((item, [unplaced.pop(id) for id in dict.fromkeys(item.ideas)]))
    for id in unplaced:
        outcome.drop(id, "it is in no candidate")
    if sum(len(ideas) for _, ideas in groups) >= sum(len(each.ideas) for each in review.candidates):
        found = diagnose.open_findings(run, config, store.load_all())
        rated = [
            _candidate(item, ideas, _clashes(item, groups), found, review, config) for item, ideas in groups
        ]
        review.candidates = sorted(rated, key=lambda each: -each.composite)
        selection.draw(review)
        selection.settle(run, review)
    outcome.kept = [each.id for each in review.candidates]
    return outcome


def _clashes(item: Item, groups: list[tuple[Item, list[Idea]]]) -> bool:
    """Whichever of the two says so."""
    return any(
        set(item.contradicts) & set(other.ideas) or set(other.contradicts) & set(item.ideas)
        for other, _ in groups
        if other is not item
    )


def _cases(ideas: list[Idea], review: Review, finding: Finding | None = None) -> int:
    """How many sessions show it."""
    sessions = {session for idea in ideas for session in idea.events.values()}
    records = {id for idea in ideas for id in idea.records}
    behind = sum(review.records[id].cases for id in records)
    return max(len(sessions.union(finding.sessions if finding else ())), behind)


def _candidate(
    item: Item, ideas: list[Idea], clashes: bool, found: list[Finding], review: Review, config: Config
) -> Candidate:
    events = {id: session for idea in ideas for id, session in idea.events.items()}
    finding = next((each for each in found if not ideas[0].events.keys().isdisjoint(each.evidence)), None)
    ratings = Ratings(**item.model_dump(include=set(Ratings.model_fields)))
    ratings.evidence = scoring.within_band(ratings.evidence, _cases(ideas, review, finding))
    basis = min(ideas[0].events, default=str(ideas[0].settings or sorted(ideas[0].records)))
    confirmed = len({idea.lens for idea in ideas}) > 1
    return Candidate(
        id="",
        ideas=ideas,
        cause=finding.id if finding else digest(basis)[:8],
        signal=finding.type if finding else ideas[0].lens,
        evidence=list(dict.fromkeys([*events, *(finding.evidence if finding else ())])),
        sessions=list(dict.fromkeys([*events.values(), *(finding.sessions if finding else ())])),
        mark="contradictory" if clashes else "confirmed" if confirmed else "single",
        ratings=ratings,
        votes={ANALYST: Vote(agree=item.agree, impact=item.impact, missing=item.doubt[:400])},
        **scoring.scores(ratings, config.deep.weights),
    )
