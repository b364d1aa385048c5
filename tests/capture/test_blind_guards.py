"""Guards against a table of commands that a model wrote without sight of the matcher."""

import tomllib
from pathlib import Path

import pytest

from tests.capture.test_guards import bash

GUARDS = tomllib.loads(Path(__file__).with_name("blind_guards.toml").read_text())["guard"]


@pytest.mark.usefixtures("project")
def test_guards_stop_the_ordinary_forms_of_a_command_and_spare_the_harmless_ones(adam, lesson):
    passed, stopped = [], []
    for number, guard in enumerate(GUARDS):
        id = lesson(f"Take way {number}.", "--kind", "guard", "--ask", *guard["options"])
        passed += [line for line in guard["stop"] if not bash(line, None)]
        stopped += [line for line in guard["allow"] if bash(line, None)]
        assert adam("rollback", id).code == 0
    assert len(passed) <= 0.05 * sum(len(guard["stop"]) for guard in GUARDS), passed
    assert len(stopped) <= 0.02 * sum(len(guard["allow"]) for guard in GUARDS), stopped
