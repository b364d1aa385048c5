"""Bringing adam's state up to date. A command does this once, first, so that no query has to."""

from pathlib import Path

from adam import config
from adam.app import redacting
from adam.journal import folders, importing
from adam.lessons import following, hook_state, statuses
from adam.proposals import store


def sync(*, history: bool = True, transcript: Path | None = None) -> None:
    """Read new transcripts, finish what a crash cut short, let overdue proposals lapse, and tell the hooks.

    Without `history` it is quicker, and works while the config is broken. `transcript` keeps to one session.
    """
    if history:
        redacting.keep_up(settings := config.load())
        importing.catch_up(settings, transcript)
    with hook_state.changing():
        if history:
            folders.update(also=store.projects())
        statuses.settle()
        following.follow_projects()
