"""One file's past: the changes that touched it, and what it holds now."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from adam import files
from adam.ledger import blocks, log
from adam.ledger.change import Change, Operation, Splice
from adam.ledger.entry import Entry, read_entry, same_content
from adam.ledger.text import decode_exactly
from adam.ledger.weave import Weave


class Step(NamedTuple):
    change: Change
    operation: Operation


@dataclass(frozen=True)
class Past:
    target: Path
    now: Entry | None
    steps: list[Step]

    @classmethod
    def of(cls, operation: Operation, history: list[Change]) -> "Past":
        # The user may have moved the file into their dotfiles since, and left a link.
        follow = operation.after is not None and os.path.exists(operation.path)
        target = Path(os.path.realpath(operation.path)) if follow else operation.target
        steps = [
            Step(change, each)
            for change in history
            for each in change.operations
            if each.target in (operation.target, target)
        ]
        return cls(target, read_entry(target), steps)

    def since(self, change: Change) -> list[Step]:
        """The steps after a change that are still in force."""
        later = self.steps[self._place(change) + 1 :]
        in_force = {each.id for each in log.in_force([step.change for step in later])}
        return [step for step in later if step.change.id in in_force]

    def only_adam_wrote_since(self, change: Change) -> bool:
        operations = [step.operation for step in self.steps[self._place(change) :]]
        found = [operation.before for operation in operations[1:]] + [self.now]
        return all(map(same_content, (operation.after for operation in operations), found))

    def weave(self, change: Change) -> Weave:
        """Replay the file's block edits, and what happened between them, up to the present."""
        weave = Weave()
        for each, operation in self._block_steps(change):
            self._catch_up(weave, operation.before)
            if each.undoes:
                weave.undo(each.undoes)
            for splice in self._splices(operation):
                weave.splice(each.id, splice)
        self._catch_up(weave, self.now)
        return weave

    def exists_only_for_blocks(self, change: Change) -> bool:
        """Whether the file came to be because a block needed somewhere to go."""
        for _, operation in reversed(self._without_detours(change)):
            if operation.whole or operation.after is None:
                return False
            if operation.before is None:
                return True
        return False

    def _block_steps(self, change: Change) -> list[Step]:
        return [step for step in self._without_detours(change) if not step.operation.whole]

    def _without_detours(self, keep: Change) -> list[Step]:
        """Leave out each stretch from a whole-file write to its undo: it ends where it began."""
        steps: list[Step] = []
        for step in self.steps:
            ids = [each.change.id for each in steps]
            if step.operation.whole and step.change.undoes in ids:
                start = ids.index(step.change.undoes)
                restores = same_content(steps[start].operation.before, step.operation.after)
                if restores and keep.id not in ids[start:]:
                    del steps[start:]
                    continue
            steps.append(step)
        return steps

    def _place(self, change: Change) -> int:
        return [step.change.id for step in self.steps].index(change.id)

    def _splices(self, operation: Operation) -> tuple[Splice, ...]:
        """Version 0.1.0 did not count a lone CR as a line end, so its line numbers may be off."""
        before = self._decoded(operation.before)[0]
        if not operation.splices or not re.search(r"\r(?!\n)", before):
            return operation.splices
        trial, after = Weave(), self._decoded(operation.after)[0]
        self._catch_up(trial, operation.before)
        for splice in operation.splices:
            trial.splice("", splice)
        return operation.splices if trial.text() == after else (blocks.difference(before, after),)

    def _catch_up(self, weave: Weave, entry: Entry | None) -> None:
        text, style = self._decoded(entry)
        weave.catch_up(text, style.newline)

    def _decoded(self, entry: Entry | None) -> tuple[str, files.Style]:
        return decode_exactly(entry.content() if entry else b"", self.target)
