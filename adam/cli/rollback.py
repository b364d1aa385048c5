import click

from adam.app.sync import sync
from adam.cli.common import emit, subcommand
from adam.lessons import lifecycle
from adam.views import proposals


@subcommand("adam rollback p-3f2a91 --reason 'we moved to bun'")
@click.argument("id")
@click.option("--reason", default="", help="Why, for the record and for the analyst.")
def command(id: str, reason: str, as_json: bool) -> None:
    """Undo a lesson. Your own edits to the same files stay."""
    sync(history=False)
    decided = lifecycle.roll_back(id, reason)
    emit(as_json, proposals.decision(decided), lambda: proposals.done("Rolled back", decided))
