"""What instructions cost in the context of every session."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from adam.host import instructions
from adam.proposals import kinds, store
from adam.proposals.model import Proposal


class Cost(NamedTuple):
    path: Path
    kind: str  # A document's, or "lesson" for a rule that a hook delivers.
    tokens: int


def standing_tokens(proposal: Proposal) -> int:
    """What a lesson adds to the context of every session."""
    if kinds.of(proposal).context == "description":
        return instructions.tokens(proposal.title + proposal.description)
    if kinds.of(proposal).context == "text":
        return max(0, instructions.tokens(proposal.text) - instructions.tokens(proposal.replaces))
    return 0


def costs(project: str | None, proposals: Sequence[Proposal]) -> list[Cost]:
    """Everything that is loaded into each session of a project, dearest first."""
    found = []
    for document in instructions.in_force(project):
        found.append(Cost(document.path, document.kind, instructions.tokens(document.standing_text)))
    for lesson in kinds.lasting_lessons(proposals):
        if kinds.of(lesson).by_hook and lesson.project and lesson.applies_in(project) and not lesson.shared:
            found.append(Cost(store.path_of(lesson.id), "lesson", standing_tokens(lesson)))
    return sorted((cost for cost in found if cost.tokens), key=lambda cost: -cost.tokens)


def tokens_in_use(project: str | None, proposals: Sequence[Proposal]) -> int:
    return sum(cost.tokens for cost in costs(project, proposals))
