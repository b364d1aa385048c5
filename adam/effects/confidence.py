"""A lesson's confidence now: the points that it was queued with, moved by what has happened since."""

from collections.abc import Sequence

from adam.effects import ratings
from adam.effects.verdicts import Verdict
from adam.proposals.model import Proposal

VERDICT_POINTS = {"improved": 2, "unchanged": -1, "regressed": -4}
RATINGS_KEPT = 3  # The latest, so that a change of mind shows.


def points(
    lesson: Proposal, scores: Sequence[int], needed: int, verdict: Verdict, trial: Verdict | None
) -> dict[str, int]:
    """`scores` are its ratings, oldest first, and `needed` the sessions in which its trigger delivered it."""
    latest = scores[-RATINGS_KEPT:]
    table = {
        "when it was queued": lesson.confidence,
        "rated high": sum(score >= ratings.HIGH for score in latest),
        "rated low": -2 * sum(score <= ratings.LOW for score in latest),
        "delivered": (needed >= 1) + (needed >= 10),
        verdict: VERDICT_POINTS.get(verdict, 0),
        f"{trial} on trial": VERDICT_POINTS.get(trial or "", 0),
    }
    return {reason: value for reason, value in table.items() if value}
