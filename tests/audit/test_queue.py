import pytest

from adam.proposals import store


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("- Keep answers short.\n- Keep answers short.\n", "- Keep answers short.\n"),
        ("- Use tabs.\n\n@docs/gone.md\n", "- Use tabs.\n\n"),
        ("- Read `docs/api.md` first.\n", "- Read `manual/api.md` first.\n"),
    ],
    ids=["merge", "take out", "follow a move"],
)
def test_an_update_waits_for_approval_and_rolls_back(adam, write, queue, commit, before, after):
    write("~/.claude/adam/config.toml", 'auto_apply = "safe"\n')
    old = write("docs/api.md", "The API.\n")
    commit()
    old.rename(write("manual/api.md"))
    commit()
    path = write("CLAUDE.md", before)
    [id] = queue()
    assert (path.read_text(), store.load(id).warnings) == (before, [])
    adam("approve", id, "--yes")
    assert path.read_text() == after
    assert adam("audit", "--json").json["problems"] == []
    adam("rollback", id)
    assert path.read_text() == before
    assert queue() == []


def test_of_two_copies_adams_own_lesson_goes(adam, write, queue, lesson):
    old = lesson("Keep answers short.")
    write("~/.claude/CLAUDE.md", "Keep answers short.\n")
    [id] = queue()
    adam("approve", id, "--yes")
    assert store.load(old).status == "retired"


def test_a_memory_that_only_repeats_a_rule_goes_with_its_index_line(adam, write, queue):
    write("CLAUDE.md", "Keep answers short.\n")
    memory = write("memory/brevity.md", "---\nname: brevity\n---\nKeep answers short.\n")
    index = write("memory/MEMORY.md", "# Memory\n- [Brevity](brevity.md)\n")
    adam("approve", *queue(), "--yes")
    assert (memory.exists(), index.read_text()) == (False, "# Memory\n")


@pytest.mark.parametrize("kept", ["~/.claude/CLAUDE.md", "~/.claude/rules/a.md"])
def test_a_copy_that_others_read_is_not_taken_out(write, queue, problems, kept):
    write("CLAUDE.md", "@AGENTS.md\n")
    write(kept, "Keep answers short.\n")
    write("AGENTS.md", "Keep answers short.\n")
    assert (len(problems("duplicate")), queue()) == (1, [])


def test_a_run_queues_a_few_and_none_twice_or_after_a_rejection(adam, write, queue):
    path = write("CLAUDE.md", "".join(f"@docs/part{number}.md\n\n" for number in range(7)))
    first = queue()
    adam("reject", first[0], "--reason", "It is on another branch")
    path.write_text("# Moved down\n\n" + path.read_text())
    assert [len(each) for each in (first, queue(), queue())] == [5, 2, 0]
