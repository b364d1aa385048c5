"""The one small file that hooks read: settings, triggers and nudges, as adam's commands last wrote them."""

import os

from adam import roots
from adam.capture import codec
from adam.capture.codec import Json

FORMAT = 1
DEFAULTS: Json = {
    "python": None,  # An interpreter that can run adam's commands.
    "config_stamp": None,
    "config_fault": "",
    "paused": False,
    "text": True,
    "exclude": [],
    "redact": [],
    "needles": [],  # Per trigger, words that a call must hold to stand a chance of matching.
    "lessons": [],
    "in_force": [],  # The kind of every lesson, delivered by hook or not.
    "daily": False,  # Whether the analyst reads once a day.
    "remind": True,
    "offers": True,  # Whether Claude is told to offer `adam keep`.
    "declined": [],  # The project and text of each lesson that the person turned down.
    "lapses": [],  # When each pending proposal does.
    "friction": 0,  # Signals since the last /reflect, if they are enough for another.
    "attended": 0,  # When the person last dealt with the queue.
}


def path() -> str:
    """Spelled out here, because importing `data_files` would slow every call."""
    return os.path.join(roots.data(), "compiled.json")


def read() -> Json:
    try:
        with open(path(), "rb") as file:
            stored = codec.loads(file.read())
    except FileNotFoundError:
        return dict(DEFAULTS)
    if stored.get("format") != FORMAT:
        raise ValueError("another release's format")
    return {**DEFAULTS, **stored}


def config_stamp() -> "list[int] | None":
    try:
        status = os.stat(os.path.join(roots.data(), "config.toml"))
    except OSError:
        return None
    return [status.st_mtime_ns, status.st_size]


def is_stale(state: Json) -> bool:
    return bool(state["config_stamp"] != config_stamp())


def current() -> Json:
    """The file, compiled again first if config.toml was edited by hand: an exclusion counts at once.

    Failing that, nothing is recorded under old settings. A later catch-up reads the transcript.
    """
    state = read()
    if is_stale(state):
        from adam.capture import handover

        try:
            handover.ask("compile", {}, state)
        except Exception:
            pass  # The lessons in the file still hold.
        state = read()
        state["paused"] |= is_stale(state)
    return state
