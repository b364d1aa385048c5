"""Whether the person said the same again."""

from collections.abc import Set

from adam.language import words
from adam.language.wording import ROUTINE

# What comes up in any request, and so says little of its subject.
EVERYDAY = f"""{ROUTINE}
    add comment update remove delete write read look see show tell give explain help review find implement
    file files code issue error bug problem branch new current latest last first line function method
    project repo work take know"""
NEARLY_ALL = 0.75
PHRASE = 3  # Content words in a row.
FIRST_UNSPACED = "\u0e00"  # From Thai on come the scripts in which a "word" may be a whole sentence.


def likeness(said: Set[str], earlier: Set[str], *, written: bool = False) -> float:
    """From 0 to 1: how far one set of content words repeats another.

    A `written` instruction spells out what a prompt only hints at, or the reverse, so there it is enough
    that the longer one holds the shorter.
    """
    shared = said & earlier
    if written and len(shared) >= 2:
        share = len(shared) / min(len(said), len(earlier))
    else:
        share = words.similarity(said, earlier)
    by_chance = shared <= words.table(EVERYDAY) and share < NEARLY_ALL
    return 0 if by_chance else share


def has_subject(said: Set[str]) -> bool:
    """Unlike "commit and push", it is specific enough for a repeat of it to mean something."""
    return len(said) > 1 and not said <= words.table(EVERYDAY)


def phrases(text: str) -> list[str]:
    """Runs of plain words. A path or a name that comes up again is a subject, not a request."""
    plain = [word for word in text.split() if word < FIRST_UNSPACED and word.strip(".,!?:").isalpha()]
    stems = words.in_order(" ".join(plain))
    found = []
    for start in range(len(stems)):
        run = stems[start : start + PHRASE]
        if len(set(run) - words.table(EVERYDAY)) == PHRASE:
            found.append("_".join(run))
    return found[:20]
