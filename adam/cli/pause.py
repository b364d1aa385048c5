import click

from adam.cli.common import emit, examples, json_option
from adam.journal import gaps
from adam.lessons import hook_state


@click.command("pause", epilog=examples("adam pause"))
@json_option
def command(as_json: bool) -> None:
    """Stop recording. What happens meanwhile is never imported either."""
    gaps.pause()
    hook_state.update()
    sentence = "Paused: adam records nothing, and your lessons stay in force. To go on, run: adam resume"
    emit(as_json, {"paused": True, "since": gaps.paused_since()}, sentence)
