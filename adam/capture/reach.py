"""Where a lesson acts: in every checkout of its repository, or in its folder if that has no git."""

from __future__ import annotations

import os

from adam.capture import checkout
from adam.capture.codec import Json
from adam.capture.project import inside

COMMIT = "commit:"  # Marks a first commit among a repository's names. The others are remotes.


class Reach:
    """Made from these fields of a lesson. With no `project`, it is everywhere.

    project     the folder that it was made for
    repository  that repository's names: remotes and first commits
    subfolder   the part of it that the lesson keeps to
    folders     more folders that are or were this project
    joined      folders that the user said are this project, and `apart` those that they said are not
    """

    def __init__(self, lesson: Json) -> None:
        self._lesson = lesson
        self.project: str | None = lesson.get("project")
        self.subfolder: str = lesson.get("subfolder", "")
        self.joined: list[str] = lesson.get("joined", [])
        self.apart: list[str] = lesson.get("apart", [])
        self.folders = [self.project, *lesson.get("folders", ()), *self.joined] if self.project else []
        names = lesson.get("repository", ())
        self.remotes = [name for name in names if not name.startswith(COMMIT)]
        self.commits = [name.removeprefix(COMMIT) for name in names if name.startswith(COMMIT)]
        self._located: dict[str, str | None] = {}

    def without_subfolder(self) -> Reach:
        return Reach({**self._lesson, "subfolder": ""}) if self.subfolder else self

    def holds(self, path: str) -> bool:
        if not self.project:
            return True
        relative = self.locate(path)
        return relative is not None and (not self.subfolder or inside(relative, self.subfolder))

    def locate(self, path: str) -> str | None:
        """A path from the top of whichever checkout of the project it is in. None if it is in none."""
        if path not in self._located:
            self._located[path] = self._in_checkout(path)
            if self._located[path] is None:
                self._located[path] = self._in_folder(path)
        return self._located[path]

    def _in_checkout(self, path: str) -> str | None:
        found = checkout.around(path)
        while found and not self.is_checkout(found):
            found = found.superproject()
        return _below(os.path.realpath(path), found.root) if found else None

    def _in_folder(self, path: str) -> str | None:
        """One that never had git, or is gone by now."""
        for folder in self.folders:
            for spelling in (path, os.path.realpath(path)):
                if inside(spelling, folder) and not os.path.exists(os.path.join(folder, ".git")):
                    return _below(spelling, folder)
        return None

    def is_checkout(self, found: checkout.Checkout) -> bool:
        """By its remote, else by its first commit, else by its folder."""
        if not self.project or found.main in self.joined:
            return True
        if found.main in self.apart:
            return False
        remote, same_folder = found.remote(), found.main in self.folders
        if remote in self.remotes:
            return True
        another_remote = bool(remote and self.remotes)
        if not self.commits:
            return same_folder and not another_remote
        # Another remote is another project, unless this one was renamed, or ssh knows its host by an alias.
        alias = any(remote.partition("/")[2] == each.partition("/")[2] for each in self.remotes)
        return (same_folder or alias or not another_remote) and any(map(found.has_commit, self.commits))


def _below(path: str, folder: str) -> str:
    return path[len(folder.rstrip("/\\")) + 1 :].replace("\\", "/")
