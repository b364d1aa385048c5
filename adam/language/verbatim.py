"""What the words of an instruction show by themselves, with no guess at their meaning."""

import re
from functools import lru_cache
from typing import NamedTuple

from adam.language.words import CODE

SENTENCE_END = re.compile(r"(?<!e\.g)(?<!i\.e)(?<!etc)(?<!\bvs)(?<=[.!?])\s+|(?<=。)")
MARKUP = re.compile(r"<!--.*?-->|\*+|^\W*(?:important|note|critical)\b\W*:|(?<=\w{2})-(?=\w{2})", re.DOTALL)
WORD = re.compile(r"[^\s,;:.!?。，()\"“”]+(?:[.:][^\s,;:.!?。，()\"“”]+)*")
# The words that make a sentence an order, at its start or after its subject.
OPENING = re.compile(r"(?:please )?(?:you )?(?:(never|do not|don't)|always|do) (?:ever )?")
MODAL = re.compile(r"(?:^you )?\b(?:must|should)(?:( not| never|n't)| always)? ")
# After these, "Do A or B" and "Never do A or B" may both hold, or the order is only half said.
HEDGED = re.compile(r"\b(?:or|unless|except|only|just|sometimes|not|never|always)\b")


class Order(NamedTuple):
    words: str
    forbids: bool

    @property
    def opposite(self) -> "Order":
        return Order(self.words, not self.forbids)


def plain(text: str) -> str:
    """Without markup, punctuation and capitals. Code stays as it is: `-d` is not `-D`."""
    words: list[str] = []
    for at, part in enumerate(CODE.split(text.replace("’", "'"))):
        words += part.split() if at % 2 else WORD.findall(MARKUP.sub(" ", part.lower()))
    return " ".join(words)


def sentences(text: str) -> list[str]:
    """Each exactly as it stands. None ends inside code."""
    masked = CODE.sub(lambda span: "x" * len(span[0]), text)
    found, start = [], 0
    for end in SENTENCE_END.finditer(masked):
        found.append(text[start : end.start()])
        start = end.end()
    return [each for each in (*found, text[start:]) if each.strip()]


def order(sentence: str) -> Order | None:
    """ "Always squash", "Squash" and "Never squash" are all about "squash"."""
    words = plain(sentence)
    found = OPENING.match(words) or MODAL.search(words)
    if found:
        words = words[: found.start()] + words[found.end() :]
    if not words or HEDGED.search(words) or sentence.rstrip("* ").endswith((":", "?")):
        return None
    return Order(words, bool(found and found[1]))


@lru_cache(maxsize=8192)
def orders(text: str) -> frozenset[Order]:
    """That of its first sentence, and later ones that are not tied to it by "it" or a condition."""
    first, *later = sentences(text) or [""]
    if re.match(r"\W*(?:if|when|for|in|on)\b", first, re.IGNORECASE):
        later = []
    firm = [
        x for x in later if OPENING.match(plain(x)) and not re.search(r"\b(?:it|them|this|that|these)\b", x)
    ]
    return frozenset(filter(None, map(order, [first, *firm])))
