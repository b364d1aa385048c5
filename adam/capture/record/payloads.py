"""From a hook's payload to journal records."""

from __future__ import annotations

import os

from adam.capture import checkout
from adam.capture.codec import Json
from adam.capture.record import calls, speech

TYPE_CHECKING = False
if TYPE_CHECKING:
    from adam.capture.record import Excerpts


def records(payload: Json, previews: Excerpts) -> list[Json]:
    reader = READERS.get(payload["hook_event_name"])
    found = reader(payload, previews) if reader else []
    for record in found if previews.stored else ():
        if record["kind"] in calls.WITH_BRANCH:
            record["branch"] = _branch(payload, record.get("command", ""), previews)
    return found


def _branch(payload: Json, command: str, previews: Excerpts) -> str:
    """Nobody waits for this hook, so it cannot tell where a call began that switches branches."""
    found = (
        None if "checkout" in command or "switch" in command else checkout.around(payload.get("cwd") or "")
    )
    return previews.head(found.branch(), calls.DETAIL) if found else ""


def _call(call: Json, previews: Excerpts) -> Json:
    event = calls.request(call["tool_name"], call.get("tool_input") or {}, previews)
    event.update(id=call.get("tool_use_id") or os.urandom(8).hex(), duration_ms=call.get("duration_ms"))
    return event


def _started(payload: Json, previews: Excerpts) -> list[Json]:
    return [_call(payload, previews)]


def _succeeded(payload: Json, previews: Excerpts) -> list[Json]:
    event = _call(payload, previews)
    response = payload.get("tool_response")
    if payload["tool_name"] == "AskUserQuestion" and isinstance(response, dict):
        event["answers"] = calls.answers(_answers(response), previews)
    if payload["tool_name"] not in calls.SHELLS or not isinstance(response, dict):
        return [{**event, "outcome": "ok"}]
    if response.get("timedOutAfterMs"):
        event["flags"].append("timed_out")
    result = calls.success(payload["tool_input"].get("command", ""), _output(payload), previews)
    return [{**event, **result, **_remote(payload, previews)}]


def _answers(response: Json) -> Json:
    annotations, given = response.get("annotations") or {}, {}
    for question, answer in (response.get("answers") or {}).items():
        notes = (annotations.get(question) or {}).get("notes") or ""
        given[question] = calls.with_notes(str(answer), notes)
    return given


def _failed(payload: Json, previews: Excerpts) -> list[Json]:
    result = (
        {"outcome": "interrupted"}
        if payload.get("is_interrupt")
        else calls.failure(_output(payload), previews)
    )
    return [{**_call(payload, previews), **result, **_remote(payload, previews)}]


def _remote(payload: Json, previews: Excerpts) -> Json:
    """Only for the journal, so a hook that is waited for does not even import the module."""
    if not previews.stored or payload["tool_name"] not in calls.SHELLS:
        return {}
    from adam.capture.record import remotes

    command = str((payload.get("tool_input") or {}).get("command", ""))
    name = remotes.shown(command, _output(payload), payload.get("cwd") or "", previews)
    return {"remote": name} if name else {}


def _batch(payload: Json, previews: Excerpts) -> list[Json]:
    return [
        {**_call(call, previews), **calls.failure(_output(call), previews), "src": "batch"}
        for call in payload["tool_calls"]
        if calls.looks_failed(_output(call))
    ]


def _output(call: Json) -> str:
    """What a call printed, from any of the three hooks that report a result."""
    response = call.get("error") or call.get("tool_response")
    if isinstance(response, dict):
        return f"{response.get('stdout') or ''}\n{response.get('stderr') or ''}"
    return calls.text_of(response)


def _prompt(payload: Json, previews: Excerpts) -> list[Json]:
    turn = payload.get("prompt_id", "")
    if parts := speech.slash_parts(payload["prompt"]):
        # Only UserPromptExpansion knows a skill from "/api is down". Ours must be known in any case.
        own = parts[0] in ("reflect", "adam:reflect")
        return [speech.slash(*parts, previews, turn)] if turn and own else []
    event = speech.fields(payload["prompt"], previews)
    return [event] if event else []


def _typed_skill(payload: Json, previews: Excerpts) -> list[Json]:
    arguments = payload.get("command_args") or ""
    return [speech.slash(payload["command_name"], arguments, previews, payload.get("prompt_id", ""))]


def _stopped(payload: Json, previews: Excerpts) -> list[Json]:
    if payload.get("agent_id") and not payload.get("agent_type"):
        return []  # Compaction, whose summary is nobody's reply.
    last, error = payload.get("last_assistant_message"), payload.get("error")
    reply = [speech.reply(last, previews, opens=False, closes=True)] if last and not error else []
    return [*reply, {"kind": "stop", "reason": previews.head(str(error or ""), calls.DETAIL)}]


def _session_start(payload: Json, _: Excerpts) -> list[Json]:
    return [{"kind": "start", "id": f"start-{payload['session_id']}", "reason": payload.get("source")}]


def _session_end(payload: Json, _: Excerpts) -> list[Json]:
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
