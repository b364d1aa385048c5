"""A lesson's file that the user edited is theirs."""

from pathlib import Path

import pytest

from adam import paths

OLD, NEW = "Always use tabs for indentation.", "Never use tabs for indentation."
KINDS = ["rule", "memory", "skill_new", "claude_md_edit"]


@pytest.fixture
def taught(adam, lesson, project):
    def teach(kind):
        id = lesson(OLD, "--kind", kind, "--name", "indenting", *([] if kind == "memory" else ["--user"]))
        return id, Path(adam("show", id, "--json").json["files"][0])

    return teach


def edit(path, old, new):
    path.write_text(path.read_text().replace(old, new))


@pytest.mark.parametrize("kind", KINDS)
def test_every_command_uses_the_users_words(adam, taught, project, kind):
    id, path = taught(kind)
    edit(path, OLD, NEW)
    for command in (["show", id], ["list"], ["recall", "tabs"]):
        said = adam(*command, "--json").out
        assert (NEW in said, OLD in said) == (True, False)
    [exported] = adam("export", id, "--json").json["files"]
    assert OLD not in Path(exported).read_text()
    assert "contradiction" not in adam("audit", "--json").out
    edit(path, NEW, OLD)
    assert adam("show", id, "--json").json["text"] == OLD


@pytest.mark.parametrize("kind", KINDS[:3])
def test_rollback_moves_an_edited_file_to_where_claude_does_not_read_it(adam, taught, kind):
    id, path = taught(kind)
    edit(path, OLD, NEW)
    theirs, kept = path.read_text(), path.with_name(path.name + ".rolled-back")
    assert paths.short(kept) in adam("rollback", id, "--json").json["note"]
    assert (path.exists(), kept.read_text()) == (False, theirs)
    assert adam("show", id, "--json").json["status"] == "rolled_back"


def test_rollback_leaves_only_the_lines_that_were_added_to_a_rule(adam, taught):
    id, path = taught("rule")
    path.write_text(f"{OLD}\nKeep lines short.\n")
    assert "stay in" in adam("rollback", id, "--json").json["note"]
    assert path.read_text() == "Keep lines short.\n"
    assert adam("show", id, "--json").json["status"] == "rolled_back"


def test_an_edited_block_stays_and_its_neighbours_still_roll_back(adam, taught, lesson):
    id, path = taught("claude_md_edit")
    other = lesson("Use pnpm.", "--kind", "claude_md_edit", "--user")
    edit(path, OLD, NEW)
    assert "Claude still reads it" in adam("rollback", id, "--json").json["note"]
    assert adam("rollback", other, "--json").json["note"] == ""
    assert path.read_text() == f"- {NEW}\n"


def test_a_line_that_only_takes_a_blocks_place_is_not_taken_for_the_lesson(adam, taught):
    id, path = taught("claude_md_edit")
    path.write_text("- My clients are confidential.\n")
    assert adam("show", id, "--json").json["text"] == OLD
