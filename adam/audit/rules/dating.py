"""The day that a rule was written. What Claude did before then was no breach."""

import os
import re
from pathlib import Path

from adam import clock
from adam.audit.rules.checks import DatedBy
from adam.audit.rules.passages import Passage, words
from adam.errors import AdamError
from adam.host import git

VERSIONS = 500  # Of a file, newest first.
# A commit's time and parents, then the file's blob before and after it.
CHANGE = re.compile(r"^(\d+) ?(\w*).*\n\n:\d+ \d+ (\w+) (\w+) ", re.MULTILINE)


class Dates:
    """It reads each file's history once."""

    def __init__(self) -> None:
        self._changes: dict[Path, list[tuple[str, DatedBy, str, str]]] = {}

    def of(self, quote: str, passage: Passage) -> tuple[str, DatedBy]:
        """By the last commit that added its words. Failing that, they are at least as old as their file."""
        if lesson := passage.lesson:
            return lesson.revised or (lesson.applied.ts if lesson.applied else lesson.created), "lesson"
        path, sought = Path(os.path.realpath(passage.path)), words(quote)
        if path not in self._changes:
            self._changes[path] = _changes(path)
        for time, dated_by, before, after in self._changes[path]:
            if sought in before and sought not in after:
                break  # It was taken out, and is back without a commit.
            if sought in after and sought not in before:
                return time, dated_by
        return clock.iso(min(path.stat().st_mtime, clock.now())), "file"


def _changes(path: Path) -> list[tuple[str, DatedBy, str, str]]:
    """Each commit's time, and the file's words before and after it. Empty if git does not know the file."""
    log = ["log", "--follow", "--no-merges", "--root", "--raw", "--no-abbrev", "--no-show-signature"]
    try:
        listed = git.output(path.parent, *log, "--format=%ct %P", f"-{VERSIONS}", "--", path.name)
        found = CHANGE.findall(listed.decode(errors="replace"))
        texts = _blobs(path.parent, {blob for *_, before, after in found for blob in (before, after)})
    except AdamError:
        return []
    # A commit with no parent may be where a shallow clone ends.
    return [
        (clock.iso(int(time)), "git" if parent else "oldest_commit", texts[before], texts[after])
        for time, parent, before, after in found
    ]


def _blobs(folder: Path, names: set[str]) -> dict[str, str]:
    """The words of each. The name of a file that did not exist yet is all zeros, and git calls it missing."""
    batch = git.output(folder, "cat-file", "--batch", text="".join(f"{name}\n" for name in names))
    texts, at = dict.fromkeys(names, ""), 0
    while (end := batch.find(b"\n", at)) > 0:
        name, kind, *size = batch[at:end].decode().split()
        at = end + 1
        if kind == "blob":
            texts[name] = words(batch[at : at + int(size[0])].decode(errors="replace"))
            at += int(size[0]) + 1
    return texts
