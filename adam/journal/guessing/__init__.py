"""Which project a folder that is gone belonged to, from the traces in its sessions.

The surest evidence goes first: a remote, a worktree layout, lying inside a repository, and last the same
files. A wrong join is worse than none, so evidence that points two ways joins nothing.
"""

import ntpath
from collections import defaultdict
from collections.abc import Iterable

from adam import paths
from adam.journal import cache
from adam.journal.guessing import layouts, traces
from adam.journal.guessing.groups import Group, Groups
from adam.journal.guessing.traces import Traces
from adam.journal.projects import Folder
from adam.journal.store import SessionFile

SHARED_BY_NAMESAKES = 2  # Distinctive paths that folders with like names must share.
SHARED_BY_OTHERS = 6  # Those that any others must, which must also be half of what the smaller one has.
MOST_HOLDERS = 8  # A path that more projects have is a template's.
ENOUGH_TO_DIFFER = 10  # With fewer paths, a folder may just have seen work on another part of its repository.
ROUNDS = 3  # Each join brings more paths, with which another folder may match.


def guess(
    folders: dict[str, Folder], gone: list[str], files: list[SessionFile]
) -> dict[str, tuple[str, str]]:
    """For those of `gone` where the evidence is clear: another folder of the same project, and why."""
    found: dict[str, Traces] = defaultdict(Traces)
    for session in cache.per_file("traces", files, traces.of_session):
        for folder, each in session.items():
            found[folder].add(each)
    lost = set(gone)
    groups = Groups(folders, lost, found)
    repositories = {
        name
        for name in groups.of
        if folders[name].names or name in groups.remotes or found[name].used_git or layouts.family(name)
    }
    _by_remote(groups)
    _by_layout(groups, checkouts=(repositories | lost) & groups.of.keys())
    subfolders = _by_nesting(groups, lost, repositories)
    for _ in range(ROUNDS):
        before = len(groups.all())
        _by_paths(groups)
        if len(groups.all()) == before:
            break

    def rank(name: str) -> tuple[bool, bool, bool, int, str]:
        return name in lost, name in subfolders, bool(layouts.family(name)), -found[name].sessions, name

    joins = {}
    for group in groups.all():
        main, *others = sorted(group.folders, key=rank)
        for name in filter(lost.__contains__, others):
            joins[name] = main, groups.reasons[name]
    return joins


def _by_remote(groups: Groups) -> None:
    clones = defaultdict(list)
    for folder, remote in groups.remotes.items():
        clones[remote].append(folder)
    for remote, folders in clones.items():
        groups.join(groups.holding(folders), f"its remote was {remote}")


def _by_layout(groups: Groups, checkouts: set[str]) -> None:
    families, called = defaultdict(list), defaultdict(list)
    for folder in sorted(checkouts):
        if family := layouts.family(folder):
            families[family].append(folder)
        else:
            called[ntpath.basename(folder)].append(folder)
    for family, worktrees in families.items():
        why = f"{family.name} keeps worktrees in {paths.short(ntpath.dirname(worktrees[0]))}"
        together = groups.join(groups.holding(worktrees), why)
        if not together or not all(map(layouts.family, together.folders)):  # It has its checkout already.
            continue
        beside = [folder for folder in called[family.name] if folder.replace("\\", "/") == family.at]
        mains = groups.holding(beside or called[family.name])
        if len(mains) == 1 and (beside or not _differ(together, mains[0])):
            groups.join([*mains, together], why)


def _differ(one: Group, other: Group) -> bool:
    """Much work was done in both, and never under the same top folder."""
    if min(len(one.paths), len(other.paths)) < ENOUGH_TO_DIFFER:
        return False
    tops = {path.partition("/")[0] for path in one.paths}
    return not any(path.partition("/")[0] in tops for path in other.paths)


def _by_nesting(groups: Groups, gone: set[str], repositories: set[str]) -> set[str]:
    """Returns the subfolders that it found."""
    subfolders = set()
    for folder in sorted(gone & groups.of.keys()):
        outer = next((each for each in _parents(folder) if each in repositories), None)
        if not outer:
            continue
        both = groups.holding([outer, folder])
        # One that is known to be a repository may be a clone that was kept inside another.
        if len(both) == 1 or not (groups.of[folder].identity or layouts.family(folder)):
            groups.join(both, f"{ntpath.basename(folder)} was a folder in {paths.short(outer)}")
            subfolders.add(folder)
    return subfolders


def _parents(folder: str) -> Iterable[str]:
    while (parent := ntpath.dirname(folder)) != folder:
        yield parent
        folder = parent


def _by_paths(groups: Groups) -> None:
    """Each group is compared with those before it, through an index: first the known ones, then by size."""
    holders: dict[str, set[str]] = defaultdict(set)  # A folder of each group that has the path.
    for group in sorted(groups.all(), key=lambda each: (not each.identity, -len(each.paths))):
        own, folder = list(group.paths), group.folders[0]
        shared = defaultdict(list)
        for path in own if not group.identity else ():
            for other in _telling(groups.holding(holders[path])):
                shared[other].append(path)
        matches = [other for other in shared if _match(group, other, len(shared[other]))]
        if matches:
            sample = min(path for other in matches for path in shared[other])
            matches.sort(key=lambda each: each.folders[0])
            groups.join([*matches, group], f"it had the same files, such as {sample}")
        for path in own:
            if len(holders[path]) <= MOST_HOLDERS and groups.of[folder] not in groups.holding(holders[path]):
                holders[path].add(folder)


def _telling(holders: list[Group]) -> list[Group]:
    """A path tells nothing if many projects have it, or two that are known to be different."""
    known = sum(bool(group.identity) for group in holders)
    return holders if known < 2 and len(holders) <= MOST_HOLDERS else []


def _match(one: Group, other: Group, shared: int) -> bool:
    if shared >= SHARED_BY_OTHERS and 2 * shared >= min(len(one.paths), len(other.paths)):
        return True
    return shared >= SHARED_BY_NAMESAKES and not one.names.isdisjoint(other.names)
