"""Putting texts that are alike side by side, so that a repeat and its first saying meet in one pack."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from heapq import nlargest

from adam.language.words import content_words

NEIGHBOURS = 5
COMMON = 150  # A word that is in more texts than this links none of them.

Vector = dict[str, float]


def group(texts: Sequence[str], sizes: Sequence[int], room: int) -> list[list[int]]:
    """The texts' positions in groups. The most alike are joined first, while their group fits the room."""
    groups = {at: [at] for at in range(len(texts))}
    group_of, totals = list(range(len(texts))), list(sizes)
    for _, one, other in sorted(_links(_vectors(texts)), reverse=True):
        first, second = group_of[one], group_of[other]
        if first == second or totals[first] + totals[second] > room:
            continue
        totals[first] += totals[second]
        for at in groups[second]:
            group_of[at] = first
        groups[first] += groups.pop(second)
    return list(groups.values())


def _vectors(texts: Sequence[str]) -> list[Vector]:
    """TF-IDF, of length 1."""
    words = [sorted(content_words(text)) for text in texts]
    counts = Counter(word for each in words for word in each)
    vectors = []
    for each in words:
        weights = {word: math.log(1 + len(texts) / counts[word]) for word in each}
        length = math.hypot(*weights.values())
        vectors.append({word: weights[word] / length for word in each if counts[word] <= COMMON})
    return vectors


def _links(vectors: Sequence[Vector]) -> list[tuple[float, int, int]]:
    """Each text's nearest ones, as their likeness and the two positions."""
    holders = defaultdict(list)
    for at, vector in enumerate(vectors):
        for word, weight in vector.items():
            holders[word].append((at, weight))
    links = []
    for at, vector in enumerate(vectors):
        likeness: dict[int, float] = defaultdict(float)
        for word, weight in vector.items():
            for other, other_weight in holders[word]:
                likeness[other] += weight * other_weight
        likeness.pop(at, None)
        for other in nlargest(NEIGHBOURS, likeness, key=likeness.__getitem__):
            links.append((likeness[other], min(at, other), max(at, other)))
    return links
