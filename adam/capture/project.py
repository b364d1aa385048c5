"""Which project a folder belongs to: its main git root, else the folder that the session started in."""

from __future__ import annotations

import os

from adam.capture import checkout

# Made by a build, an install or a run.
MADE = frozenset(
    """.git .venv venv node_modules __pycache__ dist build target out coverage htmlcov .next .nuxt .cache .tox
    .mypy_cache .pytest_cache .ruff_cache .terraform .gradle tmp temp logs""".split()
)
WORKTREE_FOLDERS = ("/.claude/worktrees/", "/.worktrees/")


def of(cwd: str, start: str = "") -> str:
    found = checkout.around(cwd) or checkout.around(start or cwd)
    return found.main if found else _without_git(start or cwd)


def _without_git(folder: str) -> str:
    """Worktrees are often gone by the time their transcripts are read, so go by the usual places."""
    for marker in WORKTREE_FOLDERS:
        outer = folder.partition(marker)[0]
        is_a_home = outer == os.path.expanduser("~") or os.path.dirname(outer) in ("/home", "/Users")
        folder = folder if is_a_home else outer  # ~/.worktrees holds those of many repositories.
    return os.path.realpath(folder) if os.path.isdir(folder) else folder.rstrip("/") or folder


def inside(path: str, folder: str) -> bool:
    folder = folder.replace("\\", "/").rstrip("/")
    return (path.replace("\\", "/") + "/").startswith(folder + "/")


def excluded(patterns: list[str], *folders: str) -> bool:
    """Whether any of the folders lies in an excluded one. Patterns may hold `*`."""
    for pattern in patterns:
        if "*" in pattern:
            from fnmatch import fnmatchcase

            if any(fnmatchcase(folder + "/", pattern.rstrip("/") + "/*") for folder in folders):
                return True
        elif any(inside(folder, pattern) for folder in folders):
            return True
    return False
