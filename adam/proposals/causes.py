"""Which finding a stored proposal came from, even if that finding's id has changed since.

A finding's id is a digest of stems or of an error, and of its project's folder. With another stemmer or
reading of errors, or after a move, the id in a proposal's `cause` goes stale. Its evidence cannot.
"""

from collections import Counter
from functools import cache

from adam import config, findings
from adam.proposals.model import Proposal
from adam.signals.detectors import DETECTORS


def ids(proposal: Proposal) -> set[str]:
    """The id that it stored, and that of the finding that holds most of its evidence today."""
    if not proposal.cause:
        return set()
    if proposal.signal not in DETECTORS:
        return {proposal.cause}
    return {proposal.cause, _holder(proposal.signal, tuple(proposal.evidence)) or proposal.cause}


def came_of(proposal: Proposal, id: str, type: str) -> bool:
    """Of the finding with this id and type."""
    return proposal.cause == id or (proposal.signal == type and id in ids(proposal))


@cache
def _holder(type: str, evidence: tuple[str, ...]) -> str | None:
    by_event = findings.ids_by_event(config.load(), type)
    holders = Counter(by_event[event] for event in evidence if event in by_event)
    return max(holders, key=holders.__getitem__, default=None)
