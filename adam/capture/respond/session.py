"""What a running session has done so far, as far as a trigger cares. It is kept in a marker.

The hook that a call waits for notes what the call will make true, and a later hook what it did make true.
Nobody waits for that one, so until it has reported, a call of the same turn is taken to have passed.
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

    def facts(self) -> list[str]:
        """In the order in which the calls started, because the hooks that follow them finish in any."""
        if self._facts is None:
            self._facts = []
            for note in self._calls():
                if "expected_in" not in note or note["expected_in"] == self._turn:
                    self._facts += note["facts"]
        return self._facts

    def _calls(self) -> list[Json]:
        """The latest note on each call. Two hooks may report the same failure."""
        calls: list[Json] = []
        places: dict[str, int] = {}
        for note in markers.appended(self.id, MARKER):
            at = places.get(note["call"])
            if (
                at is not None
                and "expected_in" not in note
                and ("expected_in" in calls[at] or calls[at] == note)
            ):
                calls[at] = note
            else:
                places[note["call"]] = len(calls)
                calls.append(note)
        return calls
