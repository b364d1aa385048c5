import click

from adam import paths
from adam.app.sync import sync
from adam.cli.common import emit, subcommand
from adam.lessons import trial
from adam.proposals import store
from adam.views import proposals
from adam.views.terminal import say, warn

STARTED = "Hooks now deliver it in half of your sessions. To compare the halves, run: adam effects"
STOPPED = "It is delivered in every session again. For the result, run: adam effects"


@subcommand("adam trial p-3f2a91", "adam trial p-3f2a91 --stop")
@click.argument("id")
@click.option("--stop", is_flag=True, help="End the trial, and keep the lesson.")
def command(id: str, stop: bool, as_json: bool) -> None:
    """Withhold a hint or rule from half of your sessions, to see if you need it."""
    sync(history=False)
    decided = trial.stop(id) if stop else trial.start(id)

    def show() -> None:
        proposals.done("Ended the trial of" if stop else "Began a trial of", decided)
        say((STOPPED if stop else STARTED, "dim"))
        if not stop and decided.proposal.fault is None:
            file = paths.short(store.path_of(decided.proposal.id))
            warn(f"It names no fault, so adam has nothing to compare. Add one to {file}")

    emit(as_json, proposals.decision(decided), show)
