"""Keeping each lesson with its project, as folders move and people edit its file."""

import contextlib
import os
from typing import Any

from adam import ledger
from adam.capture import checkout
from adam.errors import AdamError
from adam.host import memory
from adam.journal import folders, projects
from adam.lessons import hook_files
from adam.proposals import kinds, planning, scoping, store, trigger_checks
from adam.proposals.model import Proposal


def follow_projects() -> None:
    lessons = [each for each in store.load_all() if each.in_force or each.status == "pending"]
    known = projects.load().folders
    # A pending one may name any folder by now, and `normalise` must be the first to look at that.
    seen = {each.project for each in lessons if each.project and (each.in_force or each.project in known)}
    here = checkout.around(os.getcwd())
    if here and any(each.project and each.applies_in(here.main) for each in lessons):
        seen.add(here.main)
    folders.note(sorted(seen))
    for lesson in lessons:
        before = lesson.model_copy(deep=True)
        if not lesson.in_force:
            with contextlib.suppress(AdamError):  # `adam show` and `adam approve` say what is wrong.
                planning.normalise(lesson)
        scoping.follow(lesson)
        if lesson != before:
            store.save(lesson)


def for_hooks(approved: dict[str, Any], lesson: Proposal | None) -> dict[str, Any]:
    """Its reach and its trigger, from what was approved. Version 0.1 approved them as they were typed."""
    typed = {name: approved.get(name) for name in ("kind", "project", "trigger")}
    tidied = Proposal(**typed, title="", text=approved.get("text", ""), source="import")
    subfolder = approved.get("subfolder", "")
    if tidied.project and not (approved.get("repository") or subfolder):
        with contextlib.suppress(AdamError):  # Then it is reported as stranded.
            tidied.project, subfolder = scoping.place(tidied.project)
    trigger_checks.tidy(tidied)
    names = [*approved.get("repository", []), *(lesson.repository if lesson else [])]
    fields = projects.load().reach_fields(tidied.project, names, subfolder)
    return fields | {"trigger": tidied.trigger.parts()} if tidied.trigger else fields


def in_files(proposals: list[Proposal]) -> list[dict[str, Any]]:
    """Lessons that Claude Code loads by itself, but only at the start, and a memory in one checkout only."""
    entries, latest = [], ledger.latest()
    for lesson in kinds.lasting_lessons(proposals):
        kind, change = kinds.of(lesson), latest.get(lesson.id)
        if not (kind.context and kind.at_once and change and change.paths) or hook_files.is_needed_by(lesson):
            continue
        file = change.paths[0]
        entry = lesson.model_dump(include={"id", "project", "text", "subfolder"}) | {"kind": "in a file"}
        if kind.creates and file.exists():
            entry["loaded_in"] = [x for x in lesson.reach().folders if memory.folder(x) == file.parent]
        entries += [entry] if file.exists() else []
    return entries
