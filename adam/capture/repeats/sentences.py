"""From what a person typed to its sentences, and the words that carry their meaning."""

from __future__ import annotations

from adam.capture.repeats.vocabulary import COMMON, NEGATIONS, UNSPACED_NEGATIONS

ENDS = (". ", "! ", "? ", "。", "！", "？")
ENDINGS = ("ing", "ies", "ied", "ed", "es", "s")
SHORTEST_STEM = 3
LONGEST_STEM = 7
LONGEST_FOREIGN_STEM = 5  # Their endings are unknown here, so more is cut.
HIRAGANA = ("\u3040", "\u309f")  # It is mostly grammar.
UNSPACED = (("\u0e00", "\u109f"), ("\u1780", "\u17ff"), ("\u3040", "\u9fff"))  # Thai, Khmer, Chinese, ...
PUNCTUATION = {code: " " for code in range(128) if not chr(code).isalnum()} | {ord("'"): ""}


class Sentence:
    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = _tokens(text)
        self.words = frozenset(stem(token) for token in self.tokens if _has_meaning(token))

    @property
    def negated(self) -> bool:
        """An opening "no," only answers the assistant."""
        tokens = self.tokens[1:] if self.text.lower().startswith("no,") else self.tokens
        return not NEGATIONS.isdisjoint(tokens) or any(each in self.text for each in UNSPACED_NEGATIONS)


def split(text: str) -> list[Sentence]:
    """Word for word, without code and output. Older transcripts do not mark a paste, so go by its looks."""
    prose = "\n".join(text.split("```")[::2])
    for end in ENDS:
        prose = prose.replace(end, end + "\n")
    lines = (" ".join(line.split()) for line in prose.splitlines())
    return [Sentence(line) for line in lines if _is_prose(line)]


def stem(word: str) -> str:
    """Rougher than `language.words.stem`, whose library alone takes longer to load than a hook may run."""
    if not word.isascii():
        return word[:LONGEST_FOREIGN_STEM]
    for ending in ENDINGS:
        if word.endswith(ending) and len(word) - len(ending) >= SHORTEST_STEM and not word.endswith("ss"):
            word = word.removesuffix(ending)
            break
    if word.endswith("y"):
        word = word[:-1] + "i"
    if len(word.rstrip("ei")) >= SHORTEST_STEM:
        word = word.rstrip("ei")
    if len(word) > SHORTEST_STEM and word[-1] == word[-2]:
        word = word[:-1]
    return word[:LONGEST_STEM]


def _is_prose(line: str) -> bool:
    """A closing tag could end the element in which the host hands a quote to the model."""
    if not line or not line.isprintable() or "</" in line:
        return False
    pieces = line.split()
    plain = sum(piece.strip(".,;:!?()\"'`*").replace("'", "").isalpha() for piece in pieces)
    return 2 * plain >= len(pieces) or (not line.isascii() and any(map(_is_unspaced, line)))


def _has_meaning(token: str) -> bool:
    return len(token) > 1 and token[0].isalpha() and token not in COMMON


def _tokens(text: str) -> list[str]:
    """In lower case, without addresses; pairs of characters in scripts that have no spaces."""
    text = " ".join(piece for piece in text.lower().split() if "://" not in piece)
    text = text.replace("’", "").replace("[redacted]", " ").translate(PUNCTUATION)
    if text.isascii():
        return text.split()
    spaced = "".join(each if each.isalnum() and not _is_unspaced(each) else " " for each in text)
    runs = "".join(each if _is_unspaced(each) and not _is_hiragana(each) else " " for each in text).split()
    return spaced.split() + [run[at : at + 2] for run in runs for at in range(len(run) - 1)]


def _is_unspaced(character: str) -> bool:
    return character >= UNSPACED[0][0] and any(first <= character <= last for first, last in UNSPACED)


def _is_hiragana(character: str) -> bool:
    return HIRAGANA[0] <= character <= HIRAGANA[1]
