"""A call is judged where it runs, and a file where it lies."""

from __future__ import annotations

import os

from adam.capture import checkout
from adam.capture.project import inside
from adam.capture.shell import folders
from adam.capture.triggers.moment import Moment

TYPE_CHECKING = False
if TYPE_CHECKING:
    from adam.capture.reach import Reach


def within(reach: Reach, moment: Moment, *, anywhere: bool = False) -> Moment | None:
    """What of a moment is in a lesson's reach. With `anywhere`, its file may be in another project."""
    cwd = moment.record.get("cwd") or ""
    project = moment.record.get("checkout") or moment.record.get("project") or ""
    seen = Moment(moment.event, moment.record, moment.session)
    seen.skill, seen.commands = moment.skill, moment.commands

    def placed(path: str) -> str:
        """A session that is in no checkout, as when its worktree is gone, counts as in its project."""
        return project + path[len(cwd) :] if cwd and inside(path, cwd) and _is_astray(cwd, project) else path

    here = placed(cwd) or project
    if moment.path:
        file = placed(os.path.normpath(os.path.join(cwd, moment.path)))
        relative = reach.locate(file)
        seen.relative = relative or file.removeprefix(project + "/")
        if relative is not None or (checkout.around(file) and not anywhere):
            return seen if reach.holds(file) else None
    if moment.commands and reach.project:
        each_in = folders.of(moment.commands, moment.record.get("command") or "", cwd or project)
        seen.commands = [words for words, at in zip(moment.commands, each_in) if reach.holds(placed(at))]
        return seen if seen.commands else None
    return seen if reach.holds(here) else None


def _is_astray(cwd: str, project: str) -> bool:
    return bool(project) and not inside(cwd, project) and not checkout.around(cwd)
