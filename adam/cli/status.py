import shutil
import textwrap
from collections import Counter
from typing import Any

from adam import __version__, clock, paths
from adam.app import repair
from adam.capture import compiled, sources
from adam.cli.common import emit, subcommand
from adam.errors import AdamError
from adam.journal import store, tally, totals, workers
from adam.reflect import daily_log
from adam.text import counted
from adam.views import tally as tally_view
from adam.views import wording

SHOWN = 3  # Troubles.


@subcommand("adam status")
@workers.rare_collections()
def command(as_json: bool) -> None:
    """Show on one screen what adam has recorded and learned."""
    # This reads only what is already worked out, and imports none of the libraries, so that it is instant.
    state, files = _compiled(), store.session_files()
    repeated = tally.stored(state["redact"], state["exclude"]) if state["text"] else tally.Tally(0, [])
    status: dict[str, Any] = totals.totals(files) | {
        "version": __version__,
        "paused": state["paused"],
        "text": state["text"],
        "excluded": state["exclude"],
        "journal_bytes": sum(file.size for file in files),
        "last_event": clock.iso(max(file.mtime_ns for file in files) / 1e9) if files else None,
        "pending": sum(lapses > clock.stamp() for lapses in state["lapses"]),
        "lessons": dict(Counter(state["in_force"])),
        "friction": state["friction"],
        "repeats": tally_view.document(repeated),
        "config_fault": state["config_fault"] or None,
        "troubles": state["troubles"],
        "daily": {"enabled": state["daily"], **daily_log.last()},
        "data": paths.data(),
    }
    emit(as_json, status, "\n".join([*tally_view.lines(repeated), _screen(status)]))


def _compiled() -> dict[str, Any]:
    """What hooks go by. If that cannot be brought up to date, the cause is its first trouble."""
    try:
        repair.if_out_of_date()
    except (AdamError, OSError) as error:
        state = compiled.read()
        in_force = [each["kind"] for each in state["lessons"]] if state["damaged"] else state["in_force"]
        return state | {"in_force": in_force, "troubles": [sources.unwritable() or str(error)]}
    return compiled.read()


def _screen(status: dict[str, Any]) -> str:
    lessons = [f"{kind} ({number})" for kind, number in status["lessons"].items()]
    rows = {
        "Capture": _capture(status),
        "Journal": wording.totals(status, "sessions", "prompts", "tool_calls"),
        "Friction": wording.totals(status, "tool_errors", "rejections", "interrupts"),
        "Lessons": ", ".join(lessons) or "none in force",
        "Queue": f"{counted(status['pending'], 'proposal')} waiting",
        "Daily": _daily(status["daily"]),
        "Data": f"{paths.short(status['data'])} (journal {status['journal_bytes'] / 2**20:.1f} MB)",
        "Trouble": " ".join(status["troubles"][:SHOWN]),
        "Next": _next_step(status),
    }
    width = shutil.get_terminal_size((1000, 0)).columns
    lines = [
        textwrap.fill(
            value, width, initial_indent=f"  {name:10}", subsequent_indent=" " * 12, break_long_words=False
        )
        for name, value in rows.items()
        if value
    ]
    return "\n".join([f"adam {status['version']}", *lines])


def _capture(status: dict[str, Any]) -> str:
    last = wording.minute(status["last_event"] or "")
    mode = "paused" if status["paused"] else "off" if status["config_fault"] else "on"
    facts = {
        mode: True,
        "without text": not status["text"],
        "some folders excluded": status["excluded"],
        f"last write {last} UTC": last,
    }
    return ", ".join(fact for fact, holds in facts.items() if holds)


def _daily(daily: dict[str, Any]) -> str:
    if not daily["last_run"]:
        return "on, not run yet" if daily["enabled"] else "off"
    outcome = f"failed: {daily['failure']}" if daily["failure"] else daily["result"]
    return (
        f"{'on' if daily['enabled'] else 'off'}, last run {wording.minute(daily['last_run'])} UTC: {outcome}"
    )


def _next_step(status: dict[str, Any]) -> str:
    steps = {
        "adam doctor": status["troubles"],
        "adam resume": status["paused"],
        "adam review": status["pending"],
        "type /reflect in Claude Code": status["friction"],
        "adam import, or work in Claude Code for a while": not status["sessions"],
    }
    return next((step for step, due in steps.items() if due), "adam scan")
