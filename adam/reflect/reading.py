"""An ordinary run's reading: how it begins, its next pack, and what an accepted reply uses up."""

from typing import NamedTuple

from adam import clock
from adam.config import Config
from adam.findings import Finding
from adam.findings.scope import Scope
from adam.lessons import hook_state
from adam.proposals import store
from adam.reflect import housekeeping, notebook, runs, surplus, unread
from adam.reflect.diagnose_pack import DiagnoseBuilder
from adam.reflect.pack import Pack

IDLE_SECONDS = clock.HOUR  # After this long, a run that was left half-way is not continued.
TOKENS_A_CALL = 15_000  # A full pack, the prompt and a reply.
PACKS_A_DRAFT = 3  # So many packs usually give one draft pack's worth of diagnoses.


class Plan(NamedTuple):
    """What a run is about to do."""

    items: int
    packs: int
    packs_left_over: int  # Beyond the budget.
    queued: int  # Proposals that an earlier run had drafted.
    expected: dict[str, int]


def begin(run: runs.Run, config: Config) -> Plan:
    """All that needs no model."""
    if not run.unattended:
        housekeeping.prepare(run, config)
    notes = notebook.load()
    run.reading = reading = runs.Reading(updated=clock.stamp(), catching_up=not notes.caught_up)
    queued = surplus.release(run, config) if notes.held else 0
    for each in notes.diagnoses:
        if run.scope.concerns(each.project):
            run.diagnoses.append(each.model_copy(update={"id": f"D{len(run.diagnoses) + 1}"}))
    left = unread.gather(run, config, store.load_all(), notes)
    run.left_out, reading.packs = len(left), min(left.packs, config.analyst.max_packs)
    run.trace = [_traced(finding, read=notes.has_read(finding)) for finding in left.survey.findings]
    if not left:
        run.stages["diagnose"] = runs.Stage(pack="", state="done")
        hook_state.update(friction=0)
    drafts = 1 + reading.packs // PACKS_A_DRAFT if left or run.diagnoses else 0
    calls = reading.packs + drafts
    expected = {"calls": calls, "tokens": calls * TOKENS_A_CALL}
    return Plan(len(left), reading.packs, left.packs - reading.packs, queued, expected)


def _traced(finding: Finding, *, read: bool) -> runs.Traced:
    sessions = len(finding.sessions)
    return runs.Traced(
        finding=finding.id,
        signal=finding.type,
        count=finding.count,
        sessions=sessions,
        gates={"window": "pass", "cross_session": "pass" if sessions > 1 else "fail"},
        decision="skipped:read_before" if read else "skipped:not_shown",
    )


def continues(run: runs.Run, asked: Scope) -> bool:
    """Whether `adam prepare diagnose` belongs to this run, and does not begin another."""
    if not run.reading.updated or clock.now() - clock.parse(run.reading.updated) > IDLE_SECONDS:
        return False
    only_planned = not any(stage.pack for stage in run.stages.values())
    half_way = run.reading.packs_read > 0 and run.reads_on
    return (only_planned or half_way) and (asked == Scope() or _same_scope(run, asked))


def _same_scope(run: runs.Run, asked: Scope) -> bool:
    """`--since 2d` means a later moment each time that it is read."""
    own, age = run.scope, clock.now() - clock.parse(run.started)
    same_start = abs((asked.since or 0) - (own.since or 0)) <= age + 1
    return same_start and (asked.project, asked.everything, asked.skill) == (
        own.project,
        own.everything,
        own.skill,
    )


def next_pack(run: runs.Run, config: Config) -> Pack:
    if not run.reading.updated:
        begin(run, config)
    reading, proposals, notes = run.reading, store.load_all(), notebook.load()
    left = unread.gather(run, config, proposals, notes)
    pack = DiagnoseBuilder(run, left, proposals).build(notes.held, config)
    later = max(left.packs - 1, 1) if reading.handout.remaining else 0
    reading.packs = min(reading.handout.number + later, config.analyst.max_packs)
    reading.updated = clock.stamp()
    run.left_out = len(left)
    run.shown |= pack.quoted
    return pack


def accept(run: runs.Run, said_once: list[str]) -> None:
    """The latest pack counts as read, and what came of it is kept where no pruning reaches."""
    reading = run.reading
    reading.packs_read, reading.updated = reading.handout.number, clock.stamp()
    run.left_out = reading.handout.remaining
    whole_history = not (run.scope.project or run.scope.since or run.scope.skill)
    with notebook.editing() as notes:
        notes.note_read(reading.handout)
        notes.caught_up |= whole_history and not run.left_out and bool(notes.read)
        notes.note_said_once(said_once, besides={id for each in run.diagnoses for id in each.cited})
        notes.drop_diagnoses(run.diagnoses)
        notes.diagnoses += run.undrafted
