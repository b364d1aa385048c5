"""Instructions that name a file, a command, a skill or an agent that is not there."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from adam.audit import remedies
from adam.audit.problem import Problem, Quote
from adam.audit.references import commands, helpers, locations
from adam.audit.references.mention import SENTENCE_END, Dead, Passage
from adam.audit.references.tree import Tree
from adam.audit.subject import Subject
from adam.proposals.model import Proposal
from adam.proposals.overlap import Instruction

SHELL_BLOCK = re.compile(
    r"^[ \t]*```(?:bash|sh|shell|zsh|console)\n(.*?)^[ \t]*```", re.DOTALL | re.MULTILINE
)
SCRIPT = re.compile(r"^\./[^.]+$|\.(?:sh|py|rb|m?js|ts)$")
RECENT_PROJECTS = 10


class Suspect(NamedTuple):
    written: Instruction
    trees: list[Tree]
    found: list[Dead]
    is_prose: bool


def check(subject: Subject) -> Iterator[Problem]:
    here = [Tree(Path(subject.project))] if subject.project else []
    anywhere = here + _other_projects(subject)
    known = helpers.installed(subject)

    def passage_of(text: str, written: Instruction) -> Passage:
        everywhere = written.project is None
        return Passage(text, written.document, anywhere if everywhere else here, everywhere)

    suspects = []
    for written in subject.written:
        if written.lesson and written.lesson.kind == "guard":
            continue  # It names what must not be used.
        passage = passage_of(written.text, written)
        found = [*locations.imports_and_links(passage), *locations.named(passage), *commands.named(passage)]
        found += helpers.named(passage, known)
        suspects.append(Suspect(written, passage.trees, found, is_prose=True))
    for written in _shell_lines(subject):
        passage = passage_of(f"`{written.text.partition(' #')[0]}`", written)
        scripts = [each for each in locations.named(passage) if SCRIPT.search(each.name)]
        suspects.append(Suspect(written, passage.trees, [*scripts, *commands.named(passage)], is_prose=False))

    for tree in anywhere:
        _drop_ignored(tree, [each for each in suspects if tree in each.trees])
    for written, _, found, is_prose in suspects:
        if found:
            yield _problem(written, found, _remedy(written, found, subject) if is_prose else None)


def _drop_ignored(tree: Tree, suspects: list[Suspect]) -> None:
    """Git is asked about all of a project's paths at once."""
    ignored = tree.ignored({each.path for suspect in suspects for each in suspect.found if each.path})
    for suspect in suspects:
        suspect.found[:] = [each for each in suspect.found if each.path not in ignored]


def _other_projects(subject: Subject) -> list[Tree]:
    """The user's own instructions may be about any project that they work in."""
    recent = dict.fromkeys(episode.project for episode in reversed(subject.episodes))
    others = (Path(each) for each in recent if each != subject.project and os.path.isabs(each))
    return [Tree(root) for root in others if os.path.exists(root / ".git")][:RECENT_PROJECTS]


def _shell_lines(subject: Subject) -> Iterator[Instruction]:
    for document in subject.documents:
        for block in SHELL_BLOCK.findall(document.body):
            lines = map(str.strip, block.splitlines())
            yield from (
                Instruction(line, document) for line in lines if line and not re.search(r"^#|`", line)
            )


def _problem(written: Instruction, found: list[Dead], remedy: Proposal | None) -> Problem:
    faults = {
        dead.name: dead.fault + (f" Is it {dead.successor} now?" if dead.successor else "") for dead in found
    }
    return Problem("dead_reference", " ".join(faults.values()), (Quote.of(written),), remedy=remedy)


def _remedy(written: Instruction, found: list[Dead], subject: Subject) -> Proposal | None:
    """Follow a file that moved. Take out only a single sentence: a longer passage has more to say."""
    first = found[0]
    if first.successor and len(found) == 1 and "](" not in written.text:
        successor = f"./{first.successor}" if first.name.startswith("./") else first.successor
        text = written.text.replace(first.name, successor)
        return remedies.reword(written, text, f"Change {first.name} to {successor}")
    if SENTENCE_END.search(written.text) or any(dead.successor for dead in found):
        return None
    return remedies.take_out(written, f"{first.name} is gone", subject)
