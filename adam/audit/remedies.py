"""The proposals that mend problems: reword, take out, retire."""

import re

from adam import paths
from adam.audit.inputs import Inputs
from adam.host.instructions import Document
from adam.proposals import kinds
from adam.proposals.model import Proposal, headline
from adam.proposals.overlap import Instruction

WHOLE_FILES = ("rule", "memory")  # With its one instruction gone, such a file has no purpose.


def reword(instruction: Instruction, text: str, title: str) -> Proposal | None:
    """A lesson is left to its own proposal: a Change on top of it would stand in the way of its rollback."""
    if instruction.lesson or not instruction.document:
        return None
    return Proposal(
        kind="update",
        title=headline(title),
        text=text,
        project=instruction.document.project,
        target=str(instruction.document.path),
        replaces=instruction.text,
        source="audit",
    )


def take_out(instruction: Instruction, why: str, inputs: Inputs) -> Proposal | None:
    """`why` ends the sentence "Take this out: ..."."""
    if instruction.lesson:
        only = sum(each.lesson is instruction.lesson for each in inputs.instructions) == 1
        return retire_lesson(instruction.lesson, why, inputs) if only else None
    document = instruction.document
    if document and document.kind in WHOLE_FILES and document.body.strip() == instruction.text:
        return retire_file(document, why, inputs)
    return reword(instruction, "", f"Take out “{headline(instruction.text, 36)}”: {why}")


def retire_lesson(lesson: Proposal, why: str, inputs: Inputs) -> Proposal | None:
    if kinds.of(lesson).creates:
        made = {each.document for each in inputs.instructions if each.document and each.lesson is lesson}
        if any(referrer(document, inputs) for document in made):
            return None
    return Proposal(
        kind="deletion",
        title=headline(f"Retire “{headline(lesson.title, 40)}”: {why}"),
        text=f"Retire `{lesson.id}`: {why}.",
        project=lesson.project,
        supersedes=[lesson.id],
        source="audit",
    )


def retire_file(document: Document, why: str, inputs: Inputs) -> Proposal | None:
    if referrer(document, inputs):
        return None
    if lesson := next((each for each in inputs.lessons if _made(each, document)), None):
        return retire_lesson(lesson, why, inputs)
    return Proposal(
        kind="deletion",
        title=headline(f"Retire the {document.kind} {document.name}: {why}"),
        text=f"Retire `{paths.short(document.path)}`: {why}.",
        project=document.project,
        target=str(document.path),
        source="audit",
    )


def referrer(document: Document, inputs: Inputs) -> str:
    """Where something names this file. A memory's own line in the index goes with it, so does not count."""
    name = re.escape(document.name)
    if document.name.isalpha():  # A plain word, such as deploy, has to be used as a name.
        marked = rf"(?<=[`/@\[]){name}|(?:skills|agent):.*\b{name}"
        name = rf"{marked}|{name}(?=\.md|\W{{0,3}}(?:skill|(?:sub)?agent))"
    mention = re.compile(rf"(?<![\w-])(?:{name})(?![\w-])", re.IGNORECASE)
    for other in inputs.documents:
        if other is not document and other.kind != "memory_index" and mention.search(other.text):
            return paths.short(other.path)
    by_hook = (each for each in inputs.instructions if not each.document)
    return next((each.where for each in by_hook if mention.search(each.text)), "")


def _made(lesson: Proposal, document: Document) -> bool:
    same_place = (lesson.name, lesson.project) == (document.name, document.project)
    return same_place and kinds.of(lesson).document == document.kind and not kinds.of(lesson).replaces
