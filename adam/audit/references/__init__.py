"""Instructions that name a file, a command, a skill or an agent that is not there."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import get_args

from adam.audit import readers, remedies
from adam.audit.answers import Answer
from adam.audit.inputs import Inputs
from adam.audit.problem import Problem, Quote
from adam.audit.references import commands, helpers, locations
from adam.audit.references.history import Fate, History
from adam.audit.references.passage import Missing, Passage, Sort
from adam.audit.references.tree import Tree
from adam.capture.digest import digest
from adam.host import installed
from adam.language import negation
from adam.proposals import kinds
from adam.proposals.model import Proposal
from adam.proposals.overlap import Instruction

SHELL_BLOCK = re.compile(
    r"^[ \t]*```(?:bash|sh|shell|zsh|console)\n(.*?)^[ \t]*```", re.DOTALL | re.MULTILINE
)
LEAVES_PROJECT = re.compile(r"\bcd (?:\.\.|[~/$])|\bgit clone\b")
SCRIPT = re.compile(r"^\./[^.]+$|\.(?:sh|py|rb|m?js|ts)$")
TEMPLATE = re.compile(r"example|sample|template|\.dist\b|\.bak\b|archive|deprecated")
RECENT_PROJECTS = 10
MOST = 50  # Candidates.


@dataclass
class Reference:
    """One missing name, with the instructions of one file that use it."""

    missing: Missing
    instructions: list[Instruction] = field(default_factory=list)
    fate: Fate | None = None

    @property
    def id(self) -> str:
        """An answer holds until git has something new to say."""
        return "c" + digest(str(self.problem.quotes[0].path), self.missing.fault, str(self.fate))[:8]

    @property
    def problem(self) -> Problem:
        summary = self.missing.fault
        if self.fate and self.fate.moved_to:
            summary += f" Git shows that it moved to {self.fate.moved_to}."
        elif self.fate:
            when = f"on {self.fate.date}" if self.fate.date else "since the last commit"
            summary += f" Git shows that {self.fate.path} was removed {when}."
        quotes = tuple(map(Quote.of, self.instructions))
        advice = f"Is it {' or '.join(self.missing.similar)} now?" * bool(
            self.missing.similar and not self.moved
        )
        return Problem("dead_reference", summary, quotes, advice, subject=self.missing.name)

    @property
    def moved(self) -> bool:
        """And the instructions mean the file in its new place. One that forbids may mean the old one."""
        new = self.fate.moved_to if self.fate else ""
        became_a_template = TEMPLATE.search(new) and not TEMPLATE.search(self.missing.name)
        texts = " ".join(each.text for each in self.instructions)
        return bool(new) and not (became_a_template or new in texts or negation.is_in(texts))

    def confirmed(self, answer: Answer, inputs: Inputs) -> Problem:
        remedy = None
        if answer.instead in self.missing.similar:
            remedy = self.renamed(answer.instead)
        for instruction in self.instructions:
            if digest(instruction.text) in answer.spare:
                remedy = remedy or remedies.drop_sentence(instruction, self.missing.name, inputs)
        return replace(self.problem, advice=answer.why, remedy=remedy)

    def renamed(self, successor: str) -> Proposal | None:
        """`successor` is a task, or a path from the project's root."""
        name, first = self.missing.name, self.instructions[0]
        if self.missing.sort in ("import", "link") and first.document and first.project:
            successor = Path(
                os.path.relpath(Path(first.project, successor), first.document.folder)
            ).as_posix()
        if name.startswith("./") and not successor.startswith("."):
            successor = f"./{successor}"
        return None if " " in successor else remedies.rename(first, name, successor)


def check(inputs: Inputs) -> tuple[list[Problem], list[Reference]]:
    """What is established, and the best of what is only suspected."""
    problems, suspected = [], []
    for reference in _references(inputs):
        first = reference.instructions[0]
        if reference.fate and reference.moved:
            problems.append(replace(reference.problem, remedy=reference.renamed(reference.fate.moved_to)))
        elif reference.missing.certain:
            only_points = _only_points(first) and not reference.missing.similar
            remedy = (
                remedies.take_out(first, f"{reference.missing.name} is gone", inputs) if only_points else None
            )
            problems.append(replace(reference.problem, remedy=remedy))
        else:
            suspected.append(reference)
    return problems, sorted(suspected, key=_rank)[:MOST]


def _only_points(instruction: Instruction) -> bool:
    """It is a bare import, or a bare entry of the memory index, so nothing else goes with it."""
    in_index = instruction.document is not None and instruction.document.kind == "memory_index"
    return bool(re.fullmatch(r"\[[^\]]*\]\(\S+\)" if in_index else r"@\S+", instruction.text))


def _rank(reference: Reference) -> tuple[bool, bool, int]:
    document = reference.instructions[0].document
    on_demand = document is not None and not document.always_loaded
    return reference.fate is None, on_demand, get_args(Sort).index(reference.missing.sort)


def _references(inputs: Inputs) -> list[Reference]:
    here = [Tree(Path(inputs.project))] if inputs.project else []
    anywhere = here + _other_projects(inputs)
    found = list(_missing(inputs, here, anywhere))
    paths = {missing.path for _, missing in found if missing.path}
    ignored = {tree.root: tree.ignored(paths) for tree in anywhere}  # One git process for each project.
    references: dict[tuple[str, str, bool], Reference] = {}
    for instruction, missing in found:
        trees = here if instruction.project else anywhere
        if any(missing.path in ignored[tree.root] for tree in trees):
            continue
        reference = references.setdefault(
            (instruction.where, missing.fault, missing.certain), Reference(missing)
        )
        if not any(instruction is each for each in reference.instructions):
            reference.instructions.append(instruction)
        if missing.path and readers.is_only_for_project(instruction):
            reference.fate = here[0].once(History).fate(missing.path)
    return [
        x
        for (where, fault, certain), x in references.items()
        if certain or (where, fault, True) not in references
    ]


def _missing(inputs: Inputs, here: list[Tree], anywhere: list[Tree]) -> Iterator[tuple[Instruction, Missing]]:
    def passage_of(text: str, instruction: Instruction) -> Passage:
        trees = here if instruction.project else anywhere
        return Passage(
            text, instruction.document, trees, everywhere=not readers.is_only_for_project(instruction)
        )

    known = installed.names(inputs.documents)
    for instruction in inputs.instructions:
        if instruction.lesson and kinds.of(instruction.lesson).stops:
            continue  # It names what must not be used.
        passage = passage_of(instruction.text, instruction)
        files = [*locations.imports(passage), *locations.links(passage), *locations.named(passage)]
        for missing in [*files, *commands.named(passage), *helpers.named(passage, known)]:
            yield instruction, missing
    for instruction in _shell_lines(inputs):
        passage = passage_of(f"`{instruction.text.partition(' #')[0]}`", instruction)
        scripts = [each for each in locations.named(passage) if SCRIPT.search(each.name)]
        for missing in [*scripts, *commands.named(passage)]:
            yield instruction, missing


def _other_projects(inputs: Inputs) -> list[Tree]:
    """The user's own instructions may be about any project that they work in."""
    recent = dict.fromkeys(episode.project for episode in reversed(inputs.episodes))
    others = (Path(each) for each in recent if each != inputs.project and os.path.isabs(each))
    return [Tree(root) for root in others if os.path.exists(root / ".git")][:RECENT_PROJECTS]


def _shell_lines(inputs: Inputs) -> Iterator[Instruction]:
    """Each is a step, led in by the line before its block. They end where the block leaves the project."""
    for document in inputs.documents:
        for block in SHELL_BLOCK.finditer(document.text):
            before = document.text[: block.start(1)].splitlines()
            lead_in = next((each.strip() for each in reversed(before[:-1]) if each.strip()), "")
            for number, line in enumerate(map(str.strip, block[1].splitlines()), len(before) + 1):
                if LEAVES_PROJECT.search(line):
                    break
                if line and not line.startswith("#") and "`" not in line:
                    yield Instruction(line, document, line=number, lead_in=lead_in, is_step=True)
