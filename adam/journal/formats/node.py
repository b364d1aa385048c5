"""The journal of claude-adam (Node), which kept a row whenever a counter crossed a threshold.

A row that names a prompt, a command, a file or a subagent becomes that event, and adam's own detectors
judge it afresh. The other rows hold only counts and hashes.
"""

import re
from collections.abc import Iterator

from adam import paths
from adam.capture import project
from adam.capture.digest import digest
from adam.capture.record import append, calls, speech
from adam.journal import store
from adam.journal.merge import Record
from adam.journal.source import BATCH, Row, Source, timestamp

NAME = "claude-adam (Node) data"
SOURCE = "node"
CUT_AT = 80  # UTF-16 units of a prompt or a command.
# The row's type: the tool, its argument, and the row's field that holds it.
CALLS = {
    "build_loop": ("Bash", "command", "command"),
    "edit_churn": ("Edit", "file_path", "file"),
    "file_reread": ("Read", "file_path", "file"),
    "subagent_dispatch_pattern": ("Agent", "subagent_type", "subagent_type"),
}


def recognises(source: Source) -> bool:
    return any(
        _text(row, "ts") and _text(row, "type") and row.keys() & {"session", "session_id", "cwd"}
        for row in source.opening()
    )


def read(source: Source) -> Iterator[list[Record]]:
    transcribed = _transcribed_sessions(source)
    wanted: dict[str, bool] = {}
    records: list[Record] = []
    for row in source.rows():
        ts = timestamp(row.get("ts"))
        if not ts:
            source.skipped += 1
            continue
        session = session_of(row, ts)
        if session not in wanted:
            wanted[session] = session not in transcribed and not _recorded_in_full(session)
        if wanted[session]:
            records += _records(row, ts, session, source)
        if len(records) >= BATCH:
            yield records
            records = []
    yield records


def session_of(row: Row, ts: str) -> str:
    """Rows that name no session are grouped by folder and day, as the best guess at one."""
    session = _text(row, "session") or _text(row, "session_id")
    return session if session not in ("", "unknown") else f"unknown-{digest(_text(row, 'cwd'), ts[:10])}"


def _transcribed_sessions(source: Source) -> set[str]:
    """A transcript tells the whole of its session, so a row could only say the same thing twice."""
    folders = {paths.config(), *source.path.parents[1:3]}
    return {path.stem for folder in folders for path in folder.glob("projects/*/*.jsonl")}


def _recorded_in_full(session: str) -> bool:
    return any(record.get("src") != SOURCE for record in store.records(append.path_of(session)))


def _records(row: Row, ts: str, session: str, source: Source) -> Iterator[Record]:
    cwd = _text(row, "cwd")
    root = project.of(cwd) if cwd else ""
    common = {"src": SOURCE, "ts": ts, "session": session, "project": root, "cwd": cwd}
    for fields in _events(row, source):
        # A row has no id, shares its time with others, and moves from file to file.
        id = f"node-{digest(session, ts, fields['kind'], fields['digest'])}"
        if fields["kind"] == "call" and "command" not in fields:
            del fields["digest"]  # Its input is unknown, so it must not pass for a retry.
        yield {"id": id, **common, **fields}


def _events(row: Row, source: Source) -> Iterator[Record]:
    type = _text(row, "type")
    if type == "correction" and _text(row, "phrase"):
        said = speech.fields(_whole_words(row["phrase"]), source.previews)
        if said and said["kind"] == "prompt":
            if tool := _text(row, "prev_tool"):
                yield calls.request(tool, {"file_path": _text(row, "prev_file")}, source.previews)
            yield said
    elif type in CALLS:
        tool, argument, field = CALLS[type]
        if value := _text(row, field):
            failed = type == "build_loop"
            call = calls.request(tool, {argument: _whole_words(value) if failed else value}, source.previews)
            yield call | {"outcome": "error" if failed else "ok"}


def _whole_words(text: str) -> str:
    """Drops a last word that was cut short: it may be half of a secret, which redaction would miss."""
    was_cut = len(text.encode("utf-16-le", "replace")) == 2 * CUT_AT
    return re.sub(r"[!-~]+\Z", "", text).rstrip() if was_cut else text


def _text(row: Row, field: str) -> str:
    value = row.get(field)
    return value if isinstance(value, str) else ""
