import os
import sys
from dataclasses import asdict

import click

from adam import clock, config, files, paths
from adam.app import forgetting, forgetting_text, repeats
from adam.app.copies import Copies
from adam.app.sync import sync
from adam.capture.project import inside
from adam.cli.common import attended, emit, moment, project_at, subcommand
from adam.errors import AdamError, MisuseError
from adam.journal import gaps
from adam.text import counted, line, printable

LATEST = 2**37  # In seconds. Times are compared as text, so a year must keep to four digits.


@subcommand(
    "adam forget --session 1ef12372",
    "adam forget --project ~/clients/acme",
    "adam forget --since 2026-03-02 --before 2026-03-04 --yes",
    "adam forget --text -",
)
@click.option("--session", metavar="ID", help="This session; the start of its id will do.")
@click.option("--project", metavar="DIR", help="This project, and any below it.")
@click.option("--before", metavar="WHEN", help="What happened before then: today, 3d, 2w or a date.")
@click.option("--since", metavar="WHEN", help="What happened from then on.")
@click.option(
    "--text", metavar="TEXT", help="Every copy of this text. With -, it is read from standard input."
)
@click.option("--yes", "-y", is_flag=True, help="Do not ask.")
def command(
    session: str | None,
    project: str | None,
    before: str | None,
    since: str | None,
    text: str | None,
    yes: bool,
    as_json: bool,
) -> None:
    """Delete a session, a project or a period for good, with whatever quotes it.

    Several options narrow each other. Lessons in force stay, and so do Claude Code's own transcripts.

    --text stands alone. It takes a text, such as a password, out of everything, lessons and the ledger too.
    """
    given = [each for each in (session, project, before, since) if each is not None]
    if text is not None:
        if given:
            raise MisuseError("--text goes with no other choice.", hint="Run adam forget once for each.")
        _forget_text(text, yes=yes, as_json=as_json)
        return
    if not given or not all(given):  # An empty shell variable must not widen what goes.
        raise MisuseError(
            "Say what to forget.", hint="Give --session ID, --project DIR, --before WHEN or --text TEXT"
        )
    start, end = _time(since, ""), _time(before, gaps.OPEN)
    if start >= end:
        raise MisuseError("No time lies in that period.", hint="Make --since earlier than --before")
    folder = _project(project) if project else ""
    sync()
    plan = forgetting.plan(forgetting.session_called(session) if session else "", folder, start, end)
    if not yes:
        _confirm(_described(plan), "and whatever quotes them", can_ask=attended() and not as_json)
    done = forgetting.carry_out(plan)
    _refill_cache()
    emit(as_json, asdict(done), _sentences(done, folder))


def _forget_text(text: str, *, yes: bool, as_json: bool) -> None:
    copies = Copies.of_each_line(_standard_input() if text == "-" else text)
    sync()
    if not yes:
        what = f"that text from {counted(len(forgetting_text.holding(copies)), 'file')} of adam's"
        _confirm(what, "and from the lessons that it wrote", can_ask=attended() and not as_json)
    done = forgetting_text.carry_out(copies)
    _refill_cache()
    emit(as_json, asdict(done), _text_sentences(done))


def _refill_cache() -> None:
    """The prompt hook and `adam status` only read it."""
    sync()
    repeats.count(config.load())


def _standard_input() -> str:
    if sys.stdin.isatty():
        return str(click.prompt("The text to forget (it is not shown)", hide_input=True, err=True))
    return files.decode(sys.stdin.buffer.read(files.MAX_TEXT_BYTES), "Standard input")[0]


def _time(when: str | None, otherwise: str) -> str:
    return clock.iso(min(max(moment(when), 0), LATEST)) if when else otherwise


def _project(folder: str) -> str:
    """Never more than was named, because this cannot be undone."""
    named = os.path.realpath(os.path.expanduser(folder))
    root = project_at(folder)
    if root != named and os.path.exists(named) and inside(named, root):
        raise AdamError(
            f"{folder} is only a part of the project {paths.short(root)}.",
            hint="To forget all of that, name it instead.",
        )
    return root


def _described(plan: forgetting.Plan) -> str:
    projects = sorted(paths.short(each) for each in plan.projects if each)
    where = f" ({line(', '.join(projects))})" if projects else ""
    return f"{counted(plan.events, 'event')} of {counted(len(plan.sessions), 'session')}{where}"


def _confirm(what: str, besides: str, *, can_ask: bool) -> None:
    if not can_ask:
        raise AdamError("There is no terminal to ask in.", hint=f"To delete {what} for good, add --yes")
    if not click.confirm(printable(f"Delete {what}, {besides}? This cannot be undone.")):
        raise AdamError("Nothing was forgotten.")


def _sentences(done: forgetting.Forgotten, project: str) -> str:
    if done.events:
        what = f"{counted(done.events, 'event')} of {counted(done.sessions, 'session')}"
        lines = [f"Forgot {what}. No import will bring them back."]
    else:
        lines = ["The journal held no such events, and no import will add any."]
    if done.proposals_deleted:
        lines.append(f"Deleted the proposals that rested on them: {', '.join(done.proposals_deleted)}")
    if done.proposals_stripped:
        lines.append(f"Kept, without their quotes: {', '.join(done.proposals_stripped)}")
        lines.append("Their own words stay, in the ledger too. To remove a text, run: adam forget --text -")
    if done.files:
        lines.append(f"Deleted {counted(done.files, 'run or report file')}.")
    lines += [f"{path} cites them but cannot be read. Delete it yourself." for path in done.left]
    if project:
        lines.append(f"To record nothing more there, run: adam config capture.exclude {paths.short(project)}")
    return "\n".join(lines)


def _text_sentences(done: forgetting_text.Forgotten) -> str:
    where = f"{counted(done.events, 'event')} and {counted(done.files, 'file')} in the data folder"
    lines = [f"Removed it from {where}. No import will bring it back."]
    if done.proposals_stripped:
        lines.append(f"Kept, without it: {', '.join(done.proposals_stripped)}")
    lines += [f"Took it out of {paths.short(path)}" for path in done.rewritten]
    for id in done.retired:
        lines.append(f"Retired {id}: its trigger needed that text. To replace it, run: adam teach")
    if done.left:
        lines.append("These files still hold it. adam did not write it there, or cannot take it out:")
        lines += [f"  {paths.short(path)}" for path in done.left]
    return "\n".join(lines)
