"""The part of the history that a command was asked to look at."""

from dataclasses import dataclass
from typing import Any

from adam.journal.projects import applies


@dataclass(frozen=True)
class Scope:
    project: str | None = None
    everything: bool = False
    since: float | None = None
    skill: str = ""

    def covers(self, skill: str) -> bool:
        return not self.skill or self.skill in (skill, skill.rpartition(":")[2])

    def concerns(self, project: str | None) -> bool:
        return not self.project or applies(project, self.project)

    def keywords(self) -> dict[str, Any]:
        return {"project": self.project, "everything": self.everything, "since": self.since}
