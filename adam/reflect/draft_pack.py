"""The draft pack: each valid diagnosis, its evidence in full, and what is written on the subject."""

from collections.abc import Iterator

from adam import clock, paths
from adam.config import Config
from adam.host import instructions
from adam.journal import store as journal
from adam.journal.events import Event
from adam.proposals import overlap, store
from adam.proposals.model import Proposal
from adam.reflect import runs
from adam.reflect.pack import Pack, cite, describe, quote, size

EVENTS = 6
BEFORE, AFTER = 3, 4  # Events round the first one: what led to it, and what put it right.
RELATED = 5
LOOSELY = overlap.RELATED / 2  # A whole diagnosis shares a smaller part of its words with any one line.


def build(run: runs.Run, config: Config) -> Pack:
    pack, proposals = Pack(), store.load_all()
    pack.add(
        [f"# Diagnoses to draft, {clock.stamp()[:10]}", f"Draft at most {config.queue.max_new} lessons."]
    )
    pack.section("The owner's guidance for you", config.prompts.get("draft", "").splitlines(), 2000)
    for at, item in enumerate(run.diagnoses):
        share = pack.room // (len(run.diagnoses) - at)
        events = _clearest(item)
        lines, quoted = [], []
        for text, event in _lines(item, events, proposals):
            if size(text) < share:
                share -= size(text) + 1
                lines.append(text)
                quoted += [event] if event else []
        pack.add(lines, quoted)
    notes = [] if run.diagnoses else ["There is nothing to draft. Reply with no lessons."]
    return pack.close(run.begin("draft"), *notes)


def _clearest(item: runs.Diagnosed) -> list[Event]:
    ids = item.evidence[:EVENTS]
    events = journal.lookup(item.sessions[: 2 * EVENTS], ids)
    return sorted(events, key=lambda event: ids.index(event.id) if event.id in ids else 0)


def _lines(
    item: runs.Diagnosed, events: list[Event], proposals: list[Proposal]
) -> Iterator[tuple[str, Event | None]]:
    """Most needed first, because the last may not fit."""
    diagnosis = item.diagnosis
    where = quote(paths.short(item.project)) if item.project else "several projects"
    yield f"\n## {item.id}: planned as {item.kind}, in {where}", None
    for part in ("trigger", "action", "mismatch", "outcome", "guidance"):
        if value := getattr(diagnosis, part):
            yield f"{part}: {quote(value, 600)}", None
    yield from ((f"plan: {quote(each, 1000)}", None) for each in item.plan)
    yield from ((cite(event, 500), event) for event in events[:2])
    subject = " ".join([diagnosis.trigger, diagnosis.mismatch, *(event.text for event in events)])
    known = overlap.instructions_in(item.project, proposals)
    nearest = overlap.related(diagnosis.mismatch, known) + overlap.related(subject, known, LOOSELY)
    for each in list({id(each): each for each in nearest}.values())[:RELATED]:
        yield f"already written in {quote(each.where)}: {quote(each.text, 500)}", None
    yield from ((cite(event, 400), event) for event in events[2:])
    if events:
        yield from ((text, None) for text in _round(events[0]))
    yield from ((text, None) for text in _skills(item, subject))


def _round(event: Event) -> Iterator[str]:
    session = [
        x
        for x in journal.events_of(event.session)
        if x.agent == event.agent and x.kind in ("call", "reply", "prompt", event.kind)
    ]
    at = next(at for at, each in enumerate(session) if each.id == event.id)
    yield from (f"  just before the first: {describe(each)}" for each in session[max(at - BEFORE, 0) : at])
    yield from (f"  just after the first: {describe(each)}" for each in session[at + 1 : at + 1 + AFTER])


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
