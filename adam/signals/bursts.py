"""One thing, done several times in a short stretch."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from math import ceil

from adam.journal.events import Event


def bursts(keyed: Iterable[tuple[Hashable, Event]], times: float, within: int) -> Iterator[list[Event]]:
    """Events whose key comes `times` times within so many in a row, for as long as that goes on.

    With 3 times within 4, the keys `a a b a a c c c c a` give the first four `a`, and the four `c`.
    An event with an empty key is in no burst, but counts towards `within`.
    """
    needed = max(1, ceil(times))
    places: dict[Hashable, list[tuple[int, Event]]] = defaultdict(list)
    for at, (key, event) in enumerate(keyed):
        if key:
            places[key].append((at, event))
    for found in places.values():
        spans: list[list[int]] = []  # The start and end of each burst, as indexes of `found`.
        for first in range(len(found) - needed + 1):
            end = first + needed
            if found[end - 1][0] - found[first][0] >= max(within, needed):
                continue
            if spans and first < spans[-1][1]:
                spans[-1][1] = end
            else:
                spans.append([first, end])
        for start, end in spans:
            yield [event for _, event in found[start:end]]
