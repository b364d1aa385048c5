"""Where tools and people keep a repository's worktrees."""

import re
from typing import NamedTuple

# (pattern, sample). The first that matches decides. Worktrees of one repository agree in `at` and `name`.
LAYOUTS = (
    (r"(?P<at>.*/conductor/workspaces/(?P<name>[^/]+))/", "/u/conductor/workspaces/shop/lisbon"),
    (r"(?P<at>.*/(?P<name>[^/]+))/\.conductor/", "/u/code/shop/.conductor/lisbon"),
    (r"(?P<at>.*/\.codex/worktrees)/[^/]+/(?P<name>[^/]+)", "/u/.codex/worktrees/44be/shop"),
    (r"(?P<at>.*vibe-kanban/worktrees)/[^/]+/(?P<name>[^/]+)", "/tmp/vibe-kanban/worktrees/0d79-cart/shop"),
    # Cursor, Windsurf, Superset, Claude's desktop app and many people. A branch's name may hold slashes.
    (
        r"(?P<at>.*/\.?(worktrees|wt|(git|claude|agent)-worktrees)/(?P<name>[^/]+)(/.+)?)/[^/]+$",
        "/u/.cursor/worktrees/shop/abc",
    ),
    (r"(?P<at>.*/(?P<name>[^/.][^/]*?))[-._]+(worktrees|wt)/", "/u/code/shop.worktrees/cart"),
)
PATTERNS = [re.compile(pattern) for pattern, _ in LAYOUTS]
# These stand where a repository's name would, in folders that hold the worktrees of many.
NO_NAMES = frozenset(
    """agent agents ai all bugfix chore claude codex cursor dev docs feat feature features fix git hotfix my
    pr refactor release review temp test tmp work""".split()
)
MIXED = "/.claude-squad/worktrees/"  # It has the user's name there.


class Family(NamedTuple):
    """The worktrees of one repository in one place."""

    at: str
    name: str


def family(folder: str) -> Family | None:
    folder = folder.replace("\\", "/")
    for pattern in PATTERNS:
        if found := pattern.match(folder):
            named = found["name"].lower() not in NO_NAMES and MIXED not in folder
            return Family(found["at"], found["name"]) if named else None
    return None
