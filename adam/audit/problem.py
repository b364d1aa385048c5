"""A problem: something wrong with the instructions, and what would fix it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from adam.capture.digest import digest
from adam.host.instructions import Document
from adam.proposals import store
from adam.proposals.model import Proposal
from adam.proposals.overlap import Instruction

Type = Literal[
    "contradiction",
    "dead_reference",
    "duplicate",
    "invalid_front_matter",
    "unreadable",
    "not_loaded",
    "over_budget",
    "past_cut_off",
    "unused",
    "unneeded",
    "promotion",
]


@dataclass(frozen=True)
class Quote:
    path: Path
    text: str = ""  # Exactly as it stands. Empty where the whole file is meant.
    line: int = 0

    @classmethod
    def of(cls, instruction: Instruction) -> "Quote":
        if instruction.document:
            return cls(instruction.document.path, instruction.text, instruction.line)
        assert instruction.lesson
        return cls(store.path_of(instruction.lesson.id), instruction.text)

    @classmethod
    def within(cls, document: Document, text: str) -> "Quote":
        start = document.text.find(text, len(document.text) - len(document.body))
        return cls(document.path, text, document.text.count("\n", 0, start) + 1 if start >= 0 else 0)


@dataclass(frozen=True)
class Problem:
    type: Type
    summary: str
    quotes: tuple[Quote, ...]
    advice: str = ""
    remedy: Proposal | None = None  # Not queued yet.
    subject: str = ""  # What tells it from another problem with the same quotes.

    @property
    def id(self) -> str:
        """The same for as long as the quoted text is, wherever in its file that moves."""
        quoted = sorted(f"{each.path} {each.text}" for each in self.quotes)
        return "a-" + digest(self.type + self.subject, *quoted)[:10]
