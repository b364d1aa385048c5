"""The dated Markdown report of a deep run."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from adam import files, paths
from adam.config import Config
from adam.effects.trend import MEASURES, Metrics
from adam.proposals import store
from adam.proposals.model import Proposal
from adam.reflect.deep import history, reviews
from adam.reflect.deep.lenses import LENSES
from adam.reflect.deep.reviews import ADVICE, Candidate, Idea, Review, Vote
from adam.reflect.runs import Run
from adam.text import counted, line
from adam.views.runs import use

MARKUP = re.compile(r"[\\\[<|]")  # Enough to rule out links, images, HTML and broken tables.


def write(run: Run, config: Config) -> Path:
    path = paths.data("reports", f"{run.started[:10]}-review-{run.id[-4:]}.md")
    files.write(path, render(run, reviews.of(run), store.load_all(), config).encode())
    return path


def render(run: Run, review: Review, proposals: Sequence[Proposal], config: Config) -> str:
    changes = history.changes(review, proposals)
    periods = [("Now", review.now)]
    if review.before:
        periods.append(("Before", review.before))
    sections = {
        "Summary": _summary(run, review, changes),
        "This period against the last": _figures(periods),
        "Lenses": (text for lens in LENSES for text in _lens(lens, run, review, config)),
        "Votes": _votes(review),
        "Adopted": (_lesson(each) for each in proposals if each.in_force and _lately(each, review)),
        "Waiting for you": (_lesson(each, by) for by, each in changes if each.status == "pending"),
        "Deferred": _deferred(run, review, changes),
        "Rolled back": (_lesson(each) for each in proposals if _undone(each) and _lately(each, review)),
        "Five weeks": _figures([(f"to {week.end[5:10]}", week) for week in review.trend]),
        "Next actions": _actions(run, review, changes),
    }
    bodies = {heading: "\n".join(lines).strip() or "None." for heading, lines in sections.items()}
    return f"# Weekly review, {run.started[:10]}\n" + "".join(f"\n## {x}\n\n{y}\n" for x, y in bodies.items())


def _plain(text: str, limit: int = 600) -> str:
    return MARKUP.sub(r"\\\g<0>", line(text, limit))


def _where(project: str | None) -> str:
    return f" in {_plain(paths.short(project))}" if project else ""


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[str]:
    for row in (headings, ["---"] * len(headings), *rows):
        yield f"| {' | '.join(row)} |"


def _summary(run: Run, review: Review, changes: list[tuple[Candidate, Proposal]]) -> Iterator[str]:
    since = f"since {review.now.start[:10]}" if review.before else "in all"
    sessions = counted(review.now.sessions, "session")
    yield (
        f"{sessions}{_where(review.project)} {since} gave {counted(len(review.ideas), 'idea')}, "
        f"{counted(len(review.candidates), 'candidate')} and {counted(len(changes), 'proposal')}.\n"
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


def _lens(lens: str, run: Run, review: Review, config: Config) -> Iterator[str]:
    yield f"### {lens.capitalize()}\n"
    if lens in review.summaries:
        ideas = [f"- {_idea(each)}" for each in review.ideas if each.lens == lens]
        if summary := review.summaries[lens]:
            yield f"{_plain(summary)}\n"
        yield "\n".join(ideas or ["No ideas."]) + "\n"
    elif lens in run.stages:
        yield "It failed.\n"
    elif lens in review.lenses:
        yield "It was not run.\n"
    else:
        yield "It is switched off.\n" if lens in config.deep.skip_lenses else "It had nothing to read.\n"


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
    rows = (
        [
            each.id,
            ", ".join(idea.id for idea in each.ideas),
            each.mark,
            *(f"{score:.2f}" for score in (each.process, each.outcome, each.composite)),
            f"{each.ratings.safety:g}",
            each.drawn or "no",
            _voices(each),
            each.tier,
        ]
        for each in review.candidates
    )
    headings = ["", "Ideas", "Mark", "Process", "Outcome", "Composite", "Safety", "Drawn", "Agreeing", "Tier"]
    yield from _table(headings, rows)
    yield ""
    for each in review.drawn:
        yield from (f"- {each.id}, {_plain(voice)}: {_vote(vote)}" for voice, vote in each.votes.items())
    yield from (f"- {_plain(name)} abstained. {_plain(why)}" for name, why in review.reviewers.items() if why)


def _voices(candidate: Candidate) -> str:
    return f"{candidate.agreeing} of {counted(len(candidate.votes), 'voice')}"


def _vote(vote: Vote) -> str:
    ratings = "".join(f", {name} {x:g}" for name, x in (("impact", vote.impact), ("risk", vote.risk)) if x)
    notes = (("Alternative", vote.alternative), ("Missing", vote.missing))
    remarks = "".join(f" {name}: {_plain(text)}" for name, text in notes if text)
    return f"{'agrees' if vote.agree else 'disagrees'}{ratings}.{remarks}"


def _lately(lesson: Proposal, review: Review) -> bool:
    return lesson.source != "template" and lesson.since > review.now.start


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


def _deferred(run: Run, review: Review, changes: list[tuple[Candidate, Proposal]]) -> Iterator[str]:
    proposed = {candidate.id: proposal for candidate, proposal in changes}
    for candidate, traced in zip(review.candidates, run.trace, strict=False):
        if (proposal := proposed.get(candidate.id)) is None:
            skipped = traced.detail if traced.decision.startswith("skipped") else ""
            why = candidate.why or skipped or "it was not drafted"
            yield f"- {candidate.id}: {_plain(candidate.lead.change)} ({_plain(why)})"
        elif proposal.status in ("rejected", "lapsed"):
            yield f"- {candidate.id}: {_plain(proposal.title)} ({proposal.status}: {_plain(proposal.reason)})"


def _actions(run: Run, review: Review, changes: list[tuple[Candidate, Proposal]]) -> Iterator[str]:
    if waiting := sum(proposal.status == "pending" for _, proposal in changes):
        yield f"- Decide on {counted(waiting, 'proposal')}: `adam review`"
    for project, count in Counter(each.project for each in review.problems.values()).items():
        yield f"- The audit found {counted(count, 'problem')}: run `adam audit`{_where(project)}"
    yield from (f"- {_idea(each)}" for each in review.ideas if each.kind == ADVICE)
    if any(stage.state != "done" for stage in run.stages.values()):
        yield "- A stage failed and used up no evidence. To try again: `adam reflect --deep`"
