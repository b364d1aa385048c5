"""Instructions that name a file, a command, a skill or an agent that is not there."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from adam.audit import remedies
from adam.audit.inputs import Inputs
from adam.audit.problem import Problem, Quote
from adam.audit.references import commands, helpers, locations
from adam.audit.references.passage import SENTENCE_END, Missing, Passage
from adam.audit.references.tree import Tree
from adam.proposals import kinds
from adam.proposals.model import Proposal
from adam.proposals.overlap import Instruction

SHELL_BLOCK = re.compile(
    r"^[ \t]*```(?:bash|sh|shell|zsh|console)\n(.*?)^[ \t]*```", re.DOTALL | re.MULTILINE
)
SCRIPT = re.compile(r"^\./[^.]+$|\.(?:sh|py|rb|m?js|ts)$")
RECENT_PROJECTS = 10
Suspect = tuple[Instruction, list[Missing], bool]  # With whether it is prose, and not a line of a script.


def check(inputs: Inputs) -> Iterator[Problem]:
    here = [Tree(Path(inputs.project))] if inputs.project else []
    anywhere = here + _other_projects(inputs)
    suspects = list(_suspects(inputs, here, anywhere))
    paths = {each.path for _, found, _ in suspects for each in found if each.path}
    ignored = {tree.root: tree.ignored(paths) for tree in anywhere}  # One git process for each project.
    for instruction, found, is_prose in suspects:
        for tree in here if instruction.project else anywhere:
            found = [each for each in found if each.path not in ignored[tree.root]]
        if found:
            yield _problem(instruction, found, _remedy(instruction, found, inputs) if is_prose else None)


def _suspects(inputs: Inputs, here: list[Tree], anywhere: list[Tree]) -> Iterator[Suspect]:
    def passage_of(text: str, instruction: Instruction) -> Passage:
        trees = here if instruction.project else anywhere
        return Passage(text, instruction.document, trees, everywhere=not instruction.project)

    known = helpers.installed(inputs)
    for instruction in inputs.instructions:
        if instruction.lesson and kinds.of(instruction.lesson).stops:
            continue  # It names what must not be used.
        passage = passage_of(instruction.text, instruction)
        files = [*locations.imports(passage), *locations.links(passage), *locations.named(passage)]
        yield instruction, [*files, *commands.named(passage), *helpers.named(passage, known)], True
    for instruction in _shell_lines(inputs):
        passage = passage_of(f"`{instruction.text.partition(' #')[0]}`", instruction)
        scripts = [each for each in locations.named(passage) if SCRIPT.search(each.name)]
        yield instruction, [*scripts, *commands.named(passage)], False


def _other_projects(inputs: Inputs) -> list[Tree]:
    """The user's own instructions may be about any project that they work in."""
    recent = dict.fromkeys(episode.project for episode in reversed(inputs.episodes))
    others = (Path(each) for each in recent if each != inputs.project and os.path.isabs(each))
    return [Tree(root) for root in others if os.path.exists(root / ".git")][:RECENT_PROJECTS]


def _shell_lines(inputs: Inputs) -> Iterator[Instruction]:
    for document in inputs.documents:
        for block in SHELL_BLOCK.findall(document.body):
            for line in map(str.strip, block.splitlines()):
                if line and not line.startswith("#") and "`" not in line:
                    yield Instruction(line, document)


def _problem(instruction: Instruction, found: list[Missing], remedy: Proposal | None) -> Problem:
    faults = {}
    for each in found:
        faults[each.name] = f"{each.fault} Is it {each.successor} now?" if each.successor else each.fault
    return Problem("dead_reference", " ".join(faults.values()), (Quote.of(instruction),), remedy=remedy)


def _remedy(instruction: Instruction, found: list[Missing], inputs: Inputs) -> Proposal | None:
    """Follow a file that moved. Take out only a single sentence: a longer passage has more to say."""
    first = found[0]
    if first.successor and len(found) == 1 and "](" not in instruction.text:
        successor = f"./{first.successor}" if first.name.startswith("./") else first.successor
        text = instruction.text.replace(first.name, successor)
        return remedies.reword(instruction, text, f"Change {first.name} to {successor}")
    if SENTENCE_END.search(instruction.text) or any(each.successor for each in found):
        return None
    return remedies.take_out(instruction, f"{first.name} is gone", inputs)
