import pytest

from adam import clock, config, findings
from adam.journal import totals
from adam.proposals import store
from adam.proposals.model import Diagnosis, Proposal
from tests.story import Story


def episode(story):
    story.save()
    return findings.episodes(config.load())[-1]


def working(prompt="Fix the tax rounding"):
    return Story().says(prompt).reads("a.py").reads("b.py").reads("c.py").edits("a.py")


def test_an_episode_sums_up_a_session():
    story = (
        working().calls("Agent", subagent_type="scout").runs("pytest").replies("Done.").says("Great, thanks")
    )
    found = episode(story)
    assert (found.title, found.task, found.tags) == ("Fix the tax rounding", "bugfix", ("python",))
    assert (found.outcome, found.verified, found.feedback, found.failure_mode) == (
        "success",
        True,
        "positive",
        "",
    )
    assert found.decisions == {"explore": 3, "edit": 1, "delegate": 1, "verify": 1}
    assert (found.calls, found.agents, found.tokens["output"], found.seconds) == (6, {"scout": 1}, 70, 28)


@pytest.mark.parametrize(
    ("story", "outcome", "mode"),
    [
        (
            lambda: working().runs("pytest", error="1 failed").replies("Done."),
            "failure",
            "verification_failed",
        ),
        (lambda: working().replies("Done.").says("No, that's wrong"), "failure", "correction"),
        (
            lambda: working().replies("Done.").says("No, wrong").edits("a.py").replies("Done."),
            "success",
            "correction",
        ),
        (lambda: working().interrupts(), "abandoned", ""),
        (working, "unknown", ""),
    ],
)
def test_the_outcome_is_how_the_session_ended(story, outcome, mode):
    found = episode(story())
    assert (found.outcome, found.failure_mode, found.verified) == (outcome, mode, False)


def failing(story, times):
    for number in range(times):
        story.runs(f"curl localhost:{number}", error="Exit code 7\nConnection refused")
    return story


def api_error(story):
    story.replies("API Error: 529 Overloaded", isApiErrorMessage=True, error="server_error")
    story.rows[-1]["message"]["model"] = "<synthetic>"
    return story


def red():
    return working().runs("pytest", error="1 failed")


ENDINGS = {
    "every call failed": (lambda: failing(Story().says("Call it"), 30).replies("Here it is."), "failure"),
    "failures were overcome": (lambda: failing(working(), 5).runs("curl db").replies("Done."), "success"),
    "the API ended it": (lambda: api_error(working()), "failure"),
    "the API came back": (lambda: api_error(working()).says("go on").replies("Done."), "success"),
    "Claude gave up": (lambda: working().replies("I wasn't able to fix the rounding."), "failure"),
    "the push failed": (lambda: working().runs("git push", error="rejected").replies("Oh."), "failure"),
    "wrong after an earlier task": (
        lambda: working().runs("pytest").replies("Done.").says("Now VAT").replies("Done.").says("No, wrong"),
        "failure",
    ),
    "it was only asked to test": (
        lambda: Story().says("Do the tests pass?").runs("pytest", error="1 failed").replies("One fails."),
        "success",
    ),
    "the test failed before": (lambda: red().replies("Done. That failure is pre-existing."), "success"),
    "the fix was not tested": (lambda: red().edits("a.py").replies("Done."), "partial"),
    "work is left": (lambda: working().replies("Tax is fixed.\n\n**Remaining:** the invoice."), "partial"),
    "Claude needs an answer": (lambda: working().replies("Could you paste the log?"), "partial"),
    "a plan went to a new session": (
        lambda: working().calls("ExitPlanMode", rejected="").interrupts(),
        "success",
    ),
    "a plan was turned down": (lambda: working().calls("ExitPlanMode", rejected="Too big"), "abandoned"),
    "Esc on the way out": (lambda: working().replies("Done.").interrupts(), "success"),
    "Esc in mid-sentence": (lambda: working().replies("Next I will").interrupts(), "abandoned"),
    "the next request was stopped": (
        lambda: working().replies("Done.").says("commit it").interrupts(),
        "abandoned",
    ),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_endings_are_told_apart(ending):
    story, outcome = ENDINGS[ending]
    assert episode(story()).outcome == outcome


@pytest.mark.parametrize(("path", "verified"), [("a.py", False), ("README.md", True)])
def test_an_edit_of_code_after_the_last_check_is_unverified(path, verified):
    assert episode(working().runs("pytest").edits(path)).verified == verified


@pytest.mark.parametrize(
    ("prompt", "task"),
    [
        ("Add a test for the cart", "test"),
        ("Add a cart", "feature"),
        ("重构购物车", "refactor"),
        ("Blue", "change"),
    ],
)
def test_the_task_is_told_from_the_first_prompt(prompt, task):
    assert episode(working(prompt)).task == task


def test_a_skill_is_credited_with_wins_and_blamed_for_corrections():
    story = Story()
    for answer in ("Perfect", "No, that's wrong"):
        story.types_skill("tidy").edits("a.py").replies("Done.").says(answer).replies("OK.")
    assert episode(story).skills == {"tidy": (2, 1, 1)}


def test_calls_in_one_message_are_parallel():
    story = Story().reads("a.py").reads("b.py").reads("c.py").reads("d.py")
    story.rows[2]["message"]["id"] = story.rows[0]["message"]["id"]
    assert episode(story).parallel == 0.5


def test_episodes_come_oldest_first_and_can_be_narrowed():
    new, old = Story().says("a").save(), Story("/srv/blog", days_ago=9).says("b").save()

    def sessions(**limits):
        return [each.session for each in findings.episodes(config.load(), **limits)]

    assert sessions() == [old.session, new.session]
    assert sessions(project="/srv/blog") == [old.session]
    assert sessions(since=clock.now() - 2 * clock.DAY) == [new.session]


def test_a_result_without_its_call_is_no_call_here_or_in_the_totals():
    story = working()
    story.row("user", [{"type": "tool_result", "tool_use_id": "lost", "content": "ok"}])
    found = episode(story)
    assert found.calls == sum(found.decisions.values()) == totals.totals()["tool_calls"] == 4


def test_an_episode_carries_its_rating_and_diagnosis_and_recall_finds_it_by_them(adam, project):
    story = Story(project).says("Ship it").runs("make").replies("Done.").save()
    Story(project).says("Hello").save()
    diagnosis = Diagnosis(trigger="A", action="B", mismatch="It forgot the migration.", outcome="C")
    lesson = Proposal(kind="rule", title="Migrate", text="Run alembic first.", source="analyst")
    store.save(lesson.model_copy(update={"diagnosis": diagnosis, "sessions": [story.session]}))
    adam("rate", story.session, "3", "slow and wrong")
    for query in ("migrations", "alembic", "slow"):
        [episode] = adam("recall", query, "--episodes", "--json").json["episodes"]
        assert (episode["session"], episode["rating"]) == (story.session, 3)
    assert [list(each.values()) for each in episode["diagnoses"]] == [
        ["It forgot the migration.", "Run alembic first.", lesson.id, "pending"]
    ]
    assert "Rated 3 of 10. slow and wrong\n  Cause It forgot the migration." in adam("sessions").out
