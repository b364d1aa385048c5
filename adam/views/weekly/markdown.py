"""Markdown in which no quoted text can make a link, an image or HTML."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date

from adam.text import line, printable

MARKUP = re.compile(r"[\\\[<`]")
CODE_SPAN = re.compile(r"((?<!`)`[^`]+`(?!`))")


def plain(text: str, limit: int = 600) -> str:
    """One line. Code spans stay as they are, because nothing in them is markup."""
    pieces = CODE_SPAN.split(line(text, limit))
    return "".join(piece if at % 2 else _escaped(piece) for at, piece in enumerate(pieces))


def _escaped(text: str) -> str:
    return MARKUP.sub(r"\\\g<0>", text)


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[str]:
    """It escapes the cells itself."""
    for row in (headings, ["---"] * len(headings), *rows):
        cells = (_escaped(line(cell)).replace("|", "\\|") for cell in row)
        yield f"| {' | '.join(cells)} |"


def block(text: str, language: str = "") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{printable(text).rstrip()}\n{fence}"


def quoted(text: str) -> str:
    return block(text) if "\n" in text else f"> {plain(text, len(text))}"


def day(stamp: str) -> str:
    """For example `Mar 2`."""
    when = date.fromisoformat(stamp[:10])
    return f"{when:%b} {when.day}"


def sections(lines_by_heading: Mapping[str, Iterable[str]]) -> Iterator[str]:
    """One with nothing in it is left out."""
    for heading, lines in lines_by_heading.items():
        if body := "\n".join(lines).strip():
            yield f"## {heading}\n\n{body}"
