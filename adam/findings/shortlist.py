"""The best few of very many signals, in bounded memory."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from heapq import nlargest

from adam.signals.signal import Signal


class Shortlist:
    """Keeps `size` signals of each group by `rank`, and only the best of those that are the `same`."""

    def __init__(
        self,
        size: int,
        rank: Callable[[Signal], tuple[float, str]],
        same: Callable[[Signal], Hashable] = lambda signal: (signal.type, signal.events),
    ) -> None:
        self.size, self.rank, self.same = size, rank, same
        self.groups: dict[str, dict[Hashable, Signal]] = defaultdict(dict)

    def add(self, group: str, signal: Signal) -> None:
        kept, key = self.groups[group], self.same(signal)
        kept[key] = max(kept.get(key, signal), signal, key=self.rank)
        if len(kept) > 1.25 * self.size:
            self.groups[group] = {self.same(each): each for each in self._top(group)}

    def best(self) -> list[Signal]:
        signals = []
        for group in self.groups:
            signals += self._top(group)
        return sorted(signals, key=self.rank, reverse=True)

    def _top(self, group: str) -> list[Signal]:
        return nlargest(self.size, self.groups[group].values(), key=self.rank)
