"""Whether two instructions about one thing take the same side. Each answer is a strength from 0 to 1."""

import re
from difflib import SequenceMatcher
from itertools import product, starmap

from adam.language import negation
from adam.language.meaning.clauses import EMPTY, MAX_CHARACTERS, NUMBER, Clause, Meaning, Words
from adam.language.meaning.likeness import are_rivals, families, prefixes, scopes_differ
from adam.language.meaning.phrasing import ASIDE
from adam.language.meaning.rivals import MEASURES
from adam.language.meaning.terms import TOKEN, keywords, lexicon, literals, read
from adam.language.words import content_words

PERMITS = frozenset("fine allowed acceptable permitted free freely welcome".split())
REMOVES = frozenset(("delete", "redact"))
CHOICE = re.compile(
    r"\b(?i:uses?|using|prefer|with|via|through|by|in|into|from|is|are|on|under|to|against) "
    r"(?:the )?(?:`[^`]+`|\S+(?: [A-Z]\S+)?)"
)
TARGET = re.compile(r"\b(?:in)?to (?:the |an? )?\S+")
METHODS = [re.compile(rf" (?:{way}) [^,;]+") for way in ("as", "by", "from", "with|using|via|through")]
LIKELY, DOUBTFUL = 0.8, 0.6


def contradiction(first: Meaning, second: Meaning) -> float:
    """How clear it is that they cannot both be followed."""
    strengths = [_rival_choices(first, second), LIKELY * _different_methods(first, second)]
    for one, other in product(first.clauses, second.clauses):
        strengths.append(_different_numbers(one, other, first, second))
        if one.forbids == other.forbids:
            strengths.append(_opposite_order(one, other) and not scopes_differ(first, second))
            strengths.append(_different_names(one, other, first, second))
        elif one.forbids:
            strengths.append(_breaks_ban(one, other, first, second))
        else:
            strengths.append(_breaks_ban(other, one, second, first))
    return float(max(strengths))


def _breaks_ban(ban: Clause, request: Clause, banning: Meaning, asking: Meaning) -> float:
    """`request`, a clause of `asking`, asks for what `ban`, a clause of `banning`, forbids."""
    permits = bool(asking.terms & PERMITS)
    banned = _banned_terms(ban, banning, with_setting=permits and not ban.implied)
    broken = banned & _requested_terms(request, asking)
    if not broken or scopes_differ(banning, asking, broken) or _obeys(ban, request, broken, asking):
        return 0
    share = _share_broken(broken, banned, ban, banning, asking)
    if not permits and (_in_passing(broken, request, asking) or _is_chance(share, ban, banning, asking)):
        return 0
    if share == 1:
        return 1 if broken & request.core else LIKELY
    by_name = broken & (banning.names | asking.names)
    return LIKELY if by_name or len(_shared(banning, asking)) > 1 else DOUBTFUL


def _requested_terms(request: Clause, asking: Meaning) -> Words:
    examples = EMPTY if asking.forbidden else _terms_in(ASIDE, asking)
    return (request.terms & asking.wanted) | examples


def _in_passing(broken: Words, request: Clause, asking: Meaning) -> bool:
    return request is not asking.clauses[0] and all(asking.weights.get(term, 1) < 1 for term in broken)


def _is_chance(share: float, ban: Clause, banning: Meaning, asking: Meaning) -> bool:
    """They share banned words, but are about different things, or break too little of the ban to clash."""
    if _one_word_replaced(banning, asking):
        return True
    enough = 0.65 if banning.asked else 0.5
    return share < enough or (share < 1 and _agree_elsewhere(ban, banning, asking))


def _banned_terms(ban: Clause, banning: Meaning, *, with_setting: bool) -> Words:
    """Mostly, what the instruction asks for in another clause is not what it bans."""
    banned = keywords(ban.terms if with_setting else ban.core)
    outright = ban is banning.clauses[0] and len(keywords(ban.terms)) == 1
    return banned if outright or ban.unless else banned - banning.asked


def _share_broken(broken: Words, banned: Words, ban: Clause, banning: Meaning, asking: Meaning) -> float:
    """An ordinary word may have a synonym in the request that no table knows, so it counts half."""
    related = prefixes(asking.wanted - ban.terms)
    unbroken = 0.0
    for term in banned - broken:
        if not prefixes([term]) & related:
            unbroken += 0.5 if term in banning.ordinary else 1
    setting = keywords(ban.setting)
    if setting and not ban.implied and not setting & asking.terms:
        unbroken += 1.5
    return len(broken) / (len(broken) + unbroken)


def _agree_elsewhere(ban: Clause, banning: Meaning, asking: Meaning) -> bool:
    both_forbid = any(clause.forbids and not clause.implied for clause in asking.clauses)
    return both_forbid or bool((banning.asked & asking.wanted) - ban.terms)


def _obeys(ban: Clause, request: Clause, named: Words, asking: Meaning) -> bool:
    """The request names the banned thing, but only to meet its condition, remove it or choose a rival."""
    if ban.unless & asking.wanted or (request.core & REMOVES) - ban.terms:
        return True
    for step in request.order:  # "After you edit A, do B" asks for no edit.
        if named <= step - request.core:
            return True
    for members, _ in families(asking):
        if _disjoint(ban.terms & members, request.terms & members):
            return True
    asked_for = named & (request.core | request.names)
    return ban.implied and not ban.unless and asked_for <= ban.setting


def _rival_choices(first: Meaning, second: Meaning) -> bool:
    """One wants npm, and the other yarn."""
    for family in families(first) & families(second):
        question = family.members | family.topic
        if not _disjoint(first.wanted & family.members, second.wanted & family.members):
            continue
        if are_rivals(family, first, second) and not _other_subject(first, second, question):
            return True
    return False


def _different_methods(first: Meaning, second: Meaning) -> bool:
    """All is the same but for how it is done: "stored as A" and "stored as B"."""
    mine, theirs = first.keywords - second.keywords, second.keywords - first.keywords
    if first.forbidden or second.forbidden or len(first.keywords & second.keywords) < 2:
        return False
    if not _disjoint(prefixes(mine), prefixes(theirs)) or scopes_differ(first, second):
        return False
    return any(mine <= _terms_in(how, first) and theirs <= _terms_in(how, second) for how in METHODS)


def _opposite_order(one: Clause, other: Clause) -> bool:
    (early, late), (other_early, other_late) = one.order, other.order
    moved_later, moved_earlier = (early & other_late) - other_early, (late & other_early) - other_late
    return bool(moved_later and moved_earlier and keywords(moved_later | moved_earlier))


def _different_numbers(one: Clause, other: Clause, first: Meaning, second: Meaning) -> bool:
    if one.numbers <= second.numbers or other.numbers <= first.numbers:
        return False
    units = one.units | other.units
    one_measure = len({MEASURES.get(unit, unit) for unit in units}) == 1
    comparable = one_measure or one.units & second.terms or other.units & first.terms
    if one.units and other.units and not comparable:
        return False
    if _other_subject(first, second, units) or (_own_names(one, second) and _own_names(other, first)):
        return False
    return bool(_shared(first, second) - {*MEASURES, *MEASURES.values(), NUMBER})


def _different_names(one: Clause, other: Clause, first: Meaning, second: Meaning) -> bool:
    """Rivals that no table knows: all is the same but for the tool or the place."""
    mine, theirs = _own_names(one, second), _own_names(other, first)
    if one.forbids or max(len(mine), len(theirs)) > 2 or any(one.order + other.order):
        return False
    if not (mine & _terms_in(CHOICE, first) and theirs & _terms_in(CHOICE, second)):
        return False
    path_against_tool = {"/" in name for name in mine} != {"/" in name for name in theirs}
    if path_against_tool or scopes_differ(first, second, mine | theirs, or_subjects=True):
        return False
    rest, other_rest = keywords(one.terms - mine), keywords(other.terms - theirs)
    shared = (rest & other_rest) - (one.names & other.names)
    return len(shared) > 2 * min(len(rest - other_rest), len(other_rest - rest))


def agreement(first: Meaning, second: Meaning) -> float:
    """How clear it is that they say the same, given that they do not contradict each other."""
    other_numbers = first.numbers - second.numbers and second.numbers - first.numbers
    if other_numbers or scopes_differ(first, second) or _one_word_replaced(first, second):
        return 0
    unshared = min(len(first.keywords - second.keywords), len(second.keywords - first.keywords))
    if 2 * unshared >= len(first.keywords & second.keywords) and _worded_alike(first, second):
        return 0  # Two entries of one list.
    strength = 1 if any(starmap(_same_side, product(first.clauses, second.clauses))) else LIKELY
    shared = _shared(first, second)
    little_shared = len(shared) < 2 and shared <= first.ordinary & second.ordinary and unshared > 1
    if little_shared or (_own_names(first, second) and _own_names(second, first)):
        strength *= DOUBTFUL
    return strength


def _same_side(one: Clause, other: Clause) -> bool:
    same_thing = keywords(one.core & other.terms) and keywords(other.core & one.terms)
    return one.forbids == other.forbids and bool(same_thing)


def nearly_identical(first: Meaning, second: Meaning) -> bool:
    """They are the same but for an ordinary word or two on one side."""
    mine, theirs = first.keywords - second.keywords, second.keywords - first.keywords
    if (mine and theirs) or 2 * len(mine | theirs) >= len(first.keywords & second.keywords):
        return False
    if _adds_detail(first, second) or _adds_detail(second, first) or _structure(first) != _structure(second):
        return False
    return not _opposite_direction(first, second) and agreement(first, second) == 1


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
    mine, theirs = _terms_in(TARGET, first), _terms_in(TARGET, second)
    return bool((mine - theirs) & second.keywords and (theirs - mine) & first.keywords)


def _other_subject(first: Meaning, second: Meaning, besides: Words) -> bool:
    if scopes_differ(first, second, besides, or_subjects=True):
        return True
    return _one_word_replaced(first, second, besides)


def _one_word_replaced(first: Meaning, second: Meaning, besides: Words = EMPTY) -> bool:
    """The same sentence with another word or two in one place. A rewording changes more than that."""
    mine = [term for term in first.sequence if term in first.keywords - besides]
    theirs = [term for term in second.sequence if term in second.keywords - besides]
    edits = [edit for edit in SequenceMatcher(None, mine, theirs).get_opcodes() if edit[0] != "equal"]
    if len(edits) != 1:
        return False
    _, start, end, other_start, other_end = edits[0]
    old, new = set(mine[start:end]) - set(theirs), set(theirs[other_start:other_end]) - set(mine)
    if len(old) not in (1, 2) or len(new) not in (1, 2):
        return False
    known_things = old - first.ordinary and new - second.ordinary and not prefixes(old) & prefixes(new)
    return bool(known_things) or _worded_alike(first, second)


def _worded_alike(first: Meaning, second: Meaning) -> bool:
    return SequenceMatcher(None, first.wording, second.wording).ratio() >= 0.5


def _shared(first: Meaning, second: Meaning) -> Words:
    return keywords(first.weights.keys() & second.weights.keys())


def _own_names(one: Clause | Meaning, other: Meaning) -> Words:
    return keywords(one.names).difference(other.weights)


def _terms_in(pattern: re.Pattern[str], meaning: Meaning) -> Words:
    return EMPTY.union(*(read(found).all for found in pattern.findall(meaning.text[:MAX_CHARACTERS])))


def _disjoint(mine: Words, theirs: Words) -> bool:
    """Each has some, and none is shared."""
    return bool(mine and theirs) and not mine & theirs
