"""The texts that `adam forget --text` removed. They are recognised by fingerprints, and never stored."""

from __future__ import annotations

import os

from adam import data_files, roots
from adam.capture.digest import digest


class Fingerprint:
    """A text's length, the sum of its bytes and a salted digest. The sum rules out most places cheaply."""

    def __init__(self, length: int, total: int, salt: str, hashed: str) -> None:
        self.length, self.total, self.salt, self.hashed = length, total, salt, hashed

    @classmethod
    def of(cls, text: str) -> Fingerprint:
        salt = os.urandom(8).hex()
        return cls(len(text), sum(_narrow(text)), salt, _hashed(salt, text))

    def matches(self, text: str) -> bool:
        return _hashed(self.salt, text) == self.hashed

    def __str__(self) -> str:
        return f"{self.length} {self.total} {self.salt} {self.hashed}"


def path() -> str:
    return os.path.join(roots.data(), data_files.FORGOTTEN)


def load() -> list[Fingerprint]:
    """One to a line. A line that a crash tore is skipped."""
    try:
        with open(path(), "rb") as file:
            rows = [line.decode("utf-8", "replace").split() for line in file]
    except (FileNotFoundError, NotADirectoryError):
        return []
    whole = (row for row in rows if len(row) == 4 and row[0].isdecimal() and row[1].isdecimal())
    return [Fingerprint(int(length), int(total), salt, hashed) for length, total, salt, hashed in whole]


def forgotten_texts(text: str, fingerprints: list[Fingerprint]) -> list[tuple[int, int]]:
    from itertools import accumulate

    sums = [0, *accumulate(_narrow(text))]
    spans = []
    for length in {each.length for each in fingerprints}:
        totals = {each.total for each in fingerprints if each.length == length}
        for start, (before, after) in enumerate(zip(sums, sums[length:])):
            if after - before in totals and _is_one_of(
                fingerprints, text[start : start + length], after - before
            ):
                spans.append((start, start + length))
    return spans


def _is_one_of(fingerprints: list[Fingerprint], text: str, total: int) -> bool:
    return any(each.total == total and each.matches(text) for each in fingerprints)


def _narrow(text: str) -> bytes:
    """One byte for each character."""
    return text.encode("ascii", "replace").lower()


def _hashed(salt: str, text: str) -> str:
    return digest(salt, text.lower())
