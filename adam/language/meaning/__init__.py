"""Whether two instructions say the same or the opposite, from their words and tables of common knowledge.

There are two questions: are they about one thing (`likeness`), and do they take one side on it (`stance`)?
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from heapq import nlargest
from typing import Literal, NamedTuple

from adam.language.meaning import likeness, stance
from adam.language.meaning.clauses import Meaning, of

__all__ = ["SURE", "Meaning", "Relation", "is_sure_duplicate", "nearest", "of", "related_pairs", "relation"]

SURE = 0.8  # Enough to turn a proposal away.
ALIKE = 0.75  # Below this, no pair is a sure duplicate.
LEAST = {"contradiction": 0.37, "duplicate": 0.42}  # Worth showing to a person.
FAINT = 0.28  # A pair below this is never shown, however far it leads the others.
LEAD = 0.5  # What a pair gains by its lead over the next best match of either, or loses by trailing it.
USUAL = 120  # How many instructions the thresholds were set for.
CHANCE = 0.07  # What a pair loses each time their number doubles, as more of them match by chance.


class Relation(NamedTuple):
    type: Literal["duplicate", "contradiction"]
    score: float


def relation(first: Meaning, second: Meaning) -> Relation | None:
    """Of two instructions by themselves."""
    return _relation(first, second, likeness.likeness(first, second, {}))


def is_sure_duplicate(first: Meaning, second: Meaning) -> bool:
    """Quick to deny, because one of two such instructions has all the keywords and numbers of the other."""
    for mine, theirs in ((first.keywords, second.keywords), (first.numbers, second.numbers)):
        if not (mine <= theirs or theirs <= mine):
            return False
    found = relation(first, second)
    return found is not None and found.type == "duplicate" and found.score >= SURE


def nearest(meaning: Meaning, others: Sequence[Meaning], most: int) -> list[int]:
    """The positions of those that share most with it. Far quicker to tell than their relations."""
    own = likeness.index_keys(meaning)
    shares = [len(own & keys) / (len(own) + len(keys)) for keys in map(likeness.index_keys, others)]
    return sorted(nlargest(most, range(len(others)), key=shares.__getitem__))


def related_pairs(meanings: Sequence[Meaning]) -> Iterator[tuple[int, int, Relation]]:
    """Every related pair, by position. The whole set shows which words are rare and which pairs stand out."""
    rarity = likeness.rarity(meanings)
    scores = {(a, b): likeness.likeness(meanings[a], meanings[b], rarity) for a, b in _candidates(meanings)}
    scores_of: defaultdict[int, list[float]] = defaultdict(lambda: [0.0])
    for (a, b), score in scores.items():
        scores_of[a].append(score)
        scores_of[b].append(score)
    best = {at: nlargest(2, found) for at, found in scores_of.items()}
    chance = CHANCE * math.log2(max(1, len(meanings) / USUAL))
    for (a, b), score in scores.items():
        rival = max(runner_up if score == top else top for top, runner_up in (best[a], best[b]))
        lead = min(score - rival, score * len(meanings) / USUAL)  # Among a few, it is easy to stand out.
        found = _relation(meanings[a], meanings[b], score, LEAD * lead - chance if score < SURE else 0)
        if found:
            yield a, b, found


def _relation(first: Meaning, second: Meaning, score: float, bonus: float = 0) -> Relation | None:
    if first.text.split() == second.text.split():
        return (
            Relation("duplicate", 1)
            if first.text.strip() and not likeness.scopes_differ(first, second)
            else None
        )
    if score + bonus < min(LEAST.values()):
        return None
    strength = stance.contradiction(first, second)
    if strength:
        found = Relation("contradiction", strength * score)
    elif score >= ALIKE and stance.nearly_identical(first, second):
        found = Relation("duplicate", max(score, SURE))
    else:
        found = Relation("duplicate", min(stance.agreement(first, second) * score, SURE - 0.1 + score / 11))
    return found if found.score >= FAINT and found.score + bonus >= LEAST[found.type] else None


def _candidates(meanings: Sequence[Meaning]) -> Iterator[tuple[int, int]]:
    """An index spares the comparison of those with too little in common."""
    holders: defaultdict[str, list[int]] = defaultdict(list)
    for at, meaning in enumerate(meanings):
        shared = Counter(earlier for key in likeness.index_keys(meaning) for earlier in holders[key])
        for earlier, count in sorted(shared.items()):
            if 6 * count >= min(len(meaning.keywords), len(meanings[earlier].keywords)):
                yield earlier, at
        for key in likeness.index_keys(meaning):
            holders[key].append(at)
