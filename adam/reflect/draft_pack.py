"""The draft pack: each valid diagnosis, its evidence in full, and what is written on the subject."""

from collections.abc import Iterator

from adam import clock, paths
from adam.config import Config
from adam.host import instructions
from adam.journal import store as journal
from adam.journal.events import Event
from adam.proposals import overlap, store
from adam.proposals.model import Proposal
from adam.reflect import evidence, runs
from adam.reflect.pack import Entry, Pack, cite, describe, quote

EVENTS = 6
BEFORE, AFTER = 3, 4  # Events round the first one: what led to it, and what put it right.
RELATED = 5
LOOSELY = overlap.RELATED / 2  # A whole diagnosis shares a smaller part of its words with any one line.


def build(run: runs.Run, config: Config) -> Pack:
    pack, proposals = Pack(), store.load_all()
    pack.add(f"# Diagnoses to draft, {clock.stamp()[:10]}", f"Draft at most {config.queue.max_new} lessons.")
    pack.add_guidance("draft", config)
    for at, item in enumerate(run.diagnoses):
        pack.fill("", _entries(item, proposals), pack.room // (len(run.diagnoses) - at))
    notes = [] if run.diagnoses else ["There is nothing to draft. Reply with no lessons."]
    return pack.close(run.begin("draft"), *notes)


def _entries(item: runs.Diagnosed, proposals: list[Proposal]) -> Iterator[Entry | str]:
    """Most needed first, because the last may not fit."""
    diagnosis, ids = item.diagnosis, item.evidence[:EVENTS]
    events = evidence.in_order(journal.lookup(item.sessions[: 2 * EVENTS], ids), ids)
    where = quote(paths.short(item.project)) if item.project else "several projects"
    yield f"\n## {item.id}: planned as {item.kind}, in {where}"
    for part, value in diagnosis.model_dump(exclude={"quote"}).items():
        if value:
            yield f"{part}: {quote(value, 600)}"
    for each in item.plan:
        yield f"plan: {quote(each, 1000)}"
    for event in events[:2]:
        yield Entry([cite(event, 500)], [event])
    subject = " ".join([diagnosis.trigger, diagnosis.mismatch, *(event.text for event in events)])
    yield from _already_written(item, subject, proposals)
    for event in events[2:]:
        yield Entry([cite(event, 400)], [event])
    if events:
        yield from _surroundings(events[0])
    yield from _skills(item, subject)


def _already_written(item: runs.Diagnosed, subject: str, proposals: list[Proposal]) -> Iterator[str]:
    known = overlap.instructions_in(item.project, proposals)
    nearest = overlap.related(item.diagnosis.mismatch, known) + overlap.related(subject, known, LOOSELY)
    distinct = {id(each): each for each in nearest}
    for each in list(distinct.values())[:RELATED]:
        yield f"already written in {quote(each.where)}: {quote(each.text, 500)}"


def _surroundings(event: Event) -> Iterator[str]:
    shown = ("call", "reply", "prompt", event.kind)
    session = [x for x in journal.events_of(event.session) if x.agent == event.agent and x.kind in shown]
    at = [each.id for each in session].index(event.id)
    for each in session[max(at - BEFORE, 0) : at]:
        yield f"  just before the first: {describe(each)}"
    for each in session[at + 1 : at + 1 + AFTER]:
        yield f"  just after the first: {describe(each)}"


def _skills(item: runs.Diagnosed, subject: str) -> Iterator[str]:
    """The skills that were active, with their nearest lines, and any others on the same subject."""
    for skill in instructions.in_force(item.project):
        if skill.kind != "skill":
            continue
        lines = [overlap.Instruction(text) for text in skill.instructions()]
        nearest = overlap.related(subject, [overlap.Instruction(skill.description), *lines], LOOSELY)
        if skill.name in item.skills or nearest:
            active = " (was active)" if skill.name in item.skills else ""
            yield f"installed skill {quote(skill.name)}{active}: {quote(skill.description)}"
            yield from (f"  it says: {quote(each.text, 400)}" for each in nearest[:3] if each in lines)
