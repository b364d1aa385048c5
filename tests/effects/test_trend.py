import random
from collections import Counter
from datetime import date, timedelta
from types import SimpleNamespace

import pytest

from adam.effects import trend

MONDAY = date(2026, 3, 2)


def session(week, calls=100, errors=0, day=0, **signals):
    end = f"{MONDAY + timedelta(weeks=week, days=day)}T23:59:59.000Z"
    return SimpleNamespace(end=end, calls=calls, errors=errors, signals=signals)


def verdict(before, lately):
    sessions = [session(week, *each) for week, side in enumerate((before, lately)) for each in side]
    return trend.trend(trend.by_week(sessions)).verdict


def test_friction_is_failed_calls_and_each_time_the_person_stepped_in():
    stepped_in = session(0, 150, correction=1, rejection=2, interrupt=3, praise=9, edit_churn=9)
    [week] = trend.by_week([session(0, 50, errors=4), stepped_in])
    assert (week.failures, week.pushback, week.rate) == (4, 6, 5)


def test_a_week_runs_from_monday_to_sunday_and_needs_a_call():
    weeks = trend.by_week([session(1), session(0, day=6), session(0), session(2, calls=0, correction=1)])
    assert [(each.first.day, each.last.day, each.calls) for each in weeks] == [(2, 8, 200), (9, 15, 100)]


def test_the_trend_compares_the_last_four_weeks_of_work_with_the_four_before():
    weeks = trend.by_week([session(week, errors=week) for week in (0, 1, 2, 3, 4, 5, 6, 7, 22)])
    compared = trend.trend(weeks)
    assert (compared.before.rate, compared.lately.rate) == (2.5, 10)
    assert trend.trend(weeks[:1]) is None


@pytest.mark.parametrize(
    ("before", "lately", "expected"),
    [
        ([(100, 9), (100, 11)] * 3, [(100, 2), (100, 4)] * 3, "improved"),
        ([(100, 2), (100, 4)] * 3, [(100, 9), (100, 11)] * 3, "regressed"),
        ([(100, 0)] * 6, [(100, 0)] * 6, "unchanged"),
        ([(100, 50)] * 4, [(100, 0)] * 50, "needs_more_data"),
        ([(100, 2)] * 8, [(100, 2)] * 7 + [(2000, 900)], "unchanged"),  # One bad session is no trend.
    ],
)
def test_the_verdict(before, lately, expected):
    assert verdict(before, lately) == expected


@pytest.mark.parametrize(("factor", "least", "most"), [(1, 0, 0.05), (0.25, 0.6, 1)])
def test_chance_is_seldom_called_a_change_and_a_large_change_mostly_is(factor, least, most):
    rng = random.Random(1)

    def side(rate):
        sizes = [int(rng.lognormvariate(3.5, 1)) + 1 for _ in range(30)]
        return [(calls, int(calls * min(1, rng.expovariate(1 / rate)) + rng.random())) for calls in sizes]

    verdicts = Counter(verdict(side(0.08), side(0.08 * factor)) for _ in range(200))
    assert least <= 1 - verdicts["unchanged"] / 200 <= most
