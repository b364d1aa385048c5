"""From ratings and votes to scores, the draw and tiers. Arithmetic only."""

import math
import random
from collections.abc import Mapping
from typing import Literal

from adam.config import Weights
from adam.proposals.model import Tier
from adam.reflect.deep.reviews import Candidate, Ratings

PROCESS = ("evidence", "generality", "simplicity")
OUTCOME = ("impact", "safety", "clarity")
BY_SOFTMAX, UNIFORMLY = 3, 2
LEAST_COMPOSITE = 6

Way = Literal["softmax", "uniform"]


def within_band(rating: float, sessions: int) -> float:
    """The evidence rating, held to what the count of sessions allows."""
    if sessions <= 1:
        low, high = 1, 3
    elif sessions < 5:
        low, high = 4, 6
    else:
        low, high = 7, 10
    return min(max(rating, low), high)


def scores(ratings: Ratings, weights: Weights) -> dict[str, float]:
    process, outcome = _mean(ratings, weights, PROCESS), _mean(ratings, weights, OUTCOME)
    exact = {"process": process, "outcome": outcome, "composite": (process + outcome) / 2}
    return {name: round(score, 2) for name, score in exact.items()}


def _mean(ratings: Ratings, weights: Weights, names: tuple[str, ...]) -> float:
    shares = [getattr(weights, name) for name in names]
    shares = shares if any(shares) else [1] * len(names)
    return float(sum(x * getattr(ratings, name) for x, name in zip(shares, names, strict=True)) / sum(shares))


def draw(composites: Mapping[str, float], seed: int) -> dict[str, Way]:
    """The uniform draws give low scores a chance, or nobody would learn whether the scores are right."""
    chance, left = random.Random(seed), dict(composites)
    drawn: dict[str, Way] = {}
    while left and len(drawn) < BY_SOFTMAX + UNIFORMLY:
        way: Way = "softmax" if len(drawn) < BY_SOFTMAX else "uniform"
        odds = [math.exp(score) if way == "softmax" else 1 for score in left.values()]
        [id] = chance.choices(list(left), odds)
        drawn[id] = way
        del left[id]
    return drawn


def tier(candidate: Candidate) -> tuple[Tier, str]:
    """The tier, and for a deferred candidate the reason."""
    score, safety = candidate.composite, candidate.ratings.safety
    agreeing, voices = candidate.agreeing, len(candidate.votes)
    if score < LEAST_COMPOSITE:
        return "deferred", f"its composite is under {LEAST_COMPOSITE}"
    if not agreeing:
        return "deferred", "no voice agrees"
    if candidate.mark != "contradictory":
        if score >= 8 and safety >= 8 and agreeing == voices:
            return "P0", ""
        if score >= 7 and safety >= 7 and 3 * agreeing >= 2 * voices:
            return "P1", ""
    return "high_impact", ""
