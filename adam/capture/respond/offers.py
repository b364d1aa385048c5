"""Claude's offers to keep a correction: when it may make one, and what the person is asked."""

from __future__ import annotations

from adam.capture.codec import Json


def may_offer(session: str, state: Json) -> bool:
    return bool(state["offers"])
