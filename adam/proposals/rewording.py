"""Whether a proposal is an earlier one in other words. One finding can hold several lessons."""

from adam.language.words import content_words, similarity
from adam.proposals.model import Proposal

SAME_QUOTE = 0.6
SAME_SUBJECT = 0.4


def is_likely(proposal: Proposal, earlier: Proposal, *, same_finding: bool) -> bool:
    """Two of these agree: their findings, the evidence that they quote, and their subjects."""
    if not (_quote(proposal) and _quote(earlier)):
        return same_finding  # Code drafts one lesson for a whole finding, and quotes nothing.
    if not (same_finding or earlier.turned_down or earlier.applies_in(proposal.project)):
        return False  # Another project may need the same lesson.
    same_diagnosis = (proposal.diagnosis, proposal.evidence) == (earlier.diagnosis, earlier.evidence)
    if same_diagnosis and proposal.created < earlier.since:
        return False  # The analyst wrote them side by side, as two lessons.
    same_quote = _same_quote(_quote(proposal), _quote(earlier))
    same_subject = similarity(proposal.text, earlier.text) >= SAME_SUBJECT
    same_trigger = proposal.trigger is not None and proposal.trigger == earlier.trigger
    return same_finding + same_quote + (same_subject or same_trigger) >= 2


def _quote(proposal: Proposal) -> str:
    return proposal.diagnosis.quote.lower() if proposal.diagnosis else ""


def _same_quote(first: str, second: str) -> bool:
    shorter, longer = sorted([content_words(first), content_words(second)], key=len)
    return first == second or (bool(shorter) and len(shorter & longer) >= SAME_QUOTE * len(shorter))
