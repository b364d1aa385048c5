"""From words to terms: one spelling for each meaning."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

from adam.language import words
from adam.language.meaning import rivals, synonyms

TOKEN = re.compile(r"(?<!\w)(?:--|#)\w[\w-]*|[~.]{0,2}/?\w+(?:[./:@]+\w+)*/?|%")
NUMBER = re.compile(r"v?(\d+(?:[.:]\d+)*)(?:\.x)?((?!xx)[a-z]{0,3})")
NAME = re.compile(r"[/_@#]|^--|\w\.[a-z]|^\.\w|[a-z][A-Z]|[A-Za-z]\d|\dxx")
UNSAID = re.compile(
    r"['’](?:s|re|ve|ll|d|m)\b|['’]|(?<=\d),(?=\d{3})|\b\w+n['’]t\b|\bones?\b(?! (?!instead|that|is)\w{3})"
)
GO = re.compile(r"(?<=\w )Go\b|\bGo(?= code| files?| \d)")  # The language, and not the verb.
LONE = re.compile(r"\d|(?![aAI])[a-zA-Z]$")
ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|(?<=[sxh])es|(?<![su])s)$|(?<=\w{5})(?<!month)ly$")
NOUN_ENDING = re.compile(r"(?<=\w{4})(?:(?<=i[sz]|nt)ation|(?<=[ac]t)ion)s?$")
COUNTS = dict(
    zip(
        "one two three four five six seven eight nine ten twelve fifteen twenty thirty fifty twice".split(),
        "1 2 3 4 5 6 7 8 9 10 12 15 20 30 50 2".split(),
        strict=True,
    )
)
TELLING = ("use", "using", "used", "go", "off", "only")  # Common, but they mark a choice.
LONGEST_PHRASE = 3


class Family(NamedTuple):
    members: frozenset[str]
    topic: frozenset[str]


class Lexicon(NamedTuple):
    phrases: dict[tuple[str, ...], str]
    things: frozenset[str]
    light: frozenset[str]
    families: list[Family]
    scopes: list[frozenset[str]]
    subjects: list[frozenset[str]]
    tools: frozenset[str]


class Terms(NamedTuple):
    all: list[str]  # In order.
    names: set[str]  # Those that are spelt one way only: code, paths, proper nouns.
    numbers: set[str]
    units: set[str]  # The terms that follow a number.


@lru_cache(maxsize=16384)
def stem(word: str) -> str:
    word = re.sub(r"^([^aeiou][aeiouy][^aeiouwxy])(?:ing|ed|es)$", r"\1e", word)  # Or bare would be bar.
    word = NOUN_ENDING.sub(lambda ending: "e" if "at" in ending[0] else "", word)
    word = ENDING.sub("", re.sub(r"(?<=\w\w)ie[sd]$", "y", re.sub(r"(?<=\w{3})\.js$", "js", word)))
    word = re.sub(r"(?<=\w{3})our$", "or", re.sub(r"(?<=\w{3})ise?$", "iz", word))
    return re.sub(r"(?<=\w\w)([^\Ws])\1$", r"\1", word.removesuffix("e") if len(word) > 4 else word)


@cache
def lexicon() -> Lexicon:
    tools = _families(rivals.TOOLS)
    families = tools + _families(rivals.WAYS)
    choices = frozenset(member for family in families for member in family.members)
    things, others, light = map(_groups, (synonyms.THINGS, synonyms.OTHERS, synonyms.LIGHT))
    tables = (rivals.OPPOSITES, rivals.SCOPES, rivals.SUBJECTS)
    opposites, scopes, subjects = (list(map(frozenset, _groups(table))) for table in tables)
    singles = chain(*(family.topic for family in families), *opposites, *scopes, *subjects, *light, choices)
    phrases = {_key(word): word for word in singles}
    phrases |= {_key(word): group[0] for group in others + things for word in group}
    weighty = {group[0] for group in others + things} - {"whole"}
    return Lexicon(
        phrases=phrases,
        things=frozenset(group[0] for group in things) | choices,
        light=frozenset(word for group in light for word in group) - weighty,
        families=families + [Family(each, frozenset()) for each in opposites],
        scopes=scopes,
        subjects=subjects,
        tools=frozenset(member for family in tools for member in family.members),
    )


def _groups(table: str) -> list[list[str]]:
    return [group.split() for group in re.split(r"[;\n]", table) if group.strip()]


def _families(table: str) -> list[Family]:
    lines = (line.split("|") for line in table.strip().splitlines())
    return [Family(frozenset(members.split()), frozenset(topic.split())) for members, topic in lines]


def _key(phrase: str) -> tuple[str, ...]:
    return tuple(map(stem, phrase.split("-")))


def solid(terms: Iterable[str]) -> frozenset[str]:
    return frozenset(terms) - lexicon().light


def read(text: str) -> Terms:
    found, counting = Terms([], set(), set(), set()), False
    coded = _coded(text)
    for at, (token, term) in enumerate(_phrases(list(_tokens(text, coded)))):
        lower = token.lower()
        if lower in COUNTS or re.fullmatch(r"[\d.:]+", token):
            found.numbers.add(COUNTS.get(lower, token))
        elif term in lexicon().light and f"`{token}`" in text:  # A keyword, such as `let` or `LIMIT`.
            found.all.append(f"`{term}`")
        elif not token.isascii():
            found.all.extend(words.in_order(token))
        elif term or token in coded or (len(token) > 1 and lower not in words.COMMON):
            spelt = NAME.search(token) or (at and token[0].isupper())
            word = term or _unlisted(lower)
            found.all.append(word)
            if token in coded or (spelt and not term) or term in lexicon().tools:
                found.names.add(word)
            if counting:
                found.units.add(word)
        counting = lower in COUNTS or token[0].isdigit()
    return found


def _unlisted(word: str) -> str:
    """The term for a word that no table has."""
    return word.removeprefix("./").rstrip("/") if NAME.search(word) else stem(word)


def _coded(text: str) -> set[str]:
    return {token for span in words.CODE.findall(text) for token in TOKEN.findall(span)}


def taken_apart(text: str) -> str:
    """The words inside its names: `retry_count`, `getUser` and `--dry-run` hint at their subjects."""
    names = " ".join(token for token in TOKEN.findall(text) if NAME.search(token) and token.count("/") < 2)
    return re.sub(r"\.\w{1,4}\b|[\W_]+|(?<=[a-z])(?=[A-Z])", " ", names).lower()


def literals(text: str) -> frozenset[str]:
    """What must be copied to the letter: code, paths, numbers, a lone letter."""
    spelt = (x for x in TOKEN.findall(re.sub(r"['’]\w+", "", text)) if NAME.search(x) or LONE.match(x))
    return frozenset(token.lower() for token in _coded(text).union(spelt))


def _phrases(tokens: list[str]) -> Iterator[tuple[str, str]]:
    """Each longest known phrase, as it is written and as its term. A token in none has no term."""
    known, at = lexicon().phrases, 0
    stems = tuple(stem(token.lower()) for token in tokens)
    while at < len(tokens):
        sizes = range(min(LONGEST_PHRASE, len(tokens) - at), 1, -1)
        size = next((size for size in sizes if stems[at : at + size] in known), 1)
        lower = tokens[at].lower()
        common = size == 1 and lower in words.COMMON and lower not in TELLING
        yield " ".join(tokens[at : at + size]), "" if common else known.get(stems[at : at + size], "")
        at += size


def _tokens(text: str, coded: set[str]) -> Iterator[str]:
    for token in TOKEN.findall(GO.sub("golang", UNSAID.sub("", text))):
        if number := NUMBER.fullmatch(token):
            yield from filter(None, number.groups())
        elif port := re.fullmatch(r"(?:https?://)?(?:localhost|127\.0\.0\.1):(\d+)/?", token):
            yield from ("port", port[1])
        elif re.fullmatch(r"[\w./]+/\w+", token) and token.rpartition("/")[2] in lexicon().tools:
            yield token.rpartition("/")[2]  # An import path.
        elif re.fullmatch(r"[A-Za-z]+/(?:[A-Za-z]+|$)", token) and (token[-1] == "/" or token not in coded):
            if token[-1] == "/":  # tests/ is a name, async/await two words.
                coded.add(token[:-1])
            yield from filter(None, token.split("/"))
        else:
            yield "percent" if token == "%" else token
