import pytest

from adam.capture import markers
from adam.findings.scope import Scope
from adam.reflect import options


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
