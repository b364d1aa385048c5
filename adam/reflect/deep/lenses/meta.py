"""The reviews themselves: what they scored highly, what helped, and the settings behind both."""

from collections import Counter
from statistics import mean
from typing import Any

from adam import config
from adam.effects.trend import Metrics
from adam.proposals.model import Proposal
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
    lens.show_records("Overall", _overall(lens, nodes), 5000)
    latest = {node["id"]: _review(node, earlier[node["id"]]) for node in reversed(nodes[-LATEST:])}
    lens.show_records("Earlier reviews, latest first", latest)
    lens.pack.add("" if nodes else "\nThis is the first review.")


def _overall(lens: LensBuilder, nodes: list[history.Node]) -> dict[str, Record]:
    weeks = "; ".join(f"week of {week.start}: {_brief(week)}" for week in lens.review.trend)
    overall = {"weeks": Record(text=weeks or "No work yet."), "settings": Record(text=_settings(lens))}
    changes = [change for node in nodes for change in node["changes"]]
    if changes:
        overall["scores"] = Record(text=_scores(changes), cases=len(changes))
    decided = [x for x in lens.proposals if x.signal and x.status not in ("pending", "lapsed")]
    if decided:
        overall["signals"] = Record(text=_turned_down(decided), cases=len(decided))
    return overall


def _brief(week: Metrics) -> str:
    sessions = counted(week.sessions, "session")
    return f"{sessions}, {week.shown('success')} ended well, {week.shown('failed_calls')} of calls failed"


def _settings(lens: LensBuilder) -> str:
    deep = lens.config.deep.model_dump(include={"days", "skip_lenses", "weights", "thresholds"})
    own = ", ".join(f"{key}={value}" for key, value in config.flatten(deep, "deep."))
    thresholds = ", ".join(f"{name} {x.threshold:g}" for name, x in settings.tuned(lens.config).items())
    return f"{own}. Each signal's threshold: {thresholds}"


def _result(change: dict[str, Any]) -> str:
    if change["regressed"]:
        return "regressed"
    return f"approved ({change['verdict']})" if change["verdict"] else str(change["status"])


def _scores(changes: list[dict[str, Any]]) -> str:
    """Whether high scores went with helpful lessons."""
    parts = []
    for result in sorted(set(map(_result, changes))):
        group = [change for change in changes if _result(change) == result]
        ratings = ", ".join(
            f"{x} {mean(each['ratings'][x] for each in group):.1f}" for x in group[0]["ratings"]
        )
        composite = mean(each["composite"] for each in group)
        parts.append(f"{len(group)} {result}: mean composite {composite:.1f} ({ratings})")
    return "; ".join(parts)


def _turned_down(decided: list[Proposal]) -> str:
    """A detector whose proposals keep being turned down may need a higher threshold."""
    refused = Counter(x.signal for x in decided if x.turned_down)
    totals = Counter(each.signal for each in decided)
    text = ", ".join(f"{name} {refused[name]} of {total}" for name, total in totals.most_common())
    return f"Proposals turned down, by signal: {text}"


def _review(node: dict[str, Any], review: Review) -> Record:
    ideas = ", ".join(f"{lens} {len(review.ideas_of(lens))}" for lens in review.summaries)
    changes = "; ".join(
        f"{x['kind']} «{line(x['title'], 70)}» composite {x['composite']:g}, {x['tier']}, {_result(x)}"
        for x in node["changes"]
    )
    opening = f"{review.started[:10]}, {counted(review.now.sessions, 'session')}. Ideas: {ideas}."
    return Record(text=f"{opening} Proposed: {changes or 'nothing'}")
