"""The options typed after /reflect. A hook notes them: the host would paste them into a shell unquoted."""

import shlex
from collections.abc import Callable
from itertools import pairwise

from adam.capture import markers
from adam.findings.scope import Scope
from adam.reflect import runs


def new_run(given: Scope, project_at: Callable[[str], str], moment: Callable[[str], float]) -> runs.Run:
    """The command line's scope, completed by what was typed. The two functions read a folder and a time."""
    typed, project, since = _typed(), given.project, given.since
    if not project and "--project" in typed:
        project = project_at(typed["--project"] or ".")
    if not since:
        since = moment(typed["--since"]) if typed.get("--since") else None
    scope = Scope(
        project, given.everything or "--all" in typed, since, given.skill or typed.get("--skill", "")
    )
    return runs.Run(scope=scope, explain="--explain" in typed)


def _typed() -> dict[str, str]:
    """Each option with the word that follows it, or with "" if another option does."""
    text = " ".join(markers.read(runs.owner(), "options").values()) if runs.owner() else ""
    try:
        words = shlex.split(text)
    except ValueError:
        words = text.split()
    options = {}
    for word, following in pairwise([*words, ""]):
        if word.startswith("--"):
            name, equals, value = word.partition("=")
            options[name] = value if equals or following.startswith("--") else following
    return options
