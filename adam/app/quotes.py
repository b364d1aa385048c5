"""Cleaning the words in adam's stored documents, while what holds them together stays."""

import contextlib
from pathlib import Path
from typing import Any

from adam import data_files, files
from adam.errors import AdamError
from adam.journal import retention
from adam.journal.redacting import Clean

# Keys whose values are ids, times, folders or choices from a fixed list.
STRUCTURE = frozenset(
    """id kind status state source category by tier mark drawn guidance lens lenses signal cause finding pack
    decision ts created revised started expires project repository subfolder scope owner
    parent states evidence sessions events shown read said_once findings against
    not_in supersedes proposals rolled_back trial settings rating_requests""".split()
)
GUARD_ACTIONS = ("deny", "ask")  # A diagnosis has an `action` too, which is words.


def cleaned(value: Any, clean: Clean) -> Any:
    if isinstance(value, dict):
        return {key: x if _is_structure(key, x) else cleaned(x, clean) for key, x in value.items()}
    if isinstance(value, list):
        return [cleaned(each, clean) for each in value]
    return clean(value) if isinstance(value, str) else value


def _is_structure(key: str, value: object) -> bool:
    return key in STRUCTURE or (key == "action" and value in GUARD_ACTIONS)


def clean_document(path: Path, clean: Clean) -> None:
    """One that is damaged, or from a newer adam, is left as it is."""
    with contextlib.suppress(AdamError):
        before = files.read_document(path)
        if (after := cleaned(before, clean)) != before:
            files.write_document(path, after)


def stored(*patterns: str) -> list[Path]:
    return [Path(file.path) for file in retention.stored(patterns)]


def treated(forgetting: str) -> list[Path]:
    """The files with this way of forgetting."""
    return stored(*data_files.treated(forgetting))
