"""What a record from outside must look like to enter the journal."""

from collections.abc import Callable
from typing import Any

from adam.journal.merge import Record
from adam.journal.source import timestamp

REQUIRED = frozenset(("v", "id", "kind", "ts", "session"))
KINDS = tuple("start end prompt skill command call reply interrupt stop delivery".split())
MAX_STRING = 4096
MAX_LIST = 100


def _string(value: object) -> bool:
    return type(value) is str and len(value) <= MAX_STRING


def _number(value: object) -> bool:
    return type(value) is int and 0 <= value < 2**48


def _list_of(check: Callable[[object], bool]) -> Callable[[object], bool]:
    return lambda value: type(value) is list and len(value) <= MAX_LIST and all(map(check, value))


STRINGS = frozenset(
    """id src session project remote cwd agent agent_type uuid text tail digest paste name reason tool
    command path detail answers outcome error message lesson action call branch transcript""".split()
)
CHECKS: dict[str, Callable[[Any], bool]] = {
    **dict.fromkeys(("v", "length", "duration_ms"), _number),
    **dict.fromkeys(("pasted", "queued", "by_host"), lambda value: value is True),
    **dict.fromkeys(("ts", "ended"), lambda value: timestamp(value) == value),
    "kind": lambda value: value in KINDS,
    "flags": _list_of(_string),
    "words": _list_of(lambda words: bool(words) and _list_of(_string)(words)),
    "tokens": lambda value: _list_of(_number)(value) and len(value) == 4,
}


def checked(record: Record) -> Record | None:
    """Its known, non-empty fields, or None if one is missing or is not what readers expect."""
    kept = {}
    for name, value in record.items():
        if not value:
            continue
        if name in STRINGS:  # Most are, and to call `_string` for each would double the time.
            if type(value) is not str or len(value) > MAX_STRING:
                return None
        elif name not in CHECKS:
            continue
        elif not CHECKS[name](value):
            return None
        kept[name] = value
    return kept if kept.keys() >= REQUIRED else None
