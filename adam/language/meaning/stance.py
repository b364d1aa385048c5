"""Which side two instructions about one thing take."""

import re
from itertools import product

from adam.language import negation
from adam.language.meaning.clauses import EMPTY, MAX_CHARACTERS, Clause, Meaning, Words
from adam.language.meaning.likeness import are_rivals, families, scopes_differ
from adam.language.meaning.terms import TOKEN, Family, keywords, lexicon, literals, read
from adam.language.words import content_words

REMOVES = frozenset(("delete", "redact"))
TARGET = re.compile(r"\b(?:in)?to (?:the |an? )?\S+")
# How a sentence starts that makes a choice, and does not just mention one.
CHOOSES = re.compile(r"(?:always |only )?(?:use|prefer|install|indent|format|lint|manage|write|run)\b")


def may_be_opposed(first: Meaning, second: Meaning) -> bool:
    """A guess that errs on the side of yes: a ban, a rival choice, another number or another order."""
    if first.text.split() == second.text.split() or scopes_differ(first, second):
        return False
    return (
        _breaks_ban(first, second)
        or _breaks_ban(second, first)
        or bool(_rivalries(first, second))
        or bool(first.numbers - second.numbers and second.numbers - first.numbers)
        or any(_opposite_order(one, other) for one, other in product(first.clauses, second.clauses))
    )


def choose_rivals(first: Meaning, second: Meaning) -> bool:
    """Each orders another tool or style for one job, and they say nothing else that differs."""
    if not all(CHOOSES.match(" ".join(each.wording)) for each in (first, second)):
        return False
    for members, topic in _rivalries(first, second):
        if topic and not (first.keywords ^ second.keywords) - members - topic:
            return not scopes_differ(first, second)
    return False


def _breaks_ban(banning: Meaning, asking: Meaning) -> bool:
    lifted = any(clause.unless & asking.wanted for clause in banning.clauses)
    return bool(banning.forbidden & asking.wanted) and not (lifted or asking.asked & REMOVES - banning.terms)


def _rivalries(first: Meaning, second: Meaning) -> list[Family]:
    """One wants npm, and the other yarn."""
    found = []
    for family in families(first) & families(second):
        mine, theirs = first.wanted & family.members, second.wanted & family.members
        if mine and theirs and not mine & theirs and are_rivals(family, first, second):
            found.append(family)
    return found


def _opposite_order(one: Clause, other: Clause) -> bool:
    (early, late), (other_early, other_late) = one.order, other.order
    moved_later, moved_earlier = (early & other_late) - other_early, (late & other_early) - other_late
    return bool(moved_later and moved_earlier and keywords(moved_later | moved_earlier))


def nearly_identical(first: Meaning, second: Meaning) -> bool:
    """They are the same but for an ordinary word or two on one side."""
    mine, theirs = first.keywords - second.keywords, second.keywords - first.keywords
    if (mine and theirs) or 2 * len(mine | theirs) >= len(first.keywords & second.keywords):
        return False
    if _adds_detail(first, second) or _adds_detail(second, first) or _structure(first) != _structure(second):
        return False
    if _opposite_direction(first, second) or may_be_opposed(first, second):
        return False
    return any(_same_side(one, other) for one, other in product(first.clauses, second.clauses))


def _same_side(one: Clause, other: Clause) -> bool:
    same_thing = keywords(one.core & other.terms) and keywords(other.core & one.terms)
    return one.forbids == other.forbids and bool(same_thing)


def _adds_detail(one: Meaning, other: Meaning) -> bool:
    """It has a further name, number, subject or place; perhaps in an aside or a reason."""
    own = one.keywords - other.keywords
    unread = content_words(one.text[MAX_CHARACTERS:].partition(" ")[2]) - content_words(other.text)
    own_literals = literals(one.text) - set(TOKEN.findall(other.text.lower()))
    places = any(own & scope for scope in lexicon().scopes)
    return bool(own - one.ordinary or one.numbers - other.numbers - {"1"} or unread or own_literals or places)


def _structure(meaning: Meaning) -> tuple[bool, bool]:
    sets_an_order = any(all(clause.order) for clause in meaning.clauses)
    return sets_an_order, negation.in_condition(meaning.text[:MAX_CHARACTERS])


def _opposite_direction(first: Meaning, second: Meaning) -> bool:
    """From A to B, and from B to A."""
    mine, theirs = _targets(first), _targets(second)
    return bool((mine - theirs) & second.keywords and (theirs - mine) & first.keywords)


def _targets(meaning: Meaning) -> Words:
    return EMPTY.union(*(read(found).all for found in TARGET.findall(meaning.text[:MAX_CHARACTERS])))
