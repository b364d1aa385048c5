"""What each hook says back: rules, hints, guards, follow-ups, and the way to the analyst."""

from __future__ import annotations

from adam.capture import markers, shell
from adam.capture.respond import follow_ups
from adam.capture.respond.delivery import Delivery
from adam.capture.triggers import Moment

TYPE_CHECKING = False
if TYPE_CHECKING:
    from adam.capture.codec import Json

OWN = "adam:"
MATCHED_TEXT = 20_000


def respond(payload: Json, state: Json) -> Json | None:
    event = payload["hook_event_name"]
    if event == "SubagentStop":
        return _from_analyst("analyst-replied", payload.get("agent_type"), payload)
    if event == "PostToolUse":
        return _from_analyst("analyst-returned", payload["tool_input"].get("skill"), payload)
    delivery = Delivery(payload, state)
    if event in RESPONDERS:
        RESPONDERS[event](delivery, payload)
    return delivery.answer()


def _from_analyst(job: str, name: object, payload: Json) -> Json | None:
    if not str(name).startswith(OWN) or name == OWN + "reflect":
        return None
    from adam.capture import handover

    return handover.ask(job, payload)


def after_calls(payload: Json, state: Json, failed: set[str]) -> Json | None:
    """For the hooks that nobody waits for: note what ran, and give hints on failures that only they see."""
    from adam.capture.record.payloads import output

    delivery = Delivery(payload, state)
    if "tool_calls" not in payload:
        delivery.remember_commands(_moment(delivery, payload), "ran")
    for call in payload.get("tool_calls") or [payload]:
        if call.get("tool_use_id") in failed:
            delivery.hints(_moment(delivery, call, output(call)), call["tool_use_id"])
    return delivery.answer()


def _moment(delivery: Delivery, call: Json, error: str = "") -> Moment:
    arguments = call.get("tool_input") or {}
    line = shell.without_heredocs(str(arguments.get("command", "")))[:MATCHED_TEXT]
    return Moment(
        tool=call["tool_name"],
        commands=[command.words for command in shell.parse(line)],
        path=str(arguments.get("file_path") or arguments.get("notebook_path") or arguments.get("path") or ""),
        project=delivery.project,
        error=error if len(error) < 2 * MATCHED_TEXT else error[:MATCHED_TEXT] + error[-MATCHED_TEXT:],
        skill=follow_ups.active_skill(delivery.session),
    )


def _session_start(delivery: Delivery, payload: Json) -> None:
    delivery.rules()
    if payload.get("source", "startup") != "startup" or delivery.state["paused"]:
        return
    from adam.capture.respond import reminder

    delivery.nudges()
    if line := reminder.due(delivery.state):
        delivery.for_person.append(line)


def _prompt(delivery: Delivery, payload: Json) -> None:
    from adam.capture.record import speech

    text = speech.without_asides(payload["prompt"])
    if not text or text.startswith(speech.HOST_OPENINGS):
        return
    if not speech.slash_parts(text):  # A typed skill has a hook of its own, which may come first.
        follow_ups.end_turn(delivery.session)
        markers.clear(delivery.session, "options")
    delivery.hints(Moment(prompt=text[:MATCHED_TEXT]))


def _typed_skill(delivery: Delivery, payload: Json) -> None:
    follow_ups.end_turn(delivery.session)
    markers.clear(delivery.session, "options")
    _skill_started(delivery, payload["command_name"], payload.get("command_args"))


def _skill_started(delivery: Delivery, skill: str, arguments: object) -> None:
    if not skill.startswith(OWN):
        follow_ups.start(delivery, skill)
    elif "--" in (typed := str(arguments)):
        # The host would paste options into a shell unquoted, so `adam prepare` reads them from a marker.
        from adam.capture.secrets import Previews

        options = Previews(delivery.state["redact"]).head(typed[typed.index("--") :], 500)
        markers.write(
            delivery.session, "options", {**markers.read(delivery.session, "options"), skill: options}
        )


def _before_call(delivery: Delivery, payload: Json) -> None:
    arguments, call = payload["tool_input"], payload.get("tool_use_id", "")
    moment = _moment(delivery, payload)
    try:
        delivery.guards(moment, call)
        if delivery.decision.get("permissionDecision") == "deny":
            return
        delivery.hints(moment, call)
        delivery.remember_commands(moment, "started")
        if payload["tool_name"] == "Skill":
            _skill_started(delivery, str(arguments.get("skill", "")), arguments.get("args"))
    except OSError:
        pass  # Lessons fail open, as on a full disk. Consent does not.
    if "adam" in (line := str(arguments.get("command", ""))):
        from adam.capture.respond import consent

        if name := consent.needed(line):
            delivery.decide("ask", f"`adam {name[:40]}` is yours to decide, so adam asks first.")


def _after_failure(delivery: Delivery, payload: Json) -> None:
    if delivery.state["lessons"]:
        error = str(payload.get("error") or "failed")
        moment = _moment(delivery, payload, error)
        delivery.remember_commands(moment, "ran")
        delivery.hints(moment, payload.get("tool_use_id", ""))
    follow_ups.tell(delivery, "on_error")


def _subagent_start(delivery: Delivery, payload: Json) -> None:
    if not payload.get("agent_type", "").startswith(OWN):
        delivery.rules()


def _stop(delivery: Delivery, _: Json) -> None:
    follow_ups.tell(delivery, "after_complete")


RESPONDERS = {
    "SessionStart": _session_start,
    "SubagentStart": _subagent_start,
    "UserPromptSubmit": _prompt,
    "UserPromptExpansion": _typed_skill,
    "PreToolUse": _before_call,
    "PostToolUseFailure": _after_failure,
    "Stop": _stop,
}
