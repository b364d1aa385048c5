from typing import Any

import click

from adam import config, effects
from adam.app import details
from adam.app.sync import sync
from adam.cli.common import attended, emit_lines, subcommand
from adam.effects import utility
from adam.errors import AdamError
from adam.lessons import hook_state, lifecycle, queue
from adam.proposals import store
from adam.proposals.model import Proposal
from adam.reflect import runs
from adam.text import counted
from adam.views import effects as effect_view
from adam.views import proposals
from adam.views import runs as run_view
from adam.views.terminal import say, warn

PRINTED = 10  # Without a terminal. Claude Code cuts a longer output.
CHOICES = ("approve", "edit", "reject", "later", "quit")


@subcommand("adam review")
def command(as_json: bool) -> None:
    """Walk the queue, with diffs. Without a terminal, only print it."""
    sync()
    run = runs.latest(runs.owner()) if runs.owner() else None
    if as_json:
        emit_lines([_document(run)])
    else:
        walk(run)


def _document(run: runs.Run | None) -> dict[str, Any]:
    settings = config.load()
    measured = effects.of_lessons()
    regressed, worst = effects.regressed(measured), utility.worst(settings)
    return {
        "regressed": list(map(effect_view.document, regressed)),
        "notes": [
            *map(effect_view.regression, regressed),
            *(effect_view.repetition(each) for each in measured if each.said_again),
            *(run.notes if run else []),
            *map(effect_view.advice, worst),
        ],
        "skills": list(map(effect_view.skill_document, worst)),
        "proposals": [proposals.full(details.of(each)) for each in queue.waiting()],
    }


def walk(run: runs.Run | None) -> None:
    settings = config.load()
    measured = effects.of_lessons()
    for effect in effects.regressed(measured):
        _offer_rollback(effect)
    for effect in measured:
        if effect.said_again:
            warn(effect_view.repetition(effect))
    if run:
        run_view.notes(run)
    for skill in utility.worst(settings):
        warn(effect_view.advice(skill))
    for fault in store.damaged():
        warn(fault)
    waiting = queue.waiting()
    hook_state.update(attended=True)
    say(f"{counted(len(waiting), 'proposal')} to review." if waiting else "Nothing waits for review.")
    for number, proposal in enumerate(waiting if attended() else waiting[:PRINTED], 1):
        say((f"\n{number} of {len(waiting)}", "dim"))
        proposals.show(details.of(proposal))
        if attended() and not _decide(proposal):
            break
    if len(waiting) > PRINTED and not attended():
        say(
            f"\n{len(waiting) - PRINTED} more come after these. To list them, run: adam list --status pending"
        )


def _offer_rollback(effect: effects.Effect) -> None:
    warn(effect_view.regression(effect))
    say(effect.lesson.text, indent=4)
    if attended() and click.confirm("Roll it back?"):
        try:
            proposals.done("Rolled back", lifecycle.roll_back(effect.lesson.id, effect.change))
        except AdamError as error:
            say((str(error), "red"))


def _decide(proposal: Proposal) -> bool:
    """False to stop the review."""
    question = ", ".join(f"[{word[0]}]{word[1:]}" for word in CHOICES)
    while True:
        typed = click.prompt(question, default="l").strip().lower()
        choice = next((word for word in CHOICES if word.startswith(typed or "l")), None)
        try:
            if choice == "approve":
                proposals.done("Applied", lifecycle.approve(proposal.id, shown=proposal))
            elif choice == "reject":
                reason = click.prompt("Why? The analyst learns from it", default="", show_default=False)
                proposals.done("Rejected", lifecycle.reject(proposal.id, reason))
            elif choice == "edit":
                proposal = _edited(proposal)
        except AdamError as error:
            say((str(error), "red"))
            continue
        if choice not in (None, "edit"):
            return choice != "quit"


def _edited(proposal: Proposal) -> Proposal:
    say((f"Its trigger, scope and the rest are in {store.path_of(proposal.id)}", "dim"))
    try:
        text = click.edit(proposal.text + "\n", extension=".md")
    except click.ClickException as error:
        raise AdamError(error.message, hint="Set $EDITOR, or edit that file and review again.") from None
    proposal = lifecycle.edit(proposal.id, text)
    proposals.show(details.of(proposal))
    return proposal
