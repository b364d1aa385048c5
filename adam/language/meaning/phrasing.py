"""How people word an instruction: which parts of it instruct, and which of those forbid."""

import re

from adam.language.negation import FORBIDDING
from adam.language.words import CODE


def any_of(phrases: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w-])(?:{phrases})(?![\w-])", re.IGNORECASE)


NOISE = re.compile(
    r"<!--.*?-->|(?<=\])\([^)\s]*\)|\*\*|\b(?:IMPORTANT|NOTE|CRITICAL|How to apply):|\bWhy:.*", re.DOTALL
)
SENTENCE = re.compile(r"(?<!e\.g)(?<!i\.e)[.!?;](?:\s+|$)|[。；！]|\s[—–]\s|—|\s--?\s")
COMMAND = f"{FORBIDDING}|always|just|please|use|run|keep|ask|check|add|set|put|make|leave|take|give"
OBLIGES = r"(?:\w+ ){1,3}(?:must|should) "
JOINT = re.compile(
    rf"[，、]|,? (?:but|and(?= (?:{FORBIDDING}) )) "
    rf"|[,:] (?=(?:{FORBIDDING}|always|use|just) )"
    rf"|,? so (?=(?:{COMMAND}) |{OBLIGES})|, (?=\w+ (?:it|them) )(?!and|or|then|not|if|when|since|as|so)",
    re.I,
)
QUOTED = re.compile(r'"[^"]*"')
ASIDE = re.compile(
    r"\((?!(?:not|never|no) )[^)]*\s[^)]*\)"
    r"|, (?:e\.g\.|such as|as in|for example|including)(?:(?!,? (?:and|but) n).)*",
    re.I,
)
REASON = any_of(
    rf"because|since|so that|so(?= \w)(?! (?:far|much|many|{COMMAND})\b|{OBLIGES})|otherwise|as (?:it|they)"
    r"|to (?:avoid|prevent)|which"
)
SPLICED = re.compile(r", (?:the user|it's|it is|they|I|we|that's) ")
FRONTED = any_of("when(?:ever)?|if|for|in|on|before|after|once|during")
# A sentence that tells what happened, or what would, is a reason for the instruction beside it.
EXPLAINS = re.compile(
    r"""^(?:it|they|this|that|these|those|otherwise)\b|^(?:\w+\ )?\w+ing\ (?:\w+\ )?\w\w+s\ (?:an?|the)\b
    |^(?:we|i|someone|(?:the\ )?user)\ [\w-]+ed\b
    |(?<!what\ )\b(?:was|were|had|got|broke|lost|took|went|cost|caused|will|won't|would|last\ \w+|ago
    |hides|breaks|causes|leaks|slows|makes|means|takes|gets|leads|helps|hurts|costs|wastes|tends)\b""",
    re.IGNORECASE | re.VERBOSE,
)
DIRECTS = any_of(r"never|always|must|should|don't|do not|ha(?:s|ve) to|only|use|wants?|prefers?|fine|ok")


def without_markup(text: str) -> str:
    """On one line, without markup or a memory's reason."""
    return " ".join(NOISE.sub("", text).replace("’", "'").split())


def instructing(text: str) -> list[str]:
    """The sentences that instruct, without their reasons and asides."""
    text = QUOTED.sub(lambda span: re.sub(r"[;!?,.]", "", span[0]), text)
    text = CODE.sub(lambda span: re.sub(r"[;!?,()]|\.(?![\w./])|(?<!\S)--?(?!\S)", "", span[0]), text)
    sentences = []
    for sentence in filter(None, SENTENCE.split(text)):
        reason = REASON.search(sentence, 8) or (not FRONTED.match(sentence) and SPLICED.search(sentence, 8))
        sentences.append(ASIDE.sub("", sentence[: reason.start()] if reason else sentence))
    return [x for x in sentences if DIRECTS.search(x) or not EXPLAINS.search(x)] or sentences[:1]
