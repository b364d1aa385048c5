import pytest

from adam import ledger
from adam.ledger import InsertBlock, ReplaceBlock
from adam.ledger.change import Splice
from adam.ledger.entry import Entry
from tests.ledger.helpers import do, undo

MINE = "# Style\n\n- Tabs\n\n# Git\n\n- Rebase\n"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_edits_keep_the_line_ends_of_the_file(notes, end):
    notes.write_text(MINE, newline=end)
    first = do(InsertBlock(notes, "- Brief\n- Kind", "Style"))
    second = do(ReplaceBlock(notes, "# Git\n\n- Rebase", "# Git\n\n- Merge"))
    edited = "# Style\n\n- Tabs\n- Brief\n- Kind\n\n# Git\n\n- Merge\n"
    assert notes.read_bytes().decode() == edited.replace("\n", end)
    undo(first)
    undo(second)
    assert notes.read_bytes().decode() == MINE.replace("\n", end)


@pytest.mark.parametrize(
    ("after", "splice"),
    [
        (b"a\rb\r\nnew\n", Splice(at=1, adds=("new\n",))),
        (b"a\rnew\r", Splice(at=0, removes=1, adds=("a\rnew\r",))),
    ],
)
def test_a_change_stored_when_cr_ended_no_line_can_be_undone(notes, after, splice):
    notes.write_bytes(b"a\rb\r")
    change = ledger.plan("lesson", "A lesson", [InsertBlock(notes, "new")])
    stored = change.operations[0].model_copy(update={"after": Entry.of(after), "splices": (splice,)})
    undo(ledger.apply(change.model_copy(update={"operations": (stored,)})))
    assert notes.read_bytes() == b"a\rb\r"
