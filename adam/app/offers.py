"""What became of Claude's offers that did not run: declined by the person, or left for the queue."""

import contextlib
import os
from pathlib import Path

from adam import config
from adam.app import quotes, teaching
from adam.capture import markers
from adam.capture.codec import Json
from adam.capture.respond import offers
from adam.errors import AdamError
from adam.journal import importing
from adam.journal import store as journal
from adam.journal.redacting import Clean
from adam.lessons import lifecycle
from adam.proposals import store

DECLINED = "declined when Claude offered it"


def agreed(text: str, *, yes: bool) -> bool:
    """Whether the person said yes: at the hook's prompt, by typing it after a `!`, or with --yes."""
    session, key = os.environ.get("CLAUDE_CODE_SESSION_ID"), offers.key(text)
    if not session:
        return yes
    if any(note.get("shown") and note["key"] == key for note in markers.appended(session, offers.MARKER)):
        markers.append(session, offers.MARKER, {"ran": key})
        return True
    # Where no hook runs, a call of Claude's looks the same as the person's own line.
    typed = yes or os.environ.get("CLAUDE_CODE_SESSION_ATTENDED") == "1"
    return typed and markers.claimed(session, offers.HOOKS_RUN)


def settle() -> None:
    for session in markers.sessions_with(offers.MARKER):
        notes = markers.appended(session, offers.MARKER)
        over = {note.get(name) for note in notes for name in ("ran", "settled")}
        queued = {note["queued"]: note["id"] for note in notes if "queued" in note}
        for note in notes:
            if "options" in note and note["key"] not in over:
                # An offer with an option that does not exist would have failed anyway.
                with contextlib.suppress(AdamError, OSError, TypeError):
                    _settle(note, queued.get(note["key"]))


def clean_notes(clean: Clean) -> None:
    for session in markers.sessions_with(offers.MARKER):
        notes = markers.appended(session, offers.MARKER)
        cleaned = [
            x | {"options": quotes.cleaned(x["options"], clean)} if "options" in x else x for x in notes
        ]
        if cleaned != notes:
            markers.clear(session, offers.MARKER)
            for note in cleaned:
                markers.append(session, offers.MARKER, note)


def _settle(offer: Json, id: str | None) -> None:
    """It waits in the queue until the transcript shows a "no". The prompt may still be open."""
    settings, session = config.load(), offer["session"]
    if id is None:
        options = {name: x for name, x in offer["options"].items() if name not in ("yes", "y", "json")}
        lesson = teaching.proposal(settings, offer["cwd"], **options)
        lesson.sessions = [session]
        id = teaching.teach(lesson, settings).id
        markers.append(session, offers.MARKER, {"queued": offer["key"], "id": id})
    if offer["transcript"]:
        importing.catch_up(settings, Path(offer["transcript"]))
    outcomes = [event.outcome for event in journal.lookup([session], [offer["call"]]) if event.outcome]
    if outcomes == ["rejected"] and store.load(id).status == "pending":
        lifecycle.reject(id, DECLINED)
    if outcomes:
        markers.append(session, offers.MARKER, {"settled": offer["key"]})
