"""The ledger says what is in force. This makes each proposal's status follow it, and the clock."""

import re
from pathlib import Path

from adam import clock, config, files, ledger
from adam.proposals import kinds, store, writers
from adam.proposals.model import ID, Proposal, Status, slug


def settle() -> None:
    """Finish whatever a crash cut short, and let what is overdue lapse."""
    ledger.recover()
    last = {change.subject: change for change in ledger.history()}
    for subject, latest in last.items():
        if re.fullmatch(ID, subject) and not (latest.undoes or store.path_of(subject).exists()):
            store.save(_rebuilt(latest))
    proposals, settings = store.load_all(), config.load_or_defaults()
    for proposal in proposals:
        change = last.get(proposal.id)
        if bool(change and not change.undoes) != proposal.in_force:
            _follow_ledger(proposal, change, proposals)
        elif proposal.status == "pending" and lapses_at(proposal, settings) <= clock.stamp():
            proposal.move("lapsed", "adam", "nobody reviewed it")
            store.save(proposal)
        elif proposal.in_force and _has_expired(proposal):
            retire(proposal, "it expired")


def _rebuilt(change: ledger.Change) -> Proposal:
    """Deleting a lesson's file does not undo it, and a rollback needs one."""
    kind, _, title = change.summary.partition(": ")
    delivered = files.read_document(writers.delivered_folder() / f"{change.subject}.json")
    known = {name: value for name, value in delivered.items() if name in Proposal.model_fields}
    least = {"id": change.subject, "kind": kind, "title": title, "text": title, "name": slug(title)}
    return Proposal(**(least | known), source="import", created=change.ts)


def _follow_ledger(proposal: Proposal, change: ledger.Change | None, others: list[Proposal]) -> None:
    if change and not change.undoes:
        status: Status = "active"
    elif any(each.in_force and proposal.id in each.supersedes for each in others):
        status = "retired"
    else:
        status = "rolled_back" if change else "pending"
    proposal.move(status, "user", "as the ledger has it")
    store.save(proposal)
    if proposal.in_force:
        retire_superseded(proposal)


def retire_superseded(proposal: Proposal) -> list[Path]:
    if not proposal.supersedes:
        return []
    old = [each for each in store.load_all() if each.id in proposal.supersedes and each.in_force]
    return [path for each in old for path in retire(each, f"replaced by {proposal.id}")]


def trial_subject(lesson: Proposal) -> str:
    """A trial of a rule moves it from its file to the hooks, in a Change of its own."""
    return f"trial of {lesson.id}"


def undo(lesson: Proposal) -> list[Path]:
    changes = filter(None, map(ledger.standing, (trial_subject(lesson), lesson.id)))
    return [path for change in changes for path in ledger.apply(ledger.plan_undo(change)).paths]


def retire(lesson: Proposal, reason: str) -> list[Path]:
    paths = undo(lesson)
    lesson.trial = ""
    lesson.move("retired", "adam", reason)
    store.save(lesson)
    return paths


def lapses_at(proposal: Proposal, settings: config.Config) -> str:
    return clock.iso(clock.parse(proposal.since) + settings.queue.lapse_days * clock.DAY)


def _has_expired(lesson: Proposal) -> bool:
    return kinds.of(lesson).expires and lesson.days_in_status > writers.NUDGE_DAYS
