import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, get_args

import click
from pydantic import ValidationError

from adam import config, paths
from adam.app import details
from adam.app.sync import sync
from adam.capture.triggers.parts import PARTS
from adam.cli.common import emit, project_at, subcommand
from adam.errors import MisuseError
from adam.lessons import queue
from adam.proposals import gates, kinds, planning, scoping, taught
from adam.proposals.model import Category, Proposal, faults
from adam.views import proposals
from adam.views.terminal import say

TEACHABLE = [kind for kind in kinds.PROPOSABLE if not kinds.named(kind).settings]


def trigger_options(command: Callable[..., None]) -> Callable[..., None]:
    for name, part in PARTS.items():
        option = click.option(f"--{name}", default="", metavar=part.metavar, help=f"Trigger: {part.help}.")
        command = option(command)
    return command


@subcommand(
    "adam teach 'Run the tests from api/, where the fixtures are.'",
    "adam teach 'pytest is in .venv: use uv run pytest.' --command pytest --error 'command not found'",
    "adam teach 'Use pnpm here.' --kind guard --command 'npm install'",
    "adam teach 'Run the tests first.' --kind guard --command 'git commit' --unless pytest",
)
@click.argument("text")
@click.option(
    "--kind",
    type=click.Choice(TEACHABLE),
    metavar="KIND",
    help=f"{', '.join(TEACHABLE)}. [default: hint with a trigger, else rule]",
)
@click.option(
    "--name", default="", metavar="SLUG", help="Of the new file, or of the skill, agent or memory to change."
)
@click.option("--description", default="", help="When a skill, agent or memory is of use.")
@click.option(
    "--category", type=click.Choice(get_args(Category)), metavar="C", help=", ".join(get_args(Category))
)
@click.option(
    "--project",
    metavar="DIR",
    help="Where it applies: a project, or one folder of it. "
    "[default: this project; everywhere for a new skill or agent, or CLAUDE.md]",
)
@click.option("--user", is_flag=True, help="It applies everywhere.")
@click.option(
    "--shared", is_flag=True, help="Put a project's rule in its .claude/rules/, for the whole team."
)
@click.option("--replaces", default="", metavar="TEXT", help="The text in the file that gives way to it.")
@trigger_options
@click.option("--ask", is_flag=True, help="A guard asks you, instead of denying the call.")
def command(project: str | None, user: bool, as_json: bool, **lesson: Any) -> None:
    """Queue a lesson in your own words, in quotes.

    A trigger says when a hint or a guard acts. For any kind, it also says what `adam effects` counts.
    """
    if project and user:
        raise MisuseError("--project and --user exclude each other.", hint="Give one of them.")
    if lesson["ask"] and lesson["kind"] and not kinds.named(lesson["kind"]).stops:
        raise MisuseError("Only a guard can ask.", hint="Use --kind guard, or leave out --ask")
    sync(history=bool(project) and not os.path.isdir(os.path.expanduser(project or "")))  # To know its name.
    here = project_at(project or os.getcwd())
    by_default = taught.usually_everywhere(lesson["kind"], at_home=Path(here) == Path.home())
    everywhere = user or (by_default and not project)
    try:
        proposal = taught.proposal(project=None if everywhere else here, **lesson)
        if project and os.path.isdir(folder := os.path.expanduser(project)):
            proposal.subfolder = scoping.place(os.path.abspath(folder))[1]
    except ValidationError as error:
        raise MisuseError(
            f"That cannot be a lesson: {faults(error)}.", hint="See: adam teach --help"
        ) from None
    settings = config.load()
    gates.clean(proposal, settings)
    planning.normalise(proposal)
    proposal = taught.already_waiting(proposal) or queue.offer(proposal, settings)
    emit(as_json, proposals.brief(proposal) | {"warnings": proposal.warnings}, lambda: _show(proposal))


def _show(proposal: Proposal) -> None:
    proposals.show(details.of(proposal))
    where = (
        f"in {paths.short(Path(proposal.project, proposal.subfolder))}" if proposal.project else "everywhere"
    )
    say(f"Queued, to apply {where}. It waits for your approval: adam approve {proposal.id}")
