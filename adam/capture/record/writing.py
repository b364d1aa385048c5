"""Adding a hook's records to the journal."""

from __future__ import annotations

import os

from adam import clock
from adam.capture import checkout, codec, project
from adam.capture.codec import Json
from adam.capture.record import append


def write(payload: Json, state: Json, events: list[Json]) -> None:
    """Append events to the payload's session, unless capture is paused or the project excluded."""
    if not events or state["paused"]:
        return
    session, cwd = payload["session_id"], payload.get("cwd") or os.getcwd()
    start = os.environ.get("CLAUDE_PROJECT_DIR", cwd)
    root = project.of(cwd, start)
    if project.excluded(state["exclude"], root, cwd, start):
        return
    common: Json = {"v": append.FORMAT, "src": "hook", "ts": clock.stamp(), "session": session}
    common.update(project=root, cwd=cwd, agent=payload.get("agent_id"), agent_type=payload.get("agent_type"))
    found = checkout.around(root) if events[0]["kind"] in ("start", "prompt") else None
    common["remote"] = found and found.remote()  # In case the folder is gone before a command looks at it.
    lines = (codec.dumps(_storable({**common, "id": os.urandom(8).hex(), **event})) for event in events)
    append.append(append.path_of(session), "".join(line + "\n" for line in lines).encode())


def _storable(event: Json) -> Json:
    """Without empty fields, and without half a surrogate pair, which strict readers refuse."""
    return {
        key: value.encode("utf-8", "replace").decode() if isinstance(value, str) else value
        for key, value in event.items()
        if value
    }
