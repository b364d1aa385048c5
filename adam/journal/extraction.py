"""From the unread part of one file to records that are valid and not excluded. It writes nothing."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from adam.capture import project
from adam.capture.record import append
from adam.capture.secrets import Previews
from adam.journal import formats, transcripts
from adam.journal.formats import claude_code
from adam.journal.merge import Record
from adam.journal.records import checked
from adam.journal.source import Source

MOST_AHEAD = 32 * 2**20  # The records of a larger file are never in memory all at once.


class Found(NamedTuple):
    path: str
    size: int
    mtime_ns: int


class Cursor(NamedTuple):
    """How far a file has been read."""

    size: int = -1
    mtime_ns: int = 0
    offset: int = 0
    probe: str = ""


class Extraction:
    """Once its batches have been taken, it has a new `cursor`, or else a `fault`."""

    def __init__(self, file: Found, cursor: Cursor, previews: Previews, exclude: list[str]) -> None:
        self.file, self.cursor, self.previews, self.exclude = file, cursor, previews, exclude
        self.fault: Literal["unknown", "unreadable"] | None = None
        self.skipped = 0
        self._ahead: list[list[Record]] | None = None

    def batches(self) -> Iterator[list[Record]]:
        if self._ahead is not None:
            ahead, self._ahead = self._ahead, []
            yield from ahead
        elif opened := self._open():
            yield from self._read(*opened)

    def read_ahead(self) -> "Extraction":
        """For a worker. Other formats wait their turn, because one looks at what the journal has by then."""
        if self.file.size <= MOST_AHEAD and (opened := self._open()) and opened[0] is claude_code:
            self._ahead = list(self._read(*opened))
        return self

    def _open(self) -> tuple[formats.Format, Source] | None:
        source = Source(Path(self.file.path), self.previews)
        try:
            reader = formats.of(source)
        except OSError:
            self.fault = "unreadable"
            return None
        self.fault = None if reader else "unknown"
        return (reader, source) if reader else None

    def _read(self, reader: formats.Format, source: Source) -> Iterator[list[Record]]:
        if self.cursor.offset and source.probe(self.cursor.offset) == self.cursor.probe:
            source.offset = self.cursor.offset
        for batch in reader.read(source):
            if reader in transcripts.FORMATS and transcripts.is_elsewhere(self.file.path):
                for record in batch:
                    record["transcript"] = self.file.path if record["kind"] == "start" else ""
            yield list(filter(None, map(self._admitted, batch)))
        self.skipped += source.skipped
        self.cursor = Cursor(self.file.size, self.file.mtime_ns, source.offset, source.probe(source.offset))

    def _admitted(self, record: Record) -> Record | None:
        """A record may say in `started_in` where its session began."""
        if not (valid := checked({"v": append.FORMAT, "src": "transcript", **record})):
            self.skipped += 1
        elif self.exclude:
            folders = (valid.get("project", ""), valid.get("cwd", ""), record.get("started_in", ""))
            return None if project.excluded(self.exclude, *folders) else valid
        return valid
