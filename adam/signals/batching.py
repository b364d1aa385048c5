"""Signals with one cause, side by side."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from operator import attrgetter

from adam.capture.digest import digest
from adam.capture.repeats.likeness import likeness
from adam.language import negation
from adam.signals.detector import Detector
from adam.signals.settings import PLACES
from adam.signals.signal import Signal

RECENT = 40  # Of the batches that share a word, only the latest are compared, which keeps the time linear.

Named = dict[tuple[str, ...], "Topics"]  # A detector's topics, by the rest of its cluster key.


def batches(
    detector: Detector, signals: Iterable[Signal], named: Named | None = None
) -> dict[str, list[Signal]]:
    """One detector's signals, oldest first, under a digest of their cause.

    `named` holds the topics of earlier signals, and gains those of these.
    """
    exact = [name for name in detector.key if name != "words"]
    topics = {} if named is None else named
    found: dict[tuple[str, ...], list[Signal]] = defaultdict(list)
    for signal in sorted(signals, key=attrgetter("ts", "events")):
        key = tuple(getattr(signal, name) if name in PLACES else signal.facts.get(name, "") for name in exact)
        if "words" in detector.key:
            if key not in topics:
                topics[key] = Topics(detector.alike)
            key = (*key, topics[key].of(signal))
        found[key].append(signal)
    return {digest(detector.type, *key)[:8]: batch for key, batch in found.items()}


def recurs(detector: Detector, batch: list[Signal]) -> bool:
    """Whether a batch holds signals, and not mere candidates."""
    return bool(batch) and (detector.across is None or detector.across(batch) >= detector.threshold)


def without_candidates(detectors: Mapping[str, Detector], found: Sequence[Signal]) -> list[Signal]:
    """The signals, oldest first, less the candidates that do not recur."""
    kept = [signal for signal in found if detectors[signal.type].across is None]
    for name, detector in detectors.items():
        if detector.across:
            own = batches(detector, (signal for signal in found if signal.type == name))
            kept += (signal for batch in own.values() if recurs(detector, batch) for signal in batch)
    return sorted(kept, key=lambda signal: signal.ts)


class Topics:
    """A topic is named by the words of its first signal, so later ones never change its name."""

    def __init__(self, alike: float) -> None:
        self.alike = alike
        self.known: dict[str, str] = {}
        self.by_word: dict[str, list[str]] = defaultdict(list)
        self.by_phrase: dict[str, str] = {}
        self.rules: dict[str, str] = {}  # What each topic's first directive said.

    def of(self, signal: Signal) -> str:
        words = signal.facts.get("words", "")
        if not words:  # "No, that's wrong" is about nothing that another could share.
            return signal.events[0]
        if words not in self.known:
            phrases = signal.facts.get("phrases", "").split()
            shared = next((self.by_phrase[each] for each in phrases if each in self.by_phrase), None)
            self.known[words] = self._nearest(words.split()) or shared or self._start(words, phrases)
        topic = self.known[words]
        if signal.type != "directive":
            return topic
        said = signal.facts.get("said", "")  # "Always rebase" and "never rebase" have the same words.
        is_opposite = negation.are_opposite(said, self.rules.setdefault(topic, said))
        return f"not {topic}" if is_opposite else topic

    def _nearest(self, words: list[str]) -> str | None:
        shared: Counter[str] = Counter()
        for word in words:
            shared.update(self.by_word.get(word, ())[-RECENT:])
        scores = {topic: likeness(set(words), set(topic.split())) for topic, _ in shared.most_common(8)}
        nearest = max(scores, key=scores.__getitem__, default=None)
        return nearest if nearest and scores[nearest] >= self.alike else None

    def _start(self, words: str, phrases: list[str]) -> str:
        for word in words.split():
            self.by_word[word].append(words)
        self.by_phrase.update(dict.fromkeys(phrases, words))
        return words
