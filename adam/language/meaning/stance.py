"""Whether two instructions about one thing take the same side. Each answer is a strength from 0 to 1."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import product

from adam.language import negation
from adam.language.meaning.clauses import NONE, NUMBER, READ, Clause, Meaning, Words
from adam.language.meaning.likeness import apart, asks, families, prefixes
from adam.language.meaning.phrasing import ASIDE
from adam.language.meaning.rivals import MEASURES
from adam.language.meaning.terms import TOKEN, lexicon, literals, read, solid
from adam.language.words import content_words

PERMITS = frozenset("fine allowed okay acceptable permitted free freely welcome".split())
CHOICE = re.compile(
    r"\b(?i:uses?|using|prefer|with|via|through|by|in|into|from|is|are|on|under|to|against) "
    r"(?:the )?(?:`[^`]+`|\S+(?: [A-Z]\S+)?)"
)
TARGET = re.compile(r"\b(?:in)?to (?:the |an? )?\S+")
WAYS = [re.compile(rf" (?:{way}) [^,;]+") for way in ("as", "by", "from", "with|using|via|through")]
REMOVES = frozenset(("delete", "redact", "replace"))
MOST = 0.65
LIKELY = 0.8
DOUBTFUL = 0.6
SAME_FRAME = 0.5


def clash(first: Meaning, second: Meaning) -> float:
    """How clear it is that they cannot both be followed."""
    return max(_clashes(first, second), default=0)


def _clashes(first: Meaning, second: Meaning) -> Iterator[float]:
    yield _other_choice(first, second)
    yield _other_way(first, second)
    for one, other in product(first.clauses, second.clauses):
        yield _other_number(one, other, first, second)
        if one.forbids == other.forbids:
            yield _other_order(one, other) and not apart(first, second)
            yield _other_name(one, other, first, second)
        elif one.forbids:
            yield _forbidden(one, other, first, second)
        else:
            yield _forbidden(other, one, second, first)


def _forbidden(ban: Clause, wish: Clause, banner: Meaning, wisher: Meaning) -> float:
    """One asks for what the other forbids."""
    permits = bool(wisher.terms & PERMITS)
    flatly = ban.unless or (ban is banner.clauses[0] and len(solid(ban.terms)) == 1)
    banned = solid(ban.terms if permits and not ban.implied else ban.core)
    if not flatly:
        banned -= banner.asked
    examples = NONE if wisher.forbidden else _within(ASIDE, wisher)
    hit = banned & (wish.terms & wisher.wanted | examples)
    if not hit or apart(banner, wisher, hit) or _keeps_to(ban, wish, hit, wisher):
        return 0
    elaborates = wish is not wisher.clauses[0] and all(wisher.weights.get(term, 1) < 1 for term in hit)
    if not permits and (elaborates or _allied(ban, banner, wisher) or _swapped(banner, wisher)):
        return 0
    covered = _covered(hit, banned, ban, banner, wisher)
    if covered == 1:
        return 1 if hit & wish.core else LIKELY
    both_forbid = any(each.forbids and not each.implied for each in wisher.clauses)
    common_ground = both_forbid or banner.asked & wisher.wanted - ban.terms
    if permits or (not common_ground and covered >= (MOST if banner.asked else 0.5)):
        return LIKELY if len(_shared(banner, wisher)) > 1 or hit & (banner.names | wisher.names) else DOUBTFUL
    return 0


def _covered(hit: Words, banned: Words, ban: Clause, banner: Meaning, wisher: Meaning) -> float:
    """How much of the ban the wish meets. An unknown word may be met by a synonym, so it counts half."""
    close = prefixes(wisher.wanted - ban.terms)
    unmet = sum(0.5 if term in banner.plain else 1 for term in banned - hit if not prefixes([term]) & close)
    elsewhere = solid(ban.setting) and not ban.implied and not solid(ban.setting) & wisher.terms
    return len(hit) / (len(hit) + unmet + (1.5 if elsewhere else 0))


def _shared(first: Meaning, second: Meaning) -> Words:
    return solid(first.weights.keys() & second.weights.keys())


def _within(pattern: re.Pattern[str], meaning: Meaning) -> Words:
    return NONE.union(*(read(found).all for found in pattern.findall(meaning.text[:READ])))


def _keeps_to(ban: Clause, wish: Clause, hit: Words, wisher: Meaning) -> bool:
    """The wish names the banned thing, but only to remove it, to meet its condition or to choose a rival."""
    sides = ((ban.terms & members, wish.terms & members) for members, _ in families(wisher))
    return bool(
        ban.unless & wisher.wanted
        or wish.core & REMOVES - ban.terms
        or any(hit <= step - wish.core for step in wish.order)  # "After you edit A, do B" asks for no edit.
        or (ban.implied and not ban.unless and not hit & (wish.core | wish.names) - ban.setting)
        or any(mine and theirs and not mine & theirs for mine, theirs in sides)
    )


def _allied(ban: Clause, banner: Meaning, wisher: Meaning) -> bool:
    """They forbid one thing together, or the wisher asks for what the banner would have instead."""
    instead = banner.asked - ban.core
    agreed = len(instead) > 1 and instead <= wisher.wanted and wisher.clauses[0].head not in ban.core
    return not ban.unless and bool(agreed or solid(ban.core) & wisher.forbidden - banner.asked)


def _other_choice(first: Meaning, second: Meaning) -> float:
    for family in families(first) & families(second):
        mine, theirs = (each.wanted & family.members for each in (first, second))
        question = family.members | family.topic
        rivals = mine and theirs and not mine & theirs and asks(family, first, second)
        if rivals and not (apart(first, second, question, closely=True) or _swapped(first, second, question)):
            return 1
    return 0


def _other_way(first: Meaning, second: Meaning) -> float:
    """All is the same but for how it is done: "stored as A" and "stored as B"."""
    mine, theirs = first.solid - second.solid, second.solid - first.solid
    if first.forbidden or second.forbidden or len(first.solid & second.solid) < 2:
        return 0
    if not (mine and theirs) or prefixes(mine) & prefixes(theirs):
        return 0
    fills = any(mine <= _within(way, first) and theirs <= _within(way, second) for way in WAYS)
    return LIKELY if fills and not apart(first, second) else 0


def _other_order(one: Clause, other: Clause) -> bool:
    (early, late), (other_early, other_late) = one.order, other.order
    crossed = early & other_late - other_early, late & other_early - other_late
    return all(crossed) and any(map(solid, crossed))


def _other_number(one: Clause, other: Clause, first: Meaning, second: Meaning) -> float:
    units = one.units | other.units
    if not (one.numbers - second.numbers and other.numbers - first.numbers):
        return 0
    comparable = (
        one.units & second.terms or other.units & first.terms or len({MEASURES.get(x, x) for x in units}) == 1
    )
    if (one.units and other.units and not comparable) or apart(first, second, units, closely=True):
        return 0
    if _swapped(first, second, units) or (_own_names(one, second) and _own_names(other, first)):
        return 0
    return float(bool(_shared(first, second) - {*MEASURES, *MEASURES.values(), NUMBER}))


def _own_names(one: Clause | Meaning, other: Meaning) -> Words:
    return solid(one.names).difference(other.weights)


def _other_name(one: Clause, other: Clause, first: Meaning, second: Meaning) -> float:
    """Rivals that no table knows: all is the same but for the tool or the place."""
    mine, theirs = _own_names(one, second), _own_names(other, first)
    if one.forbids or not (0 < len(mine) <= 2 and 0 < len(theirs) <= 2) or any(one.order + other.order):
        return 0
    chosen = mine & _within(CHOICE, first) and theirs & _within(CHOICE, second)
    same_sort = {"/" in name for name in mine} == {"/" in name for name in theirs}
    if not (chosen and same_sort) or apart(first, second, mine | theirs, closely=True):
        return 0
    rest, other_rest = solid(one.terms - mine), solid(other.terms - theirs)
    shared = rest & other_rest - (one.names & other.names)
    return float(len(shared) > min(len(rest - other_rest), len(other_rest - rest)) * 2)


def accord(first: Meaning, second: Meaning) -> float:
    """How clear it is that they say the same, given that they do not clash."""
    own_numbers = first.numbers - second.numbers and second.numbers - first.numbers
    own_names = _own_names(first, second) and _own_names(second, first)
    own = min(len(first.solid - second.solid), len(second.solid - first.solid))
    listed = 2 * own >= len(first.solid & second.solid) and _same_frame(first, second)
    if own_numbers or listed or apart(first, second) or _swapped(first, second):
        return 0
    shared = _shared(first, second)
    lone = len(shared) < 2 and shared <= first.plain & second.plain and own > 1
    together = any(
        one.forbids == other.forbids and solid(one.core & other.terms) and solid(other.core & one.terms)
        for one, other in product(first.clauses, second.clauses)
    )
    return (1 if together else LIKELY) * (DOUBTFUL if own_names or lone else 1)


def says_all(first: Meaning, second: Meaning) -> bool:
    """They are the same but for a plain word or two on one side."""
    mine, theirs = first.solid - second.solid, second.solid - first.solid
    if (mine and theirs) or 2 * len(mine | theirs) >= len(first.solid & second.solid):
        return False
    differ = _adds(first, second) or _adds(second, first) or _form(first) != _form(second)
    return not (differ or _turned_round(first, second)) and accord(first, second) == 1


def _adds(one: Meaning, other: Meaning) -> bool:
    """It has a further name, number, subject or place; perhaps in an aside or a reason."""
    own = one.solid - other.solid
    unread = content_words(one.text[READ:].partition(" ")[2]) - content_words(other.text)
    spelt = literals(one.text) - set(TOKEN.findall(other.text.lower()))
    places = any(own & scope for scope in lexicon().scopes)
    return bool(own - one.plain or one.numbers - other.numbers - {"1"} or unread or spelt or places)


def _form(meaning: Meaning) -> tuple[bool, bool]:
    return any(all(clause.order) for clause in meaning.clauses), negation.in_condition(meaning.text[:READ])


def _turned_round(first: Meaning, second: Meaning) -> bool:
    """From A to B, and from B to A."""
    mine, theirs = (solid(_within(TARGET, each)) for each in (first, second))
    return bool((mine - theirs) & second.solid and (theirs - mine) & first.solid)


def _swapped(first: Meaning, second: Meaning, besides: Words = NONE) -> bool:
    """The same sentence with another word in one place. A rewording changes more than that."""
    mine, theirs = ([x for x in each.sequence if x in each.solid - besides] for each in (first, second))
    edits = [edit for edit in SequenceMatcher(None, mine, theirs).get_opcodes() if edit[0] != "equal"]
    if len(edits) != 1 or edits[0][0] != "replace":
        return False
    _, start, end, other_start, other_end = edits[0]
    gone, come = set(mine[start:end]) - set(theirs), set(theirs[other_start:other_end]) - set(mine)
    if not (0 < len(gone) <= 2 and 0 < len(come) <= 2):
        return False
    if prefixes(gone) & prefixes(come) and not _same_frame(first, second):
        return False
    return bool(gone - first.plain and come - second.plain) or _same_frame(first, second)


def _same_frame(first: Meaning, second: Meaning) -> bool:
    return SequenceMatcher(None, first.wording, second.wording).ratio() >= SAME_FRAME
