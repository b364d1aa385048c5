import shlex

import click

from adam import config
from adam.app.sync import sync
from adam.capture import markers
from adam.cli.common import (
    all_option,
    emit,
    examples,
    json_option,
    moment,
    project_at,
    project_option,
    since_option,
)
from adam.errors import AdamError
from adam.findings.scope import Scope
from adam.journal import workers
from adam.reflect import runs, stages
from adam.reflect.deep import flow, lenses, opinions, reviews

EXAMPLES = ("adam prepare diagnose --all --project .", "adam prepare draft", "adam prepare tools --since 2w")


@click.command("prepare", epilog=examples(*EXAMPLES))
@click.argument(
    "stage", metavar="STAGE", type=click.Choice([*stages.STAGES, "deep", stages.LENS, "opinions"])
)
@all_option
@project_option
@since_option
@json_option
@workers.rare_collections()
def command(stage: str, everything: bool, project: str | None, since: float | None, as_json: bool) -> None:
    """Print the evidence pack that the analyst gets for a stage.

    STAGE is diagnose, draft, synthesis or the name of a lens. For a deep run: `deep` begins one, `lens`
    prints its next pack, and `opinions` asks the reviewers.
    """
    sync()
    settings, latest, new = config.load(), runs.latest(runs.owner()), _new_run(everything, project, since)
    if stage == "deep":
        from adam.views import runs as view  # Only here: importing rich is a twentieth of the usual run.

        _say(view.expected(flow.begin(new, settings), settings), new, settings, as_json)
    elif stage == "opinions":
        _ask_reviewers(_deep(latest), settings, as_json)
    else:
        run = _run_for(stage, latest, new, settings)
        pack = stages.prepare(_next_lens(run, settings) if stage == stages.LENS else stage, run, settings)
        emit(as_json, {"text": pack.text, "evidence": list(pack.quoted)}, pack.text)


def _run_for(stage: str, latest: runs.Run | None, new: runs.Run, settings: config.Config) -> runs.Run:
    """A lens joins the deep run that is under way, unless it is asked for another part of the history."""
    if stage == "diagnose":
        return new
    if stage == "draft":
        return latest or new
    if stage not in lenses.LENSES:
        run = _deep(latest)
        if stage == "synthesis" and "draft" in run.stages:
            raise AdamError("This deep run is past its synthesis.", hint="Begin another: adam prepare deep")
        return run
    if latest and latest.deep and not flow.past_lenses(latest) and new.scope in (Scope(), latest.scope):
        return latest
    flow.begin(new, settings)
    return new


def _deep(run: runs.Run | None) -> runs.Run:
    if not (run and run.deep):
        raise AdamError("No deep run is under way.", hint="First run: adam prepare deep")
    return run


def _next_lens(run: runs.Run, settings: config.Config) -> str:
    if not (waiting := flow.pending(run)):
        raise AdamError("No lens is left in this deep run.", hint=stages.next_step(run, settings))
    return waiting[0]


def _ask_reviewers(run: runs.Run, settings: config.Config, as_json: bool) -> None:
    if opinions.due(run, settings):
        opinions.gather(run, settings)
    said = [f"{name}: {why or 'It voted.'}" for name, why in reviews.of(run).reviewers.items()]
    _say("\n".join(said) or "No reviewer was asked.", run, settings, as_json)


def _say(text: str, run: runs.Run, settings: config.Config, as_json: bool) -> None:
    text = f"{text}\n{stages.next_step(run, settings)}"
    emit(as_json, {"text": text, "evidence": []}, text)


def _new_run(everything: bool, project: str | None, since: float | None) -> runs.Run:
    options = _skill_options()
    scope = Scope(
        project=project or (project_at(options["--project"] or ".") if "--project" in options else None),
        everything=everything or "--all" in options,
        since=since or (moment(options["--since"]) if options.get("--since") else None),
        skill=options.get("--skill", ""),
    )
    return runs.Run(scope=scope, explain="--explain" in options)


def _skill_options() -> dict[str, str]:
    """What followed /reflect. A hook noted it, because the host would paste it into a shell unquoted."""
    typed = " ".join(markers.read(runs.owner(), "options").values()) if runs.owner() else ""
    try:
        words = shlex.split(typed)
    except ValueError:
        words = typed.split()
    words = [part for word in words for part in (word.split("=", 1) if word.startswith("--") else [word])]
    following = ["" if word.startswith("--") else word for word in [*words[1:], ""]]
    return {word: value for word, value in zip(words, following, strict=False) if word.startswith("--")}
