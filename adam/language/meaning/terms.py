"""From words to terms: one spelling for each meaning."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

from adam.capture.repeats.vocabulary import COMMON
from adam.language import words
from adam.language.meaning import rivals, synonyms

TOKEN = re.compile(r"(?<!\w)(?:--|#)\w[\w-]*|[~.]{0,2}/?\w+(?:[./:@]+\w+)*/?|%")
NUMBER = re.compile(r"v?(\d+(?:[.:]\d+)*)(?:\.x)?((?!xx)[a-z]{0,3})")
NAME = re.compile(r"[/_@#]|^--|\w\.[a-z]|^\.\w|[a-z][A-Z]|[A-Za-z]\d|\dxx")
IGNORED = re.compile(
    r"['’](?:s|re|ve|ll|d|m)\b|['’]|(?<=\d),(?=\d{3})|\b\w+n['’]t\b|\bones?\b(?! (?!instead|that|is)\w{3})"
)
GO = re.compile(r"(?<=\w )Go\b|\bGo(?= code| files?| \d)")  # The language, and not the verb.
NUMBER_OR_LETTER = re.compile(r"\d|(?![aAI])[a-zA-Z]$")
SPELLINGS = ((r"our(?=s?$|ed$|ing$)", "or"), (r"is(?=e[sd]?$|ing$|ations?$)", "iz"), (r"\.js$", "js"))
COUNTS = dict(zip("one two three four five six seven eight nine ten".split(), range(1, 11), strict=True))
COUNTS |= {"twelve": 12, "fifteen": 15, "twenty": 20, "thirty": 30, "fifty": 50, "twice": 2}
CHOICE_WORDS = ("use", "using", "used", "go", "off", "only")  # Common, but they mark a choice.
LONGEST_PHRASE = 3


class Family(NamedTuple):
    members: frozenset[str]
    topic: frozenset[str]


class Lexicon:
    """The tables, ready for looking up."""

    def __init__(self) -> None:
        tools = _families(rivals.TOOLS)
        choices = tools + _families(rivals.WAYS)
        things = _groups(synonyms.THINGS)
        groups = _groups(synonyms.OTHERS) + things
        self.families = choices + [Family(pair, frozenset()) for pair in _sets(rivals.OPPOSITES)]
        self.scopes = _sets(rivals.SCOPES)
        self.tools = _members(tools)
        self.things = _members(choices).union(group[0] for group in things)
        self.light = frozenset(synonyms.LIGHT.split()) - {group[0] for group in groups} | {"whole"}
        topics = [family.topic or family.members for family in self.families]
        singles = chain(*topics, *self.scopes, self.things, self.light, rivals.MEASURES)
        self.terms = {word: word for word in sorted(singles)}
        for group in groups:
            self.terms.update(dict.fromkeys(group, group[0]))
        self.by_stems: dict[tuple[str, ...], list[str]] = {}
        for phrase in self.terms:
            self.by_stems.setdefault(tuple(map(_stem, phrase.split("-"))), []).append(phrase)

    def term(self, stems: tuple[str, ...], written: str) -> str:
        """Words such as import and important share a stem, so the one that is spelt most alike wins."""
        listed = self.by_stems.get(stems, [])
        if len(listed) > 1:
            listed = get_close_matches(written, listed, n=1, cutoff=0)
        return self.terms[listed[0]] if listed else ""


class Terms(NamedTuple):
    all: list[str]  # In order.
    names: set[str]  # Those that are spelt one way only: code, paths, proper nouns.
    numbers: set[str]
    units: set[str]  # The terms that follow a number.


@lru_cache(maxsize=16384)
def _stem(word: str) -> str:
    """British and American spellings have one stem, and so do Day.js and dayjs."""
    for spelling, usual in SPELLINGS:
        word = re.sub(rf"(?<=\w{{3}}){spelling}", usual, word)
    return words.stem(word)


lexicon = cache(Lexicon)


def _groups(table: str) -> list[list[str]]:
    return [group.split() for group in re.split(r"[;\n]", table) if group.strip()]


def _sets(table: str) -> list[frozenset[str]]:
    return list(map(frozenset, _groups(table)))


def _members(families: list[Family]) -> frozenset[str]:
    return frozenset().union(*(family.members for family in families))


def _families(table: str) -> list[Family]:
    lines = (line.split("|") for line in table.strip().splitlines())
    return [Family(frozenset(members.split()), frozenset(topic.split())) for members, topic in lines]


def keywords(terms: Iterable[str]) -> frozenset[str]:
    """Without those that carry little."""
    return frozenset(terms) - lexicon().light


def read(text: str) -> Terms:
    found, after_number = Terms([], set(), set(), set()), False
    in_code = _code_tokens(text)
    for at, (token, term) in enumerate(_phrases(list(_tokens(text, in_code)))):
        lower = token.lower()
        if _is_number(lower):
            found.numbers.add(str(COUNTS.get(lower, token)))
        elif term in lexicon().light and f"`{token}`" in text:  # A keyword, such as `let` or `LIMIT`.
            found.all.append(f"`{term}`")
        elif not token.isascii():
            found.all.extend(words.in_order(token))
        elif term or token in in_code or _is_content_word(token):
            word = term or _unlisted_term(lower)
            found.all.append(word)
            if token in in_code or _is_name(token, term, opens_text=at == 0):
                found.names.add(word)
            if after_number:
                found.units.add(word)
        after_number = lower in COUNTS or token[0].isdigit()
    return found


def _is_number(word: str) -> bool:
    return word in COUNTS or bool(re.fullmatch(r"[\d.:]+", word))


def _is_content_word(token: str) -> bool:
    return len(token) > 1 and token.lower() not in COMMON


def _unlisted_term(word: str) -> str:
    """A path or an identifier is kept whole. Any other word that the tables lack is stemmed."""
    return word.removeprefix("./").rstrip("/") if NAME.search(word) else _stem(word)


def _is_name(token: str, term: str, *, opens_text: bool) -> bool:
    """Of the words in the tables, only tools are names. Others are told by their spelling."""
    if term:
        return term in lexicon().tools
    return bool(NAME.search(token)) or (token[0].isupper() and not opens_text)


def _code_tokens(text: str) -> set[str]:
    return {token for span in words.CODE.findall(text) for token in TOKEN.findall(span)}


def literals(text: str) -> frozenset[str]:
    """What must be copied to the letter: code, paths, numbers, a lone letter."""
    found = _code_tokens(text)
    for token in TOKEN.findall(re.sub(r"['’]\w+", "", text)):
        if NAME.search(token) or NUMBER_OR_LETTER.match(token):
            found.add(token)
    return frozenset(map(str.lower, found))


def _phrases(tokens: list[str]) -> Iterator[tuple[str, str]]:
    """Each longest known phrase, as it is written and as its term. A token in none has no term."""
    known, at = lexicon().by_stems, 0
    stems = tuple(_stem(token.lower()) for token in tokens)
    while at < len(tokens):
        size = min(LONGEST_PHRASE, len(tokens) - at)
        while size > 1 and stems[at : at + size] not in known:
            size -= 1
        phrase = " ".join(tokens[at : at + size])
        common = phrase.lower() in COMMON and phrase.lower() not in CHOICE_WORDS
        yield phrase, "" if common else lexicon().term(stems[at : at + size], phrase.lower())
        at += size


def _tokens(text: str, in_code: set[str]) -> Iterator[str]:
    for token in TOKEN.findall(GO.sub("golang", IGNORED.sub("", text))):
        if number := NUMBER.fullmatch(token):
            yield from filter(None, number.groups())
        elif port := re.fullmatch(r"(?:https?://)?(?:localhost|127\.0\.0\.1):(\d+)/?", token):
            yield from ("port", port[1])
        elif re.fullmatch(r"[\w./]+/\w+", token) and token.rpartition("/")[2] in lexicon().tools:
            yield token.rpartition("/")[2]  # An import path.
        elif re.fullmatch(r"[A-Za-z]+/(?:[A-Za-z]+|$)", token) and (token[-1] == "/" or token not in in_code):
            if token[-1] == "/":  # tests/ is a name, async/await two words.
                in_code.add(token[:-1])
            yield from filter(None, token.split("/"))
        else:
            yield "percent" if token == "%" else token
