"""Whatever is approved, in whatever order, the last copy of something stays."""

from itertools import permutations

import pytest

from adam import config
from adam.lessons import queue as lessons
from adam.proposals.model import Proposal
from tests.story import Story

FACT = "Staging deploys go through the release branch."


@pytest.fixture
def memories(write):
    write("memory/MEMORY.md", "- [A](a.md)\n- [B](b.md)\n")
    return [
        write(f"memory/{name}.md", f"---\nname: {name}\n---\n{FACT}\n\n{more}\n", days_ago=60)
        for name, more in (("a", "**Why:** QA tests that branch."), ("b", "**How to apply:** ask for a tag."))
    ]


def everything(paths):
    return "".join(path.read_text() for path in paths if path.exists())


def test_duplicate_memories_are_merged_and_can_be_parted_again(adam, queue, memories):
    before = everything(memories)
    [id] = queue()
    adam("approve", id, "--yes")
    assert [path.exists() for path in memories] == [True, False]
    assert everything(memories).endswith(
        f"{FACT}\n\n**Why:** QA tests that branch.\n\n**How to apply:** ask for a tag.\n"
    )
    adam("rollback", id)
    assert everything(memories) == before


@pytest.mark.parametrize("order", [1, -1])
def test_two_unused_copies_do_not_both_go(adam, queue, memories, project, order):
    for days in (40, 20, 15, 10, 5, 2):
        Story(project, days_ago=days).says("Hello").save()
    ids = queue()
    assert len(ids) == 2
    results = [adam("approve", id, "--yes") for id in ids[::order]]
    assert "may remove the last one" in results[1].err
    assert [word for word in (FACT, "QA tests", "ask for a tag") if word not in everything(memories)] == []


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_removals_from_anyone_leave_one_copy(adam, write, lesson, project, order):
    files = [write("CLAUDE.md", f"- Use tabs.\n- {FACT}\n"), write(".claude/rules/deploy.md", FACT)]
    rule = lesson(FACT)
    removals = [
        {"kind": "update", "target": "CLAUDE.md", "replaces": FACT, "text": ""},
        {"kind": "deletion", "target": "deploy", "text": "It is said elsewhere."},
        {"kind": "deletion", "supersedes": [rule], "text": "It is written down."},
    ]
    proposals = [Proposal(title="Tidy", project=str(project), source="deep", **each) for each in removals]
    ids = [lessons.offer(each, config.load()).id for each in proposals]
    codes = [adam("approve", ids[at], "--yes").code for at in order]
    assert codes[0] == 0
    assert FACT in everything(files) or adam("show", rule, "--json").json["status"] == "active"
