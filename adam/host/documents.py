"""A file that instructs Claude: when it is loaded, and the single instructions in it."""

import json
import os
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple

from adam.errors import AdamError
from adam.host import front_matter, memory

Kind = Literal["claude_md", "agents_md", "rule", "memory_index", "memory", "skill", "command", "agent"]

CALLED: tuple[Kind, ...] = ("skill", "command", "agent")  # Until one is used, only its description is loaded.
PROSE_ENDINGS = ("", ".md", ".txt", ".text", ".rst", ".adoc")
NOT_PROSE = re.compile(r"<!--.*?-->|^[ \t]*(`{3,}(?!`)|~{3,}(?!~)).*?^[ \t]*\1", re.DOTALL | re.MULTILINE)
OWN_LINE_COMMENT = re.compile(r"^<!--(?:(?!-->).)*-->[ \t]*$\n?", re.DOTALL | re.MULTILINE)
# A blank line, a list item, a table row, a heading, or a line that starts a sentence where one has ended.
PARAGRAPH_START = re.compile(
    r"\n\s*\n|\n(?=[ \t]*(?:(?:[-*+]|\d+[.)])[ \t\xa0]|#|\|))|^(#.*)\n|(?<=[.!?。])\n(?=[A-Z`*@])|\Z",
    re.MULTILINE,
)
BULLET = re.compile(r"^(?:[-*+]|\d+[.)])[ \t\xa0]+")
LEADS_IN = re.compile(r".*:\**|\*\*.*", re.DOTALL)
# Not YAML, but the client takes them as text: `description: Use when: x` and `argument-hint: [a] [b]`.
LOOSE_VALUE = re.compile(r"^(argument-hint|[\w-]+(?=: +[^\s\"'\[{|>].*: |: +[`@*])): +(.*)$", re.MULTILINE)


class Paragraph(NamedTuple):
    text: str
    heading: str
    line: int = 0
    lead_in: str = ""  # For a list item: the item that it is part of, or the line that introduces the list.
    is_step: bool = False  # It is numbered, or has a box to tick.


@dataclass(frozen=True)
class Document:
    kind: Kind
    path: Path
    project: str | None  # None for the user's own, which apply everywhere.
    text: str
    unreadable: str = ""
    subfolder: str = ""  # It is loaded once Claude reads a file in this folder of the project.
    is_loaded: bool = True

    @property
    def name(self) -> str:
        return self.path.parent.name if self.kind == "skill" else self.path.stem

    @cached_property
    def folder(self) -> Path:
        """Where its imports start from: for a link, beside the file that it points to."""
        return Path(os.path.realpath(self.path)).parent if self.path.is_symlink() else self.path.parent

    @cached_property
    def body(self) -> str:
        return front_matter.split(self.text)[1]

    @property
    def header(self) -> dict[str, Any]:
        """Empty if it is invalid."""
        return self._parsed[0]

    @property
    def header_fault(self) -> str:
        return self._parsed[1]

    @cached_property
    def _parsed(self) -> tuple[dict[str, Any], str]:
        written, fault = front_matter.split(self.text)[0], ""
        if not written:
            return {}, ""
        for header in (
            written,
            LOOSE_VALUE.sub(lambda field: f"{field[1]}: {json.dumps(field[2])}", written),
        ):
            try:
                return front_matter.parse(f"---\n{header}---\n", f"The {self.kind} {self.name}")[0], ""
            except AdamError as error:
                fault = error.message
        return {}, fault

    @property
    def description(self) -> str:
        return str(self.header.get("description") or "")

    @cached_property
    def paths(self) -> str:
        """The patterns that a rule is limited to, if any."""
        listed = self.header.get("paths") if self.kind == "rule" else None
        patterns = ", ".join(map(str, listed)) if isinstance(listed, list) else str(listed or "")
        return "" if patterns == "**" else patterns

    @property
    def standing_text(self) -> str:
        """What it puts into every session's context."""
        if self.subfolder or self.paths or self.kind == "memory" or not self.is_loaded:
            return ""
        if self.kind == "agent":
            return f"{self.name}: {self.description}" if self.description and "name" in self.header else ""
        if self.kind in CALLED:
            description = self.description or self.body.strip().partition("\n")[0]
            return "" if self.header.get("disable-model-invocation") else f"{self.name}: {description}"
        shown = OWN_LINE_COMMENT.sub("", self.body)
        return memory.loaded(shown) if self.kind == "memory_index" else shown

    @property
    def always_loaded(self) -> bool:
        return self.is_loaded and not (self.kind in (*CALLED, "memory") or self.subfolder or self.paths)

    @cached_property
    def paragraphs(self) -> list[Paragraph]:
        """Each list item or paragraph, exactly as it stands in the file. Imported code or data has none."""
        if self.path.suffix.lower() not in PROSE_ENDINGS:
            return []
        found, heading = [], ""
        above: list[tuple[int, str]] = []  # What a list item may belong to, each with its indent.
        for line, indent, part in self._parts():
            text = BULLET.sub("", part)
            if part.startswith("#"):
                heading, above = part.lstrip("# "), []
                continue
            above = [each for each in above if each[0] < indent] if text != part or indent else []
            if len(part) >= 8 or part.startswith("@"):
                is_step = text != part and (part[0].isdigit() or text.startswith(("[ ]", "[x]")))
                found.append(Paragraph(text, heading, line, above[-1][1] if above else "", is_step))
            if text != part:
                above.append((indent, text))
            elif LEADS_IN.fullmatch(text):
                above.append((indent - 1, text))
        return found

    def _parts(self) -> list[tuple[int, int, str]]:
        """The stretches of prose, each with its line and its indent."""
        prose = NOT_PROSE.sub(lambda span: "\n" * len(span[0]), self.body)  # Positions stay as they are.
        line = 1 + self.text.count("\n") - self.body.count("\n")
        found, start, counted = [], 0, 0
        for gap in PARAGRAPH_START.finditer(prose):
            for at, part in ((start, prose[start : gap.start()]), (gap.start(), gap[1] or "")):
                if part.strip():
                    at += len(part) - len(part.lstrip())
                    line, counted = line + self.body.count("\n", counted, at), at
                    found.append((line, at - prose.rfind("\n", 0, at) - 1, part.strip()))
            start = gap.end()
        return found

    def instructions(self) -> list[str]:
        return [paragraph.text for paragraph in self.paragraphs]
