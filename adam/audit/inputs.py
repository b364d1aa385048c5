"""What the checks look at, each part read once and only if a check asks for it."""

import os
from dataclasses import dataclass, replace
from functools import cached_property

from adam import clock, findings
from adam.config import Config
from adam.findings import Episode
from adam.host import identity
from adam.host.instructions import Document, in_force, read
from adam.journal import gaps
from adam.journal.projects import applies
from adam.proposals import overlap, store
from adam.proposals.model import Proposal
from adam.proposals.overlap import Instruction

WEEKS = 4
FEWEST_SESSIONS = 5  # After a month's holiday, everything would look unused.


@dataclass
class Inputs:
    config: Config
    project: str | None

    @cached_property
    def documents(self) -> list[Document]:
        """With the identity file, even if Claude Code does not load it."""
        found, path = in_force(self.project), identity.path(self.config)
        if path and os.path.isfile(path) and not identity.is_among(path, found):
            found += [replace(each, is_loaded=False) for each in read("claude_md", path)]
        return found

    @cached_property
    def proposals(self) -> list[Proposal]:
        return store.load_all()

    @cached_property
    def lessons(self) -> list[Proposal]:
        return overlap.lessons(self.project, self.proposals)

    @cached_property
    def instructions(self) -> list[Instruction]:
        return overlap.every(self.documents, self.lessons)

    @cached_property
    def episodes(self) -> list[Episode]:
        return findings.episodes(self.config)

    @cached_property
    def horizon(self) -> str:
        """The start of the weeks over which use is judged."""
        return clock.iso(clock.now() - WEEKS * 7 * clock.DAY)

    def sessions_watched(self, project: str | None) -> int:
        """How many sessions those weeks had; 0 if the journal knows too little of them to say "never"."""
        episodes = [each for each in self.episodes if applies(project, each.project)]
        recent = sum(each.end >= self.horizon for each in episodes)
        reaches_back = any(each.start <= self.horizon for each in self.episodes)
        holes = any(gap.until > self.horizon and not (gap.session or gap.project) for gap in gaps.load())
        return recent if reaches_back and not holes and recent >= FEWEST_SESSIONS else 0
