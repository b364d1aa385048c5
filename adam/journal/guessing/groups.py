"""The projects that a guess starts from, and the one place that says which of them may become one."""

import ntpath
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass

from adam.journal.guessing import layouts
from adam.journal.guessing.traces import Traces
from adam.journal.projects import Folder, Projects

# A session that starts in one of these may work on anything.
CATCH_ALL = re.compile(r"(\w:)?(/(Users|home)/[^/]+|/root|/tmp|/private/tmp)?/?")
# Unrelated projects have folders of these names.
PARTS = {
    "",
    *"api app backend client code frontend main master project repo server site src test web".split(),
}


@dataclass(eq=False)
class Group:
    folders: list[str]
    identity: str  # Its remote or, if it is known to have none, its folder. Empty while nothing tells.
    paths: set[str]
    names: set[str]  # What its folders and its remote are called.


class Groups:
    """Leaves out a folder that the user decided on, that had two remotes, or that is nobody's project."""

    def __init__(self, folders: dict[str, Folder], gone: set[str], traces: dict[str, Traces]) -> None:
        self.of: dict[str, Group] = {}
        self.remotes: dict[str, str] = {}  # Of each folder that is known to have one.
        self.reasons: dict[str, str] = {}  # For the first join that each folder took part in.
        for members in sorted(map(sorted, Projects(folders).members.values())):
            own = [name for name in members if not folders[name].by_user and not _is_catch_all(name)]
            if not own:
                continue
            if own[0] in gone:  # Then it is the only one.
                remotes = traces[own[0]].remotes or traces[own[0]].gh_remotes
                # What the user joined to it goes wherever it goes, so their remotes speak against a join.
                identities = remotes or {folders[name].remote for name in members} - {""}
            else:
                remotes = {folders[name].remote for name in own} - {""}
                identities = remotes or {own[0]}
            if len(identities) > 1:
                continue
            paths = {path for name in own for path in traces[name].paths}
            names = set(map(_plain_name, [*own, *remotes])) - PARTS
            self.of.update(dict.fromkeys(own, Group(own, min(identities, default=""), paths, names)))
            self.remotes.update({name: remote for name in own for remote in remotes})

    def all(self) -> list[Group]:
        return self.holding(self.of)

    def holding(self, folders: Iterable[str]) -> list[Group]:
        return list(dict.fromkeys(self.of[folder] for folder in folders))

    def join(self, groups: list[Group], why: str) -> Group | None:
        """All of them or, if they are known to be more than one repository, none."""
        identities = {group.identity for group in groups} - {""}
        if len(identities) > 1:
            return None
        largest, *others = sorted(groups, key=lambda group: -len(group.folders))
        if others and len(largest.folders) == 1:
            self.reasons.setdefault(largest.folders[0], why)
        largest.identity = min(identities, default="")
        for group in others:
            largest.folders += group.folders
            largest.paths |= group.paths
            largest.names |= group.names
            for folder in group.folders:
                self.of[folder] = largest
                self.reasons.setdefault(folder, why)
        return largest


def _is_catch_all(folder: str) -> bool:
    return folder == os.path.expanduser("~") or bool(CATCH_ALL.fullmatch(folder.replace("\\", "/")))


def _plain_name(place: str) -> str:
    """`git-sync`, `gitsync` and `GitSync-2` are one name."""
    family = layouts.family(place)
    name = family.name if family else ntpath.basename(place)
    return re.sub(r"[\W_]|\d+$", "", name.lower())
