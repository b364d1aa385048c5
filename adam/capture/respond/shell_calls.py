"""When each of Claude's shell calls was under way, and what the person was asked about it.

To a command, Claude's call and the person's `!` line look alike. Only the call fires hooks, so they keep
this list: a marker for each session, with a line for each thing that happened. It holds no command's text.
`hook.py` writes the line that starts a call, because importing this module would slow every call.
"""

from __future__ import annotations

import time

from adam.capture import markers
from adam.capture.codec import Json

MARKER = "calls"
NOT_YET = float("inf")


class Call:
    def __init__(self, note: Json) -> None:
        self.id: str = note["call"]
        self.agent: str = note["agent"]
        self.names_adam: bool = note["names_adam"]
        self.start: float = note["at"]
        self.end = NOT_YET  # When Claude got its result. What it left in the background runs on.
        self.asked: list[str] = []  # The fingerprint of each command that the person was asked about.


def note_asked(payload: Json, fingerprints: list[str]) -> None:
    _note(payload, {"event": "asked", "call": payload.get("tool_use_id", ""), "commands": fingerprints})


def note_ends(payload: Json) -> None:
    """For a hook that follows a call, a batch of calls or an agent's turn, or that resumes a session."""
    event = payload["hook_event_name"]
    if event == "SessionStart":
        if payload.get("source") == "resume":
            _note(payload, {"event": "resumed"})
    elif event in ("Stop", "SubagentStop"):
        _note(payload, {"event": "stopped", "agent": payload.get("agent_id", "")})
    else:
        calls = payload.get("tool_calls") or [payload]
        _note(payload, {"event": "ended", "calls": [call.get("tool_use_id", "") for call in calls]})


def _note(payload: Json, note: Json) -> None:
    session = str(payload.get("session_id", ""))
    try:
        if markers.exists(session, MARKER):
            markers.append(session, MARKER, {"at": time.time(), **note})
    except OSError:
        pass  # The command finds out for itself that nothing can be written.


def read(session: str) -> list[Call]:
    calls: list[Call] = []
    running: list[Call] = []
    for note in markers.appended(session, MARKER):
        if note["event"] == "started":
            calls.append(Call(note))
            running.append(calls[-1])
        elif note["event"] == "asked":
            _asked(note, running)
        else:
            for call in running:
                if _ends(note, call):
                    call.end = note["at"]
        running = [call for call in running if call.end == NOT_YET]
    return calls


def _asked(note: Json, running: list[Call]) -> None:
    """The host runs such a call alone, so its agent's earlier ones are over, even if their hooks are late."""
    asked = next((call for call in reversed(running) if call.id == note["call"]), None)
    if asked is None:
        return
    asked.asked = note["commands"]
    for call in running:
        if call.agent == asked.agent and call.start < asked.start:
            call.end = asked.start


def _ends(note: Json, call: Call) -> bool:
    if note["event"] == "ended":
        return call.id in note["calls"]
    if note["event"] == "stopped":
        return bool(call.agent == note["agent"])
    return bool(note["event"] == "resumed")
