"""The part of the history that a command was asked to look at."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Scope:
    project: str | None = None
    everything: bool = False
    since: float | None = None
    skill: str = ""

    def covers(self, skill: str) -> bool:
        return not self.skill or self.skill in (skill, skill.rpartition(":")[2])

    def keywords(self) -> dict[str, Any]:
        return {"project": self.project, "everything": self.everything, "since": self.since}
