"""The tree of reviews: what each one started from, what it changed, and what became of that."""

from collections.abc import Sequence
from typing import Any

from adam import effects, paths
from adam.capture.digest import digest
from adam.host import instructions
from adam.proposals import causes, kinds, overlap, store
from adam.proposals.model import Proposal
from adam.reflect.deep import reviews
from adam.reflect.deep.reviews import Candidate, Review

# Claude rewrites these by itself all week, so a hash that included them would never recur.
WRITTEN_BY_CLAUDE = ("memory", "memory_index")

Node = dict[str, Any]


def state(project: str | None, proposals: Sequence[Proposal]) -> str:
    """A hash of the instructions in a project; with none, of the user's own and of every lesson."""
    documents = (each for each in instructions.in_force(project) if each.kind not in WRITTEN_BY_CLAUDE)
    lasting = kinds.lasting_lessons(proposals)
    lessons = (each.text for each in lasting if each.concerns(project))
    return digest(*sorted(f"{paths.short(each.path)}\n{each.text}" for each in documents), *sorted(lessons))


def changes(review: Review, proposals: Sequence[Proposal]) -> list[tuple[Candidate, Proposal]]:
    """Each proposal that came of a review, with its candidate."""
    by_id = {each.id: each for each in proposals}
    candidates = {each.id: each for each in review.candidates}
    pairs = review.proposals.items()
    return [(candidates[name], by_id[id]) for id, name in pairs if name in candidates and id in by_id]


def parent(earlier: Sequence[Review], proposals: Sequence[Proposal]) -> str | None:
    """The last review, unless all that it applied has been undone: that branch is a dead end."""
    by_id = {each.id: each for each in earlier}
    review = earlier[-1] if earlier else None
    while review:
        applied = [each for _, each in changes(review, proposals) if each.applied]
        if not applied or not all(map(_failed, applied)):
            return review.id
        review = by_id.get(review.parent or "")
    return None


def _failed(proposal: Proposal) -> bool:
    return proposal.turned_down or proposal.regressed


def failed_before(
    candidate: Candidate, review: Review, earlier: Sequence[Review], proposals: Sequence[Proposal]
) -> Proposal | None:
    """The same change, if it was turned down or undone when the instructions were as they are now."""
    place = candidate.lead.project or ""
    for each in earlier:
        if place in each.states and each.states[place] == review.states.get(place):
            for old, proposal in changes(each, proposals):
                if _failed(proposal) and _same(old, proposal, candidate):
                    return proposal
    return None


def _same(first: Candidate, made: Proposal, second: Candidate) -> bool:
    """`made` is the proposal that came of the first."""
    one, other = first.lead, second.lead
    if one.settings or other.settings:
        return one.settings == other.settings
    alike = causes.came_of(made, second.cause, second.signal) or overlap.is_duplicate(
        one.change, other.change
    )
    return alike and (one.kind, one.project) == (other.kind, other.project)


def tree() -> list[Node]:
    """Every review as plain data, oldest first. `parent` is the `id` of an earlier one, or None."""
    if not (every := reviews.load_all()):
        return []
    verdicts = {effect.lesson.id: effect.verdict for effect in effects.of_lessons()}
    proposals = store.load_all()
    return [
        {
            "id": review.id,
            "parent": review.parent,
            "started": review.started,
            "project": review.project,
            "state": review.state,
            "seed": review.seed,
            "metrics": review.now.model_dump(),
            "candidates": len(review.candidates),
            "changes": [
                proposal.model_dump(include={"id", "kind", "title", "status", "tier", "regressed"})
                | candidate.model_dump(include={"process", "outcome", "composite", "ratings"})
                | {"verdict": verdicts.get(proposal.id)}
                for candidate, proposal in changes(review, proposals)
            ],
        }
        for review in every
    ]


def trunk(nodes: Sequence[Node]) -> set[str]:
    ids = {node["id"] for node in nodes[-1:]}
    for node in reversed(nodes):
        if node["id"] in ids:
            ids.add(node["parent"])
    return ids
