"""Which project a folder belongs to: its main git root, else the folder that the session started in."""

from __future__ import annotations

import os

WORKTREE_FOLDERS = ("/.claude/worktrees/", "/.worktrees/")


def of(cwd: str, start: str = "") -> str:
    start = start or cwd
    return git_root(cwd) or git_root(start) or _without_git(start)


def git_root(folder: str) -> str | None:
    """The main checkout, also from a subfolder or a linked worktree."""
    if not os.path.isabs(folder):
        return None
    folder = os.path.realpath(folder)
    while not os.path.exists(os.path.join(folder, ".git")):
        parent = os.path.dirname(folder)
        if parent == folder:
            return None
        folder = parent
    return _main_checkout(folder)


def _main_checkout(folder: str) -> str:
    try:
        private = os.path.join(folder, _line(os.path.join(folder, ".git")).removeprefix("gitdir: "))
        shared = os.path.realpath(os.path.join(private, _line(os.path.join(private, "commondir"))))
    except (OSError, ValueError):  # .git is a folder, or a submodule's pointer.
        return folder
    return os.path.dirname(shared) if os.path.basename(shared).startswith(".") else shared


def _line(path: str) -> str:
    with open(path, "rb") as file:
        return os.fsdecode(file.readline(4096).strip())


def _without_git(folder: str) -> str:
    """Worktrees are often gone by the time their transcripts are read, so go by the usual places."""
    for marker in WORKTREE_FOLDERS:
        folder = folder.partition(marker)[0]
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


def applies(scope: str | None, project: str | None) -> bool:
    """Whether something that belongs to `scope` holds in a project. No scope means everywhere."""
    return scope in (None, project)
