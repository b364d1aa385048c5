"""Writing `compiled.json`: the settings and lessons that hooks read."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import orjson

from adam import clock, config, files
from adam.capture import compiled, triggers
from adam.errors import AdamError
from adam.journal import gaps, importing
from adam.lessons import following, statuses
from adam.proposals import kinds, store, writers
from adam.proposals.model import Proposal

_blocks: list[bool] = []  # For each `changing` block that is open: whether the person has attended in it.


@contextmanager
def changing(*, attended: bool = False) -> Iterator[None]:
    """Wrap every change to lessons in this. Blocks nest, and the hooks are told when the outermost ends."""
    with store.lock():
        _blocks.append(attended)
        try:
            yield
        finally:
            attended = _blocks.pop()
            if _blocks:
                _blocks[-1] |= attended
            else:
                update(attended=attended)


def update(*, attended: bool = False, friction: int | None = None) -> None:
    """`attended`: the person has just dealt with the queue. `friction`: signals since the last /reflect."""
    with store.lock():
        before, settings = _last_compiled(), config.load_or_defaults()
        proposals = store.load_all()
        lessons = _delivered(proposals)
        needles = []
        for lesson in lessons:
            if "trigger" in lesson:
                needles += triggers.needles(lesson["trigger"])
            elif "subfolder" in lesson:
                needles.append(triggers.plain_words({"path": lesson["subfolder"].rpartition("/")[2]}))
        state = before | {
            "python": sys.executable,
            "config_stamp": compiled.config_stamp(),
            "paused": gaps.paused_since() is not None,
            "needles": needles,
            "lessons": lessons,
            "in_force": [each.kind for each in kinds.lasting_lessons(proposals)],
            "daily": settings.daily.enabled,
            "remind": settings.reminder.enabled,
            "offers": settings.offers.enabled,
            "declined": [{"project": x.project, "text": x.text} for x in proposals if x.turned_down],
            "lapses": [statuses.lapses_at(each, settings) for each in proposals if each.status == "pending"],
            "friction": before["friction"] if friction is None else friction,
            "attended": clock.now() if attended else before["attended"],
            **_capture_settings(),
        }
        if state != before:
            files.write(Path(compiled.path()), orjson.dumps({**state, "format": compiled.FORMAT}))


def _last_compiled() -> dict[str, Any]:
    try:
        return compiled.read()
    except (ValueError, TypeError):
        return dict(compiled.DEFAULTS)


def _capture_settings() -> dict[str, Any]:
    """Only the fault if the config is broken, so that the last good exclusions stay."""
    try:
        settings = config.load()
    except AdamError as error:
        return {"config_fault": str(error)}
    return {
        "config_fault": "",
        "text": settings.capture.text,
        "redact": settings.capture.redact,
        "exclude": importing.exclusions(settings),
    }


def _delivered(proposals: list[Proposal]) -> list[dict[str, Any]]:
    """Most confident first, because only a few hints are given at a time."""
    known = {each.id: each for each in proposals}
    entries = [files.read_document(path) for path in sorted(writers.delivered_folder().glob("p-*.json"))]
    entries = [entry for entry in entries if kinds.named(entry.get("kind")).by_hook]
    entries += following.memories(proposals)
    for entry in entries:
        lesson = known.get(entry["id"])
        entry.update(following.for_hooks(entry, lesson))
        if lesson and lesson.status == "on_trial":
            entry["trial"] = lesson.trial
    return sorted(entries, key=lambda entry: -known[entry["id"]].confidence if entry["id"] in known else 0)
