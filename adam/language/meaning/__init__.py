"""Whether two instructions say the same or the opposite, from their words and tables of common knowledge.

There are two questions: are they about one thing (`likeness`), and do they take one side on it (`stance`)?
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from heapq import nlargest
from typing import Literal, NamedTuple

from adam.language.meaning import likeness, stance
from adam.language.meaning.clauses import Meaning, of

__all__ = ["SURE", "Meaning", "Relation", "of", "related_pairs", "relation"]

SURE = 0.8  # Enough to turn a proposal away.
ALIKE = 0.75  # Below this, no pair is a sure duplicate.
LEAST = {"contradiction": 0.37, "duplicate": 0.42}  # Worth showing to a person.
FAINT = 0.28  # Too little, however it stands out.
LEAD = 0.5  # What a pair gains by its lead over the next best match of either, or loses by trailing it.
USUAL = 120  # Instructions.
CHANCE = 0.07  # What a pair loses each time their number doubles, as more of them match by chance.


class Relation(NamedTuple):
    type: Literal["duplicate", "contradiction"]
    score: float


def relation(first: Meaning, second: Meaning) -> Relation | None:
    """Of two instructions by themselves."""
    return _relation(first, second, likeness.likeness(first, second, {}))


def related_pairs(meanings: Sequence[Meaning]) -> Iterator[tuple[int, int, Relation]]:
    """Every related pair, by position. The rest of the set shows which words are rare, and who stands out."""
    rarity = likeness.rarity(meanings)
    scores = {(a, b): likeness.likeness(meanings[a], meanings[b], rarity) for a, b in _candidates(meanings)}
    best = _two_best(scores)
    chance = CHANCE * math.log2(max(1, len(meanings) / USUAL))
    for pair, score in scores.items():
        rival = max(next_best if score == top else top for top, next_best in (best[at] for at in pair))
        first, second = (meanings[at] for at in pair)
        lead = min(score - rival, score * len(meanings) / USUAL)  # Among a few, it is easy to stand out.
        if found := _relation(first, second, score, LEAD * lead - chance if score < SURE else 0):
            yield *pair, found


def _relation(first: Meaning, second: Meaning, score: float, bonus: float = 0) -> Relation | None:
    if first.text.split() == second.text.split():
        return Relation("duplicate", 1) if first.text.strip() and not likeness.apart(first, second) else None
    if score + bonus < min(LEAST.values()):
        return None
    if clash := stance.clash(first, second):
        found = Relation("contradiction", clash * score)
    elif score >= ALIKE and stance.says_all(first, second):
        found = Relation("duplicate", max(score, SURE))
    else:
        found = Relation("duplicate", min(stance.accord(first, second) * score, SURE - 0.1 + score / 11))
    return found if found.score >= FAINT and found.score + bonus >= LEAST[found.type] else None


def _candidates(meanings: Sequence[Meaning]) -> Iterator[tuple[int, int]]:
    """An index spares the comparison of those with too little in common."""
    holders: defaultdict[str, list[int]] = defaultdict(list)
    for at, meaning in enumerate(meanings):
        shared = Counter(earlier for handle in likeness.handles(meaning) for earlier in holders[handle])
        for earlier, count in sorted(shared.items()):
            if 6 * count >= min(len(meaning.solid), len(meanings[earlier].solid)):
                yield earlier, at
        for handle in likeness.handles(meaning):
            holders[handle].append(at)


def _two_best(scores: Mapping[tuple[int, int], float]) -> dict[int, list[float]]:
    each: defaultdict[int, list[float]] = defaultdict(lambda: [0.0])
    for pair, score in scores.items():
        for at in pair:
            each[at].append(score)
    return {at: nlargest(2, found) for at, found in each.items()}
