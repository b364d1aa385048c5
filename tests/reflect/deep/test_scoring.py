from collections import Counter
from types import SimpleNamespace

import pytest

from adam.config import Thresholds, Weights
from adam.reflect.deep import scoring
from adam.reflect.deep.reviews import Ratings

RATINGS = Ratings(evidence=8, generality=5, simplicity=2, impact=9, safety=6, clarity=3)


def test_scores_are_weighted_means():
    assert scoring.scores(RATINGS, Weights()) == {"process": 6, "outcome": 7, "composite": 6.5}


def test_weights_that_are_all_zero_count_alike():
    assert scoring.scores(RATINGS, Weights(evidence=0, generality=0, simplicity=0))["process"] == 5


@pytest.mark.parametrize(("sessions", "band"), [(1, (1, 3)), (2, (4, 6)), (4, (4, 6)), (5, (7, 10))])
def test_evidence_is_held_to_what_the_sessions_allow(sessions, band):
    assert (scoring.within_band(1, sessions), scoring.within_band(10, sessions)) == band


def test_the_draw_repeats_from_its_seed_and_favours_without_excluding():
    scores = {f"C{score}": score for score in range(1, 11)}
    draws = [scoring.draw(scores, seed) for seed in range(500)]
    assert draws[7] == scoring.draw(scores, 7)
    assert {tuple(each.values()) for each in draws} == {("best", "softmax", "softmax", "uniform", "uniform")}
    times = Counter(id for each in draws for id in each)
    assert times["C10"] == 500
    assert 110 < times["C1"] < 175  # Two in seven.
    assert set(scoring.draw({"C1": 9, "C2": 1}, 0)) == {"C1", "C2"}


@pytest.mark.parametrize(
    ("composite", "safety", "votes", "mark", "tier"),
    [
        (8, 8, "y", "single", "P0"),
        (8, 8, "yyn", "single", "P1"),
        (8, 7, "yyy", "confirmed", "P1"),
        (7.99, 9, "y", "single", "P1"),
        (9, 9, "yn", "single", "high_impact"),
        (9, 6, "yyy", "single", "high_impact"),
        (9, 9, "yyy", "contradictory", "high_impact"),
        (6, 9, "y", "single", "P2"),
        (5.99, 9, "yyy", "confirmed", "deferred"),
        (9, 9, "n", "single", "deferred"),
    ],
)
def test_tiers(composite, safety, votes, mark, tier):
    assert tier_of(composite, safety, votes, mark) == tier


def tier_of(composite=9, safety=9, votes="y", mark="single", impact=8, sessions=3):
    candidate = SimpleNamespace(
        composite=composite,
        mark=mark,
        ratings=RATINGS.model_copy(update={"safety": safety, "impact": impact}),
        votes=votes,
        agreeing=votes.count("y"),
        session_count=sessions,
    )
    return scoring.tier(candidate, Thresholds())[0]


def test_high_impact_is_only_for_what_would_change_much():
    assert [tier_of(safety=5, impact=impact) for impact in (8, 4)] == ["high_impact", "deferred"]


def test_the_top_priority_needs_several_sessions():
    assert [tier_of(sessions=count) for count in (0, 1, 2)] == ["P2", "P1", "P0"]
