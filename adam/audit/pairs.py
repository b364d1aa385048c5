"""Two instructions that say the same, or the opposite."""

import re
from collections.abc import Iterator

from adam.audit import remedies
from adam.audit.inputs import Inputs
from adam.audit.problem import Problem, Quote
from adam.journal.projects import applies
from adam.language import meaning
from adam.language.words import size
from adam.proposals import kinds
from adam.proposals.overlap import Instruction

ON_DEMAND = ("skill", "agent")
FEWEST_WORDS = 2
# A skill this long is a manual, whose steps and examples echo one another by design.
MANUAL = 25
FAIRLY_SURE, NEARLY_SURE = 0.65, 0.72
# A table's row, an import, a line that introduces a list, a memory's reason, a role, markup, a link's
# definition, a bare link or name.
NO_INSTRUCTION = re.compile(
    r"""\||@\S+$|.*:\**$|\W*Why\b\W*:|You\ are\ |<|\[[^\]]+\]:\ |(?:\[.\]\ )?\[[^\]]+\][(\[]\S*$|`[^`]+`$""",
    re.DOTALL | re.VERBOSE,
)
# An entry in a list of files or commands, a caption, a link or a remark seldom instructs.
DESCRIBES = re.compile(r"\**`[^`]+`\**(?::| [-–—])|(?:\S+ ){0,2}\S*[\w`*]$|!?\[|Th(?:is|ese) ")
LONG = 45  # Words. In so many, some always match by chance.


def check(inputs: Inputs) -> Iterator[Problem]:
    """Each instruction is shown with its closest match, and with others only if they are beyond doubt."""
    instructions = list(filter(_is_instruction, inputs.instructions))
    meanings = [meaning.of(each.text, _surroundings(each)) for each in instructions]
    shown: set[int] = set()
    copies: set[int] = set()
    for at, other, relation in sorted(meaning.related_pairs(meanings), key=lambda pair: -pair[2].score):
        first, second = instructions[at], instructions[other]
        doubtful = relation.score < meaning.SURE
        if not _matters(first, second, relation) or (doubtful and shown & {at, other}):
            continue
        if relation.type == "contradiction":  # There is no remedy: only their owner knows which is right.
            yield Problem("contradiction", "Claude cannot follow both:", (Quote.of(first), Quote.of(second)))
        elif not copies >= {at, other}:
            copies |= {at, other}
            yield _duplicate(first, second, inputs, doubtful=doubtful)
        shown |= {at, other}


def _is_instruction(instruction: Instruction) -> bool:
    in_index = instruction.document is not None and instruction.document.kind == "memory_index"
    if in_index and "](" in instruction.text:  # It is meant to repeat its memory.
        return False
    return size(instruction.text) >= FEWEST_WORDS and not NO_INSTRUCTION.match(instruction.text)


def _surroundings(instruction: Instruction) -> str:
    header = instruction.document.header if instruction.document else {}
    return f"{instruction.heading} {header.get('paths') or ''}"


def _matters(first: Instruction, second: Instruction, relation: meaning.Relation) -> bool:
    if first.lesson and second.lesson and (first.lesson is second.lesson or _triggers_differ(first, second)):
        return False
    if relation.type == "duplicate":
        if any(x.lesson and kinds.of(x.lesson).stops for x in (first, second)):
            return False  # A guard is how a rule is enforced.
        if first.document and first.document is second.document and first.document.kind == "memory":
            return relation.score >= meaning.SURE and "How to apply" not in first.text + second.text
    return not (_in_manual(first) and _in_manual(second)) and relation.score >= _threshold(first, second)


def _threshold(first: Instruction, second: Instruction) -> float:
    """What a pair must score. Whoever wrote two in one file saw both, and mostly meant a distinction."""
    same_file = first.document is not None and first.document is second.document
    if (same_file and first.heading == second.heading) or _in_manual(first) or _in_manual(second):
        return meaning.SURE
    if any(DESCRIBES.match(each.text) or size(each.text) > LONG for each in (first, second)):
        return NEARLY_SURE
    return FAIRLY_SURE if same_file else 0


def _in_manual(instruction: Instruction) -> bool:
    document = instruction.document
    return document is not None and document.kind in ON_DEMAND and len(document.paragraphs) > MANUAL


def _triggers_differ(first: Instruction, second: Instruction) -> bool:
    triggers = [each.lesson.trigger for each in (first, second) if each.lesson and each.lesson.trigger]
    return len(triggers) == 2 and triggers[0] != triggers[1]


def _duplicate(first: Instruction, second: Instruction, inputs: Inputs, *, doubtful: bool) -> Problem:
    remedy = None
    for spare, kept in sorted([(second, first), (first, second)], key=lambda pair: not pair[0].lesson):
        if not (remedy or doubtful) and _has_same_readers(kept, spare) and _covers(kept, spare):
            remedy = remedies.take_out(spare, f"{kept.where} says the same", inputs)
    summary = "These seem to say the same:" if doubtful else "These say the same:"
    return Problem("duplicate", summary, (Quote.of(first), Quote.of(second)), remedy=remedy)


def _covers(kept: Instruction, spare: Instruction) -> bool:
    mine, theirs = meaning.of(spare.text), meaning.of(kept.text)
    return mine.keywords <= theirs.keywords and mine.numbers <= theirs.numbers


def _has_same_readers(kept: Instruction, spare: Instruction) -> bool:
    """Whoever reads the spare one also reads the one that is kept: teammates and other agents too."""
    document = spare.document
    if document and document is kept.document:
        return True
    if not _always_loaded(kept) or not applies(kept.project, spare.project):
        return False
    return not _is_shared(spare) or (_is_shared(kept) and not (document and document.kind == "agents_md"))


def _always_loaded(instruction: Instruction) -> bool:
    if instruction.document:
        return instruction.document.always_loaded
    return instruction.lesson is not None and instruction.lesson.kind == "rule"


def _is_shared(instruction: Instruction) -> bool:
    document = instruction.document
    if not (document and document.project) or document.path.name == "CLAUDE.local.md":
        return False
    return document.path.is_relative_to(document.project) and document.kind not in ("memory", "memory_index")
