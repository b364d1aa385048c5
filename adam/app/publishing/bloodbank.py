"""adam's events in the form that Bloodbank's `bb-emit` takes."""

from typing import Any

from adam.app.publishing.messages import FAMILY, SOURCE, Message

PROGRAM = "bb-emit"
# Older releases demand the version, and newer ones refuse it.
PREFIXES = ("bloodbank.v1.memory.", "bloodbank.memory.")
# Bloodbank's naming contract allows only the entities and actions that it lists.
TYPES = {
    "observation.recorded": "session.flagged",
    "episode.created": "session.recorded",
    "candidate.extracted": "approval_request.created",
    "candidate.validated": "gate.completed",
    "lesson.promoted": "approval_request.granted",
    "lesson.rejected": "approval_request.denied",
    "lesson.rolled_back": "approval_request.canceled",
    "retrieval.applied": "message.sent",
}


def commands(message: Message) -> list[list[str]]:
    """To try in turn. Without --strict it would exit 0 although the event was lost."""
    sender = ["--source", SOURCE, "--producer", "adam", "--service", "adam", "--strict"]
    name = TYPES[message.type.removeprefix(FAMILY)]
    return [[PROGRAM, "--type", prefix + name, *sender] for prefix in PREFIXES]


def data(message: Message) -> dict[str, Any]:
    """`bb-emit` makes the envelope, with an id and a time of its own."""
    return message.data | {"event": message.type, "event_id": message.id, "event_time": message.time}
