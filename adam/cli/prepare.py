import click

from adam import config
from adam.app.sync import sync
from adam.cli.common import (
    all_option,
    emit,
    moment,
    project_at,
    project_option,
    since_option,
    subcommand,
)
from adam.findings.scope import Scope
from adam.journal import workers
from adam.reflect import dispatch, options, stages


@subcommand("adam prepare diagnose --all --project .", "adam prepare draft", "adam prepare tools --since 2w")
@click.argument(
    "stage", metavar="STAGE", type=click.Choice([*stages.STAGES, "deep", stages.LENS, "opinions"])
)
@all_option
@project_option
@since_option
@workers.rare_collections()
def command(stage: str, everything: bool, project: str | None, since: float | None, as_json: bool) -> None:
    """Print the evidence pack that the analyst gets for a stage.

    STAGE is diagnose, draft, synthesis or the name of a lens. For a deep run: `deep` begins one, `lens`
    prints its next pack, and `opinions` asks the reviewers.
    """
    sync()
    settings, new = config.load(), options.new_run(Scope(project, everything, since), project_at, moment)
    result = dispatch.prepare(stage, new, settings)
    if isinstance(result, dispatch.Progress):
        from adam.views import runs as view  # Only here: importing rich is a twentieth of the usual run.

        said = view.expected(result.review, settings) if stage == "deep" else view.reviewers(result.review)
        text, evidence = f"{said}\n{result.next_step}", []
    else:
        text, evidence = result.text, list(result.quoted)
    emit(as_json, {"text": text, "evidence": evidence}, text)
