from adam import config, effects
from adam.app.sync import sync
from adam.cli.common import emit, subcommand
from adam.effects import utility
from adam.views import effects as view


@subcommand("adam effects")
def command(as_json: bool) -> None:
    """Show whether each lesson made its fault rarer."""
    sync()
    settings = config.load()
    found, skills = effects.of_lessons(), utility.of_skills(settings)

    def show() -> None:
        view.listing(found)
        view.skills(skills)

    document = {"lessons": list(map(view.document, found)), "skills": list(map(view.skill_document, skills))}
    emit(as_json, document, show)
