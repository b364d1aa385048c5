"""What is already written down about a subject, by adam or by the user."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from adam import paths
from adam.findings.finding import Finding
from adam.host import instructions
from adam.host.instructions import Document
from adam.language import meaning
from adam.language.words import content_words, similarity
from adam.proposals import causes, kinds
from adam.proposals.model import Proposal

DUPLICATE = 0.7
RELATED = 0.25
ONE_SUBJECT = 0.4
SHORTLIST = 20
PROSE = ("claude_md", "agents_md", "rule", "memory")


@dataclass(frozen=True)
class Instruction:
    """One instruction: a lesson of adam's, or an item in somebody's file."""

    text: str
    document: Document | None = None
    lesson: Proposal | None = None
    heading: str = ""
    line: int = 0
    lead_in: str = ""  # What introduces its list or its code block.
    is_step: bool = False

    @cached_property
    def words(self) -> frozenset[str]:
        return content_words(self.text)

    @property
    def project(self) -> str | None:
        owner = self.document or self.lesson
        return owner.project if owner else None

    @property
    def where(self) -> str:
        if self.lesson:
            return f"{self.lesson.kind} {self.lesson.id}"
        return paths.short(self.document.path) if self.document else ""


def lessons(project: str | None, proposals: Iterable[Proposal]) -> list[Proposal]:
    """Those that instruct Claude in a project."""
    return [
        each
        for each in kinds.lasting_lessons(proposals)
        if each.applies_in(project) and kinds.of(each).instructs
    ]


def made_for(lesson: Proposal, finding: Finding) -> bool:
    """It came of this finding, or its fault is the finding's error."""
    error = lesson.fault.error.lower() if lesson.fault else ""
    seen = " ".join(signal.facts.get("error", "") for signal in finding.signals).lower()
    return causes.came_of(lesson, finding.id, finding.type) or (bool(error) and error in seen)


def author(text: str, document: Document, among: Iterable[Proposal]) -> Proposal | None:
    """The lesson that put this item into its file. An update only rewords what is the user's."""
    own = text.partition(" <!--")[0]
    for lesson in among:
        kind = kinds.of(lesson)
        named = kind.replaces or document.name == (Path(lesson.target).stem or lesson.name)
        if named and kind.document == document.kind and own in lesson.text:
            return lesson
    return None


def every(documents: Iterable[Document], learned: Sequence[Proposal]) -> list[Instruction]:
    """Every copy of every instruction. One that adam wrote into a file has its document and its lesson."""
    found = []
    for document in documents:
        for text, heading, line, lead_in, is_step in document.paragraphs:
            lesson = author(text, document, learned)
            found.append(Instruction(text, document, lesson, heading, line, lead_in, is_step))
    filed = {each.lesson.id for each in found if each.lesson}
    by_hook = (each for each in learned if kinds.of(each).by_hook)
    return found + [Instruction(each.text, lesson=each) for each in by_hook if each.id not in filed]


def instructions_in(project: str | None, proposals: Iterable[Proposal]) -> list[Instruction]:
    """The instructions that hold in a project. A lesson in a file is listed once, as the lesson."""
    learned = [Instruction(each.text, lesson=each) for each in lessons(project, proposals)]
    in_files = [
        Instruction(text, document)
        for document in instructions.in_force(project)
        if document.kind in PROSE
        for text in document.instructions()
        if not any(text.partition(" <!--")[0] in each.text for each in learned)
    ]
    return learned + in_files


def related(text: str, among: Iterable[Instruction], least: float = RELATED) -> list[Instruction]:
    """Most alike first."""
    words = content_words(text)
    scored = [(_closeness(text, words, each), each) for each in among]
    return [each for score, each in sorted(scored, key=lambda pair: -pair[0]) if score and score >= least]


def shortlist(text: str, among: Sequence[Instruction]) -> list[Instruction]:
    """The few that are worth a close comparison, however many there are."""
    nearest = meaning.nearest(meaning.of(text), [meaning.of(each.text) for each in among], SHORTLIST)
    return [among[at] for at in nearest]


def _closeness(text: str, words: frozenset[str], other: Instruction) -> float:
    """By their words; or by their meaning, which also sees through a rewording."""
    by_words = similarity(words, other.words) if len(words & other.words) >= min(2, len(words)) else 0
    by_meaning = meaning.alike(meaning.of(text), meaning.of(other.text))
    return max(by_words, by_meaning if by_meaning >= ONE_SUBJECT else 0)


def is_duplicate(first: str, second: str) -> bool:
    """Sure enough to turn a proposal away. Another number, name or command makes another lesson."""
    return meaning.is_duplicate(meaning.of(first), meaning.of(second))


def contradicts(first: str, second: str) -> bool:
    """Sure enough to warn of."""
    return meaning.contradict(meaning.of(first), meaning.of(second))


def may_contradict(first: str, second: str) -> bool:
    """Often wrong: a reason to hold back, but never one to show."""
    one, other = meaning.of(first), meaning.of(second)
    guess = meaning.alike(one, other) >= ONE_SUBJECT and meaning.may_be_opposed(one, other)
    return guess or meaning.contradict(one, other)


def overlapping_skill(proposal: Proposal) -> Document | None:
    """An installed skill that already covers a proposed one."""
    name, described = content_words(proposal.name), content_words(f"{proposal.name} {proposal.description}")
    for skill in instructions.in_force(proposal.project):
        if skill.kind == "skill" and (
            similarity(name, skill.name) >= DUPLICATE
            or similarity(described, f"{skill.name} {skill.description}") >= 0.5
        ):
            return skill
    return None
