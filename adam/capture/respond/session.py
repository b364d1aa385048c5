"""What a running session has done so far, as far as a trigger cares. It is kept in a marker.

The hook that a call waits for notes what the call will make true, and a later hook what it did make true.
Nobody waits for that one, so a call is taken to have passed until it reports, or the call's batch is over.
"""

from __future__ import annotations

from adam.capture import markers
from adam.capture.codec import Json
from adam.capture.respond import follow_ups

MARKER = "facts"


class LiveSession:
    is_live = True

    def __init__(self, payload: Json) -> None:
        self.id: str = payload["session_id"]
        self.skill = follow_ups.active_skill(self.id)
        self._turn = payload.get("prompt_id") and f"{payload['prompt_id']} {payload.get('agent_id', '')}"
        self._facts: list[str] | None = None

    def expect(self, call: str, facts: list[str]) -> None:
        markers.append(self.id, MARKER, {"call": call, "facts": facts, "expected_in": self._turn or ""})

    def learn(self, call: str, facts: list[str]) -> None:
        markers.append(self.id, MARKER, {"call": call, "facts": facts})

    def end_batch(self, calls: list[str]) -> None:
        """A refusal can be in any words. It shows only in that no other hook reports on the call."""
        if markers.exists(self.id, MARKER):
            markers.append(self.id, MARKER, {"over": calls})

    def facts(self) -> list[str]:
        """In the order in which the calls started, because the hooks that follow them finish in any."""
        if self._facts is None:
            notes = markers.appended(self.id, MARKER)
            over = {call for note in notes for call in note.get("over", ())}
            self._facts = []
            for note in _latest([note for note in notes if "call" in note]):
                if "expected_in" not in note or (
                    note["expected_in"] == self._turn and note["call"] not in over
                ):
                    self._facts += note["facts"]
        return self._facts


def _latest(notes: list[Json]) -> list[Json]:
    """One for each call. Two hooks may report the same failure."""
    calls: list[Json] = []
    places: dict[str, int] = {}
    for note in notes:
        at = places.get(note["call"])
        if at is not None and "expected_in" not in note and ("expected_in" in calls[at] or calls[at] == note):
            calls[at] = note
        else:
            places[note["call"]] = len(calls)
            calls.append(note)
    return calls
