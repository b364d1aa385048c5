"""Adding a prompt to the index at once, so that a parallel session finds it before any command has run."""

from __future__ import annotations

from adam import clock
from adam.capture import codec
from adam.capture.codec import Json
from adam.capture.record import append, speech
from adam.capture.repeats import catalogue, index


def add(payload: Json, state: Json, records: list[Json]) -> None:
    """Call it after the journal has them: a rebuild drops these lines, and then reads the journal."""
    entries = []
    for record in records:
        if speech.is_saying(record["kind"], record.get("name", "")) and not payload.get("agent_id"):
            entries += index.entries(record["text"], payload["session_id"], clock.stamp())
    if entries and (place := catalogue.Place(payload, state)).is_indexed:
        lines = "".join(codec.dumps(entry) + "\n" for entry in entries)
        append.append(catalogue.path(place.file(catalogue.RECENT)), lines.encode())
