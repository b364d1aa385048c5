"""The files that instruct Claude, whoever wrote them, and the single instructions in them."""

import math
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple

from adam import files, paths
from adam.errors import AdamError
from adam.host import front_matter, markup, memory

Kind = Literal["claude_md", "agents_md", "rule", "memory_index", "memory", "skill", "agent"]

PROJECT_FILES = ("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md")
IMPORT_DEPTH = 5
NOT_PROSE = re.compile(r"<!--.*?-->|^[ \t]*(```|~~~).*?^[ \t]*\1", re.DOTALL | re.MULTILINE)
# A blank line, a list item, a table row, a heading, or a line that starts a sentence where one has ended.
PARAGRAPH_START = re.compile(
    r"\n\s*\n|\n(?=[ \t]*(?:(?:[-*+]|\d+[.)])[ \t\xa0]|#|\|))|^(#.*)\n|(?<=[.!?。])\n(?=[A-Z`*@])",
    re.MULTILINE,
)
BULLET = re.compile(r"^(?:[-*+]|\d+[.)])[ \t\xa0]+")


class Paragraph(NamedTuple):
    text: str
    heading: str


@dataclass(frozen=True)
class Document:
    kind: Kind
    path: Path
    project: str | None  # None for the user's own, which apply everywhere.
    text: str
    unreadable: str = ""

    @property
    def name(self) -> str:
        return self.path.parent.name if self.kind == "skill" else self.path.stem

    @property
    def body(self) -> str:
        return front_matter.split(self.text)[1]

    @cached_property
    def header(self) -> dict[str, Any]:
        """Empty if it is invalid, which is for the audit to say."""
        try:
            return front_matter.parse(self.text, self.path)[0] if self.text.startswith("---") else {}
        except AdamError:
            return {}

    @property
    def description(self) -> str:
        return str(self.header.get("description") or "")

    @property
    def standing_text(self) -> str:
        """What it puts into every session's context."""
        if self.kind in ("skill", "agent"):
            hidden = self.header.get("disable-model-invocation")
            return "" if hidden else f"{self.name}: {self.description}"
        if self.kind == "memory" or (self.kind == "rule" and self.header.get("paths")):
            return ""
        if self.kind == "agents_md" and any((self.path.parent / name).exists() for name in PROJECT_FILES):
            return ""
        if self.kind == "memory_index":
            return memory.loaded(self.text)
        return self.body

    @property
    def always_loaded(self) -> bool:
        return self.kind not in ("skill", "agent") and bool(self.standing_text)

    @cached_property
    def paragraphs(self) -> list[Paragraph]:
        """Each list item or paragraph, exactly as it stands in the file, with the heading over it."""
        found, heading = [], ""
        for part in map(str.strip, filter(None, PARAGRAPH_START.split(NOT_PROSE.sub("\n\n", self.body)))):
            if part.startswith("#"):
                heading = part.lstrip("# ")
            elif len(part) >= 8 or part.startswith("@"):
                found.append(Paragraph(BULLET.sub("", part), heading))
        return found

    def instructions(self) -> list[str]:
        return [paragraph.text for paragraph in self.paragraphs]


def tokens(text: str) -> int:
    """An estimate: about four bytes of UTF-8 each."""
    return math.ceil(len(text.encode()) / 4)


def in_force(project: str | None) -> list[Document]:
    """The user's own documents, and those of one project."""
    found = [*_of_user(), *(_of_project(project) if project else ())]
    unique: dict[object, Document] = {}
    for document in found:
        unique.setdefault(files.identity(document.path), document)
    return list(unique.values())


def named(kind: str, name: str, project: str | None) -> Document | None:
    return next((each for each in in_force(project) if each.kind == kind and each.name == name), None)


def _of_user() -> Iterator[Document]:
    yield from _with_imports("claude_md", paths.config("CLAUDE.md"), None)
    yield from _in_folder(paths.config(), None)


def _of_project(project: str) -> Iterator[Document]:
    for name in PROJECT_FILES:
        yield from _with_imports("claude_md", Path(project, name), project)
    yield from _with_imports("agents_md", Path(project, "AGENTS.md"), project)
    yield from _in_folder(Path(project, ".claude"), project)
    for path in sorted(memory.folder(project).glob("*.md")):
        yield from _read("memory_index" if path.name == memory.INDEX else "memory", path, project)


def _in_folder(folder: Path, project: str | None) -> Iterator[Document]:
    places: dict[Kind, str] = {
        "rule": "rules/**/*.md",
        "skill": "skills/*/SKILL.md",
        "agent": "agents/**/*.md",
    }
    for kind, pattern in places.items():
        for path in sorted(folder.glob(pattern)):
            if path.parent != paths.config("skills", "adam"):  # adam's own plugin.
                yield from _read(kind, path, project)


def _with_imports(kind: Kind, path: Path, project: str | None) -> Iterator[Document]:
    seen, level = {path}, [path]
    for _ in range(IMPORT_DEPTH + 1):
        documents = [document for each in level for document in _read(kind, each, project)]
        yield from documents
        level = sorted({each for document in documents for each in imports(document)} - seen)
        seen.update(level)


def imports(document: Document) -> list[Path]:
    """The Markdown files that it pulls in with `@path`."""
    return [path for path in markup.imports(document.text, document.path.parent) if path.suffix == ".md"]


def runs_commands(path: Path, project: str | None) -> bool:
    """Whether this file is a skill or a slash command, under this name or another. No other file runs any."""
    if path.name.lower() == "skill.md":
        return True
    runnable = []
    for folder in _claude_folders(project):
        runnable += [*folder.glob("skills/*/SKILL.md"), *folder.glob("commands/**/*.md")]
    return files.identity(path) in map(files.identity, runnable)


def follows_imports(path: Path, project: str | None) -> bool:
    """Claude Code takes an agent or a memory as it is written, and so it does what a hook says."""
    plain = [paths.data(), *(folder / "agents" for folder in _claude_folders(project))]
    if project:
        plain.append(memory.folder(project))
    return not any(map(path.is_relative_to, plain))


def _claude_folders(project: str | None) -> list[Path]:
    return [paths.config(), Path(project, ".claude")] if project else [paths.config()]


def _read(kind: Kind, path: Path, project: str | None) -> Iterator[Document]:
    if os.path.isfile(path):
        try:
            yield Document(kind, path, project, files.read_text(path))
        except AdamError as error:
            yield Document(kind, path, project, "", unreadable=str(error))
