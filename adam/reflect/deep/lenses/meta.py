"""The reviews themselves: what they scored highly, what helped, and the settings behind both."""

from collections import Counter
from statistics import mean
from typing import Any

from adam import config
from adam.effects.trend import Metrics
from adam.reflect.deep import history, reviews
from adam.reflect.deep.lenses.builder import LensBuilder
from adam.reflect.deep.reviews import Record, Review
from adam.signals import settings
from adam.text import counted, line

LATEST = 12


def fill(lens: LensBuilder) -> None:
    earlier = {each.id: each for each in reviews.load_all() if each.id != lens.review.id}
    if not (earlier or lens.episodes):
        return
    nodes = [node for node in history.tree() if node["id"] in earlier]
    weeks = "; ".join(f"to {week.end[:10]}: {_brief(week)}" for week in lens.review.trend)
    overall = {"weeks": Record(text=weeks), "settings": Record(text=_settings(lens))}
    if changes := [change for node in nodes for change in node["changes"]]:
        overall["scores"] = Record(text=_scores(changes), cases=len(changes))
    if fates := _signals(lens):
        overall["signals"] = fates
    lens.show_records("Overall", overall, 5000)
    latest = {node["id"]: _review(node, earlier[node["id"]]) for node in reversed(nodes[-LATEST:])}
    lens.show_records("Earlier reviews, latest first", latest)
    lens.pack.add("" if nodes else "\nThis is the first review.")


def _brief(week: Metrics) -> str:
    sessions = counted(week.sessions, "session")
    if not week.sessions:
        return sessions
    return f"{sessions}, {week.shown('success')} ended well, {week.shown('failed_calls')} of calls failed"


def _settings(lens: LensBuilder) -> str:
    deep = lens.config.deep.model_dump(include={"days", "skip_lenses", "weights"})
    own = ", ".join(f"{key}={value}" for key, value in config.flatten(deep, "deep."))
    thresholds = ", ".join(f"{name} {x.threshold:g}" for name, x in settings.tuned(lens.config).items())
    return f"{own}. Each signal's threshold: {thresholds}"


def _fate(change: dict[str, Any]) -> str:
    if change["regressed"]:
        return "regressed"
    return f"approved ({change['verdict']})" if change["verdict"] else str(change["status"])


def _scores(changes: list[dict[str, Any]]) -> str:
    """Whether high scores went with helpful lessons."""
    parts = []
    for fate in sorted(set(map(_fate, changes))):
        group = [change for change in changes if _fate(change) == fate]
        ratings = ", ".join(
            f"{x} {mean(each['ratings'][x] for each in group):.1f}" for x in group[0]["ratings"]
        )
        composite = mean(each["composite"] for each in group)
        parts.append(f"{len(group)} {fate}: mean composite {composite:.1f} ({ratings})")
    return "; ".join(parts)


def _signals(lens: LensBuilder) -> Record | None:
    """A detector whose proposals keep being turned down may need a higher threshold."""
    decided = [x for x in lens.proposals if x.signal and x.status not in ("pending", "lapsed")]
    refused = Counter(x.signal for x in decided if x.turned_down)
    totals = Counter(each.signal for each in decided)
    text = ", ".join(f"{name} {refused[name]} of {total}" for name, total in totals.most_common())
    return Record(text=f"Proposals turned down, by signal: {text}", cases=len(decided)) if decided else None


def _review(node: dict[str, Any], review: Review) -> Record:
    ideas = ", ".join(f"{lens} {sum(x.lens == lens for x in review.ideas)}" for lens in review.summaries)
    changes = "; ".join(
        f"{x['kind']} «{line(x['title'], 70)}» composite {x['composite']:g}, {x['tier']}, {_fate(x)}"
        for x in node["changes"]
    )
    opening = f"{review.started[:10]}, {counted(review.now.sessions, 'session')}. Ideas: {ideas}."
    return Record(text=f"{opening} Proposed: {changes or 'nothing'}")
