"""Text as lines with their own ends, and the Markdown headings among them."""

import re
from pathlib import Path
from typing import NamedTuple

from adam import files, paths

FRONT_MATTER = re.compile(r"\A---[ \t]*\n(?:.*\n)*?(?:---|\.\.\.)[ \t]*$", re.MULTILINE)


class Heading(NamedTuple):
    at: int
    level: int
    title: str


def decode_exactly(content: bytes, path: Path) -> tuple[str, files.Style]:
    """Like `files.decode`, but each line keeps the end that it has."""
    style = files.decode(content, paths.short(path))[1]
    return content[len(style.mark) :].decode(style.encoding), style


def encode_exactly(text: str, style: files.Style) -> bytes:
    return style.mark + text.encode(style.encoding)


def split_lines(text: str) -> list[str]:
    """`str.splitlines` would also break at form feeds and Unicode separators, which editors do not."""
    return re.findall(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text)


def split_end(line: str) -> tuple[str, str]:
    text = line.removesuffix("\n").removesuffix("\r")
    return text, line[len(text) :]


def headings(text: str) -> list[Heading]:
    """The document's own headings: not those in front matter, code, comments, quotes or lists."""
    from markdown_it import MarkdownIt  # Only here: reading the ledger never needs it.

    body = FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), files.unix(text))
    tokens = MarkdownIt().disable("inline").parse(body)
    return [
        Heading(token.map[0], int(token.tag[1]), tokens[index + 1].content)
        for index, token in enumerate(tokens)
        if token.type == "heading_open" and token.level == 0 and token.map
    ]


def section_end(text: str, title: str) -> int | None:
    """The number of the line after the last words of a section, or None if no heading has that title."""
    outline, lines = headings(text), split_lines(text)
    own = next((heading for heading in outline if heading.title.casefold() == title.casefold()), None)
    if own is None:
        return None
    end = next((other.at for other in outline if other.at > own.at and other.level <= own.level), len(lines))
    while not lines[end - 1].strip():
        end -= 1
    return end
