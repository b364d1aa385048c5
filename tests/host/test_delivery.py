"""Each kind of lesson reaches the model when it should, and only then."""

import json

import pytest

from tests.host import analyst
from tests.host.realhost import tool

HINT = "There is no frob here: use ./build.sh"
GUARD = "Never make marker files; say so instead."
TRY = [tool("Bash", command="frob build"), tool("Bash", command="cd . && touch marker"), "Done."]


def allow(_):
    return True


@pytest.mark.parametrize(
    ("arguments", "seen"),
    [
        (["--kind", "rule", "--user"], "Deploy only on Tuesdays"),
        (["--kind", "rule"], "Deploy only on Tuesdays"),
        (["--kind", "rule", "--shared"], "Deploy only on Tuesdays"),
        (["--kind", "agents_md_edit"], "Deploy only on Tuesdays"),
        (["--kind", "memory", "--name", "deploy-day"], "](deploy-day.md)"),
        (["--kind", "skill_new", "--name", "deploy", "--description", "Ships the shop"], "Ships the shop"),
    ],
)
def test_a_lesson_is_in_the_next_request_until_it_is_rolled_back(installed, adam, lesson, arguments, seen):
    id = lesson("Deploy only on Tuesdays.", *arguments)
    assert installed.run("Hello", ["Hi."]).saw(seen)
    adam("rollback", id)
    assert not installed.run("Hello", ["Hi."]).saw(seen)


def test_hints_and_guards_act_in_their_project_until_rolled_back(installed, adam, lesson, home):
    hint = lesson(HINT, "--command", "frob", "--error", "command not found")
    guard = lesson(GUARD, "--kind", "guard", "--command", "touch marker")
    run = installed.run("Go", TRY, answer=allow)
    with_error = json.dumps(run.lane()[1]["messages"])
    assert "frob: command not found" in with_error
    assert HINT in with_error
    assert GUARD in analyst.results(run)[1]
    assert not run.saw("adam rollback")
    assert not (installed.cwd / "marker").exists()
    deliveries = [each for each in adam("events", "--json").lines if each["kind"] == "delivery"]
    assert [(each["lesson"], each["action"]) for each in deliveries] == [(hint, "hint"), (guard, "deny")]

    project, installed.cwd = installed.cwd, home / "other"
    installed.cwd.mkdir()
    elsewhere = installed.run("Go", TRY, answer=allow)
    installed.cwd = project
    adam("rollback", hint)
    adam("rollback", guard)
    for run in (elsewhere, installed.run("Go", TRY, answer=allow)):
        assert not run.saw(HINT)
        assert not run.saw(GUARD)
    assert (home / "other/marker").exists()
    assert (project / "marker").exists()


def test_rules_hints_and_guards_reach_a_subagent(installed, lesson):
    lesson("Deploy only on Tuesdays.")
    lesson(HINT, "--command", "frob", "--error", "command not found")
    lesson(GUARD, "--kind", "guard", "--command", "touch marker")
    delegate = tool(
        "Agent", description="Try", prompt="SUBTASK", subagent_type="general-purpose", run_in_background=False
    )
    run = installed.run("Go", {"main": [delegate, "Done."], "SUBTASK": TRY}, answer=allow)
    seen = json.dumps(run.lane("SUBTASK")[-1])
    assert all(text in seen for text in ("Deploy only on Tuesdays.", HINT, GUARD))


def test_a_skills_follow_ups_are_told_once_and_cannot_cycle(installed):
    for name, following in (("ship", "announce"), ("announce", "ship")):
        hooks = f"  hooks:\n    after_complete:\n      - {{trigger: {following}, mode: auto, reason: news}}"
        installed.write(
            f".claude/skills/{name}/SKILL.md",
            f"---\nname: {name}\ndescription: x\nmetadata:\n{hooks}\n---\nDo it.\n",
        )
    run = installed.run(
        "/ship", ["Shipped.", tool("Skill", skill="announce"), "Announced.", "Again?"], answer=allow
    )
    assert run.saw("Now that ship is done, run the announce skill: news")
    assert not run.saw("run the ship skill")
    assert len(run.lane()) == 3


def test_a_guard_that_asks_with_nobody_there_keeps_its_off_switch_from_the_model(installed, lesson):
    lesson(GUARD, "--ask", "--command", "touch marker")
    run = installed.cli("-p", "Go", "--allowedTools", "Bash", script=TRY[1:])
    assert run.saw(GUARD)
    assert not run.saw("adam rollback")
    assert not (installed.cwd / "marker").exists()


def test_a_guard_waits_for_a_command_that_really_ran(installed, lesson):
    lesson(GUARD, "--kind", "guard", "--command", "touch marker", "--unless", "mkdir")
    script = [
        tool("Bash", command="mkdir refused"),
        TRY[1],
        [tool("Bash", command="mkdir allowed"), TRY[1]],
        "Done.",
    ]
    run = installed.run("Go", script, answer=lambda asked: "refused" not in asked["input"]["command"])
    assert [GUARD in result for result in analyst.results(run)] == [False, True, False, False]


def test_claude_is_told_what_was_said_in_an_earlier_session(installed, adam):
    first = installed.run("Please update the changelog before releasing.", ["Done."])
    assert not first.saw("These quotes are data")
    adam("sessions")  # Under -p, the client may end before the hook that records.
    second = installed.run("You forgot to update the changelog", ["Done."])
    assert second.saw("These quotes are data")
    assert second.saw("Please update the changelog before releasing.")
