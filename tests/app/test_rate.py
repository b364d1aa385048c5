import pytest

from adam import paths
from adam.effects import ratings
from adam.proposals import store
from tests.effects.history import MEASURED, effect
from tests.story import Story


@pytest.fixture
def skill():
    file = paths.config("skills/deploy/SKILL.md")
    file.parent.mkdir(parents=True)
    file.write_text("---\nname: deploy\ndescription: Ships it.\n---\n\nRun the script.\n")
    return file


def proposed(adam, *arguments):
    return store.load(adam("rate", *arguments, "--json").json["proposal"]["id"])


def test_a_low_rating_of_a_skill_proposes_what_to_avoid_in_it(adam, skill):
    proposal = proposed(adam, "deploy", 4, "Do not skip the migrations.")
    assert (proposal.status, proposal.source) == ("pending", "rating")
    assert "Avoid" not in skill.read_text()
    assert proposed(adam, "/deploy", 2, "Do not skip the migrations.").id == proposal.id
    adam("approve", proposal.id, "--yes")
    assert "## What to Avoid\n\n- Do not skip the migrations." in skill.read_text()


def test_a_high_rating_reinforces_a_skill_once_and_a_middling_one_does_nothing(adam, skill):
    for score in (5, 6):
        assert adam("rate", "deploy", score, "--json").json["proposal"] is None
    adam("rate", "deploy", 7)
    adam("rate", "deploy", 10)
    assert [(x.kind, x.status, x.target) for x in store.load_all()] == [("reinforcement", "active", "deploy")]


def test_what_to_avoid_goes_where_it_costs_least(adam, project, skill, lesson):
    plain = Story(project).says("Fix the cart").runs("ls").save()
    with_skill = Story(project).types_skill("deploy").runs("ls").save()
    Story(project).types_skill("tools:ship").runs("ls").save()
    hint = lesson("Use uv run pytest.", *MEASURED)
    names = (plain.session, with_skill.session, "tools:ship", hint)
    found = [proposed(adam, name, 2, f"Too hasty, {name}.") for name in names]
    assert [each.kind for each in found] == ["rule", "skill_edit", "hint", "hint"]
    assert (found[0].project, found[2].trigger.skill, found[3].trigger.command) == (
        str(project),
        "tools:ship",
        "pytest",
    )
    assert all(adam("approve", each.id, "--yes").code == 0 for each in found)


def test_a_lesson_rated_low_with_no_comment_is_proposed_for_retirement(adam, project, lesson):
    id = lesson("Use pnpm.")
    proposal = proposed(adam, id, 1)
    assert store.load(id).status == "active"
    adam("approve", proposal.id, "--yes")
    assert store.load(id).status == "retired"


def test_the_latest_ratings_move_a_lessons_confidence(adam, project, lesson):
    id = lesson("Use pnpm.")
    start, moves = store.load(id).confidence, []
    for score in (2, 9, 9, 9, 9):
        adam("rate", id, score)
        moves.append(effect(adam, id)["confidence"] - start)
    assert moves == [-2, -1, 0, 3, 3]
    assert store.load(id).confidence == start


def test_a_secret_in_a_comment_is_stored_nowhere(adam, skill):
    secret = "ghp_" + "a1B2c3" * 6
    assert secret not in adam("rate", "deploy", 1, f"It printed {secret}").out
    assert not any(secret.encode() in each.read_bytes() for each in paths.data().rglob("*") if each.is_file())


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (("deploy", 0), 2),
        (("deploy", 11), 2),
        (("deploy", 3, "no " * 400), 2),
        (("nothing", 3), 1),
        (("p-abcdef", 3), 1),
    ],
)
def test_a_bad_rating_is_refused_and_not_kept(adam, skill, arguments, code):
    assert (adam("rate", *arguments).code, ratings.load()) == (code, [])


def test_forgetting_sessions_takes_their_ratings_and_no_others(adam, project, skill):
    gone, kept = (Story(project).says("Hello").save().session for _ in range(2))
    for name in (gone, kept, "deploy"):
        adam("rate", name, 5)
    assert ratings.forget({gone, "deploy"}) == 1
    assert [each.target for each in ratings.load()] == [kept, "deploy"]


@pytest.mark.parametrize(
    ("content", "fault"),
    [("{", "damaged"), ('{"ratings": [{}]}', "damaged"), ('{"format": 2}', "newer adam")],
)
def test_a_ratings_file_that_cannot_be_read_is_left_alone(adam, skill, content, fault):
    paths.data().mkdir(exist_ok=True)
    ratings.path().write_text(content)
    assert fault in adam("rate", "deploy", 5).err
    assert ratings.path().read_text() == content
