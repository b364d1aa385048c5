from adam.cli.common import emit, subcommand
from adam.journal import gaps
from adam.lessons import hook_state


@subcommand("adam pause")
def command(as_json: bool) -> None:
    """Stop recording. What happens meanwhile is never imported either."""
    gaps.pause()
    hook_state.update()
    sentence = "Paused: adam records nothing, and your lessons stay in force. To go on, run: adam resume"
    emit(as_json, {"paused": True, "since": gaps.paused_since()}, sentence)
