"""What Claude Code acts on in an instruction file: inline commands, which it runs, and `@path` imports.

`tests/host/test_markup.py` compares both with the real client.
"""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from adam.host import front_matter

AT_WORD_START = r"(?<![^\s\ufeff])"  # To JavaScript, a byte-order mark is white space too.
INLINE_COMMAND = re.compile(rf"{AT_WORD_START}!`([^`]+)`")
FENCED_COMMAND = re.compile(r"```!(.*?)```", re.DOTALL)
CODE_SPAN = re.compile(r"`[^`\n]+`")
ARGUMENT = re.compile(r"\$\w+(?:\[\d+\])?")

MENTION = re.compile(rf'{AT_WORD_START}@("[^"\n]+"|(?:\\ |[^\s\\])+)')
SPACE = "\ue000"  # Stands for an escaped space, at which the parser would split a name.
COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
PLAINLY_A_PATH = re.compile(r"(?:~|\.{0,2})/[\w.]|[A-Za-z]:/")
LIKE_A_FILE = re.compile(
    r"""\w[\w.-]*/[\w./ -]+ | \.\w[\w./-]* | README | LICENSE | Makefile | Dockerfile
    | [\w .-]+\.(?i: mdx?|txt|rst|json|ya?ml|toml|ini|cfg|conf|env|csv|xml|html|sql|sh|py|[jt]sx?|rs|go|rb )
    """,
    re.VERBOSE,
)


def commands(text: str) -> set[str]:
    """What would run if this were a skill. An argument that is left out can join the text on either side."""
    body = front_matter.split(text)[1]
    found = set()
    for version in (body, ARGUMENT.sub("", body)):
        found.update(FENCED_COMMAND.findall(version))
        found.update(INLINE_COMMAND.findall(CODE_SPAN.sub(_blanked, version)))
    return found


def _blanked(span: re.Match[str]) -> str:
    """The `!` that ends `println!` is inside a span, and so starts no command."""
    before = span.string[span.start() - 1 : span.start()]
    return span[0] if before in ("!", "`") else span[0].replace("!", "?")


def imports(text: str, folder: Path, *, in_skill: bool = False) -> list[Path]:
    """The files that a text pulls in, with relative names taken from `folder`.

    The client tries every `@word`. A decorator or a person's handle counts here only if there is such a file.
    """
    if "@" not in text:
        return []
    body = front_matter.split(text)[1]
    pieces = [*_pieces(body), (body, False)] if in_skill else _pieces(body)
    found = []
    for piece, is_prose in pieces:
        for mention in MENTION.findall(piece):
            name = mention.strip('"').partition("#")[0].replace("\\ ", " ").replace(SPACE, " ")
            name = name.rstrip(".,;:!?)")
            path = Path(os.path.normpath(folder / os.path.expanduser(name)))
            meant = PLAINLY_A_PATH.match(name) or (is_prose and LIKE_A_FILE.fullmatch(name))
            if (meant and "`" not in name) or os.path.isfile(path):
                found.append(path)
    return list(dict.fromkeys(found))


def _pieces(body: str) -> Iterator[tuple[str, bool]]:
    """Each stretch in which the client looks for imports, and whether it is prose.

    It also reads a list item as it is written, with its code spans and comments.
    """
    from markdown_it import MarkdownIt

    open_items = 0
    for block in MarkdownIt().enable("table").disable("text_join").parse(body.replace("\\ ", SPACE)):
        open_items += block.nesting if block.tag == "li" else 0
        if block.type == "html_block" and block.content.lstrip().startswith("<!--"):
            yield COMMENT.sub("", block.content), True
        elif block.type == "inline":
            yield from ((each.content, True) for each in block.children or () if each.type == "text")
            if open_items:
                yield block.content, False
