from typing import Any

import click

from adam import config
from adam.app.sync import sync
from adam.cli.common import emit, examples, json_option
from adam.errors import AdamError
from adam.reflect import in_session, runs, summary
from adam.views import runs as view
from adam.views import weekly


@click.command("explain", epilog=examples("adam explain", "adam explain --full"))
@click.option("--full", is_flag=True, help="Also show what became of each finding, and why.")
@json_option
def command(full: bool, as_json: bool) -> None:
    """Show the summary and the trace of the last /reflect. After a deep one, update its report."""
    run = (runs.owner() and runs.latest(runs.owner())) or runs.latest()
    if not run:
        raise AdamError(
            "There has been no /reflect yet.", hint="Type it in Claude Code, or run: adam reflect"
        )
    sync(history=run.deep)
    show(run, full=full or run.explain, as_json=as_json)


def sum_up(run: runs.Run) -> dict[str, Any]:
    """A deep run's report is written anew each time, so that it has the decisions made since."""
    if not run.deep:
        return summary.with_trace(run)
    if run.owner and "usd" not in run.usage:
        in_session.count_usage(run)
    counts = summary.with_trace(run)
    counts["deep"]["report"] = weekly.write(run, config.load())
    return counts


def show(run: runs.Run, *, full: bool, as_json: bool) -> None:
    counts = sum_up(run)
    if full and not as_json:
        view.trace(run, counts)
    emit(as_json, counts, lambda: view.summary(counts))
