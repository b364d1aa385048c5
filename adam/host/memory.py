"""Claude Code's auto memory: a file per memory, and an index of which only the start is loaded."""

import contextlib
import os
from pathlib import Path
from typing import Any

import orjson

from adam import files, paths
from adam.capture.checkout import Checkout
from adam.errors import AdamError
from adam.host import settings
from adam.host.keys import project_key

INDEX = "MEMORY.md"
LOADED_LINES = 200
LOADED_CHARACTERS = 25_000
LOADED = f"{LOADED_LINES} lines or {LOADED_CHARACTERS:,} characters"


def folder(project: str) -> Path:
    moved = _setting("autoMemoryDirectory", project)
    if isinstance(moved, str) and moved:
        return Path(project, os.path.expanduser(moved))
    git = Path(Checkout(project).git)
    is_bare = (
        git.parent == Path(project) and git.name != ".git"
    )  # As in `shop/.bare`, with worktrees beside it.
    return paths.config("projects", project_key(str(git) if is_bare else project), "memory")


def enabled(project: str) -> bool:
    switched_off = os.environ.get("CLAUDE_CODE_DISABLE_AUTO_MEMORY") == "1"
    return not switched_off and _setting("autoMemoryEnabled", project) is not False


def loaded(index: str) -> str:
    """The part of an index that reaches the model: whole lines, unless the first is too long by itself."""
    start = "\n".join(index.strip().split("\n")[:LOADED_LINES])
    units = start.encode("utf-16-le")  # The client counts as JavaScript does: an emoji is two characters.
    if len(units) <= 2 * LOADED_CHARACTERS:
        return start
    start = units[: 2 * (LOADED_CHARACTERS + 1)].decode("utf-16-le", "ignore")
    return start.rpartition("\n")[0] or start[:-1]


def past_cut_off(index: str) -> list[str]:
    """The lines of an index that never reach the model."""
    rest = index.strip().removeprefix(loaded(index))
    return [line for line in rest.split("\n") if line.strip()]


def _setting(name: str, project: str) -> Any:
    """The most local value, as the host would choose it."""
    for path in settings.files_for(project):
        with contextlib.suppress(AdamError, ValueError, KeyError, TypeError):
            return orjson.loads(files.read_text(path))[name]
    return None
