import click

from adam.app.sync import sync
from adam.audit import rules
from adam.cli.common import emit, subcommand
from adam.lessons import lifecycle
from adam.views import proposals


@subcommand("adam reject p-3f2a91 --reason 'true for that one branch only'")
@click.argument("id")
@click.option("--reason", required=True, help="The analyst reads it, and proposes less of the kind.")
def command(id: str, reason: str, as_json: bool) -> None:
    """Turn a proposal down. Its cause stays out of the queue for a month.

    With the id of a checked rule from `adam audit`, dismiss its check.
    """
    sync(history=False)
    if id.startswith(rules.checks.PREFIX):
        check = rules.dismiss(id)
        emit(as_json, {"id": id, "status": "dismissed"}, f"Dismissed the check of: {check.title}")
        return
    decided = lifecycle.reject(id, reason)
    emit(as_json, proposals.decision(decided), lambda: proposals.done("Rejected", decided))
