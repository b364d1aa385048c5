"""The lessons so far with their verdicts, and what the audit holds against the instructions."""

from adam import effects, paths
from adam.effects import Effect
from adam.proposals.model import Proposal
from adam.reflect.deep.lenses.builder import LensBuilder
from adam.reflect.deep.reviews import Record
from adam.text import counted, line

GRAVEST_FIRST = ("regressed", "unchanged", "improved", "needs_more_data")


def fill(lens: LensBuilder) -> None:
    ours = {each.id for each in lens.lessons}
    measured = [each for each in effects.of_lessons() if each.lesson.id in ours]
    measured.sort(key=lambda each: GRAVEST_FIRST.index(each.verdict))
    lens.show_records("Lessons in force", {each.lesson.id: _in_force(each) for each in measured}, 12_000)
    lens.show_records("What the audit found", lens.review.problems, 8000)
    if lens.records:
        others = {each.id: _other(each) for each in lens.lessons if not each.in_force}
        lens.show_records("Turned down, rolled back or still waiting", others)


def _in_force(effect: Effect) -> Record:
    lesson = effect.lesson
    shown = f" Shown {counted(effect.deliveries, 'time')}, on {lesson.trigger}." if lesson.trigger else ""
    text = f"{_opening(lesson)} {_verdict(effect)}{shown}"
    return Record(
        text=text, cases=max(effect.after.sessions, len(lesson.sessions), 1), project=lesson.project
    )


def _verdict(effect: Effect) -> str:
    if not effect.measurable:
        said = effect.repeats
        return f"It names no fault. The user said it in {said.before} before and {said.after} after."
    before, after = effect.before, effect.after
    return (
        f"Verdict: {effect.verdict}, with its fault in {before.faults} of {before.sessions} sessions before "
        f"and {after.faults} of {after.sessions} after."
    )


def _other(proposal: Proposal) -> Record:
    reason = f" Reason: {line(proposal.reason, 150)}" if proposal.reason else ""
    return Record(text=_opening(proposal) + reason, project=proposal.project)


def _opening(proposal: Proposal) -> str:
    place = f"in {paths.short(proposal.project)}" if proposal.project else "everywhere"
    since = f"{proposal.status} since {proposal.since[:10]}"
    return f"{proposal.kind} {place}, {since}: «{line(proposal.text or proposal.title, 300)}»"
