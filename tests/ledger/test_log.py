import pytest

from adam import ledger, paths
from adam.errors import AdamError, NewerFormatError
from adam.ledger import InsertBlock, WriteFile
from tests import faults
from tests.ledger.helpers import do, retype, undo


@pytest.fixture
def record(notes):
    notes.write_text("mine")
    do(WriteFile(notes, b"new"))
    return next(paths.data("ledger", "changes").iterdir())


def test_history_is_in_the_order_of_commits_whatever_the_clock_says(notes, monkeypatch):
    shown = []
    for day in 3, 1, 2:
        monkeypatch.setenv("ADAM_NOW", f"2026-01-0{day}")
        shown.append(do(InsertBlock(notes, f"day {day}")).diff())
    assert [change.diff() for change in ledger.history()] == shown
    assert ledger.history()[0].ts == "2026-01-03T00:00:00.000Z"


def test_a_subject_stands_until_it_is_undone(notes):
    assert ledger.standing("lesson") is None
    change = do(InsertBlock(notes, "a"))
    do(InsertBlock(notes, "b"), subject="other")
    assert ledger.standing("lesson").id == change.id
    assert undo(change).undoes == change.id
    assert ledger.standing("lesson") is None
    assert do(InsertBlock(notes, "a")).id == ledger.standing("lesson").id


def test_the_ledger_only_grows(record):
    before = faults.snapshot(paths.data("ledger"))
    undo(ledger.standing("lesson"))
    assert before.items() < faults.snapshot(paths.data("ledger")).items()


@pytest.mark.parametrize("pending", [False, True])
def test_a_newer_format_is_refused_and_left_alone(home, notes, record, pending):
    change = ledger.plan("next", "Next", [InsertBlock(notes, "a")])
    retype(record, '"format": 1', '"format": 20')
    if pending:
        record.rename(paths.data("ledger", "pending.json"))
    before = faults.snapshot(home)
    with pytest.raises(NewerFormatError):
        ledger.apply(change)
    assert faults.snapshot(home) == before


@pytest.mark.parametrize("content", ["", "{", "[]", '{"subject": "s", "summary": "s", "operations": []}'])
def test_a_damaged_record_is_named(record, content):
    record.write_text(content)
    assert (ledger.history(), ledger.damaged()) == ([], [f"{record} is damaged."])


def test_stray_files_are_not_records(record):
    for name in ".DS_Store", f"{record.name}~", "notes.json":
        record.with_name(name).write_text("stray")
    assert len(ledger.history()) == 1


def test_damaged_bytes_are_never_restored(notes, record):
    change = ledger.standing("lesson")
    change.operations[0].before.blob.write_text("rot")
    with pytest.raises(AdamError, match="missing or damaged"):
        undo(change)
    assert notes.read_text() == "new"
