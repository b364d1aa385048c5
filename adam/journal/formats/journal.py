"""Another machine's journal. It is trusted no more than a transcript, and redacted by the settings here."""

from collections.abc import Iterator
from itertools import islice

from adam.capture.record import Verbatim, append, calls, remotes, speech
from adam.capture.secrets import Previews, redact
from adam.errors import NewerFormatError
from adam.journal import records, store
from adam.journal.merge import Record
from adam.journal.source import BATCH, Row, Source

NAME = "another machine's journal"
TEXTS = {
    "text": speech.WORDS,
    "paste": speech.PASTE,
    "tail": max(speech.REPLY_END, speech.LAST_WORDS),
    "answers": calls.ANSWERS,
    "command": calls.COMMAND,
    "path": calls.COMMAND,
    "detail": calls.DETAIL,
    "error": 2 * calls.ERROR + len(" … "),
}
LABELS = ("name", "tool", "agent_type", "reason", "outcome", "action")  # Kept with text switched off too.


def recognises(source: Source) -> bool:
    return any(row.keys() >= records.REQUIRED for row in source.opening())


def read(source: Source) -> Iterator[list[Record]]:
    for row in source.rows(store.unglued):  # Check first, so that no part of a newer file is imported.
        if type(row.get("v")) is int and row["v"] > append.FORMAT:
            raise NewerFormatError(source.path, row["v"])
    source.skipped = 0
    found = _records(source)
    while batch := list(islice(found, BATCH)):
        yield batch


def _records(source: Source) -> Iterator[Record]:
    """Each keeps its `src` and its digest, by which a hook's record pairs with the transcript's."""
    for row in source.rows(store.unglued):
        if record := records.checked(row):
            yield {"src": "hook", **record, **_redacted(record, source.previews)}
        else:
            source.skipped += 1


def _redacted(record: Row, previews: Previews | Verbatim) -> Row:
    clean: Row = {name: previews.head(record[name], TEXTS[name]) for name in record.keys() & TEXTS}
    clean |= {name: redact(record[name]) for name in LABELS if name in record}
    if record["kind"] == "stop":  # Its reason is an error's text.
        clean["reason"] = previews.head(record.get("reason", ""), calls.DETAIL)
    clean |= {"branch": previews.head(record.get("branch", ""), calls.DETAIL), "transcript": ""}
    clean["remote"] = remotes.storable(record.get("remote", ""), previews)
    lines = ((words, " ".join(words)) for words in record.get("words", ()))
    clean["words"] = [words for words, line in lines if previews.head(line, len(line)) == line]
    return clean
