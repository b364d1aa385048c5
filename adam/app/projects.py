"""The projects that adam knows, with their folders, and why each folder is part of one."""

import os
from collections import Counter
from typing import NamedTuple

from adam.journal import cache, folders, projects
from adam.journal import store as journal
from adam.lessons import following, hook_state
from adam.proposals import kinds, store


class Member(NamedTuple):
    folder: str
    exists: bool
    sessions: int
    why: str


class Project(NamedTuple):
    project: str
    remote: str
    sessions: int
    lessons: int
    folders: list[Member]


def listing() -> list[Project]:
    """The busiest first."""
    known, lessons = projects.load(), kinds.lasting_lessons(store.load_all())
    sessions: Counter[str] = Counter()
    for recorded in cache.per_file("folders", journal.session_files(), journal.folders):
        sessions.update(list(recorded)[:1])
    found = []
    for name, group in known.members.items():
        members = [Member(x, os.path.isdir(x), sessions[x], _why(known.folders[x], x == name)) for x in group]
        found.append(
            Project(
                name,
                remote=max(known.folders[each].remote for each in group),
                sessions=sum(each.sessions for each in members),
                lessons=sum(bool(each.project) and each.applies_in(name) for each in lessons),
                folders=sorted(members, key=lambda each: (each.folder != name, -each.sessions)),
            )
        )
    return sorted(found, key=lambda each: -each.sessions)


def _why(folder: projects.Folder, names_it: bool) -> str:
    if folder.why or names_it:
        return folder.why
    return "the same remote" if folder.remote else "the same first commit" if folder.commit else ""


def decide(folder: str, joined: str) -> None:
    with hook_state.changing():
        folders.decide(folder, joined)
        following.follow_projects()
