"""One project's earlier sentences, found by their words.

A hook has no time to load an index, so it is a text file that is searched where it lies:

    2 123                                                   sentences, and the bytes that they take
    {"text":"Use pnpm here.","words":"pnpm",...}            a line for each sentence, oldest first
    pnpm 2 0 61                                             for each word, sorted: how many have it, and where

Commands write that file. What was said since then is in a second one, to which hooks append.
"""

from __future__ import annotations

import math
import mmap
import os

from adam.capture import codec
from adam.capture.codec import Json
from adam.capture.repeats import sentences
from adam.capture.repeats.likeness import ROUTINE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Set

RESEMBLES = 0.28  # The cosine of two sentences, in which a rare word weighs more.
COPIES = 4  # Of the same words: three to show, and one that may be the session's own.
PLACES = 200  # Only the latest sentences with a word are found by it, which bounds the time.
CANDIDATES = 20
RECENT_CANDIDATES = 8  # Fewer, because each of their words has to be looked up.
RECENT_BYTES = 2**17  # Some 300 prompts. The end of any session builds the index again.
UNSEEN = 20  # Sentences added to the count, so that in a young index no word looks common.


def is_telling(words: Set[str]) -> bool:
    """Unlike "yes", or "commit and push"."""
    return len(words) > 1 and not words <= ROUTINE


def entries(text: str, session: str, ts: str) -> list[Json]:
    """What the index keeps of one prompt."""
    return [
        {"text": each.text, "words": " ".join(sorted(each.words)), "session": session, "ts": ts}
        for each in sentences.split(text)
        if is_telling(each.words)
    ]


def dump(every: list[Json]) -> bytes:
    """The file for these entries, which come oldest first."""
    kept = _latest_copies(every)
    holders: dict[str, list[int]] = {}
    for number, entry in enumerate(kept):
        for word in entry["words"].split():
            holders.setdefault(word, []).append(number)
    weights = {word: _weight(len(numbers), len(kept)) for word, numbers in holders.items()}
    lines, starts, size = [], [], 0
    for entry in kept:
        length = _length(entry["words"].split(), weights.__getitem__)
        lines.append(codec.dumps({**entry, "length": round(length, 3)}))
        starts.append(str(size))
        size += len(lines[-1]) + 1
    for word, numbers in sorted(holders.items()):
        lines.append(" ".join([word, str(len(numbers)), *(starts[number] for number in numbers[-PLACES:])]))
    return "\n".join([f"{len(kept)} {size}", *lines, ""]).encode()


def _latest_copies(every: list[Json]) -> list[Json]:
    sessions: dict[str, list[str]] = {}
    kept = []
    for entry in reversed(every):
        seen = sessions.setdefault(entry["words"], [])
        if len(seen) < COPIES and entry["session"] not in seen:
            seen.append(entry["session"])
            kept.append(entry)
    return kept[::-1]


def _weight(holders: int, total: int) -> float:
    return math.log((total + UNSEEN) / (holders + 1)) ** 2


def _length(words: Iterable[str], weight: Callable[[str], float]) -> float:
    return math.sqrt(sum(map(weight, words)))


class Index:
    """Either file may be missing. A damaged one can raise anything."""

    def __init__(self, built: str, recent: str) -> None:
        self._content = _mapped(built)
        self._first_sentence = self._content.find(b"\n") + 1
        self._total, size = map(int, self._content[: self._first_sentence].split())
        self._first_word = self._first_sentence + size
        self._rows: dict[str, tuple[float, bytes]] = {}
        self._recent = [(frozenset(entry["words"].split()), entry) for entry in _last_entries(recent)]

    def resembling(self, words: Set[str]) -> list[tuple[float, Json]]:
        """The entries with their likeness: the closest first, and of those the latest."""
        found, own_length = [], _length(words, self._weight)
        for entry in self._built_candidates(words) + self._recent_candidates(words):
            theirs = entry["words"].split()
            shared = words & set(theirs)
            if is_telling(shared):
                length = entry.get("length") or _length(theirs, self._weight)
                found.append((round(sum(map(self._weight, shared)) / (own_length * length), 2), entry))
        found.sort(key=lambda pair: (pair[0], pair[1]["ts"]), reverse=True)
        return [pair for pair in found if pair[0] >= RESEMBLES]

    def _built_candidates(self, words: Set[str]) -> list[Json]:
        """Those that share at least two words, and the weightiest ones."""
        first: dict[bytes, float] = {}
        shared: dict[bytes, float] = {}
        for word in sorted(words):
            weight, places = self._weight(word), self._row(word)[1].split()
            for place in first.keys() & places:
                shared[place] = shared.get(place, first[place]) + weight
            first.update(dict.fromkeys(places, weight))
        best = sorted(shared, key=lambda place: (shared[place], int(place)))[-CANDIDATES:]
        return [codec.loads(self._line(self._first_sentence + int(place))) for place in best]

    def _recent_candidates(self, words: Set[str]) -> list[Json]:
        sharing = [(count, entry) for theirs, entry in self._recent if (count := len(words & theirs)) > 1]
        sharing.sort(key=lambda pair: pair[0])
        return [entry for _, entry in sharing[-RECENT_CANDIDATES:]]

    def _weight(self, word: str) -> float:
        return self._row(word)[0]

    def _row(self, word: str) -> tuple[float, bytes]:
        """Its weight, and the places of the sentences that have it."""
        if word not in self._rows:
            _, holders, places = self._search(word.encode() + b" ").split(b" ", 2)
            self._rows[word] = _weight(int(holders), self._total), places
        return self._rows[word]

    def _search(self, start: bytes) -> bytes:
        """Bisects the sorted lines."""
        low, high = self._first_word, len(self._content)
        while low < high:
            at = max(self._content.rfind(b"\n", low, (low + high) // 2) + 1, low)
            line = self._line(at)
            if line.startswith(start):
                return line
            low, high = (at + len(line) + 1, high) if line < start else (low, at)
        return start + b"0 "

    def _line(self, at: int) -> bytes:
        return self._content[at : self._content.find(b"\n", at)]


def _mapped(path: str) -> mmap.mmap | bytes:
    try:
        with open(path, "rb") as file:
            return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    except FileNotFoundError:
        return dump([])


def _last_entries(path: str) -> list[Json]:
    try:
        with open(path, "rb") as file:
            file.seek(max(os.fstat(file.fileno()).st_size - RECENT_BYTES, 0))
            lines = file.read().splitlines()
    except FileNotFoundError:
        return []
    found = []
    for line in lines:
        # The first line may be cut, and the last still being written.
        if line.startswith(b'{"text":') and line.endswith(b'"}'):
            found.append(codec.loads(line))
    return found
