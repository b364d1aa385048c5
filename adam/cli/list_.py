from typing import get_args

import click

from adam.app.sync import sync
from adam.cli.common import emit, subcommand
from adam.proposals import store
from adam.proposals.model import Proposal, Status
from adam.views import proposals
from adam.views.terminal import say, warn


@subcommand("adam list", "adam list --status active")
@click.option("--status", type=click.Choice(get_args(Status)), help="Only those with this status.")
def command(status: str | None, as_json: bool) -> None:
    """List what adam has learned, and what waits for review."""
    sync(history=False)
    found = [each for each in store.load_all() if status in (None, each.status)]
    damaged = store.damaged()
    emit(
        as_json,
        {"proposals": list(map(proposals.brief, found)), "damaged": damaged},
        lambda: _show(found, status, damaged),
    )


def _show(found: list[Proposal], status: str | None, damaged: list[str]) -> None:
    current = [each for each in found if status or each.in_force or each.status == "pending"]
    if current:
        proposals.listing(sorted(current, key=lambda each: each.status))
    elif status:
        say(f"Nothing is {status}.")
    else:
        say("No lessons yet. To find some, type /reflect in Claude Code, or run: adam scan")
    if closed := sorted({each.status for each in found if each not in current}):
        say((f"{len(found) - len(current)} more with --status {' or '.join(closed)}", "dim"))
    for fault in damaged:
        warn(fault)
