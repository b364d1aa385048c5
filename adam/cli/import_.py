import contextlib
import os
from dataclasses import asdict
from pathlib import Path

import click
from rich.progress import BarColumn, DownloadColumn, Progress

from adam import config, ledger, paths
from adam.app import scan
from adam.app.sync import sync
from adam.cli.common import attended, emit_lines, examples, json_option, project_at
from adam.errors import AdamError
from adam.host import settings as host_settings
from adam.journal import formats, gaps, importing, totals
from adam.reflect import runs
from adam.sharing import receiving, sorting
from adam.views import installing, proposals, sharing, terminal

QUICK_TO_ANALYSE = 10_000  # Records.
EXAMPLES = (
    "adam import",
    "adam import ~/old-laptop/.claude/projects",
    "adam import .claude/lessons",
    "adam import patterns.json --project ~/shop",
)


@click.command("import", epilog=examples(*EXAMPLES))
@click.argument("places", metavar="[PATH]...", nargs=-1, type=click.Path(path_type=Path))
@click.option("--project", metavar="DIR", help="Where a project's lessons apply. [default: here]")
@json_option
def command(places: tuple[Path, ...], project: str | None, as_json: bool) -> None:
    """Read past sessions into the journal, and queue shared lessons for review.

    With no PATH, it reads the transcripts that Claude Code still has.
    """
    named = (*places, Path(project).expanduser()) if project else places
    for place in named:
        if not place.exists():
            raise AdamError(f"There is no {place}.", hint="Check the path.")
    settings = config.load()
    found = _sorted(places)
    wants_history = bool(found.sessions) or not places
    imported = with_progress(found.sessions, settings, anew=wants_history and gaps.accept_history())
    imported.unknown += found.unknown
    sync(history=found.has_lessons)  # Their backtests need it.
    received = receiving.receive(found, project_at(project or os.getcwd()), settings)
    faults = found.faults + received.faults
    if places and not (found.sessions or received.proposals or received.known or received.decided):
        raise _nothing_read(places, faults)
    if imported.added < QUICK_TO_ANALYSE:  # After a larger import, the next scan or session's end does it.
        scan.note_friction(settings, runs.last_reflected())
    counts = totals.totals()
    node_is_on = bool(found.node_journals or found.node_proposals) and _node_is_on()
    if as_json:
        lessons = {"proposals": list(map(proposals.full, received.proposals)), "errors": faults}
        more = {"known": received.known, "decided": received.decided, "node_hooks": node_is_on}
        emit_lines([counts | asdict(imported) | lessons | more])
        return
    sharing.imported(imported, counts, received, faults)
    if node_is_on:
        _offer_to_switch_node_off()
    elif not places and paths.data("journal.jsonl").exists():
        terminal.say(f"To bring claude-adam (Node)'s data over, run: adam import {paths.short(paths.data())}")


def _sorted(places: tuple[Path, ...]) -> sorting.Sorted:
    if places:
        return sorting.sort(places)
    return sorting.Sorted(sessions=importing.find([importing.transcripts_folder()]))


def _nothing_read(places: tuple[Path, ...], faults: list[str]) -> AdamError:
    if faults:
        return AdamError("\n".join(faults))
    expected = ", ".join(each.NAME for each in formats.FORMATS)
    return AdamError(
        f"{paths.short(places[0])} holds nothing that adam can read: it expected {expected}, "
        "lesson files from `adam export`, or a JSON seed file of patterns."
    )


def _node_is_on() -> bool:
    with contextlib.suppress(AdamError):  # Broken settings are for `adam doctor` to report.
        return bool(host_settings.node_hooks())
    return False


def _offer_to_switch_node_off() -> None:
    if not attended():
        terminal.say("The hooks of claude-adam (Node) are still on. To switch them off, run: adam install")
        return
    change = host_settings.plan_without_node_hooks()
    installing.node_hooks(change.diff())
    if click.confirm("Switch them off?"):
        ledger.apply(change)


def with_progress(found: list[importing.Found], settings: config.Config, *, anew: bool) -> importing.Imported:
    console = terminal.console(stderr=True)
    columns = ("Importing", BarColumn(), DownloadColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("", total=None)
        return importing.run(
            found, settings, lambda done, total: progress.update(task, completed=done, total=total), anew=anew
        )
