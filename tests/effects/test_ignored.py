import os
import subprocess

import pytest

from adam import clock
from adam.effects import ignored
from adam.findings.finding import Finding
from adam.host.instructions import Document
from adam.proposals.overlap import Instruction
from adam.signals.signal import Signal

RULE = "Install packages with pnpm."
BROKEN = tuple(Signal("correction", id, "", "2026-02-01T00:00:00.000Z", (id,), 1, RULE) for id in "ab")
FINDING = Finding("f", "correction", "", RULE, 1, 1, BROKEN)


@pytest.fixture
def rule(tmp_path):
    """Its file was last saved after both breaches."""
    path = tmp_path / "CLAUDE.md"
    path.write_text(f"- {RULE}\n")
    os.utime(path, (clock.parse("2026-03-01"),) * 2)
    return Instruction(RULE, Document("claude_md", path, None, path.read_text()))


def test_a_rule_is_as_old_as_its_commit_whatever_its_files_time(rule, tmp_path):
    git = ["git", "-C", tmp_path, "-c", "user.name=test", "-c", "user.email=test@example.test"]
    for words in ("init -q", "add CLAUDE.md", "commit -qm rule --date 2026-01-01T00:00:00Z"):
        subprocess.run([*git, *words.split()], check=True)
    assert ignored.check(FINDING, [rule]).breaches == list(BROKEN)


@pytest.mark.parametrize("path", [os.environ["PATH"], ""], ids=["no repository", "no git"])
def test_where_git_cannot_tell_a_rule_is_as_old_as_its_file(rule, monkeypatch, path):
    monkeypatch.setenv("PATH", path)
    assert ignored.check(FINDING, [rule]) is None
    os.utime(rule.document.path, (clock.parse("2026-01-01"),) * 2)
    assert ignored.check(FINDING, [rule]).breaches == list(BROKEN)
