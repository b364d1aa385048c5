"""Friction per 100 calls, week by week, and whether it has changed by more than chance explains."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from math import hypot, sqrt
from statistics import pvariance

from adam.effects.verdicts import LEAST, Verdict
from adam.findings import Episode

PUSHBACK = ("correction", "rejection", "interrupt")
COMPARED_WEEKS = 4
MARGIN = 2.5  # Standard errors. More than the usual 2, because they are estimated from few sessions.


@dataclass(frozen=True)
class Period:
    """The sessions that ended from one Monday to a Sunday, in UTC. Each made at least one call."""

    first: date
    last: date
    episodes: Sequence[Episode]

    @property
    def calls(self) -> int:
        return sum(each.calls for each in self.episodes)

    @property
    def failures(self) -> int:
        return sum(each.errors for each in self.episodes)

    @property
    def pushback(self) -> int:
        return sum(map(_pushback, self.episodes))

    @property
    def rate(self) -> float:
        return 100 * (self.failures + self.pushback) / self.calls

    @property
    def standard_error(self) -> float:
        """By leaving out each session in turn: failures come in runs, so calls are not independent."""
        friction, calls = self.failures + self.pushback, self.calls
        rates = [100 * (friction - x.errors - _pushback(x)) / (calls - x.calls) for x in self.episodes]
        return sqrt((len(rates) - 1) * pvariance(rates))


@dataclass(frozen=True)
class Trend:
    before: Period
    lately: Period

    @property
    def verdict(self) -> Verdict:
        if min(len(self.before.episodes), len(self.lately.episodes)) < LEAST:
            return "needs_more_data"
        change = self.lately.rate - self.before.rate
        if abs(change) <= MARGIN * hypot(self.before.standard_error, self.lately.standard_error):
            return "unchanged"
        return "improved" if change < 0 else "regressed"


def monday_of(stamp: str) -> date:
    day = date.fromisoformat(stamp[:10])
    return day - timedelta(days=day.weekday())


def by_week(episodes: Sequence[Episode]) -> list[Period]:
    """The weeks with work in them, oldest first."""
    weeks = defaultdict(list)
    for episode in episodes:
        if episode.calls:
            weeks[monday_of(episode.end)].append(episode)
    return [Period(monday, monday + timedelta(days=6), its) for monday, its in sorted(weeks.items())]


def trend(weeks: Sequence[Period]) -> Trend | None:
    """The latest weeks of work against as many before them, so that a holiday empties neither side."""
    size = min(COMPARED_WEEKS, len(weeks) // 2)
    return Trend(joined(weeks[-2 * size : -size]), joined(weeks[-size:])) if size else None


def joined(weeks: Sequence[Period]) -> Period:
    return Period(weeks[0].first, weeks[-1].last, [each for week in weeks for each in week.episodes])


def _pushback(episode: Episode) -> int:
    return sum(episode.signals.get(name, 0) for name in PUSHBACK)
