"""How far one thing that was said repeats another."""

from __future__ import annotations

from adam.capture.repeats import sentences, vocabulary
from adam.capture.repeats.sentences import Sentence, stem

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Set

ROUTINE = Sentence(vocabulary.ROUTINE).words
EVERYDAY = Sentence(vocabulary.EVERYDAY).words
NEARLY_ALL = 0.75
MUCH_THE_SAME = 0.5
LESSON_START = 500  # Characters. Further into a long lesson come its details.


def likeness(said: Set[str], earlier: Set[str], *, written: bool = False) -> float:
    """From 0 to 1: how far one set of stems repeats another.

    A `written` instruction spells out what a prompt only hints at, or the reverse, so there it is enough
    that the longer one holds the shorter.
    """
    shared = said & earlier
    if not shared:
        return 0
    if written and len(shared) >= 2:
        share = len(shared) / min(len(said), len(earlier))
    else:
        share = 2 * len(shared) / (len(said) + len(earlier))
    by_chance = _is_everyday(shared) and share < NEARLY_ALL
    return 0 if by_chance else share


def has_subject(said: Set[str]) -> bool:
    """Unlike "commit and push", it is specific enough for a repeat of it to mean something."""
    return len(said) > 1 and not _is_everyday(said)


def _is_everyday(stems: Set[str]) -> bool:
    """They may come from `language.words`, which cuts English less, and Russian more."""
    for each in stems:
        shortened = not each.isascii() and any(word.startswith(each) for word in EVERYDAY)
        if not (each in EVERYDAY or stem(each) in EVERYDAY or shortened):
            return False
    return True


def much_the_same(text: str, other: str) -> bool:
    """Whether two short texts, such as two wordings of a rule, say much the same."""
    first, second = Sentence(text), Sentence(other)
    return first.tokens == second.tokens or _alike(first.words, second.words)


def _alike(said: Set[str], other: Set[str]) -> bool:
    return len(said & other) >= 2 and likeness(said, other) >= MUCH_THE_SAME


def gist(*texts: str) -> list[str]:
    """A lesson's texts as hooks store them: each sentence's stems, after a "!" if it is a ban."""
    found = []
    for sentence in sentences.split("\n".join(text[:LESSON_START] for text in texts)):
        is_ban = not vocabulary.NEGATIONS.isdisjoint(sentence.tokens[:2])
        found.append(" ".join(["!"] * is_ban + sorted(sentence.words)))
    return found


class Gist:
    """A lesson's words, made from what `gist` returned."""

    def __init__(self, parts: list[str]) -> None:
        self._parts = parts
        self.words = set(" ".join(parts).split())

    def is_said_by(self, said: Sentence) -> bool:
        """Asking for what the lesson bans is no repeat of it."""
        if said.words.isdisjoint(self.words):
            return False
        for part in self._parts:
            if _alike(said.words, set(part.removeprefix("!").split())) and (said.negated or part[0] != "!"):
                return True
        return False
