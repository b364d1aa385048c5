"""What a project has: its files, and what they say."""

import os
import tempfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar, cast

from adam import files
from adam.capture.project import MADE
from adam.errors import AdamError
from adam.host import git, programs

MOST_ENTRIES = 200_000
GIT_FAILED = 128

T = TypeVar("T")


@dataclass
class Tree:
    root: Path
    _known: dict[object, Any] = field(default_factory=dict)

    def once(self, work: Callable[..., T], *arguments: str) -> T:
        """`work(tree, *arguments)`, which is done only the first time."""
        if (work, arguments) not in self._known:
            self._known[work, arguments] = work(self, *arguments)
        return cast(T, self._known[work, arguments])

    @cached_property
    def entries(self) -> dict[str, list[str]]:
        """The path of each file and folder from the root, under its last part."""
        found: dict[str, list[str]] = {}
        count = 0
        for folder, folders, names in os.walk(self.root):
            start = Path(folder).relative_to(self.root).as_posix()
            for name in folders + names:
                found.setdefault(name, []).append(f"{start}/{name}".removeprefix("./"))
            folders[:] = sorted(name for name in folders if name not in MADE and name != "worktrees")
            count += len(folders) + len(names)
            if count > MOST_ENTRIES:
                break
        return found

    @cached_property
    def without_endings(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for name, listed in self.entries.items():
            stem = name.partition(".")[0]
            found.setdefault(stem, []).extend(path.removesuffix(name) + stem for path in listed)
        return found

    def has(self, path: str) -> bool:
        """Anywhere: people write `utils/dates.py` for src/shop/utils/dates.py, and leave out an ending."""
        path = os.path.normpath(path).replace(os.sep, "/")
        name = path.rpartition("/")[2]
        alike = self.called(name) if "." in name else self.without_endings.get(name, [])
        return os.path.exists(self.root / path) or any(f"/{each}".endswith(f"/{path}") for each in alike)

    def called(self, name: str) -> list[str]:
        return self.entries.get(name, [])

    def matching(self, *patterns: str) -> list[str]:
        names = (name for name in self.entries if any(fnmatchcase(name, each) for each in patterns))
        return [path for name in names for path in self.entries[name]]

    def texts(self, *patterns: str) -> list[str]:
        return [text_of(self.root / path) for path in self.matching(*patterns)]

    def mentions(self, names: Iterable[str]) -> dict[str, str]:
        """For each name, a tracked file other than Markdown that holds it."""
        found: dict[str, str] = {}
        if listed := "\n".join(filter(None, names)):
            for hit in self.git("grep", "-zowFI", "-f", "-", "--", ":!*.md", text=listed).splitlines():
                path, _, name = hit.partition("\0")
                found.setdefault(name, path)
        return found

    def git(self, *arguments: str, text: str = "") -> str:
        """What git prints. Nothing, if it is missing or slow, or this is no repository."""
        with suppress(AdamError):
            return self._git(*arguments, text=text).stdout.decode(errors="replace")
        return ""

    def ignored(self, paths: set[str]) -> set[str]:
        """Those of the paths that a build makes or git ignores. They differ from one checkout to the next."""
        made = {path for path in paths if MADE.intersection(Path(path).parts[:-1] or Path(path).parts)}
        root, asked = os.path.realpath(self.root), {}
        for path in paths - made:
            real = Path(os.path.realpath(self.root / path))
            if real.is_relative_to(root):  # Git gives up at a path that is behind a link or outside the root.
                name = f"./{real.relative_to(root).as_posix()}"
                # A rule such as `reports/` matches a folder that is not there only through a file in it.
                asked[path] = {name} if real.suffix else {name, f"{name}/file"}
        try:
            matched = self._check_ignore(set().union(*asked.values())) if asked else set()
        except AdamError:  # If git cannot be asked, a .gitignore may cover any of them.
            return paths if os.path.exists(self.root / ".gitignore") else made
        return made | {path for path, names in asked.items() if names & matched}

    def _check_ignore(self, names: set[str]) -> set[str]:
        command, text = ["check-ignore", "--no-index", "--stdin", "-z"], "\0".join(names)
        done = self._git(*command, text=text)
        if done.returncode == GIT_FAILED:  # Outside a repository, git reads .gitignore if given an empty one.
            with tempfile.TemporaryDirectory() as empty:
                self._git("--git-dir", empty, "init", "--bare")
                done = self._git("--git-dir", empty, "--work-tree=.", *command, text=text)
        if done.returncode == GIT_FAILED:
            raise AdamError(programs.complaint(done))
        return set(done.stdout.decode(errors="replace").split("\0"))

    def _git(self, *arguments: str, text: str = "") -> programs.Done:
        return programs.run(["git", *arguments], text, self.root, 5, git.ENVIRONMENT)


def text_of(path: Path) -> str:
    with suppress(AdamError, OSError):
        return files.read_text(path)
    return ""
