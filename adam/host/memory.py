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


def past_cut_off(index: str) -> list[str]:
    """The lines of an index that never reach the model."""
    lines, size = index.splitlines(), 0
    for number, line in enumerate(lines):
        size += len(line.encode()) + 1
        if number >= LOADED_LINES or size > LOADED_CHARACTERS:
            return [line for line in lines[number:] if line.strip()]
    return []


def _setting(name: str, project: str) -> Any:
    """The most local value, as the host would choose it."""
    for path in settings.files_for(project):
        with contextlib.suppress(AdamError, ValueError, KeyError, TypeError):
            return orjson.loads(files.read_text(path))[name]
    return None
