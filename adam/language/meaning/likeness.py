"""How far two instructions are about the same thing, whichever side they take."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from adam.language.meaning.clauses import EMPTY, Meaning, Words
from adam.language.meaning.terms import Family, lexicon

LIGHT = 0.15  # The weight of a word that carries little.
NAME = 1.3  # Of a name that both have: code, a path, a product.
UNKNOWN = 0.5  # Of a word that only one side has, and that may be a synonym which no table knows.
RELATED = 0.5  # How well a related word stands for another.
PREFIX_LETTERS = 5
ENOUGH = 2.2  # Two that share less weight than this may do so by chance.
SHORTER = 0.65  # One side may say more than the other, so the better covered one counts for more.
FADE = 0.07  # What a term loses with each further instruction that has it.


def rarity(meanings: Sequence[Meaning]) -> dict[str, float]:
    """1 for a term that only two instructions in a hundred have, and less the more of them have it."""
    counts = Counter(term for each in meanings for term in each.weights)
    per_hundred = 100 / max(100, len(meanings))
    return {term: 1 / (1 + FADE * max(0, count * per_hundred - 2)) for term, count in counts.items()}


def likeness(first: Meaning, second: Meaning, rarity: Mapping[str, float]) -> float:
    """From 0 to 1: how much of each the other covers."""
    if not index_keys(first) & index_keys(second):
        return 0
    answers = question = EMPTY  # Rivals such as npm and yarn count as shared, as do words such as "install".
    for family in families(first) & families(second):
        differ = first.mentioned & family.members != second.mentioned & family.members
        if differ and are_rivals(family, first, second):
            answers, question = answers | family.members, question | family.topic
    less, shared = _coverage(first, second, answers, question, rarity)
    more, other_shared = _coverage(second, first, answers, question, rarity)
    less, more = sorted((less, more))
    evidence = min(1, max(less, (shared + other_shared) / 2 / ENOUGH))
    return math.pow(more, SHORTER) * math.pow(less, 1 - SHORTER) * math.sqrt(evidence)


def _coverage(
    one: Meaning, other: Meaning, answers: Words, question: Words, rarity: Mapping[str, float]
) -> tuple[float, float]:
    """The share, and the weight, of its terms that the other has too."""
    shared = alone = 0.0
    near = prefixes(other.weights.keys() - one.weights.keys())
    for term, prominence in one.weights.items():
        weight = rarity.get(term, 1) * (LIGHT if term in lexicon().light else 1)
        if term in other.weights:
            named = term in one.names or term in other.names
            shared += weight * math.sqrt(prominence * other.weights[term]) * (NAME if named else 1)
        elif term in answers:
            shared += weight * prominence
        elif term in question or prefixes([term]) & near:
            shared += weight * prominence * RELATED
            alone += 0 if term in question else weight * prominence * (1 - RELATED) * UNKNOWN
        else:
            alone += weight * prominence**2 * (UNKNOWN if term in one.ordinary else 1)
    return (shared / (shared + alone), shared) if shared else (0, 0)


def are_rivals(family: Family, first: Meaning, second: Meaning) -> bool:
    """Tools always compete. Everyday words do only if both instructions are about their question."""
    if family.members <= lexicon().tools:
        return True
    shared = first.keywords & second.keywords - family.members
    return bool(shared) or all(
        x.terms & family.topic or x.keywords <= family.members for x in (first, second)
    )


@lru_cache(maxsize=8192)
def families(meaning: Meaning) -> frozenset[Family]:
    return frozenset(each for each in lexicon().families if meaning.mentioned & each.members)


def prefixes(terms: Iterable[str]) -> Words:
    """Terms that start alike are taken to be related, as compose and composition are."""
    return frozenset(term[:PREFIX_LETTERS] for term in terms if term not in lexicon().light)


@lru_cache(maxsize=8192)
def index_keys(meaning: Meaning) -> Words:
    """Two instructions that have none of these in common are unrelated."""
    own = frozenset(meaning.weights) - lexicon().light or frozenset([meaning.text])
    return own.union(*(members for members, topic in families(meaning) if topic))


def scopes_differ(first: Meaning, second: Meaning) -> bool:
    """One is about Python and the other about YAML."""
    for scope in lexicon().scopes:
        mine, theirs = first.scopes & scope, second.scopes & scope
        if mine and theirs and not mine & theirs:
            return True
    return False
