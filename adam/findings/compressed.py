"""Holds signals in compressed chunks until every session has been read, to save memory."""

import pickle
import zlib
from collections import defaultdict
from collections.abc import Iterator

from adam.signals.signal import Signal

CHUNK_SIZE = 500  # Signals of one type. Most surveys have fewer, and so never compress any.


class CompressedSignals:
    def __init__(self) -> None:
        self._pending: dict[str, list[Signal]] = defaultdict(list)
        self._chunks: dict[str, list[bytes]] = defaultdict(list)

    def add(self, signal: Signal) -> None:
        pending = self._pending[signal.type]
        if len(pending) == CHUNK_SIZE:
            self._chunks[signal.type].append(zlib.compress(pickle.dumps(pending), level=1))
            pending.clear()
        pending.append(signal)

    def drain(self) -> Iterator[tuple[str, list[Signal]]]:
        """Each type, and its signals in the order in which they came. One type is unpacked at a time."""
        for name in list(self._pending):
            signals = []
            for chunk in self._chunks.pop(name, ()):
                signals += pickle.loads(zlib.decompress(chunk))
            yield name, signals + self._pending.pop(name)
