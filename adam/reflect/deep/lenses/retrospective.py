"""The lessons so far with their verdicts, and what the audit holds against the instructions."""

from adam import effects, paths
from adam.effects import Effect, verdicts
from adam.proposals.model import Proposal
from adam.reflect.deep.lenses.builder import LensBuilder
from adam.reflect.deep.reviews import Record
from adam.text import counted, line


def fill(lens: LensBuilder) -> None:
    ours = {each.id for each in lens.lessons if each.kind != "deletion"}
    measured = effects.by_urgency([each for each in effects.of_lessons() if each.lesson.id in ours])
    lens.show_records("Lessons in force", {each.lesson.id: _in_force(each) for each in measured}, 12_000)
    lens.show_records("What the audit found", lens.review.problems, 8000)
    if lens.records:
        others = {each.id: _other(each) for each in lens.lessons if not each.in_force}
        lens.show_records("Turned down, rolled back or still waiting", others)


def _in_force(effect: Effect) -> Record:
    lesson = effect.lesson
    shown = f" Shown {counted(effect.deliveries, 'time')}, on {lesson.trigger}." if lesson.trigger else ""
    text = f"{_opening(lesson)} {_verdict(effect)}{shown}"
    sessions = effect.after.sessions if effect.measurable else effect.repeats.after.faults
    cases = max(sessions, len(lesson.sessions), 1)
    return Record(text=text, cases=cases, sessions=sessions, project=lesson.project)


def _verdict(effect: Effect) -> str:
    said = effect.repeats
    parts = [f"Verdict: {effect.verdict}."]
    if effect.measurable:
        parts.append(f"Its fault came in {effect.before} before it, and in {effect.after} since.")
    if verdicts.rose_first(effect.before, effect.after):
        parts.append("NOT WORKING: the fault began just before it, and has gone on.")
    parts.append(f"The user said it in {said.before} before it, and in {said.after} since.")
    return " ".join(parts + ["SAID AGAIN."] * effect.said_again)


def _other(proposal: Proposal) -> Record:
    reason = f" Reason: {line(proposal.reason, 150)}" if proposal.reason else ""
    return Record(text=_opening(proposal) + reason, project=proposal.project)


def _opening(proposal: Proposal) -> str:
    place = f"in {paths.short(proposal.project)}" if proposal.project else "everywhere"
    since = f"{proposal.status} since {proposal.since[:10]}"
    return f"{proposal.kind} {place}, {since}: «{line(proposal.text or proposal.title, 300)}»"
