"""A point in a session at which a lesson can act."""

from __future__ import annotations

from adam.capture import shell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any, Protocol

    class Record(Protocol):
        """A journal record: from a hook's payload, or read back as an event."""

        def get(self, name: str, /) -> Any: ...

    class Session(Protocol):
        """What came before. A hook keeps this in markers, and a replay in memory."""

        @property
        def skill(self) -> str: ...

        def knows(self, fact: str) -> bool: ...


EVENTS = CALL, FAILURE, PROMPT, END_OF_TURN = "call", "failure", "prompt", "end of turn"


class Moment:
    """What a trigger is matched against. Only `moments_of` makes these."""

    def __init__(self, event: str, record: Record, session: Session) -> None:
        self.event = event
        self.session = session
        self.record = record
        self.skill = session.skill
        self.tool: str = record.get("tool") or ""
        self.path: str = (record.get("path") or "").replace("\\", "/")
        self.relative = self.path  # From the top of its checkout, once `fires` has looked that up.
        self.commands: Sequence[list[str]] = record.get("words") or _parsed(record.get("command"))
        self.error: str = record.get("error") or ""
        self.prompt = ""
        if event == PROMPT:
            self.prompt = f"{record.get('text') or ''} {record.get('paste') or ''}"
        if record.get("kind") == "skill":
            self.skill = record.get("name")
            self.prompt = f"/{self.skill} {self.prompt}"


def moments_of(record: Record, session: Session) -> list[Moment]:
    """For hooks and replays alike. A call that failed has two: before it ran, and after."""
    kind = record.get("kind")
    if kind == "call":
        failed = record.get("error") or record.get("outcome") == "error"
        events = [CALL, FAILURE] if failed else [CALL]
    elif kind in ("prompt", "skill"):
        events = [PROMPT]
    elif kind == "reply" and record.get("tail"):
        events = [END_OF_TURN]
    else:
        events = []
    return [Moment(event, record, session) for event in events]


def has_run(record: Record) -> bool:
    """Whether a call ran, well or badly. One that was denied or rejected did not."""
    return record.get("outcome") in ("ok", "error")


def _parsed(command: str | None) -> list[list[str]]:
    return [each.words for each in shell.parse(command)] if command else []
