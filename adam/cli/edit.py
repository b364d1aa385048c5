import os
from typing import Any

import click
from click.core import ParameterSource

from adam import config
from adam.app import details, editing
from adam.app.sync import sync
from adam.cli.common import attended, emit, subcommand
from adam.cli.lesson_options import is_a_name, lesson_options
from adam.errors import AdamError
from adam.lessons import lifecycle, revising
from adam.proposals import store
from adam.proposals.model import Proposal
from adam.views import proposals, terminal


@subcommand(
    "adam edit p-3f2a91",
    "adam edit p-3f2a91 --text 'Use pnpm, never npm.' --yes",
    "adam edit p-3f2a91 --user",
    "adam edit p-3f2a91 --kind guard --command 'npm install'",
)
@click.argument("id")
@click.option("--text", help="Its new words.")
@lesson_options
@click.option("--yes", "-y", is_flag=True, help="Do not show the diff and ask.")
def command(id: str, yes: bool, as_json: bool, **options: Any) -> None:
    """Change a proposal, or a lesson in force. With no option, it opens in your editor.

    What you leave out stays as it is. A trigger option replaces all that that part held, and an empty one,
    as in --path '', takes the part out.
    """
    source = click.get_current_context().get_parameter_source
    given = {name: value for name, value in options.items() if source(name) == ParameterSource.COMMANDLINE}
    sync(history=is_a_name(options["project"]))
    old = store.load(id)
    new = editing.with_options(old, given, config.load()) if given else in_an_editor(old)
    change = revising.plan(old, new)
    if change and change.writes and not yes:
        if as_json or not attended():
            raise AdamError("There is no terminal to ask in.", hint=f"To change {old.id}, add --yes")
        terminal.diff(change.diff())
        if not click.confirm("Change it?"):
            raise AdamError("Nothing was changed.")
    decided = revising.save(old, new)
    emit(as_json, proposals.approval([decided]), lambda: _show(decided))


def in_an_editor(proposal: Proposal) -> Proposal:
    has_editor = (os.environ.get("VISUAL") or os.environ.get("EDITOR")) and "CLAUDECODE" not in os.environ
    if not (attended() or has_editor):
        raise AdamError("There is no terminal for an editor.", hint="Say what to change, as with --text")
    try:
        document = click.edit(editing.as_document(proposal), extension=".md", require_save=False)
    except click.ClickException as error:
        raise AdamError(error.message, hint="Set $EDITOR, or use --text") from None
    return editing.from_document(proposal, document or "")


def _show(decided: lifecycle.Decided) -> None:
    lesson = decided.proposal
    if lesson.in_force:
        proposals.done("Changed", decided)
        terminal.say(f"In force {proposals.where(lesson)}: {lesson.text}", indent=2)
        if lesson.trigger:
            terminal.say(("Trigger: ", "dim"), str(lesson.trigger), indent=2)
    else:
        proposals.show(details.of(lesson))
        proposals.queued(lesson)
