"""The words that hint at what a person, or the assistant, meant. A language is one file and one line here.

A language's table gives each cue as lines of regular expressions. They see lower-case text without
apostrophes, one sentence to a line, so `^` starts a sentence. Cue words from the settings are plain text.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache

from adam.language.cues import chinese, english, german, japanese, russian, spanish
from adam.language.words import UNSPACED

LATIN = (english.CUES, german.CUES, spanish.CUES)
OTHER_SPACED = (russian.CUES,)
WITHOUT_SPACES = (chinese.CUES, japanese.CUES)

NAMES = tuple(english.CUES)
NO_APOSTROPHES = str.maketrans({"'": None, "’": None, "ё": "е"})


class Cues:
    def __init__(self, extra: Mapping[str, Sequence[str]]) -> None:
        self._extra = {name: tuple(words) for name, words in extra.items()}

    def pattern(self, name: str, text: str) -> re.Pattern[str]:
        """The pattern to try on this text. Most text is ASCII, which spares it half of the languages."""
        return _compile(name, self._extra.get(name, ()), text.isascii())


@cache
def _compile(name: str, extra: tuple[str, ...], ascii_only: bool) -> re.Pattern[str]:
    spaced = _lines(name, LATIN if ascii_only else LATIN + OTHER_SPACED)
    unspaced = [] if ascii_only else _lines(name, WITHOUT_SPACES)
    for phrase in filter(None, (each.strip().lower().translate(NO_APOSTROPHES) for each in extra)):
        (unspaced if re.search(f"[{UNSPACED}]", phrase) else spaced).append(re.escape(phrase))
    return re.compile("|".join([rf"(?<![\w/.-])(?:{'|'.join(spaced)})(?![\w/-])", *unspaced]), re.MULTILINE)


def _lines(name: str, languages: Sequence[Mapping[str, str]]) -> list[str]:
    lines = (line.strip() for language in languages for line in language.get(name, "").splitlines())
    return [re.sub(r"\((?!\?)", "(?:", line) for line in lines if line]  # Groups that capture are slower.
