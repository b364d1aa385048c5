"""Whether a text says no."""

import re

from adam.language.words import CODE, content_words

FORBIDDING = "never|do not|don't|avoid|no"  # How an English prohibition starts.
# Conditions and relative clauses. A negation in one of them describes a thing, and forbids nothing.
_DESCRIPTION = re.compile(
    r"""\b(?:if|when|whenever|where|while)\b[^,]*|(?<=\w\ )(?:that|which|who)\ (?:\w+\ ){0,2}(?:not|no|\w+n't)
    |(?<=\w\ )(?:i|you|we|they|the\ \w+)\ (?:\w+n't|\w+\ not)""",
    re.IGNORECASE | re.VERBOSE,
)
_IN_INSTRUCTION = re.compile(
    r"""(?<![\w-])(?:never|not|no|none|nothing|nobody|cannot|dont|\w+n't|avoid\w*|refrain\ from
    |skip\w*|omit\w*|bypass\w*|forget|forbid\w*|prohibit\w*|ban(?:ned)?|disallow\w*|off.limits|discouraged
    |stop(?=\ \w+ing)|unnecessary|optional|untouched|exclud\w+|dislikes?|hates?|out\ of(?!\ date)|free\ of
    |leave\ (?:out|off)|leave(?=\ .{1,40}\ alone)|steer\ clear\ of|(?:stay|keep|mov\w+)\ (?:away\ from|off)
    |hands\ off|(?:is|are)\ out$|(?:we|we've)\ (?:dropped|ditched|abandoned)|neither|nowhere
    |gave\ up\ on|stopped(?=\ \w+ing)|zero(?=\ \w+s\b)
    |nunca|nie|niemals|nicht|kein\w*|jamais|не|никогда)(?![\w-])|不要|不得|别|禁止|ないで""",
    re.IGNORECASE | re.VERBOSE,
)
# Only words that always negate. In a prompt, "skip" is an ordinary request and "no," only opens the sentence.
_IN_PROMPT = re.compile(
    r"\b(never|not|no(?= )|dont|stop|avoid|nunca|nie|nicht|kein\w*|не|никогда)\b|n['’]t\b|不要|别|禁止|ない",
    re.I,
)
_REMINDER = re.compile(r"\b(?:do not|don['’]?t|never) forget\b", re.IGNORECASE)  # It asks for what follows.
# Where the reach of a negation ends, or starts. A comma within a list ends nothing.
_TURN = re.compile(
    r"[.!?;:]\s|[。，；、]|,\s(?!\S+(?:,| or | and |\.?$))|\bbut\b|\band\ (?=always|never|do)"
    r"|(?=\b(?:instead of|rather than)\b)",
    re.IGNORECASE,
)
_REPLACED = ("instead of", "rather than")


def appears_in(prompt: str) -> bool:
    return bool(_IN_PROMPT.search(_REMINDER.sub("", prompt)))


def forbids(clause: str) -> bool:
    """Two negations side by side cancel ("never skip"); further apart, they are a list ("no X, no Y")."""
    names_a_flag = "--" in clause  # "Never skip hooks with --no-verify" forbids the flag.
    clause = _DESCRIPTION.sub("", CODE.sub("code", clause))
    found = list(_IN_INSTRUCTION.finditer(clause))
    if len(found) < 2 or names_a_flag:
        return bool(found)
    first, second = found[:2]
    listed = re.search(r",| or ", clause[first.end() : second.start()])
    return bool(listed) or second[0].lower() in ("no", "not", "never")


def is_in(instruction: str) -> bool:
    """Anywhere, even where it only describes."""
    return bool(_IN_INSTRUCTION.search(instruction.replace("’", "'")))


def are_opposite(rule: str, other: str) -> bool:
    """Whether, of the words that two rules share, at least half are forbidden by just one of them."""
    first, second = _banned(rule), _banned(other)
    opposed = [first[word] != second[word] for word in first.keys() & second.keys()]
    return any(opposed) and 2 * sum(opposed) >= len(opposed)


def _banned(rule: str) -> dict[str, bool]:
    """Each content word, and whether the clause in which it first appears forbids."""
    found: dict[str, bool] = {}
    for clause in _TURN.split(rule.replace("’", "'")):
        bans = forbids(clause) or clause.lower().startswith(_REPLACED)
        if bans and " without " in clause:  # "Never commit without tests" asks for tests.
            bans = False
        found = dict.fromkeys(content_words(clause), bans) | found
    return found


def in_condition(instruction: str) -> bool:
    return any(_IN_INSTRUCTION.search(part) for part in _DESCRIPTION.findall(instruction))


def removed(instruction: str) -> str:
    return _IN_INSTRUCTION.sub(" ", instruction)
