import random

import pytest

from adam.effects.statistics import Share, chance_higher, chance_larger, ratio_interval


@pytest.mark.parametrize(
    ("share", "interval"),
    [((0, 0), (0, 1)), ((0, 10), (0, 0.2775)), ((3, 10), (0.1078, 0.6032)), ((10, 10), (0.7225, 1))],
)
def test_the_interval_is_wilsons(share, interval):
    assert Share(*share).interval == pytest.approx(interval, abs=1e-4)


@pytest.mark.parametrize(
    ("a", "b"), [((0, 0), (0, 0)), ((9, 30), (3, 30)), ((0, 5), (5, 5)), ((400, 900), (60, 150))]
)
def test_the_chance_of_a_higher_rate_agrees_with_sampling(a, b):
    dice = random.Random(1)
    draws = [[dice.betavariate(hits + 1, of - hits + 1) for hits, of in (a, b)] for _ in range(10_000)]
    assert chance_higher(Share(*a), Share(*b)) == pytest.approx(
        sum(x > y for x, y in draws) / 10_000, abs=0.015
    )


def test_a_ratio_narrows_with_more_sessions():
    few, many = (ratio_interval(Share(3 * n, 10 * n), Share(3 * n, 10 * n)) for n in (1, 30))
    assert few[0] < many[0] < 1 < many[1] < few[1]


def test_ranks_allow_for_ties_and_ignore_how_far_out_a_value_is():
    assert chance_larger([1, 1], [1, 1, 1]) == 0.5
    assert chance_larger([2, 3, 3, 4, 5], [1, 1, 2, 2, 3]) == pytest.approx(0.97937, abs=1e-4)
    assert chance_larger([1, 2, 900], [1, 2, 3]) == chance_larger([1, 2, 4], [1, 2, 3])
