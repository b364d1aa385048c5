"""Which folders a change makes, and which of adam's own it leaves empty."""

import os
from collections.abc import Sequence
from pathlib import Path

from adam import paths
from adam.errors import AdamError
from adam.ledger.change import Change, Operation


def needed(operations: Sequence[Operation]) -> tuple[Path, ...]:
    """The missing folders above the files to be written, outermost first."""
    above = _above_files(operations)
    written = {operation.target for operation in operations if operation.after}
    for folder in above:
        if folder in written or (os.path.lexists(folder) and not folder.is_dir()):
            raise AdamError(f"{paths.short(folder)} is not a folder.", hint="Move it away and try again.")
    return tuple(sorted(folder for folder in above if not os.path.lexists(folder)))


def emptied(operations: Sequence[Operation], history: list[Change]) -> tuple[Path, ...]:
    """The folders that adam made and that these operations leave empty, outermost first."""
    removed = {operation.target for operation in operations if operation.after is None}
    if not removed:
        return ()
    made: set[Path] = set()
    for change in history:
        made = made.union(change.new_folders).difference(change.emptied_folders)
    candidates = made & {folder for target in removed for folder in target.parents} - _above_files(operations)
    for folder in sorted(candidates, reverse=True):
        if os.access(folder, os.R_OK) and folder.is_dir() and removed.issuperset(folder.iterdir()):
            removed.add(folder)
    return tuple(sorted(candidates & removed))


def _above_files(operations: Sequence[Operation]) -> set[Path]:
    return {folder for operation in operations if operation.after for folder in operation.target.parents}
