"""Sessions in which `pytest` fails or works, before and after a lesson."""

from adam import clock
from adam.journal import store
from tests.story import Story

NOW = "2026-03-02T12:00:00Z"
LATER = "2026-06-02T12:00:00Z"
ERROR = "pytest: command not found"
MEASURED = ("--command", "pytest", "--error", "command not found")


def sessions(project, count, faults, days_ago=1.0, detour=0):
    """An hour apart, with the faults spread among them. A negative `days_ago` is after the lesson."""
    stories = []
    for at in range(count):
        story = Story(project, days_ago=days_ago + (count - at) / 24 * (1 if days_ago > 0 else -1))
        if at * faults % count < faults:
            story.runs("pytest", error=ERROR)
            for _ in range(detour):
                story.runs("which pytest")
        story.runs("uv run pytest" if detour else "pytest").write()
        stories.append(story)
    return stories


def delivered(story, lesson, action):
    """A hook's record that it acted at the story's last call."""
    record = {"v": 1, "id": f"d-{story.ids[-1]}-{lesson}", "kind": "delivery", "ts": clock.iso(story.time)}
    store.add(
        story.save().session,
        [record | {"session": story.session, "lesson": lesson, "action": action, "call": story.ids[-1]}],
    )


def effect(adam, id):
    return next(each for each in adam("effects", "--json").json["lessons"] if each["id"] == id)


def counts(side):
    return side["faults"], side["sessions"]
