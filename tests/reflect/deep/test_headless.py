import json
import subprocess
import sys

from adam import files
from tests.reflect.deep.helpers import calls, configure, week


def test_the_lenses_run_together_and_use_is_shown_before_and_after(adam, claude, project, home):
    week(project)
    configure("analyst.timeout_seconds = 30")
    (home / "together").touch()
    ran = adam("reflect", "--deep")
    assert ran.code == 0
    assert "Expected model use: about 7 calls" in ran.err
    assert "Summary: 5 sessions, 1 idea, 1 candidate, 1 proposed" in ran.out
    assert "Model use: 7 calls, 7,000 tokens, $1.75." in ran.out
    assert [call["stage"] for call in calls()[-2:]] == ["synthesis", "draft"]


def test_a_lens_that_fails_is_reported_and_the_rest_go_on(adam, claude, project, home):
    week(project)
    (home / "break-efficiency").touch()
    ran = adam("reflect", "--deep", "--json")
    summary = json.loads(ran.out)
    assert (ran.code, summary["proposed"]) == (1, 1)
    assert summary["failures"] == {"efficiency": "Claude Code failed: overloaded"}


def test_a_failed_synthesis_keeps_the_ideas_and_uses_up_nothing(adam, analyst, claude, project, home):
    week(project)
    (home / "break-synthesis").touch()
    assert adam("reflect", "--deep").code == 1
    assert "It was not rated. Building: run `./build.sh`" in analyst.report
    (home / "break-synthesis").unlink()
    assert adam("reflect", "--deep", "--json").json["proposed"] == 1


def test_an_empty_week_costs_nothing(adam, claude):
    assert adam("reflect", "--deep", "--json").json["usage"] == {}
    assert calls() == []


def test_only_one_review_runs_at_a_time(claude, project):
    week(project)
    with files.lock("weekly review"):
        second = subprocess.run(
            [sys.executable, "-m", "adam", "schedule", "run"], capture_output=True, text=True
        )
    assert "Another adam is busy with the weekly review." in second.stderr
    assert calls() == []
