"""Which project an imported lesson is for."""

import os
from pathlib import Path

from adam.capture import checkout
from adam.capture.reach import Reach
from adam.journal import projects
from adam.sharing.portable import Portable


def of_each(lessons: dict[Path, Portable], here: str, *, chosen: bool) -> dict[Path, str]:
    """One project's lessons are for the checkout in which they are imported, or the project `chosen`.

    From several projects, or outside any checkout, each goes to the project that it names.
    """
    origins = {(*each.repository[:1], each.folder) for each in lessons.values()} - {("",)}
    in_a_project = Path(here) != Path.home() and checkout.around(here)
    if chosen or (len(origins) <= 1 and in_a_project):
        return dict.fromkeys(lessons, here)
    return {path: _named_by(lesson, path, here) for path, lesson in lessons.items()}


def _named_by(lesson: Portable, path: Path, here: str) -> str:
    """With no checkout on this machine, its repository's name stands in for the folder until there is one."""
    if not lesson.repository:
        folder = os.path.expanduser(lesson.folder)
        return folder if os.path.isabs(folder) else here
    reach = Reach({"project": lesson.repository[0], "repository": lesson.repository})
    for folder in (here, str(path.parent), *projects.load().folders):
        found = checkout.around(folder) if os.path.isdir(folder) else None
        if found and reach.is_checkout(found):
            return found.main
    return lesson.repository[0]
