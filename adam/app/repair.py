"""Rebuilding what hooks read. Every command comes through here, so the heavy imports wait."""

import contextlib

from adam.capture import compiled
from adam.errors import AdamError


def if_damaged() -> None:
    """A failure is left for the command itself to meet, or for the doctor."""
    if compiled.read()["damaged"]:
        with contextlib.suppress(AdamError, OSError):
            _rebuild()


def if_out_of_date() -> None:
    if not compiled.is_up_to_date(compiled.read()):
        _rebuild()


def _rebuild() -> None:
    from adam.app.sync import sync

    sync(history=False)
