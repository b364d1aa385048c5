"""What there is to publish, derived from the journal and the proposals. It holds no evidence and no path."""

import os
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from adam import clock, findings
from adam.config import Config
from adam.errors import AdamError
from adam.journal import cache
from adam.journal import store as journal
from adam.proposals import store
from adam.proposals.model import IN_FORCE, Proposal
from adam.sharing import portable

FAMILY = "agent.learning."
SOURCE = "urn:adam"
IDS = uuid.uuid5(uuid.NAMESPACE_URL, SOURCE)
IDLE = clock.HOUR  # A crashed or imported session has no end on record.
SIGNAL = ("type", "session", "score", "severity", "count", "skill", "events")
EPISODE = (
    *("session", "start", "end", "task", "tags", "outcome", "failure_mode", "verified", "feedback"),
    *("prompts", "calls", "errors", "tokens", "seconds", "signals"),
)
DELIVERY = ("lesson", "action", "session", "call")
PROPOSAL = ("id", "kind", "category", "source", "signal")


class Message(NamedTuple):
    type: str
    id: str
    time: str
    subject: str
    data: dict[str, Any]

    def cloud_event(self) -> dict[str, Any]:
        frame = {"specversion": "1.0", "source": SOURCE, "datacontenttype": "application/json"}
        return frame | self._asdict()


class Session(NamedTuple):
    id: str
    last: float
    closed: bool
    deliveries: list[Message]


def since(time_ns: int, config: Config, ended: str = "") -> list[Message]:
    """Of each session and proposal whose file has changed since then, oldest first."""
    changed = (each for each in store.load_all() if store.path_of(each.id).stat().st_mtime_ns >= time_ns)
    of_proposals = (message for each in changed for message in _of_proposal(each, config))
    return sorted([*_of_sessions(time_ns, config, ended), *of_proposals], key=lambda message: message.time)


def _message(type: str, time: str, subject: str, key: object, data: dict[str, Any]) -> Message:
    """`key` tells it from its subject's other messages of that type, and makes its id stable."""
    return Message(FAMILY + type, str(uuid.uuid5(IDS, f"{type} {subject} {key}")), time, subject, data)


def _picked(thing: Any, names: tuple[str, ...]) -> dict[str, Any]:
    project = os.path.basename(thing.project) if thing.project else None
    return {name: getattr(thing, name) for name in names} | {"project": project}


def _of_sessions(time_ns: int, config: Config, ended: str) -> Iterator[Message]:
    """Signals wait for their session's end, because until then each may still grow or go away."""
    changed = (file for file in journal.session_files() if file.mtime_ns >= time_ns)
    stamps = {file.path: f"{file.size} {file.mtime_ns}" for file in changed}
    sessions = list(cache.per_item("publishing", "", stamps, _session))
    idle = clock.now() - IDLE
    over = {each.id for each in sessions if each.closed or each.last < idle or each.id == ended}
    for session in sessions:
        yield from session.deliveries
    if not over:
        return
    for signal in findings.signals_in(config, everything=True):
        if signal.session in over:
            key = (signal.type, signal.events)
            yield _message("observation.recorded", signal.ts, signal.session, key, _picked(signal, SIGNAL))
    for episode in findings.episodes(config):
        if episode.session in over:
            yield _message("episode.created", episode.end, episode.session, "", _picked(episode, EPISODE))


def _session(path: str) -> Session:
    if not (events := journal.read(path)):
        return Session(Path(path).stem, clock.now(), False, [])
    marks = [event.kind for event in events if event.kind in ("start", "end") or event.opens_turn]
    deliveries = [
        _message("retrieval.applied", event.ts, event.lesson, event.id, _picked(event, DELIVERY))
        for event in events
        if event.delivered and event.lesson
    ]
    return Session(events[0].session, events[-1].time, marks[-1:] == ["end"], deliveries)


def _of_proposal(proposal: Proposal, config: Config) -> Iterator[Message]:
    """Only what passed the gates is stored, so a candidate is validated as soon as it is extracted."""
    data = _picked(proposal, PROPOSAL)
    created, id = proposal.created, proposal.id
    counts = {"evidence": len(proposal.evidence), "sessions": len(proposal.sessions)}
    yield _message("candidate.extracted", created, id, created, data | counts)
    checks = {"confidence": proposal.confidence, "warnings": len(proposal.warnings)}
    yield _message("candidate.validated", created, id, created, data | checks)
    was_in_force = False
    for number, step in enumerate(proposal.history):
        key, outcome = (created, number), data | {"status": step.status, "by": step.by}
        if step.status in IN_FORCE and not was_in_force:
            yield _message("lesson.promoted", step.ts, id, key, outcome | _wording(proposal, config))
        elif was_in_force and step.status not in IN_FORCE:
            yield _message("lesson.rolled_back", step.ts, id, key, outcome)
        elif step.status == "rejected":
            yield _message("lesson.rejected", step.ts, id, key, outcome)
        was_in_force = step.status in IN_FORCE


def _wording(lesson: Proposal, config: Config) -> dict[str, Any]:
    """As `adam export` would write it, for the kinds that it writes."""
    try:
        return portable.of(lesson, config).model_dump(include={"title", "text"})
    except AdamError:
        return {}
