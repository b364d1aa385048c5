"""The dated Markdown report of a deep run."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from adam import paths
from adam.app.report import Weekly
from adam.effects.trend import MEASURES, Metrics
from adam.proposals.model import Proposal
from adam.reflect.deep.lenses import LENSES
from adam.reflect.deep.reviews import ADVICE, Candidate, Idea, Review, Vote
from adam.text import counted, line
from adam.views.runs import use

MARKUP = re.compile(r"[\\\[<|]")  # Enough to rule out links, images, HTML and broken tables.


def render(weekly: Weekly) -> str:
    review = weekly.review
    periods = [("Now", review.now)]
    if review.before:
        periods.append(("Before", review.before))
    sections = {
        "Summary": _summary(weekly),
        "This period against the last": _figures(periods),
        "Lenses": (_lens(lens, weekly) for lens in LENSES),
        "Votes": _votes(review),
        "Adopted": (_lesson(each) for each in weekly.recent if each.in_force),
        "Waiting for you": (_lesson(each, by) for by, each in weekly.changes if each.status == "pending"),
        "Deferred": _deferred(weekly),
        "Rolled back": map(_lesson, filter(_undone, weekly.recent)),
        "Five weeks": _figures([(f"to {week.end[5:10]}", week) for week in review.trend]),
        "Next actions": _actions(weekly),
    }
    parts = [f"# Weekly review, {weekly.run.started[:10]}"]
    for heading, lines in sections.items():
        parts += [f"## {heading}", "\n".join(lines).strip() or "None."]
    return "\n\n".join(parts) + "\n"


def _plain(text: str, limit: int = 600) -> str:
    return MARKUP.sub(r"\\\g<0>", line(text, limit))


def _where(project: str | None) -> str:
    return f" in {_plain(paths.short(project))}" if project else ""


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[str]:
    for row in (headings, ["---"] * len(headings), *rows):
        yield f"| {' | '.join(row)} |"


def _summary(weekly: Weekly) -> Iterator[str]:
    run, review = weekly.run, weekly.review
    since = f"since {review.now.start[:10]}" if review.before else "in all"
    sessions = counted(review.now.sessions, "session")
    yield (
        f"{sessions}{_where(review.project)} {since} gave {counted(len(review.ideas), 'idea')}, "
        f"{counted(len(review.candidates), 'candidate')} and {counted(len(weekly.changes), 'proposal')}.\n"
    )
    for name, stage in run.stages.items():
        if stage.state != "done":
            yield f"- **The {name} stage failed.** {_plain(stage.fault) or 'It got no reply.'}"
    yield from (f"- {_plain(note)}" for note in run.notes)
    if review.strategy:
        yield f"- Strategy for the next review: {_plain(review.strategy)}"
    used = use(run.usage) if run.usage else "none recorded"
    yield f"- Model use: {used} (expected: {use(review.expected)})."
    yield f"- Review {review.id}, from instructions {review.state[:8]}, with seed {review.seed}."


def _figures(columns: Sequence[tuple[str, Metrics]]) -> Iterator[str]:
    rows = ([label, *(each.shown(name) for _, each in columns)] for name, (label, _) in MEASURES.items())
    return _table(["", *(heading for heading, _ in columns)], rows)


def _lens(lens: str, weekly: Weekly) -> str:
    review = weekly.review
    if lens in review.summaries:
        ideas = "\n".join(f"- {_idea(each)}" for each in review.ideas_of(lens)) or "No ideas."
        body = f"{_plain(review.summaries[lens])}\n\n{ideas}".lstrip()
    elif lens in weekly.run.stages:
        body = "It failed."
    elif lens in review.lenses:
        body = "It was not run."
    else:
        body = "It is switched off." if lens in weekly.switched_off else "It had nothing to read."
    return f"### {lens.capitalize()}\n\n{body}\n"


def _idea(idea: Idea) -> str:
    notes: list[str] = [idea.kind]
    if idea.effort:
        notes.append(f"{idea.effort} effort")
    if idea.project:
        notes.append(_plain(paths.short(idea.project)))
    return f"**{idea.id}** ({', '.join(notes)}): {_plain(idea.change)} Why: {_plain(idea.diagnosis.mismatch)}"


def _votes(review: Review) -> Iterator[str]:
    if not review.candidates:
        return
    headings = ["", "Ideas", "Mark", "Process", "Outcome", "Composite", "Safety", "Drawn", "Agreeing", "Tier"]
    yield from _table(headings, map(_scores, review.candidates))
    yield ""
    for each in review.drawn:
        for voice, vote in each.votes.items():
            yield f"- {each.id}, {_plain(voice)}: {_vote(vote)}"
    for name, why in review.reviewers.items():
        if why:
            yield f"- {_plain(name)} abstained. {_plain(why)}"


def _scores(each: Candidate) -> list[str]:
    ideas = ", ".join(idea.id for idea in each.ideas)
    scores = [f"{score:.2f}" for score in (each.process, each.outcome, each.composite)]
    safety = f"{each.ratings.safety:g}"
    return [each.id, ideas, each.mark, *scores, safety, each.drawn or "no", _voices(each), each.tier]


def _voices(candidate: Candidate) -> str:
    return f"{candidate.agreeing} of {counted(len(candidate.votes), 'voice')}"


def _vote(vote: Vote) -> str:
    ratings = "".join(f", {name} {x:g}" for name, x in (("impact", vote.impact), ("risk", vote.risk)) if x)
    notes = (("Alternative", vote.alternative), ("Missing", vote.missing))
    remarks = "".join(f" {name}: {_plain(text)}" for name, text in notes if text)
    return f"{'agrees' if vote.agree else 'disagrees'}{ratings}.{remarks}"


def _undone(lesson: Proposal) -> bool:
    return lesson.status == "rolled_back" or lesson.regressed


def _lesson(lesson: Proposal, candidate: Candidate | None = None) -> str:
    notes = [lesson.kind, _plain(lesson.scope)]
    if lesson.tier:
        notes.append(lesson.tier)
    if candidate:
        notes.append(f"{candidate.id}, {_voices(candidate)}")
    reason = f" ({_plain(lesson.reason)})" if _undone(lesson) and lesson.reason else ""
    return f"- `{lesson.id}` ({', '.join(notes)}): {_plain(lesson.title)}{reason}"


def _deferred(weekly: Weekly) -> Iterator[str]:
    proposed = {candidate.id: proposal for candidate, proposal in weekly.changes}
    for candidate, traced in zip(weekly.review.candidates, weekly.run.trace, strict=False):
        proposal = proposed.get(candidate.id)
        if proposal is None:
            skipped = traced.detail if traced.decision.startswith("skipped") else ""
            why = candidate.why or skipped or "it was not drafted"
            yield f"- {candidate.id}: {_plain(candidate.lead.change)} ({_plain(why)})"
        elif proposal.status in ("rejected", "lapsed"):
            yield f"- {candidate.id}: {_plain(proposal.title)} ({proposal.status}: {_plain(proposal.reason)})"


def _actions(weekly: Weekly) -> Iterator[str]:
    if waiting := sum(proposal.status == "pending" for _, proposal in weekly.changes):
        yield f"- Decide on {counted(waiting, 'proposal')}: `adam review`"
    for project, count in Counter(each.project for each in weekly.review.problems.values()).items():
        yield f"- The audit found {counted(count, 'problem')}: run `adam audit`{_where(project)}"
    yield from (f"- {_idea(each)}" for each in weekly.review.ideas if each.kind == ADVICE)
    if any(stage.state != "done" for stage in weekly.run.stages.values()):
        yield "- A stage failed and used up no evidence. To try again: `adam reflect --deep`"
