"""From the options that a hook noted after /reflect to the scope of a run."""

from collections.abc import Callable

from adam.capture import markers
from adam.capture.respond import options
from adam.findings.scope import Scope
from adam.reflect import runs

TAKEN_BY = "taken by run"  # Once the options are taken, the note has only this key.


def new_run(
    given: Scope, project_at: Callable[[str], str], moment: Callable[[str], float], *, audit: bool = False
) -> runs.Run:
    """The command line's scope, completed by what was typed. The two functions read a folder and a time."""
    note = markers.read(runs.owner(), markers.OPTIONS) if runs.owner() else {}
    earlier = _run_called(note.pop(TAKEN_BY, ""))
    typed, project, since = options.parse(" ".join(note.values())), given.project, given.since
    if not project:
        project = project_at(typed["--project"] or ".") if "--project" in typed else earlier.scope.project
    if not since:
        since = moment(typed["--since"]) if typed.get("--since") else earlier.scope.since
    everything = given.everything or "--all" in typed or earlier.scope.everything
    scope = Scope(project, everything, since, given.skill or typed.get("--skill", earlier.scope.skill))
    run = runs.Run(scope=scope, explain="--explain" in typed or earlier.explain)
    if audit or "--audit" in typed:
        run.auditing = runs.Auditing()
    if typed:
        markers.write(runs.owner(), markers.OPTIONS, {TAKEN_BY: run.id})
    return run


def _run_called(id: str) -> runs.Run:
    """A later stage of the same turn gets the options from the run that took them."""
    path = runs.path_of(runs.Run(id=id))
    return runs.read(path) if id and path.exists() else runs.Run()
