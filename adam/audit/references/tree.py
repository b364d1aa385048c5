"""What a project has: its files, and what they say."""

import os
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path

from adam import files
from adam.audit.references import gitignore
from adam.errors import AdamError
from adam.host import programs

# Made by a build, an install or a run, so that their absence means nothing.
MADE = frozenset(
    """.git .venv venv node_modules __pycache__ dist build target out coverage htmlcov .next .nuxt .cache .tox
    .mypy_cache .pytest_cache .ruff_cache .terraform .gradle tmp temp logs""".split()
)
MOST_ENTRIES = 200_000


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
        command = ["git", "grep", "-qwFI", "-e", name, "--", ":!*.md"]
        with suppress(AdamError):
            return programs.run(command, "", self.root, seconds=5).returncode == 0
        return False

    def ignored(self, paths: Collection[str]) -> set[str]:
        """Those of the paths that a build makes or git ignores. They differ from one checkout to the next."""
        made = {path for path in paths if MADE.intersection(Path(path).parts[:-1] or Path(path).parts)}
        return made | gitignore.ignored(self.root, set(paths) - made)


def text_of(path: Path) -> str:
    with suppress(AdamError, OSError):
        return files.read_text(path)
    return ""
