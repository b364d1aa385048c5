"""What one session's records show of the folders that it ran in."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from adam.capture import project
from adam.journal import store
from adam.journal.guessing.distinctive import is_distinctive
from adam.journal.merge import Record

FILE_TOOLS = ("Read", "Edit", "MultiEdit", "Write", "NotebookEdit")
NEEDS_REPOSITORY = ("git status", "git add", "git commit", "git log", "git branch")
ASKS_GH = re.compile(r"\bgh (pr|issue) ")
INNER_WORKTREE = re.compile(f"^({'|'.join(map(re.escape, project.WORKTREE_FOLDERS))})[^/]+")
MOST_PATHS = 100  # Of one session, which keeps the cache small.


@dataclass
class Traces:
    remotes: set[str] = field(default_factory=set)
    gh_remotes: set[str] = field(default_factory=set)  # In a fork, these are what it was forked from.
    paths: set[str] = field(default_factory=set)  # The distinctive ones, from the top of the checkout.
    used_git: bool = False
    sessions: int = 0

    def add(self, other: "Traces") -> None:
        self.remotes |= other.remotes
        self.gh_remotes |= other.gh_remotes
        self.paths |= other.paths
        self.used_git |= other.used_git
        self.sessions += other.sessions


def of_session(path: str) -> dict[str, Traces]:
    found: dict[str, Traces] = defaultdict(lambda: Traces(sessions=1))
    for record in store.records(path):
        traces = found[record.get("project", "")]
        if record["kind"] == "call":
            _note(record, traces)
    return dict(found)


def _note(call: Record, traces: Traces) -> None:
    folder, command = call.get("project", ""), call.get("command", "")
    worked = call.get("outcome") == "ok" and not call.get("error")
    if call.get("tool") in FILE_TOOLS:
        path = _below(call.get("path", ""), folder)
        if worked and path and len(traces.paths) < MOST_PATHS and is_distinctive(path):
            traces.paths.add(path)
    elif _below(call.get("cwd", ""), folder) == "":  # A folder further down may be another repository.
        traces.used_git |= worked and command.startswith(NEEDS_REPOSITORY)
        if remote := call.get("remote"):
            (traces.gh_remotes if ASKS_GH.search(command) else traces.remotes).add(remote)


def _below(path: str, folder: str) -> str | None:
    """From the top of the folder, or of a worktree that is kept inside it."""
    if not project.inside(path, folder):
        return None
    rest = path[len(folder) :].replace("\\", "/")
    return INNER_WORKTREE.sub("", rest).strip("/")
