"""Which folders are one project. The journal keeps each event's own, and readers group them by this."""

import os
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from adam import data_files, files, paths
from adam.capture.reach import COMMIT, Reach
from adam.errors import AdamError, NewerFormatError


@dataclass
class Folder:
    """What is known of a folder that a session or a lesson names. It may be long gone."""

    remote: str = ""
    commit: str = ""  # Its first.
    joined: str = ""  # Another folder of the same project, and `why`.
    why: str = ""
    by_user: bool = False  # With nothing `joined`: it is a project of its own, whatever its remote.

    @property
    def apart(self) -> bool:
        return self.by_user and not self.joined

    @property
    def names(self) -> list[str]:
        """Those of its repository."""
        names = [self.remote, self.commit and COMMIT + self.commit]
        return [] if self.apart else list(filter(None, names))


class Projects:
    def __init__(self, folders: dict[str, Folder]) -> None:
        self.folders = folders
        self.members: dict[str, list[str]] = {}  # Each project's folders, under the one that names it.
        self.renamed: dict[str, str] = {}  # For each of the others, that name.
        self._reaches: dict[tuple[object, ...], Reach] = {}
        groups = defaultdict(list)
        remotes = self._remotes_by_commit()
        for folder in folders:
            groups[self._key(folder, remotes)].append(folder)
        for group in groups.values():
            name = min(group, key=lambda each: (not os.path.isdir(each), bool(folders[each].joined)))
            self.members[name] = group
            self.renamed.update({folder: name for folder in group if folder != name})

    def name(self, folder: str) -> str:
        """The folder that stands for its project: the first that adam saw of those that still exist."""
        return self.renamed.get(folder, folder)

    def group(self, folder: str) -> list[str]:
        return self.members.get(self.name(folder), [folder])

    def reach(self, project: str | None, repository: Sequence[str], subfolder: str) -> Reach:
        key = (project, subfolder, *repository)
        if key not in self._reaches:
            self._reaches[key] = Reach(self.reach_fields(project, repository, subfolder))
        return self._reaches[key]

    def reach_fields(self, project: str | None, repository: Sequence[str], subfolder: str) -> dict[str, Any]:
        """A lesson's own, with all that is known of its project's other folders."""
        if not project:
            return {"project": None}
        if project in self.folders and self.folders[project].apart:
            repository = []
        members = self._members(project, repository)
        names = [*repository, *(name for folder in members for name in self.folders[folder].names)]
        decided = any(self.folders[folder].by_user for folder in members)
        fields = {
            "project": project,
            "subfolder": subfolder,
            "repository": list(dict.fromkeys(names)),
            "joined" if decided else "folders": members,
            "apart": [
                folder for folder, known in self.folders.items() if known.apart and folder not in members
            ],
        }
        return {name: value for name, value in fields.items() if value}

    def _members(self, project: str, repository: Sequence[str]) -> list[str]:
        """The lesson's own folder may hold another repository by now."""
        has_remote = any(not name.startswith(COMMIT) for name in repository)
        members = []
        for folder, known in self.folders.items():
            name = known.remote if has_remote and known.remote else COMMIT + known.commit
            own = folder == project and not (known.names and repository)
            if own or (name in repository and not known.apart):
                members += self.group(folder)
        return list(dict.fromkeys(members))

    def _key(self, folder: str, remotes: dict[str, set[str]]) -> str:
        seen = {folder}
        while self.folders[folder].joined in self.folders and self.folders[folder].joined not in seen:
            folder = self.folders[folder].joined
            seen.add(folder)
        known = self.folders[folder]
        if not known.remote and known.names and len(remotes[known.commit]) == 1:
            return min(remotes[known.commit])
        return known.names[0] if known.names else min(seen) if known.joined in seen else folder

    def _remotes_by_commit(self) -> dict[str, set[str]]:
        remotes = defaultdict(set)
        for known in self.folders.values():
            if known.remote and not known.apart:
                remotes[known.commit].add(known.remote)
        return remotes


def path() -> Path:
    return paths.data(data_files.PROJECTS)


def load() -> Projects:
    file = path()
    try:
        status = file.stat()
    except OSError:
        return _read(file, 0, 0)
    return _read(file, status.st_mtime_ns, status.st_ino)


@lru_cache(1)
def _read(file: Path, _modified: int, _inode: int) -> Projects:
    return _parse(file) or Projects({})


def _parse(file: Path) -> Projects | None:
    """None if it is damaged."""
    try:
        stored = files.read_document(file).get("folders", {})
        return Projects({folder: Folder(**known) for folder, known in stored.items()})
    except NewerFormatError:
        raise
    except (AdamError, TypeError, AttributeError):
        return None


def damaged_copies() -> list[Path]:
    """All in them but the user's own joins has been worked out again."""
    return sorted(path().parent.glob(f"{path().name}.damaged*"))


def save(folders: dict[str, Folder]) -> None:
    """Also makes the next `load` look again at which folders exist."""
    if folders != load().folders:
        if _parse(path()) is None:
            files.set_aside(path())
        filled = {name: {key: x for key, x in asdict(each).items() if x} for name, each in folders.items()}
        files.write_document(path(), {"folders": filled})
    _read.cache_clear()


def applies(scope: str | None, project: str | None) -> bool:
    """Whether something that belongs to `scope` holds in a project. No scope means everywhere."""
    if scope in (None, project):
        return True
    known = load()
    return known.name(scope or "") == known.name(project or "")
