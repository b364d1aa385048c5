"""What the checks look at, each part read once and only if a check asks for it."""

from dataclasses import dataclass
from functools import cached_property

from adam import clock, findings
from adam.config import Config
from adam.findings import Episode
from adam.host.instructions import Document, in_force
from adam.journal import gaps
from adam.journal.projects import applies
from adam.proposals import kinds, overlap, store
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
        return in_force(self.project)

    @cached_property
    def proposals(self) -> list[Proposal]:
        return store.load_all()

    @cached_property
    def lessons(self) -> list[Proposal]:
        return overlap.lessons(self.project, self.proposals)

    @cached_property
    def instructions(self) -> list[Instruction]:
        """Every instruction, once. One that adam wrote into a file has both its document and its lesson."""
        found = []
        for document in self.documents:
            for text, heading, line, lead_in, is_step in document.paragraphs:
                lesson = overlap.author(text, document, self.lessons)
                found.append(Instruction(text, document, lesson, heading, line, lead_in, is_step))
        filed = {each.lesson.id for each in found if each.lesson}
        by_hook = (each for each in self.lessons if kinds.of(each).by_hook)
        return found + [Instruction(each.text, lesson=each) for each in by_hook if each.id not in filed]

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
