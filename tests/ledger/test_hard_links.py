"""A file with two names keeps both, through an apply, a rollback and a crash."""

import pytest

from adam import ledger
from adam.ledger import CreateFile, InsertBlock, ReplaceBlock
from tests import faults
from tests.ledger.helpers import do, on_disk, start_afresh, undo

MINE = "# Style\n\n- Be brief, and say which files you changed.\n\n# Git\n\n" + "- Rebase.\n" * 20


def linked(home):
    (home / "CLAUDE.md").write_text(MINE)
    (home / "AGENTS.md").hardlink_to(home / "CLAUDE.md")
    return home / "CLAUDE.md", home / "AGENTS.md"


def test_both_names_get_a_change_and_lose_it_again_in_any_order(home):
    claude, agents = linked(home)
    first, second = do(InsertBlock(claude, "- One")), do(InsertBlock(agents, "- Two"))
    assert claude.read_text() == agents.read_text() == MINE + "- One\n- Two\n"
    undo(first)
    assert agents.read_text() == MINE + "- Two\n"
    undo(second)
    assert claude.samefile(agents)
    assert claude.read_text() == MINE


def test_a_file_that_adam_made_and_the_user_linked_is_emptied_and_not_removed(home, notes):
    change = do(InsertBlock(notes, "- One"))
    (home / "AGENTS.md").hardlink_to(notes)
    undo(change)
    assert notes.samefile(home / "AGENTS.md")
    assert notes.read_text() == ""


def plan_longer(home):
    return ledger.plan(
        "a", "A", [InsertBlock(linked(home)[0], "- New", "Style"), CreateFile(home / "b", "b")]
    )


def plan_shorter(home):
    return ledger.plan("a", "A", [ReplaceBlock(linked(home)[0], ", and say which files you changed", "")])


def plan_rollback(home):
    return ledger.plan_undo(ledger.apply(plan_longer(home)))


@pytest.mark.parametrize("kind", faults.KINDS)
@pytest.mark.parametrize("planned", [plan_longer, plan_shorter, plan_rollback])
def test_after_a_fault_at_any_step_recovery_leaves_old_or_new(home, planned, kind):
    ledger.apply(planned(home))
    new = on_disk()
    for fault in faults.each(kind):
        start_afresh()
        change, old = planned(home), on_disk()
        with fault:
            ledger.apply(change)
        ledger.recover()
        committed = change.id in [each.id for each in ledger.history()]
        assert on_disk() == (new if committed else old), fault
        assert (home / "CLAUDE.md").samefile(home / "AGENTS.md"), fault


def killed_half_way(home):
    for fault in faults.each("kill"):
        start_afresh()
        change = plan_shorter(home)
        with fault:
            ledger.apply(change)
        if (home / "CLAUDE.md").read_text() != MINE:
            return
    raise AssertionError("the file was never written")


def test_recovery_of_a_half_written_file_survives_a_kill_of_its_own(home, notes):
    killed_half_way(home)
    for fault in faults.each("kill"):
        with fault:
            ledger.recover()
    assert notes.read_text() == MINE


def test_a_half_written_file_that_the_user_rewrote_is_theirs(home, notes):
    killed_half_way(home)
    notes.write_text(MINE.upper())
    ledger.recover()
    assert notes.read_text() == MINE.upper()
