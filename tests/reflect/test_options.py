import pytest

from adam.capture import markers
from adam.findings.scope import Scope
from adam.reflect import options, runs
from tests.journal.helpers import holding


@pytest.mark.parametrize(
    ("typed", "scope"),
    [
        ("", Scope()),
        ("--project --all", Scope(project=".", everything=True)),
        ('--project "my shop" --since=3', Scope(project="my shop", since=3)),
        ("don't skip --skill deploy", Scope(skill="deploy")),
    ],
)
def test_what_follows_reflect_sets_the_scope(monkeypatch, typed, scope):
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ID", "session")
    markers.write("session", "options", {"reflect": typed})
    assert options.new_run(Scope(), str, float).scope == scope


TYPED = {"command_name": "adam:reflect", "command_args": "--all zebra --skill okapi --why zebra --explain"}


@pytest.mark.parametrize(
    "way", [("config", "capture.text", "false"), ("pause",), ("config", "capture.exclude", "~")]
)
def test_options_work_and_leave_the_marker_when_nothing_may_be_recorded(adam, hook, monkeypatch, way):
    assert adam(*way).code == 0
    hook("respond", "UserPromptExpansion", **TYPED)
    assert holding("zebra") == []
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ID", "live")
    for _ in range(2):
        assert adam("prepare", "diagnose").code == 0
        assert (runs.latest().scope, runs.latest().explain) == (Scope(everything=True, skill="okapi"), True)
        assert not any(name.startswith("markers") for name in holding("okapi", "--all"))


def test_options_that_nothing_took_go_when_the_turn_or_the_session_ends(adam, hook):
    hook("respond", "UserPromptExpansion", **TYPED)
    assert holding("okapi") != []
    hook("respond", "Stop")
    assert holding("okapi") == []
    hook("respond", "UserPromptExpansion", **TYPED)
    adam("hook", "catch-up", input='{"session_id": "live"}')
    assert holding("okapi") == []
