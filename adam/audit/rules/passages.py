"""The user's instructions, cut into the passages that the analyst reads and the statements in them.

A rule often spans a heading, a sentence and a code block, so the analyst gets a whole passage. What it has
read is remembered by statement, so that one new line does not undo the checks on its neighbours.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from adam.capture.digest import digest
from adam.host import instructions
from adam.host.instructions import Document
from adam.proposals import kinds, store
from adam.proposals.model import Proposal

LONGEST = 3000  # Characters in a passage. At four bytes each, it still fits a pack.
COMMENT = re.compile(r"^<!--.*?-->", re.DOTALL | re.MULTILINE)
FENCE = re.compile(r"\s*(`{3,}(?!.*`)|~{3,})")
HEADING = re.compile(r"(#{1,6})\s+(.*)")
ITEM = re.compile(r"\s*(?:[-*+]\s|\d+[.)]\s|\|)")
WORD = re.compile(r"[^\W_]+")
ORDERS = re.compile(r"\b(?:never|always|must|do not|don't|avoid|before|after|mandatory|required)\b", re.I)
# The rules that are really broken are mostly about these. Rules on code style are nearly always obeyed.
WORKFLOW = re.compile(r"\b(?:commit|push|branch|pull request|lint|test)", re.I)


class Statement(NamedTuple):
    """A heading, a list item or a paragraph, with the code block that follows it."""

    id: str  # The same for the same words under the same heading, however they are formatted.
    text: str
    line: int


@dataclass(frozen=True)
class Passage:
    statements: Sequence[Statement]
    project: str | None  # None for the user's own, which apply everywhere.
    path: Path
    headings: tuple[str, ...] = ()  # Those over it, outermost first.
    only_for: str = ""  # The paths or the subfolder that it keeps to.
    lesson: Proposal | None = None

    @property
    def id(self) -> str:
        return "s" + digest(self.project or "", *(each.id for each in self.statements))[:6]

    @property
    def likelihood(self) -> float:
        """Of holding a rule that gets broken. It only sets the order: every passage is read."""
        if self.lesson:
            return float("inf")
        orders = [each.text for each in self.statements if ORDERS.search(each.text)]
        return len(orders) + 3 * sum(bool(WORKFLOW.search(text)) for text in orders)

    def holding(self, quote: str) -> list[Statement]:
        """The statements that a quote runs through. Empty if it is not in this passage."""
        sought = words(quote)
        texts = [words(each.text) for each in self.statements]
        start = " ".join(texts).find(sought) if sought else -1
        found, at = [], 0
        for statement, text in zip(self.statements, texts, strict=True):
            if start >= 0 and at < start + len(sought) and start < at + len(text):
                found.append(statement)
            at += len(text) + 1
        return found


def words(text: str) -> str:
    """Without case, punctuation, markup, list numbers and line breaks."""
    unnumbered = re.sub(r"(?m)^[\s|]*\d+[.)]\s", "", text)
    return " ".join(WORD.findall(unnumbered.lower()))


def in_force(project: str | None) -> list[Passage]:
    """The user's own and one project's, in the order of their files."""
    lessons = [each for each in store.load_all() if _is_plain_rule(each) and each.applies_in(project)]
    found = [passage for lesson in lessons for passage in _of_lesson(lesson)]
    learned = [words(each.text) for each in lessons]
    for document in instructions.in_force(project):
        if document.always_loaded or document.kind in ("rule", "memory"):
            found += _of_document(document, learned)
    return found


def _is_plain_rule(lesson: Proposal) -> bool:
    """What the user taught is their rule even before they approve it."""
    kind = kinds.of(lesson)
    wanted = lesson.in_force or (lesson.status == "pending" and lesson.source == "teach")
    return wanted and (kind.context == "text" or kind.document == "memory")


def _of_lesson(lesson: Proposal) -> Iterator[Passage]:
    for headings, statements in _sections(lesson.text, first_line=0):
        path = store.path_of(lesson.id)
        yield Passage(statements, lesson.project, path, headings, lesson.subfolder, lesson)


def _of_document(document: Document, learned: list[str]) -> Iterator[Passage]:
    """Without what adam wrote there, which is read as the lesson."""
    first_line = 1 + document.text.count("\n") - document.body.count("\n")
    only_for = str(document.header.get("paths") or "")
    for headings, statements in _sections(document.body, first_line):
        if own := [each for each in statements if not _is_learned(each, learned)]:
            yield Passage(own, document.project, document.path, headings, only_for)


def _is_learned(statement: Statement, learned: list[str]) -> bool:
    said = words(statement.text.partition("<!--")[0])
    return any(said == each or (len(said) > 40 and said in each) for each in learned)


def _sections(text: str, first_line: int) -> Iterator[tuple[tuple[str, ...], list[Statement]]]:
    """What stands under each heading, in pieces if it is long, with the headings over it."""
    trail: dict[int, str] = {}  # By level.
    section: list[Statement] = []
    for number, block in _blocks(text):
        heading = HEADING.match(block)
        is_full = sum(len(each.text) for each in section) + len(block) > LONGEST
        has_body = not all(HEADING.fullmatch(each.text) for each in section)
        if is_full or (heading and has_body):
            yield tuple(trail.values()), section
            section = []
        if heading:
            level = len(heading[1])
            trail = {above: title for above, title in trail.items() if above < level} | {level: heading[2]}
        if said := words(block):
            nearest = words(trail[max(trail)]) if trail else ""
            section.append(Statement(digest(nearest, said), block, first_line and first_line + number))
    if section:
        yield tuple(trail.values()), section


def _blocks(text: str) -> list[tuple[int, str]]:
    """The text of each statement, after the number of lines before it."""
    blocks: list[tuple[int, str]] = []
    fence, ended = "", True
    for number, line in _lines(text):
        found = FENCE.match(line)
        if not line.strip():
            ended = True
            continue
        is_code = bool(fence or found)
        continues = is_code or not (ended or ITEM.match(line) or HEADING.match(line))
        if continues and blocks and len(blocks[-1][1]) + len(line) < LONGEST:
            blocks[-1] = (blocks[-1][0], f"{blocks[-1][1]}\n{line}")
        else:
            blocks.append((number, line))
        if found and found[1].startswith(fence):
            fence = "" if fence else found[1]
        ended = is_code or bool(HEADING.match(line))
    return blocks


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Without comments, which Claude never sees. A very long line comes in pieces."""
    visible = COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    for number, line in enumerate(visible.split("\n")):
        for start in range(0, len(line) or 1, LONGEST):
            yield number, line[start : start + LONGEST].rstrip()
