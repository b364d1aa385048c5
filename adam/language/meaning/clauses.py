"""An instruction as clauses, each of which asks for something or forbids it.

"Never push without running the tests, because CI is slow" is one clause, which asks for `test`, in the
setting `push`, with `test` first. The reason is left out.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from adam.language import negation
from adam.language.meaning import phrasing, terms
from adam.language.meaning.phrasing import any_of
from adam.language.meaning.rivals import MEASURES, SAME_SCOPE

Words = frozenset[str]
EMPTY: Words = frozenset()
NUMBER = "a number"  # A term for any number, so that two instructions that set different ones are related.
LATER = 0.7  # The weight of what follows the first sentence.
IN_PASSING = 0.35  # Of a reason, a story or an aside.
MAX_CHARACTERS = 800  # Every clause is compared with every other, so the cost grows with the square.

INSTEAD_OF = "instead of|rather than|in place of|in favou?r of|as opposed to"
REJECTS = re.compile(rf"(?:,|\(| and) ?(?:not|never) |\b(?:{INSTEAD_OF}) ", re.I)
PREFERS = re.compile(r"(.*\b(?:prefer|favou?r|choose)\w*\b.+?) (?:over|to) (.+)", re.I)
UNLESS = any_of("without|unless|until|except|other than|outside(?: of)?|but")
ONLY_WHEN = re.compile(
    r"(.*)(?<!-)\bonly\b(.*?)\b(?:when|if|after|once|with(?= \w* ?(?:approval|permission)))\b(.+)", re.I
)
WITHOUT = any_of("without|with no")
BEFORE = any_of("before|prior to|ahead of|then")
AFTER = any_of(r"after|afterwards?|(?<!than )once(?= (?!a (?:sec|min|day|week|month))\w+ )")
LIMIT = re.compile(r"exceed|than|over|beyond|below|above|past")
SETTING = any_of(r"when(?:ever)?|if|while|during|for|in|inside|on")


@dataclass(frozen=True)
class Clause:
    forbids: bool
    core: Words  # What is asked for or forbidden.
    setting: Words = EMPTY  # Where and when.
    names: Words = EMPTY
    numbers: Words = EMPTY
    units: Words = EMPTY
    head: str = ""  # The first term that carries weight.
    order: tuple[Words, Words] = (EMPTY, EMPTY)  # What comes first, and what then.
    unless: Words = EMPTY  # What lifts a prohibition.
    implied: bool = False  # It follows from another clause, and adds nothing to the subject.

    @cached_property
    def terms(self) -> Words:
        return self.core | self.setting


@dataclass(frozen=True, eq=False)
class Meaning:
    text: str
    clauses: tuple[Clause, ...]
    terms: Words
    names: Words
    numbers: Words
    weights: Mapping[str, float]  # Every term, by how much it tells of the subject.
    scopes: Words  # Its own terms, and those of its surroundings.
    wording: tuple[str, ...]  # Its words as they are written.

    @cached_property
    def mentioned(self) -> Words:
        """With what it rejects: both X and Y of "X, not Y"."""
        return EMPTY.union(*(clause.terms for clause in self.clauses))

    @cached_property
    def keywords(self) -> Words:
        return terms.keywords(self.mentioned)

    @cached_property
    def ordinary(self) -> Words:
        """The terms that might be another word for anything: no name, and no known subject."""
        return frozenset(self.weights) - self.names - terms.lexicon().things

    @cached_property
    def asked(self) -> Words:
        return terms.keywords(term for each in self.clauses if not each.forbids for term in each.core)

    @cached_property
    def wanted(self) -> Words:
        """What it asks for, with where and when."""
        return EMPTY.union(*(each.terms for each in self.clauses if not each.forbids)) - self.forbidden

    @cached_property
    def forbidden(self) -> Words:
        banned = terms.keywords(term for each in self.clauses if each.forbids for term in each.core)
        return banned - self.asked or banned


@lru_cache(maxsize=8192)
def of(text: str, surroundings: str = "") -> Meaning:
    """`surroundings` may narrow an instruction: the heading over it, the paths that its rule is for."""
    whole = phrasing.without_markup(text[:MAX_CHARACTERS])
    sentences = phrasing.instructing(whole)
    parts: list[str] = []
    for sentence in sentences:
        parts += phrasing.JOINT.split(sentence)
    clauses = tuple(clause for part in parts for clause in _clauses(part) if clause.terms)
    said = [clause for clause in clauses if not clause.implied]
    own = EMPTY.union(*(clause.terms for clause in said))
    places = {*own, *terms.read(re.sub(r"\W", " ", re.sub(r"\b[Gg]o\b", "golang", surroundings))).all}
    return Meaning(
        text,
        clauses,
        own,
        names=EMPTY.union(*(clause.names for clause in said)),
        numbers=EMPTY.union(*(clause.numbers for clause in said)),
        weights=_weights(whole, sentences, clauses),
        scopes=frozenset(SAME_SCOPE.get(place, place) for place in places),
        wording=tuple(" ".join(parts).lower().split()),
    )


def _weights(whole: str, sentences: list[str], clauses: tuple[Clause, ...]) -> dict[str, float]:
    weights = dict.fromkeys(_words(whole), IN_PASSING)
    later = _words(" ".join(sentences[1:])) - _words(" ".join(sentences[:1]))
    for clause in clauses:
        for term in clause.terms:
            weights[term] = max(weights.get(term, 0), LATER if clause.implied or term in later else 1)
    for clause in clauses:
        for unit in clause.units & MEASURES.keys():
            weights[MEASURES[unit]] = weights.pop(unit, LATER) * LATER
        if clause.numbers - {"1"} and not clause.implied:
            weights[NUMBER] = LATER
    return weights


def _clauses(text: str) -> Iterator[Clause]:
    found = PREFERS.match(text)
    if found:
        return _with_alternative(found[1], found[2])
    before, joint, after = _split(REJECTS, text)
    if joint and terms.keywords(terms.read(before).all):
        return _with_alternative(before, after)
    before, joint, after = _split(UNLESS, text)
    if joint and negation.forbids(before) and text[len(before) - 2] != ",":
        return _conditional(before, after, strict=joint.lower() == "unless")
    found = ONLY_WHEN.match(text)
    if found:
        return _conditional(found[1] + found[2], found[3], strict=True)
    before, joint, after = _split(WITHOUT, text)
    return _with_alternative(before, after) if joint else _with_implied_ban(_clause(text))


def _split(pattern: re.Pattern[str], text: str) -> tuple[str, str, str]:
    """Like str.partition, but never at the very start."""
    found = pattern.search(text, 1)
    return (text[: found.start()], found[0], text[found.end() :]) if found else (text, "", "")


def _with_implied_ban(clause: Clause) -> Iterator[Clause]:
    """Asking first forbids going ahead unasked, and deleting a thing forbids having it."""
    yield clause
    if "ask" in clause.order[0] and not clause.forbids:
        yield Clause(True, clause.order[1], unless=frozenset({"ask"}), implied=True)
    elif clause.head == "delete" and not clause.forbids:
        delete = frozenset({"delete"})
        yield replace(clause, forbids=True, core=clause.core - delete, unless=delete, implied=True)


def _with_alternative(wanted: str, rejected: str) -> Iterator[Clause]:
    """The setting may stand on either side: "use X, not Y, for tests"."""
    first, second = _clause(wanted), _clause(rejected)
    setting = first.setting | second.setting
    yield replace(first, setting=setting)
    core = second.core - first.core
    yield replace(second, forbids=True, core=core, setting=setting | terms.keywords(first.core), implied=True)


def _conditional(action: str, condition: str, *, strict: bool) -> Iterator[Clause]:
    """ "Never A without B" asks for B before A. With "unless", or if B is to ask, it also forbids A."""
    guarded, needed = _clause(action), _clause(condition)
    clause = replace(needed, forbids=False, core=needed.terms, setting=guarded.terms)
    names, numbers = guarded.names | needed.names, guarded.numbers | needed.numbers
    yield replace(clause, names=names, numbers=numbers, order=(needed.terms, guarded.terms))
    if strict or "ask" in needed.terms:
        yield replace(guarded, forbids=True, unless=terms.keywords(needed.terms), implied=True)


def _clause(text: str) -> Clause:
    whole = terms.read(negation.removed(text))
    main, order = _main_and_order(text)
    if SETTING.match(main) and "," in main:
        main = main.partition(",")[2]
    sets_a_limit = whole.numbers and LIMIT.search(text)
    forbids = negation.forbids(main) and not sets_a_limit
    before_setting = _split(SETTING, main)[0]
    if terms.keywords(_words(before_setting)):
        main = before_setting
    every = frozenset(whole.all)
    core = _words(main) & every or every
    head = next((term for term in whole.all if term in terms.keywords(core)), "")
    names, numbers, units = map(frozenset, (whole.names, whole.numbers, whole.units))
    return Clause(forbids, core, every - core, names, numbers, units, head, order)


def _main_and_order(text: str) -> tuple[str, tuple[Words, Words]]:
    """The main part of a clause; and what comes first, and what then."""
    found = BEFORE.search(text) or AFTER.search(text)
    if not found:
        return text, (EMPTY, EMPTY)
    main, other = text[: found.start()], text[found.end() :]
    if not _words(main):  # "Before A, do B."
        other, _, main = other.partition(",")
    early, late = (main, other) if found.re is BEFORE else (other, main)
    return main, (_words(early), _words(late) - _words(early))


def _words(text: str) -> Words:
    return frozenset(terms.read(negation.removed(text)).all)
