"""Which paths git ignores, whether or not they exist."""

import os
import tempfile
from collections.abc import Collection
from pathlib import Path

from adam.errors import AdamError
from adam.host import programs

SECONDS = 5
GIT_FAILED = 128


def ignored(root: Path, paths: Collection[str]) -> set[str]:
    """If git cannot be asked, a .gitignore may cover any of them."""
    root = Path(os.path.realpath(root))
    asked = {}
    for path in paths:
        real = Path(os.path.realpath(root / path))
        if real.is_relative_to(root):  # Git gives up at a path that is behind a link or outside the root.
            name = f"./{real.relative_to(root).as_posix()}"
            # A rule such as `reports/` matches a folder that is not there only through a file in it.
            asked[path] = {name} if real.suffix else {name, f"{name}/file"}
    if not asked:
        return set()
    try:
        matched = _check_ignore(root, set().union(*asked.values()))
    except AdamError:
        return set(paths) if os.path.exists(root / ".gitignore") else set()
    return {path for path, names in asked.items() if names & matched}


def _check_ignore(root: Path, names: set[str]) -> set[str]:
    command, text = ["check-ignore", "--no-index", "--stdin", "-z"], "\0".join(names)
    done = programs.run(["git", *command], text, root, SECONDS)
    if (
        done.returncode == GIT_FAILED
    ):  # Outside a repository, git reads .gitignore if it is lent an empty one.
        with tempfile.TemporaryDirectory() as empty:
            programs.run(["git", "--git-dir", empty, "init", "--bare"], "", empty, SECONDS)
            done = programs.run(["git", "--git-dir", empty, "--work-tree=.", *command], text, root, SECONDS)
    if done.returncode == GIT_FAILED:
        raise AdamError(programs.complaint(done))
    return set(done.stdout.decode(errors="replace").split("\0"))
