"""Bringing adam's state up to date. A command does this once, first, so that no query has to."""

import contextlib
from pathlib import Path

from adam import config
from adam.errors import AdamError
from adam.journal import clock_jumps, importing
from adam.lessons import hook_state, statuses


def sync(*, history: bool = True, transcript: Path | None = None) -> None:
    """Read new transcripts, finish what a crash cut short, let overdue proposals lapse, and tell the hooks.

    Without `history` it is quicker, and works while the config is broken. `transcript` keeps to one session.
    """
    if history:
        importing.catch_up(config.load(), transcript)
    else:
        with contextlib.suppress(AdamError):  # Damaged gaps must not stop a rollback. The doctor names them.
            clock_jumps.mend()
    with hook_state.changing():
        statuses.settle()
