from pathlib import Path

import pytest

from adam.capture.record import append
from adam.errors import NewerFormatError
from adam.journal import store
from tests.journal.formats.samples import TOKEN
from tests.journal.helpers import configure, events, holding, prompts, read_in, record, write_rows
from tests.story import Story


def test_another_machines_journal_gives_the_same_events_and_still_pairs(home, hook, monkeypatch):
    for _ in range(2):
        hook("record", "UserPromptSubmit", prompt="Go on")
    told = Story(session="live").says("Go on").runs("ls -l; " * 200, error="No. " * 300).says("Go on")
    theirs, folder = told.replies("Done.").events(), Path(append.folder())
    monkeypatch.setenv("ADAM_HOME", str(home / "here"))
    assert read_in(folder).skipped_lines == 0
    assert events() == theirs
    assert read_in(told.path).added == 0
    assert prompts() == ["Go on", "Go on"]


@pytest.mark.parametrize(
    "field", ["text", "tail", "paste", "command", "path", "detail", "error", "name", "novel"]
)
def test_it_is_redacted_again(home, field):
    read_in(write_rows(home / "j.jsonl", [record("a", words=[["echo", TOKEN]], **{field: f"use {TOKEN}"})]))
    assert (len(events()), holding(TOKEN)) == (1, [])


@pytest.mark.parametrize("setting", ["text = false", "redact = ['zeb.a']"])
def test_the_settings_here_apply(home, setting):
    configure(f"capture.{setting}")
    rows = [record("a", text="zebra", words=[["zebra"]]), record("b", kind="stop", reason="zebra")]
    read_in(write_rows(home / "j.jsonl", rows))
    assert (len(events()), holding("zebra")) == (2, [])


@pytest.mark.parametrize(
    "fault",
    [
        {"ts": "yesterday"},
        {"ts": "2026-13-02T09:00:00.000Z"},
        {"kind": "novel"},
        {"session": 7},
        {"text": ["a"]},
        {"tokens": [1, "2", 3, 4]},
        {"words": ["ls"]},
        {"duration_ms": -1},
        {"cwd": "x" * 5000},
    ],
)
def test_a_record_with_a_wrong_field_is_skipped_and_counted(home, fault):
    imported = read_in(write_rows(home / "j.jsonl", [record("bad") | fault, record("good")]))
    assert (imported.skipped_lines, [event.id for event in events()]) == (1, ["good"])


def test_a_torn_line_there_costs_that_line_alone(home):
    a, b, c = (store.dump([record(id)]) for id in "abc")
    (home / "j.jsonl").write_bytes(a + b[:30] + c)
    assert (read_in(home / "j.jsonl").skipped_lines, [event.id for event in events()]) == (1, ["a", "c"])


def test_none_of_a_newer_file_gets_in(home):
    with pytest.raises(NewerFormatError):
        read_in(write_rows(home / "j.jsonl", [record("a"), record("b", v=2)]))
    assert events() == []
