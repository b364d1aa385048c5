import pytest

from tests.effects.history import ERROR, MEASURED
from tests.story import Story


@pytest.fixture
def recall(adam, project):
    return lambda *arguments: [each["id"] for each in adam("recall", *arguments, "--json").json["lessons"]]


def test_lessons_come_by_relevance_with_rare_words_counting_most(recall, lesson):
    migrations = lesson("Squash migrations before a release.")
    both = lesson("Test migrations on a copy of the database.")
    tests = [lesson("Tests need the network."), lesson("Name each test for its behaviour.")]
    lesson("Write British English.")
    found = recall("testing the migration")
    assert (found[:2], set(found[2:])) == ([both, migrations], set(tests))
    assert recall("migration", "test", "--limit", 1) == [both]
    assert recall("kubernetes") == []


def test_another_form_of_a_word_is_found(recall, lesson):
    ids = [
        lesson("Pin dependencies."),
        lesson("Keep the server running."),
        lesson("Lockfiles are committed."),
    ]
    assert [recall(query) for query in ("dependency", "run", "commit")] == [[id] for id in ids]


def test_triggers_common_words_and_unspaced_scripts_are_found(recall, lesson):
    ids = [lesson("It is in .venv.", *MEASURED), lesson("Build with `make`."), lesson("提交之前先运行测试")]
    assert [recall(query) for query in ("pytest", "make", "运行测试")] == [[id] for id in ids]


def test_only_what_is_in_force_here_is_recalled_most_confident_first(adam, home, recall, lesson):
    (home / "other").mkdir()
    first, second = lesson("Use pnpm."), lesson("Be brief.", "--user")
    other = lesson("Use yarn.", "--project", home / "other")
    adam("teach", "Use bun.")
    adam("rollback", lesson("Use deno."))
    assert recall() == [first, second]
    for _ in range(2):
        adam("rate", second, 9)
    assert recall() == [second, first]
    assert set(recall("--project", home / "other")) == {second, other}


def test_a_skill_or_a_tag_narrows_it(recall, lesson):
    skill, guard = (
        lesson("Tag first.", "--skill", "deploy"),
        lesson("No.", "--kind", "guard", "--command", "docker rm"),
    )
    assert [recall("--skill", "deploy"), recall("--tag", "guard"), recall("--tag", "Docker")] == [
        [skill],
        [guard],
        [guard],
    ]


def test_past_failures_and_sessions_come_on_request(adam, project):
    story = Story(project).says("Why does pytest fail?").edits("cart.py")
    story.runs("pytest", error=ERROR).runs("uv run pytest").replies("Done.").write()
    Story(project).says("Write the release notes").replies("Done.").write()
    assert adam("recall", "pytest", "--json").json == {"lessons": [], "failures": [], "episodes": []}
    for narrowed in (["pytest"], ["--tag", "python"]):
        found = adam("recall", *narrowed, "--failures", "--episodes", "--json").json
        assert [each["worked"] for each in found["failures"]] == ["uv run pytest"]
        assert [each["session"] for each in found["episodes"]] == [story.session]
    assert "What worked: uv run pytest" in adam("recall", "--failures", "--episodes").out
