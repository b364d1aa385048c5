"""What git knows of a path that is gone."""

from functools import cached_property
from typing import NamedTuple

from adam.audit.references.tree import Tree

COMMITS = 3000  # Going further back would take seconds in a large repository.
MOVES = 5
EMPTY_FILE = ("e69de29", "473a0f4")  # Its id, by SHA-1 and by SHA-256.
UNCOMMITTED = ""


class Fate(NamedTuple):
    path: str  # As git had it, from the project's root.
    date: str  # Empty if it is not committed yet.
    moved_to: str = ""


class History:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree

    def fate(self, name: str) -> Fate | None:
        """`name` is a file or a folder, or the end of one's path."""
        name = name.removeprefix("./").rstrip("/")
        alike = self._gone.get(name.rpartition("/")[2], {})
        path = name if name in alike else next((x for x in alike if x.endswith(f"/{name}")), None)
        if path is None:
            return None
        return Fate(path, alike[path][1], self._followed(path) if path == name else "")

    def _followed(self, path: str) -> str:
        for _ in range(MOVES):
            removal = self._gone.get(path.rpartition("/")[2], {}).get(path)
            path = self.tree.once(_renames, removal[0]).get(path, "") if removal else ""
            if not path or (self.tree.root / path).exists():
                return path
        return ""

    @cached_property
    def _gone(self) -> dict[str, dict[str, tuple[str, str]]]:
        """The latest commit, and its date, to remove each file or a file in each folder; by last part."""
        options = ("-z", "--relative", "--no-renames", "--diff-filter=D", "--name-only")
        commits = self.tree.git("rev-list", f"--max-count={COMMITS}", "--no-merges", "HEAD")
        listed = self.tree.git("diff-index", *options, "HEAD")
        listed += self.tree.git("diff-tree", "--stdin", "-r", "--format=/%H %cs", *options, text=commits)
        found: dict[str, dict[str, tuple[str, str]]] = {}
        commit, date = UNCOMMITTED, ""
        for field in listed.split("\0"):
            path = field.lstrip("\n")
            if path.startswith("/"):
                commit, _, date = path[1:].partition(" ")
                continue
            while path:
                folder, _, name = path.rpartition("/")
                found.setdefault(name, {}).setdefault(path, (commit, date))
                path = folder
        return found


def _renames(tree: Tree, commit: str) -> dict[str, str]:
    """Git takes any empty file for a move of any other, so such a one must keep its name."""
    command = ("diff-tree", "-r", "--no-commit-id", commit) if commit else ("diff-index", "HEAD")
    fields = tree.git(*command, "-z", "--relative", "--raw", "-M70%", "--diff-filter=R").split("\0")
    found = {}
    for header, old, new in zip(fields[::3], fields[1::3], fields[2::3], strict=False):
        if not header.split()[2].startswith(EMPTY_FILE) or old.split("/")[-1] == new.split("/")[-1]:
            found[old] = new
    return found
