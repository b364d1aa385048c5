"""Which files Claude Code loads. `tests/host/test_instructions.py` compares them with the real client's."""

import contextlib
import math
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from adam import files, paths
from adam.errors import AdamError
from adam.host import client, markup, memory, settings
from adam.host.documents import CALLED, Document, Kind

__all__ = [
    "Document",
    "follows_imports",
    "imports",
    "in_force",
    "is_text",
    "named",
    "read",
    "runs_commands",
    "subfolder_of",
    "tokens",
]

PROJECT_FILES = ("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md")
AGENTS_FILES = ("AGENTS.md", ".claude/AGENTS.md")
IMPORT_HOPS = 4
# The client imports a file with one of these endings, or with none.
IMPORTED = frozenset(
    """md txt text rst adoc asciidoc org tex json yaml yml toml ini cfg conf config properties env csv xml
    html htm css scss sass less js jsx mjs cjs ts tsx mts cts vue svelte astro py pyi rb erb rake go rs java
    kt kts scala c h cpp cc hpp cs swift php lua pl r dart ex exs erl clj hs ml elm sh bash zsh fish ps1 bat
    cmd sql graphql gql proto gradle cmake make lock log diff patch""".split()
)
GLOB_PARTS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}


def tokens(text: str) -> int:
    """An estimate: about four bytes of UTF-8 each."""
    return math.ceil(len(text.encode()) / 4)


def in_force(project: str | None, subfolders: Iterable[str] = ()) -> list[Document]:
    """The user's own documents and one project's, with those that wait in these subfolders of it."""
    found = list(_of_user(project))
    if project:
        found += _of_project(project, subfolders)
    unique: dict[object, Document] = {}
    for document in found:
        unique.setdefault(files.identity(document.path), document)
    return _without_hidden(list(unique.values()))


def named(kind: str, name: str, project: str | None) -> Document | None:
    return next((each for each in in_force(project) if each.kind == kind and each.name == name), None)


def read(kind: Kind, path: Path) -> list[Document]:
    """One file of the user's own, if it exists."""
    return list(_Loader(None, []).read(kind, path))


def subfolder_of(path: str) -> str:
    """Of a path from a project's root: the subfolder whose instructions it is part of, if any."""
    found = re.fullmatch(r"(.*?)/(?:\.claude/.*|(?:CLAUDE|CLAUDE\.local|AGENTS)\.md)", path)
    return found[1] if found and not path.startswith(".claude/") else ""


def _of_user(project: str | None) -> Iterator[Document]:
    loader = _Loader(None, _excluded(project))
    yield from _Loader(None, []).with_imports("claude_md", client.managed_settings().with_name("CLAUDE.md"))
    yield from loader.with_imports("claude_md", paths.config("CLAUDE.md"))
    yield from loader.rules(paths.config())
    yield from loader.called(paths.config())


def _of_project(project: str, subfolders: Iterable[str]) -> Iterator[Document]:
    root, excluded = Path(project), _excluded(project)
    loader, upwards = _Loader(project, excluded), [root, *root.parents]
    reads_agents_md = not any(map(loader.has_claude_md, upwards))
    for folder in upwards:
        yield from loader.in_folder(folder, reads_agents_md)
    yield from loader.called(root / ".claude")
    for path in sorted(memory.folder(project).glob("*.md")) if memory.enabled(project) else ():
        yield from loader.read("memory_index" if path.name == memory.INDEX else "memory", path)
    for subfolder in sorted(set(subfolders) - {""}):
        below, folder = _Loader(project, excluded, subfolder), root / subfolder
        yield from below.in_folder(folder, reads_agents_md and not below.has_claude_md(folder))
        yield from below.called(folder / ".claude")


def _without_hidden(documents: list[Document]) -> list[Document]:
    """Of two with one name, the client takes the user's skill, and the project's agent."""
    skills = {each.name for each in documents if each.kind == "skill" and not each.project}
    agents = {str(each.header.get("name")) for each in documents if each.kind == "agent" and each.project}

    def is_hidden(document: Document) -> bool:
        if document.project:
            return document.kind == "skill" and document.name in skills
        return (
            document.kind == "agent" and "name" in document.header and str(document.header["name"]) in agents
        )

    return [each for each in documents if not is_hidden(each)]


@dataclass
class _Loader:
    project: str | None
    excluded: list[re.Pattern[str]]
    subfolder: str = ""

    def has_claude_md(self, folder: Path) -> bool:
        """One that is loaded switches AGENTS.md off. The user's own does not."""
        found = (folder / name for name in PROJECT_FILES if folder / name != paths.config("CLAUDE.md"))
        return any(os.path.isfile(path) and not self._is_excluded(path) for path in found)

    def in_folder(self, folder: Path, reads_agents_md: bool) -> Iterator[Document]:
        for name in AGENTS_FILES if reads_agents_md else PROJECT_FILES:
            yield from self.with_imports("claude_md", folder / name)
        yield from self.rules(folder / ".claude")

    def rules(self, claude_folder: Path) -> Iterator[Document]:
        for path in _markdown_in(claude_folder / "rules"):
            if _is_within(path, claude_folder.parent) or self._may_load(path):
                yield from self.with_imports("rule", path)

    def called(self, claude_folder: Path) -> Iterator[Document]:
        for path in sorted(claude_folder.glob("skills/*/SKILL.md")):
            if path.parent != paths.config("skills", "adam"):  # adam's own plugin.
                yield from self.read("skill", path)
        for kind in CALLED[1:]:
            for path in _markdown_in(claude_folder / f"{kind}s"):
                yield from self.read(kind, path)

    def with_imports(self, kind: Kind, path: Path) -> Iterator[Document]:
        """What a rule imports is loaded from the start, even if the rule itself waits for a path."""
        seen, level = {path}, [path]
        for _ in range(IMPORT_HOPS + 1):
            documents = [x for each in level if not self._is_excluded(each) for x in self.read(kind, each)]
            yield from documents
            imported = {each for document in documents for each in imports(document)} - seen
            level = sorted(each for each in imported if is_text(each) and self._may_load(each))
            seen.update(level)
            kind = "claude_md"

    def read(self, kind: Kind, path: Path) -> Iterator[Document]:
        if kind == "claude_md" and path.name == "AGENTS.md":
            kind = "agents_md"
        if os.path.isfile(path):
            try:
                yield Document(kind, path, self.project, files.read_text(path), subfolder=self.subfolder)
            except AdamError as error:
                yield Document(kind, path, self.project, "", str(error), self.subfolder)

    def _is_excluded(self, path: Path) -> bool:
        return any(pattern.fullmatch(path.as_posix()) for pattern in self.excluded)

    def _may_load(self, path: Path) -> bool:
        """A project reaches outside its own folder only once the user has allowed that."""
        return not self.project or _is_within(path, Path(self.project)) or self._may_reach_out

    @cached_property
    def _may_reach_out(self) -> bool:
        return client.allows_outside_imports(self.project or "")


def imports(document: Document) -> list[Path]:
    """The files that it names with `@path`, whether or not they exist."""
    return markup.imports(document.text, document.folder)


def is_text(path: Path) -> bool:
    return not path.suffix or path.suffix[1:].lower() in IMPORTED


def _is_within(path: Path, folder: Path) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def _markdown_in(folder: Path) -> list[Path]:
    """At any depth, through links too, but never round a loop of them."""
    found, seen = [], set()
    for parent, folders, names in os.walk(folder, followlinks=True):
        if (real := os.path.realpath(parent)) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders.sort()
        found += [Path(parent, name) for name in names if name.endswith(".md")]
    return sorted(found)


def _excluded(project: str | None) -> list[re.Pattern[str]]:
    """`claudeMdExcludes`, from every layer of settings. Each is a glob for a whole path."""
    globs = []
    for path in [*client.managed_layers(), *(settings.files_for(project) if project else [settings.path()])]:
        with contextlib.suppress(AdamError):
            listed = settings.read(path).get("claudeMdExcludes")
            globs += [each for each in listed if isinstance(each, str)] if isinstance(listed, list) else []
    return [re.compile(_as_regex(glob.replace("\\", "/"))) for glob in globs]


def _as_regex(glob: str) -> str:
    parts = []
    for part in re.findall(r"\*\*/?|\{[^{}]*\}|.", glob):
        if part.startswith("{") and part.endswith("}"):
            parts.append(f"(?:{'|'.join(map(_as_regex, part[1:-1].split(',')))})")
        else:
            parts.append(GLOB_PARTS.get(part, re.escape(part)))
    return "".join(parts)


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
