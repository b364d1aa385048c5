"""Taking secrets out of records that are already stored."""

import contextlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from adam import data_files, files, paths
from adam.capture import secrets
from adam.capture.digest import digest
from adam.errors import AdamError
from adam.journal import cache, store, workers
from adam.journal.formats.journal import TEXTS
from adam.journal.merge import Record, by_event

Clean = Callable[[str], str]

FIELDS = (*TEXTS, "reason", "name", "branch", "transcript")


def is_due(patterns: list[str]) -> bool:
    """Whether the redactor has improved, or has gained a pattern, since the journal was last gone through."""
    version, known = _last_pass()
    return version < secrets.VERSION or any(digest(pattern) not in known for pattern in patterns)


def note_done(patterns: list[str]) -> None:
    """A pattern that was removed is struck off, so that it counts as new if it comes back."""
    version, known = _last_pass()
    now = max(version, secrets.VERSION), sorted(set(map(digest, patterns)))
    if now != (version, known):
        with contextlib.suppress(OSError):  # On a full disk, a command that only reads must still work.
            files.write_document(paths.data(data_files.REDACTED), {"redactor": now[0], "patterns": now[1]})


def _last_pass() -> tuple[int, list[str]]:
    try:
        stored = files.read_document(paths.data(data_files.REDACTED))
        return int(stored["redactor"]), list(stored["patterns"])
    except (AdamError, LookupError, TypeError, ValueError):
        return 0, []  # Without it, the journal is only gone through once more.


def missed(previews: secrets.Previews) -> dict[str, set[str]]:
    """The secrets that are still in the journal, by file."""
    sizes = {file.path: file.size for file in store.session_files()}
    found = workers.each(partial(_missed_in, previews), sizes, cache.PART_BYTES)
    return {path: each for path, each in zip(sizes, found, strict=True) if each}


def _missed_in(previews: secrets.Previews, path: str) -> set[str]:
    texts = {text for record in store.records(path) for text in _texts(record)}
    found = {text[start:end] for text in texts for start, end in previews.secrets(text)}
    return found - {secrets.MARK}


def _texts(record: Record) -> Iterator[str]:
    yield from (record[name] for name in FIELDS if isinstance(record.get(name), str))
    for words in record.get("words", ()):
        yield from (*words, " ".join(words))


def rewrite(journal_files: Iterable[str], clean: Clean) -> tuple[int, int]:
    """Returns how many events changed, and in how many sessions. Hooks may be writing meanwhile."""
    counts = []

    def keep(records: list[Record]) -> list[Record]:
        counts.append(sum(any(_cleaned(x, clean) != x for x in event) for event in by_event(records)))
        return [_cleaned(record, clean) for record in records]

    with files.lock("journal"):
        for path in journal_files:
            store.rewrite(path, keep, always=True)
    return sum(counts), sum(map(bool, counts))


def _cleaned(record: Record, clean: Clean) -> Record:
    changed: Record = {name: clean(record[name]) for name in FIELDS if isinstance(record.get(name), str)}
    if record.get("words"):
        changed["words"] = [_cleaned_words(words, clean) for words in record["words"]]
    return record | changed


def _cleaned_words(words: list[str], clean: Clean) -> list[str]:
    """A secret may be in one word, or span several, or be announced by the word before it."""
    words = list(map(clean, words))
    line = " ".join(words)
    return words if (cleaned := clean(line)) == line else cleaned.split()
