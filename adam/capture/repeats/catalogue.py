"""Where each project's index is. All of it is in the disposable cache."""

from __future__ import annotations

import os

from adam import data_files, roots
from adam.capture import checkout, codec, project
from adam.capture.codec import Json
from adam.capture.digest import digest, file_name
from adam.capture.reach import Reach

CATALOGUE = "projects.json"
BUILT, RECENT, RAISED = ".index", ".recent", ".raised"


def path(name: str) -> str:
    return os.path.join(roots.data(), data_files.SAID.replace("*", name))


def key(name: str, exclude: list[str], redact: list[str]) -> str:
    """What a project's files are called. It changes with these settings, so a new exclusion holds at once."""
    return digest(name, repr(exclude), repr(redact))


def read(name: str) -> Json:
    try:
        with open(path(name), "rb") as file:
            return codec.loads(file.read())
    except (OSError, ValueError, TypeError):
        return {}


class Place:
    """The project that a hook runs in, by the catalogue that the last command left."""

    def __init__(self, payload: Json, state: Json) -> None:
        cwd = payload.get("cwd") or os.getcwd()
        start = os.environ.get("CLAUDE_PROJECT_DIR", cwd)
        root = project.of(cwd, start)
        forgotten = digest(file_name(payload["session_id"])) in state["forgotten"]
        private = state["paused"] or not state["text"] or project.excluded(state["exclude"], root, cwd, start)
        self.is_indexed = not (private or forgotten)
        name, self.folders = _project_of(root)
        self._key = key(name, state["exclude"], state["redact"])

    def file(self, suffix: str) -> str:
        return self._key + suffix


def _project_of(root: str) -> tuple[str, list[str]]:
    """Its name and its folders. Clones that no command has seen yet meet under the name of their remote."""
    found = checkout.Checkout(root)
    has_git = os.path.exists(os.path.join(found.git, "HEAD" if found.git == root else ""))
    reaches = [Reach(fields) for fields in read(CATALOGUE).get("projects", ())]
    for reach in sorted(reaches, key=lambda each: root not in each.folders):
        if reach.is_checkout(found) if has_git else root in reach.folders:
            return reach.project or root, [root, *reach.folders]
    return (has_git and found.remote()) or root, [root]
