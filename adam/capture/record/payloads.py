"""From a hook's payload to journal records."""

from __future__ import annotations

import os

from adam import clock
from adam.capture import codec, project
from adam.capture.record import append, calls, speech
from adam.capture.secrets import Previews

TYPE_CHECKING = False
if TYPE_CHECKING:
    from adam.capture.codec import Json


def record(payload: Json, state: Json) -> Json | None:
    """Journal what happened. May answer with a hint, which reaches a later request."""
    reader = READERS.get(payload["hook_event_name"])
    if reader is None:
        return None
    events = reader(payload, Previews(state["redact"], state["text"]))
    write(payload, state, events)
    if state["lessons"] and payload["hook_event_name"] in ("PostToolUse", "PostToolBatch"):
        from adam.capture.respond.responders import after_calls

        return after_calls(payload, state, {event["id"] for event in events if "error" in event})
    return None


def write(payload: Json, state: Json, events: list[Json]) -> None:
    """Append events to the payload's session, unless capture is paused or the project excluded."""
    if not events or state["paused"]:
        return
    session, cwd = payload["session_id"], payload.get("cwd") or os.getcwd()
    start = os.environ.get("CLAUDE_PROJECT_DIR", cwd)
    root = project.of(cwd, start)
    if project.excluded(state["exclude"], root, cwd, start):
        return
    common = {"v": append.FORMAT, "src": "hook", "ts": clock.stamp(), "session": session}
    common.update(project=root, cwd=cwd, agent=payload.get("agent_id"), agent_type=payload.get("agent_type"))
    lines = (codec.dumps(_storable({**common, "id": os.urandom(8).hex(), **event})) for event in events)
    append.append(append.path_of(session), "".join(line + "\n" for line in lines).encode())


def _storable(event: Json) -> Json:
    """Without empty fields, and without half a surrogate pair, which strict readers refuse."""
    return {
        key: value.encode("utf-8", "replace").decode() if isinstance(value, str) else value
        for key, value in event.items()
        if value
    }


def _call(call: Json, previews: Previews) -> Json:
    event = calls.request(call["tool_name"], call.get("tool_input") or {}, previews)
    event.update(id=call.get("tool_use_id") or os.urandom(8).hex(), duration_ms=call.get("duration_ms"))
    return event


def _started(payload: Json, previews: Previews) -> list[Json]:
    return [_call(payload, previews)]


def _succeeded(payload: Json, previews: Previews) -> list[Json]:
    event = _call(payload, previews)
    response = payload.get("tool_response")
    if payload["tool_name"] not in calls.SHELLS or not isinstance(response, dict):
        return [{**event, "outcome": "ok"}]
    if response.get("timedOutAfterMs"):
        event["flags"].append("timed_out")
    return [{**event, **calls.success(payload["tool_input"].get("command", ""), output(payload), previews)}]


def _failed(payload: Json, previews: Previews) -> list[Json]:
    result = (
        {"outcome": "interrupted"}
        if payload.get("is_interrupt")
        else calls.failure(output(payload), previews)
    )
    return [{**_call(payload, previews), **result}]


def _batch(payload: Json, previews: Previews) -> list[Json]:
    return [
        {**_call(call, previews), **calls.failure(output(call), previews), "src": "batch"}
        for call in payload["tool_calls"]
        if calls.looks_failed(output(call))
    ]


def output(call: Json) -> str:
    """What a call printed, from any of the three hooks that report a result."""
    response = call.get("error") or call.get("tool_response")
    if isinstance(response, dict):
        return f"{response.get('stdout') or ''}\n{response.get('stderr') or ''}"
    return calls.text_of(response)


def _prompt(payload: Json, previews: Previews) -> list[Json]:
    turn = payload.get("prompt_id", "")
    if parts := speech.slash_parts(payload["prompt"]):
        # Only UserPromptExpansion knows a skill from "/api is down". Ours must be known in any case.
        own = parts[0] in ("reflect", "adam:reflect")
        return [speech.slash(*parts, previews, turn)] if turn and own else []
    event = speech.fields(payload["prompt"], previews)
    return [event] if event else []


def _typed_skill(payload: Json, previews: Previews) -> list[Json]:
    arguments = payload.get("command_args") or ""
    return [speech.slash(payload["command_name"], arguments, previews, payload.get("prompt_id", ""))]


def _stopped(payload: Json, previews: Previews) -> list[Json]:
    if payload.get("agent_id") and not payload.get("agent_type"):
        return []  # Compaction, whose summary is nobody's reply.
    last, error = payload.get("last_assistant_message"), payload.get("error")
    reply = [speech.reply(last, previews, opens=False, closes=True)] if last and not error else []
    return [*reply, {"kind": "stop", "reason": previews.head(str(error or ""), calls.DETAIL)}]


def _session_start(payload: Json, _: Previews) -> list[Json]:
    return [{"kind": "start", "id": f"start-{payload['session_id']}", "reason": payload.get("source")}]


def _session_end(payload: Json, _: Previews) -> list[Json]:
    return [{"kind": "end", "reason": payload.get("reason")}]


READERS = {
    "SessionStart": _session_start,
    "UserPromptSubmit": _prompt,
    "UserPromptExpansion": _typed_skill,
    "PreToolUse": _started,
    "PostToolUse": _succeeded,
    "PostToolUseFailure": _failed,
    "PostToolBatch": _batch,
    "Stop": _stopped,
    "StopFailure": _stopped,
    "SubagentStop": _stopped,
    "SessionEnd": _session_end,
}
