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
NONE: Words = frozenset()
NUMBER = "a number"  # Whichever it is: two that each set one have that in common.
LATER = 0.7  # The weight of what follows the first sentence.
IN_PASSING = 0.35  # Of a reason, a story or an aside.
READ = 800  # Characters. Every clause is compared with every other, so the cost grows with the square.

REJECTS = re.compile(
    r"(?:,|\(| and) ?(?:not|never) |\b(?:instead of|rather than|in place of|in favou?r of|as opposed to) ",
    re.I,
)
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
    setting: Words  # Where and when.
    names: Words
    numbers: Words
    units: Words = NONE
    head: str = ""  # The first term that carries weight.
    order: tuple[Words, Words] = (NONE, NONE)  # What comes first, and what then.
    unless: Words = NONE  # What lifts a prohibition.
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
    sequence: tuple[str, ...]  # Its terms, in order.
    wording: tuple[str, ...]  # Its words as they are written.

    @cached_property
    def spoken(self) -> Words:
        """With what it rejects: both X and Y of "X, not Y"."""
        return NONE.union(*(clause.terms for clause in self.clauses))

    @cached_property
    def solid(self) -> Words:
        return terms.solid(self.spoken)

    @cached_property
    def plain(self) -> Words:
        """The terms that might be another word for anything: no name, and no known subject."""
        return frozenset(self.weights) - self.names - terms.lexicon().things

    @cached_property
    def asked(self) -> Words:
        return terms.solid(term for each in self.clauses if not each.forbids for term in each.core)

    @cached_property
    def wanted(self) -> Words:
        """What it asks for, with where and when."""
        return NONE.union(*(each.terms for each in self.clauses if not each.forbids)) - self.forbidden

    @cached_property
    def forbidden(self) -> Words:
        banned = terms.solid(term for each in self.clauses if each.forbids for term in each.core)
        return banned - self.asked or banned


@lru_cache(maxsize=8192)
def of(text: str, surroundings: str = "") -> Meaning:
    """`surroundings` may narrow an instruction: the heading over it, the paths that its rule is for."""
    whole = phrasing.bare(text[:READ])
    sentences = phrasing.instructing(whole)
    parts = [part for sentence in sentences for part in phrasing.JOINT.split(sentence)]
    clauses = tuple(clause for part in parts for clause in _clauses(part) if clause.terms)
    said = [clause for clause in clauses if not clause.implied]
    own = NONE.union(*(clause.terms for clause in said))
    places = {*own, *terms.read(re.sub(r"\W", " ", re.sub(r"\b[Gg]o\b", "golang", surroundings))).all}
    return Meaning(
        text,
        clauses,
        own,
        names=NONE.union(*(clause.names for clause in said)),
        numbers=NONE.union(*(clause.numbers for clause in said)),
        weights=_weights(whole, sentences, clauses),
        scopes=frozenset(SAME_SCOPE.get(place, place) for place in places),
        sequence=tuple(term for part in parts for term in terms.read(negation.removed(part)).all),
        wording=tuple(" ".join(parts).lower().split()),
    )


def _weights(whole: str, sentences: list[str], clauses: tuple[Clause, ...]) -> dict[str, float]:
    weights = dict.fromkeys(_words(whole) | _words(terms.taken_apart(whole)), IN_PASSING)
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
    if found := PREFERS.match(text):
        yield from _with_alternative(found[1], found[2])
    elif (found := REJECTS.search(text, 1)) and terms.solid(terms.read(text[: found.start()]).all):
        yield from _with_alternative(text[: found.start()], text[found.end() :])
    elif (
        (found := UNLESS.search(text, 1))
        and negation.forbids(text[: found.start()])
        and text[found.start() - 2] != ","
    ):
        yield from _gate(text[: found.start()], text[found.end() :], strict=found[0].lower() == "unless")
    elif found := ONLY_WHEN.match(text):
        yield from _gate(found[1] + found[2], found[3], strict=True)
    elif found := WITHOUT.search(text, 1):
        yield from _with_alternative(text[: found.start()], text[found.end() :])
    else:
        clause = _clause(text)
        yield clause
        if "ask" in clause.order[0] and not clause.forbids:
            yield Clause(True, clause.order[1], NONE, NONE, NONE, unless=frozenset({"ask"}), implied=True)
        elif clause.head == "delete" and not clause.forbids:
            unwanted = clause.core - {"delete"}
            yield replace(clause, forbids=True, core=unwanted, unless=frozenset({"delete"}), implied=True)


def _with_alternative(wanted: str, rejected: str) -> Iterator[Clause]:
    """The setting may stand on either side: "use X, not Y, for tests"."""
    first, second = _clause(wanted), _clause(rejected)
    setting = first.setting | second.setting
    yield replace(first, setting=setting)
    core = second.core - first.core
    yield replace(second, forbids=True, core=core, setting=setting | terms.solid(first.core), implied=True)


def _gate(action: str, condition: str, *, strict: bool) -> Iterator[Clause]:
    """ "Never A without B" asks for B before A. With "unless", or for want of leave, it also forbids A."""
    gated, needed = _clause(action), _clause(condition)
    names, numbers = gated.names | needed.names, gated.numbers | needed.numbers
    yield replace(
        needed,
        forbids=False,
        core=needed.terms,
        setting=gated.terms,
        names=names,
        numbers=numbers,
        order=(needed.terms, gated.terms),
    )
    if strict or "ask" in needed.terms:
        yield replace(gated, forbids=True, unless=terms.solid(needed.terms), implied=True)


def _clause(text: str) -> Clause:
    whole = terms.read(negation.removed(text))
    main, order = text, (NONE, NONE)
    if found := BEFORE.search(text) or AFTER.search(text):
        main, other = text[: found.start()], text[found.end() :]
        if not _words(main):  # "Before A, do B."
            other, _, main = other.partition(",")
        early, late = (_words(main), _words(other)) if found.re is BEFORE else (_words(other), _words(main))
        order = (early, late - early)
    if SETTING.match(main) and "," in main:
        main = main.partition(",")[2]
    sets_a_limit = whole.numbers and LIMIT.search(text)
    forbids = negation.forbids(main) and not sets_a_limit
    if (found := SETTING.search(main, 1)) and terms.solid(_words(main[: found.start()])):
        main = main[: found.start()]
    every = frozenset(whole.all)
    core = _words(main) & every or every
    head = next((term for term in whole.all if term in terms.solid(core)), "")
    names, numbers, units = map(frozenset, (whole.names, whole.numbers, whole.units))
    return Clause(forbids, core, every - core, names, numbers, units, head, order)


def _words(text: str) -> Words:
    return frozenset(terms.read(negation.removed(text)).all)
