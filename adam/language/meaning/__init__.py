"""How alike two instructions are, from their words and tables of common knowledge.

That makes a good shortlist and a poor verdict. Only `is_duplicate` and `contradict` can be acted on.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from heapq import nlargest

from adam.language import verbatim
from adam.language.meaning import likeness, stance
from adam.language.meaning.clauses import Meaning, of
from adam.language.meaning.stance import may_be_opposed

__all__ = ["Meaning", "alike", "contradict", "is_duplicate", "may_be_opposed", "nearest", "of", "shortlist"]

SAME = 0.75  # Below this likeness, no pair is a duplicate.
LEAD = 0.5  # What a pair gains by its lead over the next best match of either, or loses by trailing it.
# These two keep the work linear in the number of instructions.
HOLDERS = 40  # A term that more instructions have brings up only this many of them.
PARTNERS = 8  # How many of those that it brings up an instruction is compared with.


def alike(first: Meaning, second: Meaning) -> float:
    """From 0 to 1: how far two instructions by themselves are about one thing, whichever side they take."""
    return likeness.likeness(first, second, {})


def is_duplicate(first: Meaning, second: Meaning) -> bool:
    """Quick to deny, because one of two such instructions has all the keywords and numbers of the other."""
    for mine, theirs in ((first.keywords, second.keywords), (first.numbers, second.numbers)):
        if not (mine <= theirs or theirs <= mine):
            return False
    if first.text.split() == second.text.split():
        return bool(first.text.strip())
    return alike(first, second) >= SAME and stance.nearly_identical(first, second)


def contradict(first: Meaning, second: Meaning) -> bool:
    """One has the plain negation of a sentence in the other, or they plainly choose rival tools."""
    mine, theirs = verbatim.orders(first.text), verbatim.orders(second.text)
    negated = any(order.opposite in theirs - mine for order in mine - theirs)
    return negated or stance.choose_rivals(first, second)


def nearest(meaning: Meaning, others: Sequence[Meaning], most: int) -> list[int]:
    """The positions of those that share most with it. Far quicker to tell than their likeness."""
    own = likeness.index_keys(meaning)
    shares = [len(own & keys) / (len(own) + len(keys)) for keys in map(likeness.index_keys, others)]
    return sorted(nlargest(most, range(len(others)), key=shares.__getitem__))


def shortlist(meanings: Sequence[Meaning]) -> dict[tuple[int, int], float]:
    """Scores for the pairs, by position, that share most. The whole set shows which of them stand out."""
    rarity = likeness.rarity(meanings)
    scores = {(a, b): likeness.likeness(meanings[a], meanings[b], rarity) for a, b in _sharing(meanings)}
    scores_of: defaultdict[int, list[float]] = defaultdict(lambda: [0.0])
    for (a, b), score in scores.items():
        scores_of[a].append(score)
        scores_of[b].append(score)
    best = {at: nlargest(2, found) for at, found in scores_of.items()}
    ranked = {}
    for (a, b), score in scores.items():
        rival = max(runner_up if score == top else top for top, runner_up in (best[a], best[b]))
        ranked[a, b] = score + LEAD * min(score - rival, score / 2)
    return ranked


def _sharing(meanings: Sequence[Meaning]) -> Iterator[tuple[int, int]]:
    """Each instruction with the earlier ones that share its rarest terms."""
    holders: defaultdict[str, list[int]] = defaultdict(list)
    for at, meaning in enumerate(meanings):
        shared: defaultdict[int, float] = defaultdict(float)
        for key in sorted(likeness.index_keys(meaning)):
            earlier = holders[key]
            weight = (1 if key in meaning.weights else 0.2) / math.sqrt(len(earlier) + 1)
            for other in earlier:
                shared[other] += weight
            if len(earlier) < HOLDERS:
                earlier.append(at)
        for other in nlargest(PARTNERS, shared, key=shared.__getitem__):
            yield other, at
