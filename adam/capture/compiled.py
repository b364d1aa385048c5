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
    "undelivered": [],  # Skills and the like. A hook only notices them being said again.
    "forgotten": [],  # The digests of forgotten sessions, which may still be running.
    "in_force": [],  # The kind of every lesson, delivered by hook or not.
    "daily": False,  # Whether the analyst reads once a day.
    "remind": True,
    "offers": True,  # Whether Claude is told to offer `adam keep`.
    "declined": [],  # The project and text of each lesson that the person turned down.
    "lapses": [],  # When each pending proposal does.
    "friction": 0,  # Signals since the last /reflect, if they are enough for another.
    "attended": 0,  # When the person last dealt with the queue.
    "troubles": [],  # What adam cannot repair, a sentence each.
    "day": 0,  # When it was compiled, in days since 1970.
    "watched": [],  # Paths outside the data folder on which it depends.
    "sources_stamp": None,
    "damaged": False,  # True of what stands in for a file that cannot be used.
}
ESSENTIAL = ("python", "config_stamp", "paused", "text", "exclude", "redact", "needles", "lessons")
PRIME = 1_000_000_007
REBUILD_SECONDS = 7  # The host stops a hook that is waited for after 10.


def path() -> str:
    """Spelled out here, because importing `data_files` would slow every call."""
    return os.path.join(roots.data(), "compiled.json")


def dump(state: Json) -> bytes:
    fields = codec.dumps({**state, "format": FORMAT}).encode()[1:]
    return b'{"checksum":%d,%s' % (_checksum(fields), fields)


def _checksum(raw: bytes) -> int:
    """Arithmetic, because importing a hash function would slow every call."""
    return int.from_bytes(raw, "big") % PRIME


def read() -> Json:
    """The file, or a stand-in if it is missing or damaged."""
    try:
        with open(path(), "rb") as file:
            raw = file.read()
        stored = codec.loads(raw)
    except FileNotFoundError:
        return _stand_in(is_missing=True)
    except (OSError, ValueError, TypeError, RecursionError):
        return _stand_in(is_missing=False)
    if "checksum" in stored:
        is_whole = stored.pop("checksum") == _checksum(raw.partition(b",")[2])
    else:  # The first release wrote none.
        is_whole = all(name in stored for name in ESSENTIAL) and _has_types_of_defaults(stored)
    if stored.pop("format", None) != FORMAT or not is_whole:
        return _stand_in(is_missing=False)
    return {**DEFAULTS, **stored}


def _has_types_of_defaults(stored: Json) -> bool:
    typed = [name for name, default in DEFAULTS.items() if isinstance(default, (bool, str, list))]
    return all(type(stored[name]) is type(DEFAULTS[name]) for name in typed if name in stored)


def _stand_in(*, is_missing: bool) -> Json:
    """Lessons act from their own files. Nothing is recorded if there could be a pause or an exclusion."""
    from adam.capture import sources

    if is_missing and not sources.exist():
        return dict(DEFAULTS)
    lessons = sources.lessons()
    return {
        **DEFAULTS,
        "damaged": True,
        "paused": not is_missing or sources.may_limit_capture(),
        "lessons": lessons,
        "needles": [[]] if lessons else [],  # With no words to look for, every call is looked at.
    }


def config_stamp() -> "list[int] | None":
    try:
        status = os.stat(os.path.join(roots.data(), "config.toml"))
    except OSError:
        return None
    return [status.st_mtime_ns, status.st_size]


def is_stale(state: Json) -> bool:
    return bool(state["config_stamp"] != config_stamp())


def is_up_to_date(state: Json) -> bool:
    """With all that it was made from. This looks at every lesson's files, so it is not for every call."""
    from adam import clock
    from adam.capture import sources

    if state["day"] > clock.now() // clock.DAY:
        return False
    return bool(state["sources_stamp"] == sources.stamp(state["watched"]))


def rebuild(state: Json) -> bool:
    """Whether it worked."""
    from adam.capture import handover

    try:
        return handover.ask("compile", {}, state, REBUILD_SECONDS) is not None
    except Exception:
        return False


def current() -> Json:
    """The file, compiled again first if config.toml was edited by hand: an exclusion counts at once.

    Under settings that are old or invalid, nothing is recorded. A later catch-up reads the transcript.
    """
    state = read()
    if is_stale(state):
        if not state["damaged"]:  # That waits for a session's start, or a command.
            _rebuild_once(state)
            state = read()
        state["paused"] |= is_stale(state)
    state["paused"] |= bool(state["config_fault"])
    return state


def _rebuild_once(state: Json) -> None:
    """Once for each edit, so that a rebuild that fails does not hold up every call."""
    from adam.capture import markers, sources

    attempt = f"rebuild {config_stamp()}"
    try:
        if not sources.unwritable() and markers.claim(markers.EVERY_SESSION, attempt) and rebuild(state):
            markers.clear(markers.EVERY_SESSION, f"{attempt}-0")
    except OSError:
        pass  # The lessons in the file still hold.
