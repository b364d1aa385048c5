"""How alike two texts are, by the words that carry their meaning."""

import re
from collections.abc import Set
from functools import lru_cache

from adam.capture.repeats.vocabulary import COMMON

CODE = re.compile(r"`([^`]+)`")
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
# Hiragana is left out: it is mostly grammar.
_RUNS = re.compile(
    rf"([\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u30a0-\u30ff\u3400-\u9fff]+)|([^\W_{UNSPACED}]+)"
)
_HAN_GRAMMAR = str.maketrans(dict.fromkeys("的了吗呢吧啊我你请這这那是把和就都也", " "))
_CYRILLIC = re.compile("[а-яё]")


@lru_cache(maxsize=65536)
def stem(word: str) -> str:
    """What the forms of a lower-case word have in common: dependency and dependencies give `depend`."""
    import snowballstemmer  # type: ignore[import-untyped]  # It takes 25 ms, and most commands stem nothing.

    return str(snowballstemmer.stemmer("russian" if _CYRILLIC.search(word) else "english").stemWord(word))


@lru_cache
def table(listed: str) -> frozenset[str]:
    """The stems of a list of words, worked out at first use."""
    return content_words(listed)


def content_words(text: str) -> frozenset[str]:
    """Lower-case stems without the common words; pairs of characters in scripts that have no spaces."""
    return frozenset(in_order(text))


def in_order(text: str) -> list[str]:
    found: list[str] = []
    text = text.lower().replace("'", "").replace("’", "")
    for run, word in _RUNS.findall(text if text.isascii() else text.translate(_HAN_GRAMMAR)):
        if run:
            found += (run[at : at + 2] for at in range(len(run) - 1))
        elif len(word) > 1 and word not in COMMON:
            found.append(stem(word))
    return found


def similarity(a: str | Set[str], b: str | Set[str]) -> float:
    """From 0 to 1: the share of content words that two texts, or two sets of such words, have in common."""
    first, second = (content_words(each) if isinstance(each, str) else each for each in (a, b))
    return 2 * len(first & second) / (len(first) + len(second)) if first and second else 0.0


def size(text: str) -> int:
    """About how many words a text has, whether or not it is written with spaces."""
    return sum(max(1, len(run) // 2) if run else 1 for run, _ in _RUNS.findall(text))
