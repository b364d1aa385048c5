"""How work went over a stretch of time, from its episodes."""

from collections.abc import Sequence
from statistics import median

from adam import clock
from adam.effects.trend import PUSHBACK
from adam.findings import Episode
from adam.proposals.model import Model

WEEK = 7 * clock.DAY
TREND_WEEKS = 5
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
    """A measure with no denominator is None."""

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

    def among(self, episodes: Sequence[Episode]) -> list[Episode]:
        """A session belongs to the stretch in which it ended."""
        return [each for each in episodes if self.start < each.end <= self.end]

    def of(self, episodes: Sequence[Episode]) -> "Metrics":
        """The same stretch, measured on those of the episodes that belong to it."""
        if not (within := self.among(episodes)):
            return Metrics(start=self.start, end=self.end)
        outcomes = [each.outcome for each in within if each.outcome != "unknown"]
        calls, prompts = sum(each.calls for each in within), sum(each.prompts for each in within)
        return Metrics(
            start=self.start,
            end=self.end,
            sessions=len(within),
            success=_ratio(outcomes.count("success"), len(outcomes)),
            failed_calls=_ratio(sum(each.errors for each in within), calls),
            pushback=_ratio(_signals(within, *PUSHBACK), prompts),
            praise=_ratio(_signals(within, "praise"), prompts),
            calls=median(each.calls for each in within),
            tokens=median(map(tokens, within)),
            minutes=round(median(each.seconds for each in within) / 60, 1),
            parallel=_ratio(sum(each.parallel * each.calls for each in within), calls),
        )


def between(start: float, end: float, episodes: Sequence[Episode]) -> Metrics:
    return Metrics(start=clock.iso(max(start, 0)), end=clock.iso(end)).of(episodes)


def trend(now: float, episodes: Sequence[Episode]) -> list[Metrics]:
    """Oldest week first."""
    ends = (now - ago * WEEK for ago in reversed(range(TREND_WEEKS)))
    return [between(end - WEEK, end, episodes) for end in ends]


def tokens(episode: Episode) -> int:
    """Without cache reads, which grow with a session's length and cost little."""
    return sum(count for kind, count in episode.tokens.items() if kind != "cache_read")


def _signals(episodes: Sequence[Episode], *types: str) -> int:
    return sum(each.signals.get(name, 0) for each in episodes for name in types)


def _ratio(part: float, whole: int) -> float | None:
    return round(part / whole, 4) if whole else None
