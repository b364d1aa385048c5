"""Made-up events, for the examples that detectors carry."""

from collections.abc import Sequence
from dataclasses import replace

from adam import clock
from adam.journal.events import Event

PROJECT = "/srv/shop"
_BLANK = Event("", "call", "", "", project=PROJECT, cwd=PROJECT)


def says(text: str) -> Event:
    return replace(_BLANK, kind="prompt", text=text, length=len(text))


def replies(text: str) -> Event:
    return replace(_BLANK, kind="reply", text=text, tail=text)


def interrupts() -> Event:
    return replace(_BLANK, kind="interrupt")


def calls(tool: str, path: str = "", error: str = "") -> Event:
    outcome = "error" if error else "ok"
    return replace(_BLANK, tool=tool, path=path, digest=path, error=error, outcome=outcome)


def runs(command: str, error: str = "") -> Event:
    return replace(calls("Bash", error=error), command=command, digest=command)


def rejects(command: str, feedback: str) -> Event:
    return replace(runs(command), outcome="rejected", text=feedback)


def delegates(agent_type: str, task: str) -> Event:
    return replace(calls("Agent"), name=agent_type, detail=task, digest=task)


def reads(count: int) -> list[Event]:
    return [calls("Read", f"part{number}.py") for number in range(count)]


def session(name: str, events: Sequence[Event]) -> list[Event]:
    return [replace(each, id=f"{name}-{n}", session=name, ts=clock.iso(n)) for n, each in enumerate(events)]
