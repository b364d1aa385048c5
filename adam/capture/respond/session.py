"""What a running session has done so far, as far as a trigger cares. It is kept in markers."""

from __future__ import annotations

import time

from adam.capture import markers
from adam.capture.respond import follow_ups

WAITS = 40  # Of 20 ms each.


class LiveSession:
    def __init__(self, id: str) -> None:
        self.id = id
        self.skill = follow_ups.active_skill(id)

    def expect(self, fact: str) -> None:
        """The call that would make it true has started, but may yet be refused."""
        markers.claim(self.id, f"started {fact}")

    def learn(self, fact: str) -> None:
        markers.claim(self.id, f"ran {fact}")

    def knows(self, fact: str) -> bool:
        """Nobody waits for the hook that learns it, so that hook may still be running."""
        for _ in range(WAITS if markers.claimed(self.id, f"started {fact}") else 0):
            if markers.claimed(self.id, f"ran {fact}"):
                break
            time.sleep(0.02)
        return markers.claimed(self.id, f"ran {fact}")
