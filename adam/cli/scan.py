import click

from adam import config
from adam.app import scan
from adam.app.sync import sync
from adam.cli.common import all_option, emit, project_option, since_option, subcommand
from adam.findings.finding import Finding
from adam.findings.scope import Scope
from adam.journal import workers
from adam.lessons import queue
from adam.proposals.model import Proposal
from adam.text import counted
from adam.views import findings, proposals, tally
from adam.views.terminal import say

SHOWN = 10
NOTHING_LATELY = "Nothing has kept going wrong lately. For all history, run: adam scan --all"


@subcommand("adam scan", "adam scan --all --project . --limit 20")
@all_option
@project_option
@since_option
@click.option(
    "--limit",
    type=click.IntRange(min=0),
    metavar="N",
    help=f"Show the best N. [default: {SHOWN}; all in JSON]",
)
@workers.rare_collections()
def command(
    everything: bool, project: str | None, since: float | None, limit: int | None, as_json: bool
) -> None:
    """Show what keeps going wrong, and draft the obvious lessons. Uses no model."""
    sync()
    settings = config.load()
    found = scan.current(settings, Scope(project, everything, since))
    drafted = scan.queue_fix_hints(found, settings)
    repeated = scan.count_repeats(settings, project)
    best = found[: SHOWN if limit is None and not as_json else limit]
    document = {
        "findings": list(map(findings.as_json, best)),
        "total": len(found),
        "drafted": list(map(proposals.brief, drafted)),
        "repeats": tally.document(repeated),
    }

    def show() -> None:
        for line in tally.lines(repeated):
            say(line)
        if found or not repeated.times:
            _show(best, len(found), drafted, everything)
        else:
            say("Next: type /reflect in Claude Code.")

    emit(as_json, document, show)


def _show(best: list[Finding], total: int, drafted: list[Proposal], everything: bool) -> None:
    if not total:
        say("Nothing keeps going wrong." if everything else NOTHING_LATELY)
        return
    findings.show(best)
    if total > len(best):
        say((f"{total - len(best)} more. To see them, add: --limit {total}", "dim"))
    if drafted:
        say("")
        say((f"Drafted {counted(len(drafted), 'lesson')} from calls that failed and then worked:", "bold"))
        proposals.listing(drafted)
    waiting = len(queue.waiting())
    review = f", or run adam review ({waiting} waiting)" if waiting else ""
    say(f"\nNext: type /reflect in Claude Code{review}.")
