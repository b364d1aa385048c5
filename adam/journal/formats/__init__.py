"""An importer per format. Each module has `recognises(source)` and `read(source)`."""

from collections.abc import Iterator
from typing import Protocol

from adam.journal.formats import claude_code, codex, gemini, journal, node
from adam.journal.merge import Record
from adam.journal.source import Source


class Format(Protocol):
    NAME: str

    def recognises(self, source: Source) -> bool: ...

    def read(self, source: Source) -> Iterator[list[Record]]: ...


FORMATS: tuple[Format, ...] = (claude_code, codex, gemini, journal, node)


def of(source: Source) -> Format | None:
    for candidate in FORMATS:
        if candidate.recognises(source):
            return candidate
    return None
