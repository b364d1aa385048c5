"""Going back to a session's transcripts, while they last, for what the journal does not keep."""

import contextlib
import os
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from adam import paths
from adam.capture.record import Verbatim
from adam.errors import AdamError
from adam.journal import formats
from adam.journal.formats import claude_code, codex, gemini
from adam.journal.merge import Record
from adam.journal.source import Source

FORMATS = (claude_code, codex, gemini)
WHOLE = ("input", "before", "whole")  # A call's arguments, the file that it replaced, and a reply.


def folder() -> Path:
    return paths.config("projects")


def is_elsewhere(path: str) -> bool:
    """Then the journal has to say where it is. A subagent's is found from its session's."""
    return not (path.startswith(os.path.join(folder(), "")) or os.path.basename(path).startswith("agent-"))


def of(session: str, imported_from: str = "") -> list[Path]:
    """The session's own first, then its subagents'. Empty if it is gone."""
    places = [Path(place, f"{session}.jsonl") for place in _folders_with(session)]
    for main in [*places, *([Path(imported_from)] if imported_from else [])]:
        if main.is_file():
            return [main, *sorted((main.parent / main.stem).glob("subagents/**/agent-*.jsonl"))]
    return []


def _folders_with(session: str) -> list[str]:
    found = []
    with contextlib.suppress(OSError):
        for project in os.scandir(folder()):
            if project.is_dir() and f"{session}.jsonl" in _names(project.path, project.stat().st_mtime_ns):
                found.append(project.path)
    return found


@lru_cache(maxsize=4096)
def _names(folder: str, _changed: int) -> frozenset[str]:
    return frozenset(os.listdir(folder))


def size(files: Iterable[Path]) -> int:
    total = 0
    for path in files:
        with contextlib.suppress(OSError):
            total += path.stat().st_size
    return total


def whole_texts(files: Iterable[Path]) -> dict[str, Record]:
    """By event id. They are not redacted, so they must never be stored or shown."""
    found: dict[str, Record] = {}
    for path in files:
        with contextlib.suppress(OSError, AdamError):
            source = Source(path, Verbatim())
            reader = formats.of(source)
            for batch in reader.read(source) if reader in FORMATS else ():
                for record in batch:
                    texts = {name: record[name] for name in WHOLE if record.get(name)}
                    found.setdefault(record["id"], {}).update(texts)
    return found
