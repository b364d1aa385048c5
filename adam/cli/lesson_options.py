"""The options that `teach`, `keep` and `edit` share."""

import os
from collections.abc import Callable
from typing import get_args

import click

from adam.capture.triggers.parts import PARTS
from adam.proposals import kinds
from adam.proposals.model import Category, Trigger

TEACHABLE = [kind for kind in kinds.PROPOSABLE if not kinds.named(kind).settings]
OPTIONS = [
    click.option(
        "--kind",
        type=click.Choice(TEACHABLE),
        metavar="KIND",
        help=f"{', '.join(TEACHABLE)}. [default: hint with a trigger, else rule]",
    ),
    click.option(
        "--name",
        default="",
        metavar="SLUG",
        help="Of the new file, or of the skill, agent or memory to change.",
    ),
    click.option("--description", default="", help="When a skill, agent or memory is of use."),
    click.option(
        "--category", type=click.Choice(get_args(Category)), metavar="C", help=", ".join(get_args(Category))
    ),
    click.option(
        "--project",
        metavar="DIR",
        help="Where it applies: a project, or one folder of it. "
        "[default: this project; everywhere for a new skill or agent, or CLAUDE.md]",
    ),
    click.option("--user", is_flag=True, help="It applies everywhere."),
    click.option(
        "--shared", is_flag=True, help="Put a project's rule in its .claude/rules/, for the whole team."
    ),
    click.option("--replaces", default="", metavar="TEXT", help="The text in the file that gives way to it."),
    click.option("--ask", is_flag=True, help="A guard asks you, instead of denying the call."),
]


def _one_pattern(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> str:
    if len(given) > 1:
        raise click.BadParameter(f"give it once, with | between the alternatives: '{'|'.join(given)}'")
    return "".join(given)


for name in Trigger.model_fields:
    part = PARTS[name]
    is_pattern = part.metavar == "REGEX"
    OPTIONS.append(
        click.option(
            "--" + name.replace("_", "-"),
            multiple=part.several or is_pattern,
            default=[] if part.several or is_pattern else "",
            callback=_one_pattern if is_pattern else None,
            metavar=part.metavar,
            help=f"Trigger: {part.help}." + " Repeat it for alternatives." * part.several,
        )
    )


def lesson_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in reversed(OPTIONS):
        command = option(command)
    return command


def is_a_name(project: str | None) -> bool:
    """Then it may be one that only new history has."""
    return bool(project) and not os.path.isdir(os.path.expanduser(project or ""))
