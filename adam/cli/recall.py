import os
from typing import Any

import click

from adam import config
from adam.app.recall import Search
from adam.app.sync import sync
from adam.cli.common import emit, project_at, project_option, subcommand
from adam.views import recall as view
from adam.views import sessions
from adam.views.terminal import say


@subcommand(
    "adam recall 'database migration'", "adam recall --skill deploy --failures", "adam recall --tag python"
)
@click.argument("query", nargs=-1)
@click.option("--skill", default="", metavar="NAME", help="Only what concerns this skill.")
@click.option("--tag", default="", help="Only with this tag: a session's tag or task, a kind or a category.")
@click.option("--limit", type=click.IntRange(1), default=5, metavar="N", help="Of each list. [default: 5]")
@click.option("--failures", is_flag=True, help="Add past failures, and what worked.")
@click.option("--episodes", is_flag=True, help="Add past sessions.")
@project_option
def command(query: tuple[str, ...], failures: bool, episodes: bool, as_json: bool, **limits: Any) -> None:
    """Find the lessons in force that bear on a subject."""
    sync()
    search = Search(config.load(), project_at(os.getcwd()), query=" ".join(query), **limits)
    lessons = search.lessons()
    failed = search.failures() if failures else []
    past = search.episodes() if episodes else []

    def show() -> None:
        view.lessons(lessons)
        if failures:
            view.failures(failed)
        if episodes:
            say("")
            say(("Past sessions" if past else "No past session matches.", "bold"))
        if past:
            sessions.show(past)

    document = {
        "lessons": list(map(view.lesson_document, lessons)),
        "failures": list(map(view.failure_document, failed)),
        "episodes": list(map(sessions.as_json, past)),
    }
    emit(as_json, document, show)
