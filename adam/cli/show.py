import click

from adam import effects
from adam.app import details
from adam.app.sync import sync
from adam.cli.common import emit, subcommand
from adam.proposals import store
from adam.proposals.model import Proposal
from adam.views import effects as effect_view
from adam.views import proposals
from adam.views.terminal import say


@subcommand("adam show p-3f2a91")
@click.argument("id")
def command(id: str, as_json: bool) -> None:
    """Show one proposal or lesson: its text, evidence, backtest, diff and effect."""
    sync()
    proposal = store.load(id)
    measured = effects.of_lessons() if proposal.in_force else []
    effect = next((each for each in measured if each.lesson.id == proposal.id), None)
    if effect:
        proposal = proposal.model_copy(update={"confidence": effect.confidence, "points": effect.points})
    document = proposals.full(details.of(proposal)) | {"effect": effect and effect_view.document(effect)}
    emit(as_json, document | {"proposals": [document]}, lambda: _show(proposal, effect))


def _show(proposal: Proposal, effect: effects.Effect | None) -> None:
    proposals.show(details.of(proposal))
    if effect:
        effect_view.show(effect)
    points = ", ".join(f"{points:+} {why}" for why, points in proposal.points.items())
    say(("Confidence: ", "dim"), points, indent=2)
    say(("File: ", "dim"), str(store.path_of(proposal.id)), indent=2)
