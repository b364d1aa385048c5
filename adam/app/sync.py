"""Bringing adam's state up to date. A command does this once, first, so that no query has to."""

from pathlib import Path

from adam import config
from adam.journal import folders, importing, projects, sayings
from adam.lessons import following, hook_state, statuses
from adam.proposals import store


def sync(*, history: bool = True, transcript: Path | None = None) -> None:
    """Read new transcripts, finish what a crash cut short, let overdue proposals lapse, and tell the hooks.

    Without `history` it is quicker, and works while the config is broken. `transcript` keeps to one session.
    """
    if history:
        importing.catch_up(config.load(), transcript)
    with hook_state.changing():
        if history:
            folders.update(also=projects.load().folders.keys() & {each.project for each in store.load_all()})
        statuses.settle()
        following.follow_projects()
    if history:
        sayings.update_index(config.load())
