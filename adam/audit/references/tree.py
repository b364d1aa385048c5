"""What a project has: its files, and what they say."""

import os
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path

from adam import files
from adam.errors import AdamError
from adam.host import programs

# Made by a build, an install or a run, so that their absence means nothing.
MADE = frozenset(
    """.git .venv venv node_modules __pycache__ dist build target out coverage htmlcov .next .nuxt .cache .tox
    .mypy_cache .pytest_cache .ruff_cache .terraform .gradle tmp temp logs""".split()
)
MOST_ENTRIES = 200_000
GIT_FAILED = 128


@dataclass
class Tree:
    root: Path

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

    def has(self, path: str) -> bool:
        """Anywhere: people write `utils/dates.py` for src/shop/utils/dates.py, and leave out an ending."""
        path = os.path.normpath(path).replace(os.sep, "/")
        name = path.rpartition("/")[2]
        if os.path.exists(self.root / path) or any(f"/{x}".endswith(f"/{path}") for x in self.called(name)):
            return True
        return "." not in name and any(f"/{path}." in f"/{each}" for each in self.matching(f"{name}.*"))

    def called(self, name: str) -> list[str]:
        return self.entries.get(name, [])

    def matching(self, *patterns: str) -> list[str]:
        names = (name for name in self.entries if any(fnmatchcase(name, each) for each in patterns))
        return [path for name in names for path in self.entries[name]]

    def texts(self, *patterns: str) -> list[str]:
        return [text_of(self.root / path) for path in self.matching(*patterns)]

    def code_mentions(self, name: str) -> bool:
        with suppress(AdamError):
            return self._git("grep", "-qwFI", "-e", name, "--", ":!*.md").returncode == 0
        return False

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
        return programs.run(["git", *arguments], text, self.root, seconds=5)


def text_of(path: Path) -> str:
    with suppress(AdamError, OSError):
        return files.read_text(path)
    return ""
