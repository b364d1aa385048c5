"""Whether a text says no."""

import re

from adam.language.words import CODE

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


def appears_in(prompt: str) -> bool:
    return bool(_IN_PROMPT.search(prompt))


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


def in_condition(instruction: str) -> bool:
    return any(_IN_INSTRUCTION.search(part) for part in _DESCRIPTION.findall(instruction))


def removed(instruction: str) -> str:
    return _IN_INSTRUCTION.sub(" ", instruction)
