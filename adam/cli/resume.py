import click

from adam.cli.common import emit, examples, json_option
from adam.journal import gaps
from adam.lessons import hook_state


@click.command("resume", epilog=examples("adam resume"))
@json_option
def command(as_json: bool) -> None:
    """Start recording again."""
    gaps.resume()
    hook_state.update()
    emit(as_json, {"paused": False}, "Recording.")
