"""Replaying a session from the journal: where a hook would have matched a trigger.

Text that the journal does not keep is read from the session's transcripts. What was found there is noted in
`matches/`, by event id, because a lesson is measured against sessions whose transcripts are long gone.
"""

import contextlib
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import orjson

from adam import data_files, paths
from adam.capture import triggers
from adam.capture.digest import digest, file_name
from adam.capture.reach import Reach
from adam.capture.record import append
from adam.capture.triggers import history
from adam.capture.triggers.moment import CALL, END_OF_TURN, TooSlow, moments_of
from adam.journal import cache, transcripts
from adam.journal.events import Event
from adam.journal.merge import Record
from adam.proposals.model import Trigger

FORMAT = 1


class PastSession:
    """What a hook would have found in its markers."""

    is_live = False

    def __init__(self) -> None:
        self.skill = ""
        self.learned: list[str] = []

    def facts(self) -> list[str]:
        return self.learned

    def follow_skill(self, event: Event) -> None:
        if event.kind == "prompt":
            self.skill = ""
        elif event.kind == "skill" or event.tool == "Skill":
            self.skill = event.name


def matching(
    trigger: Trigger, events: list[Event], reach: Reach | None = None, *, through_runners: bool = False
) -> Iterator[Event]:
    """The events of one session that a trigger matches, within a lesson's reach and without adam's own."""
    reach = reach or Reach({})
    if triggers.reads_text(trigger.parts()) and not through_runners and events:
        ids = in_transcripts(trigger, events, reach)
        if ids is not None:
            return (event for event in events if event.known_as(ids))
    return _replay(trigger, events, reach, {}, loosely=through_runners)


def _replay(
    trigger: Trigger, events: list[Event], reach: Reach, texts: dict[str, Record], *, loosely: bool = False
) -> Iterator[Event]:
    parts, session, wanted = trigger.parts(), PastSession(), trigger.event
    looks_back = bool(trigger.unless) or history.follows_edits(parts)
    cut_short = _cut_short(events) if wanted == END_OF_TURN else set()
    for event in events:
        whole = next((texts[id] for id in (event.id, *event.aliases) if id in texts), None)
        for moment in moments_of(event.as_json() | whole if whole else event, session):
            moment.loosely = loosely
            if moment.event == wanted and not event.own and event.id not in cut_short:
                with contextlib.suppress(TooSlow):
                    if triggers.fires(parts, moment, reach):
                        yield event
            if looks_back and moment.event == CALL:
                session.learned += history.still_true(history.learned(parts, moment, reach), event)
        session.follow_skill(event)


def _cut_short(events: list[Event]) -> set[str]:
    """The replies that the person interrupted. No hook runs at the end of such a turn."""
    spoken = [
        each for each in events if each.kind in ("reply", "interrupt", "prompt", "stop") and not each.agent
    ]
    return {each.id for each, following in pairwise(spoken) if following.kind == "interrupt"}


def in_transcripts(trigger: Trigger, events: list[Event], reach: Reach) -> set[str] | None:
    """The ids that match in a session's whole text. None if that is gone, and was never searched for this."""
    session = events[0].session
    whole_project = reach.without_subfolder()
    if not any(map(whole_project.holds, {folder for x in events for folder in (x.project, x.cwd) if folder})):
        return None
    path = paths.data(data_files.MATCHES, f"{file_name(session)}.jsonl")
    check = digest(str(trigger), reach.project or "", reach.subfolder)
    known = _last_note(path, check)
    found = transcripts.of(session, next((each.transcript for each in events if each.transcript), ""))
    stamp = digest(cache.code_version(), str(transcripts.size(found)), str(len(events)))
    if not found or known.get("stamp") == stamp:
        return set(known["ids"]) if known else None
    ids = [event.id for event in _replay(trigger, events, reach, transcripts.whole_texts(found))]
    note = {"format": FORMAT, "session": session, "check": check, "stamp": stamp, "ids": ids}
    with contextlib.suppress(OSError):  # On a full disk, it is searched again the next time.
        append.append(str(path), orjson.dumps(note, option=orjson.OPT_APPEND_NEWLINE))
    return set(ids)


def _last_note(path: Path, check: str) -> dict[str, Any]:
    with contextlib.suppress(OSError):
        for line in reversed(path.read_bytes().splitlines()):
            with contextlib.suppress(ValueError, LookupError, TypeError):  # A crash tore it.
                note = orjson.loads(line)
                if note["check"] == check and note["format"] == FORMAT:
                    return note | {"ids": list(map(str, note["ids"]))}  # type: ignore[no-any-return]
    return {}
