"""Rewriting the ledger as if a text had never been written, so that no undo can bring it back.

The caller's cleaning must keep each line on its line, because a splice counts lines.
"""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from adam import data_files, files, paths
from adam.errors import AdamError
from adam.ledger import log, planning, transaction
from adam.ledger.change import Change, Operation
from adam.ledger.edits import Edit, RemoveFile, WriteFile
from adam.ledger.entry import Entry, read_entry
from adam.ledger.text import decode_exactly, encode_exactly, split_lines

SUBJECT = "forget"


class Scrubber(NamedTuple):
    words: Callable[[str], str]  # A summary, or one line.
    file: Callable[[Path, str], str]  # A whole file's text.
    path: Callable[[Path], Path]


def rewrite_files(subjects: Callable[[str], bool], scrubber: Scrubber) -> list[Path]:
    """Clean what these subjects have written and is still in force, as a Change. `scrub` must follow."""
    whole: set[Path] = set()
    lines: dict[Path, set[str]] = {}
    for change in log.in_force(log.history()):
        for operation in change.operations:
            if subjects(change.subject) and operation.after:
                added = {line.strip() for splice in operation.splices for line in splice.adds}
                lines.setdefault(operation.target, set()).update(added)
                whole.update([operation.target] if operation.whole else [])
    edits = []
    for path, own in lines.items():
        edits += _edits(path, None if path in whole else own, scrubber)
    if not edits:
        return []
    change = transaction.apply(planning.plan(SUBJECT, "Take a forgotten text out of lessons", edits))
    return [operation.path for operation in change.writes if operation.after]


def _edits(path: Path, own_lines: set[str] | None, scrubber: Scrubber) -> list[Edit]:
    """With no `own_lines`, the whole file is adam's. One that cannot be changed holds up no other."""
    try:
        if not (now := read_entry(path.resolve())):
            return []
        text, style = decode_exactly(now.content(), path)
        if own_lines is None:
            cleaned, new_path = scrubber.file(path, text), scrubber.path(path)
        else:
            lines = (scrubber.words(x) if x.strip() in own_lines else x for x in split_lines(text))
            cleaned, new_path = "".join(lines), path
        if (cleaned, new_path) == (text, path):
            return []
        edits: list[Edit] = [WriteFile(new_path, encode_exactly(cleaned, style), now.mode)]
        edits += [RemoveFile(path)] if new_path != path else []
        planning.plan(SUBJECT, "", edits)
    except AdamError:
        return []
    return edits


def scrub(scrubber: Scrubber) -> None:
    """New blobs first, then the changes, then the old blobs go: cut short, it can be run again."""
    with files.lock("ledger"):
        transaction.recover()
        history = log.history()
        scrubbed = [_scrubbed(change, scrubber) for change in history]
        log.amend([new for old, new in zip(history, scrubbed, strict=True) if new != old])
        entries = (x for change in scrubbed for op in change.operations for x in (op.before, op.after) if x)
        in_use = {entry.digest for entry in entries}
        for blob in paths.data(data_files.LEDGER, "blobs").glob("*"):
            if blob.name not in in_use:
                blob.unlink()


def _scrubbed(change: Change, scrubber: Scrubber) -> Change:
    if change.subject == SUBJECT:
        # The earlier changes now leave the files clean. Its operations would only bar their undo.
        return change.model_copy(update={"operations": (), "new_folders": (), "emptied_folders": ()})
    return change.model_copy(
        update={
            "summary": scrubber.words(change.summary),
            "operations": tuple(_operation(each, scrubber) for each in change.operations),
            "new_folders": tuple(_renamed(each, scrubber) for each in change.new_folders),
            "emptied_folders": tuple(_renamed(each, scrubber) for each in change.emptied_folders),
        }
    )


def _renamed(path: Path, scrubber: Scrubber) -> Path:
    """What is still there under its old name is the user's, or could not be moved."""
    return path if path.exists() else scrubber.path(path)


def _operation(operation: Operation, scrubber: Scrubber) -> Operation:
    splices = (x.model_copy(update={"adds": tuple(map(scrubber.words, x.adds))}) for x in operation.splices)
    return operation.model_copy(
        update={
            "path": _renamed(operation.path, scrubber),
            "target": _renamed(operation.target, scrubber),
            "before": _entry(operation.before, operation.target, scrubber),
            "after": _entry(operation.after, operation.target, scrubber),
            "splices": tuple(splices),
        }
    )


def _entry(entry: Entry | None, path: Path, scrubber: Scrubber) -> Entry | None:
    if entry is None or entry.link:
        return entry
    try:
        text, style = decode_exactly(entry.content(), path)
    except AdamError:
        return entry  # Its blob is missing, or is not text.
    if (cleaned := scrubber.file(path, text)) == text:
        return entry
    new = Entry.of(encode_exactly(cleaned, style), entry.mode)
    new.keep()
    return new
