"""How work went in a period, and whether friction has changed by more than chance explains."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from math import hypot, sqrt
from statistics import median, pvariance

from adam import clock
from adam.effects.verdicts import LEAST, Verdict
from adam.findings import Episode
from adam.proposals.model import Model

PUSHBACK = ("correction", "rejection", "interrupt")
COMPARED_WEEKS = 4
MARGIN = 2.5  # Standard errors. More than the usual 2, because they are estimated from few sessions.

REVIEWED_WEEKS = 5
# Each measure's label and format. Costs are medians, because one huge session would swamp a mean.
MEASURES = {
    "sessions": ("sessions", "{:,}"),
    "success": ("ended well", "{:.0%}"),
    "failed_calls": ("calls that failed", "{:.1%}"),
    "pushback": ("corrections, rejections and interrupts per prompt", "{:.2f}"),
    "praise": ("praise per prompt", "{:.2f}"),
    "calls": ("median calls", "{:,.0f}"),
    "tokens": ("median tokens", "{:,.0f}"),
    "minutes": ("median minutes", "{:,.0f}"),
    "parallel": ("calls in parallel", "{:.0%}"),
}


class Metrics(Model):
    """A period's figures, as a review stores them. A measure with no denominator is None."""

    start: str
    end: str
    sessions: int = 0
    success: float | None = None
    failed_calls: float | None = None
    pushback: float | None = None
    praise: float | None = None
    calls: float | None = None
    tokens: float | None = None
    minutes: float | None = None
    parallel: float | None = None

    def shown(self, measure: str) -> str:
        value = getattr(self, measure)
        return "-" if value is None else MEASURES[measure][1].format(value)

    def __str__(self) -> str:
        known = (name for name in MEASURES if getattr(self, name) is not None)
        return ", ".join(f"{MEASURES[name][0]} {self.shown(name)}" for name in known)

    def period(self, episodes: Sequence[Episode]) -> "Period":
        return Period(self.start, self.end, [each for each in episodes if self.start < each.end <= self.end])


@dataclass(frozen=True)
class Period:
    """The sessions that ended between two dates or times, in UTC."""

    start: str
    end: str
    episodes: Sequence[Episode]

    @property
    def first(self) -> date:
        return date.fromisoformat(self.start[:10])

    @property
    def last(self) -> date:
        return date.fromisoformat(self.end[:10])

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
        """Friction per 100 calls."""
        return 100 * (self.failures + self.pushback) / self.calls

    @property
    def standard_error(self) -> float:
        """By leaving out each session in turn: failures come in runs, so calls are not independent."""
        friction, calls = self.failures + self.pushback, self.calls
        rates = [100 * (friction - x.errors - _pushback(x)) / (calls - x.calls) for x in self.episodes]
        return sqrt((len(rates) - 1) * pvariance(rates))

    def metrics(self) -> Metrics:
        episodes = self.episodes
        if not episodes:
            return Metrics(start=self.start, end=self.end)
        outcomes = [each.outcome for each in episodes if each.outcome != "unknown"]
        prompts = sum(each.prompts for each in episodes)
        return Metrics(
            start=self.start,
            end=self.end,
            sessions=len(episodes),
            success=_ratio(outcomes.count("success"), len(outcomes)),
            failed_calls=_ratio(self.failures, self.calls),
            pushback=_ratio(self.pushback, prompts),
            praise=_ratio(sum(each.signals.get("praise", 0) for each in episodes), prompts),
            calls=median(each.calls for each in episodes),
            tokens=median(map(tokens, episodes)),
            minutes=round(median(each.seconds for each in episodes) / 60, 1),
            parallel=_ratio(sum(each.parallel * each.calls for each in episodes), self.calls),
        )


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


def between(start: float, end: float, episodes: Sequence[Episode]) -> Period:
    return Metrics(start=clock.iso(max(start, 0)), end=clock.iso(end)).period(episodes)


def monday_of(stamp: str) -> date:
    day = date.fromisoformat(stamp[:10])
    return day - timedelta(days=day.weekday())


def by_week(episodes: Sequence[Episode]) -> list[Period]:
    """The calendar weeks with work in them, oldest first. Sessions that made no call are left out."""
    weeks = defaultdict(list)
    for episode in episodes:
        if episode.calls:
            weeks[monday_of(episode.end)].append(episode)
    return [Period(str(day), str(day + timedelta(days=6)), its) for day, its in sorted(weeks.items())]


def trend(weeks: Sequence[Period]) -> Trend | None:
    """The latest weeks of work against as many before them, so that a holiday empties neither side."""
    size = min(COMPARED_WEEKS, len(weeks) // 2)
    return Trend(joined(weeks[-2 * size : -size]), joined(weeks[-size:])) if size else None


def joined(weeks: Sequence[Period]) -> Period:
    return Period(weeks[0].start, weeks[-1].end, [each for week in weeks for each in week.episodes])


def tokens(episode: Episode) -> int:
    """Without cache reads, which grow with a session's length and cost little."""
    return sum(count for kind, count in episode.tokens.items() if kind != "cache_read")


def _ratio(part: float, whole: int) -> float | None:
    return round(part / whole, 4) if whole else None


def _pushback(episode: Episode) -> int:
    return sum(episode.signals.get(name, 0) for name in PUSHBACK)
