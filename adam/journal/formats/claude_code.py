"""Claude Code's transcripts, from 1.0 on."""

import contextlib
import re
from collections.abc import Iterable, Iterator
from typing import Any

import orjson

from adam import files
from adam.capture import checkout, project
from adam.capture.digest import digest
from adam.capture.record import calls, remotes, speech
from adam.errors import AdamError
from adam.host.keys import project_key
from adam.journal.merge import Record
from adam.journal.records import MAX_STRING
from adam.journal.source import BATCH, MALFORMED, Row, Source, timestamp

NAME = "Claude Code transcripts"
USAGE = ("input_tokens", "output_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")
HOST_NOTES = ("Tool loaded.",)
# Some transcripts hold no message, only rows with one of these fields.
BOOKKEEPING = frozenset(("sessionId", "leafUuid", "isSnapshotUpdate"))


def recognises(source: Source) -> bool:
    verdicts = []
    for row in source.opening():
        if row.get("type") in ("user", "assistant"):
            message = row.get("message")
            if isinstance(message, dict) and "content" in message and "timestamp" in row:
                return True
            verdicts.append(False)
        elif "type" in row:
            verdicts.append(not BOOKKEEPING.isdisjoint(row))
    return all(verdicts) if verdicts else source.path.suffix == ".jsonl" and not source.head.strip()


def read(source: Source) -> Iterator[list[Record]]:
    return records_of(source.rows(), source)


def records_of(rows: Iterable[Row], source: Source) -> Iterator[list[Record]]:
    reader = Reader(source)
    for row in rows:
        try:
            reader.take(row)
        except MALFORMED:
            source.skipped += 1
        if len(reader.records) >= BATCH:
            yield reader.flush()
    for agent in list(reader.last_words):
        reader.close_turn(agent)
    yield reader.flush()


class Reader:
    """Builds records from rows. It carries nothing over from one turn to the next, so it can start at any."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.previews = source.previews
        self.records: list[Record] = []
        self.sessions: set[str] = set()
        self.projects: dict[str, str] = {}
        self.branches: dict[str, str] = {}  # Redacted.
        self.start = ""
        self.agent_type = _agent_type(source)
        self.open_calls: dict[str, tuple[Record, str]] = {}  # With the whole command.
        self.answered: set[str] = set()  # Agents that have spoken in this turn.
        self.last_words: dict[str, tuple[Row, str, Record | None]] = {}
        self.counted: dict[str, Record] = {}  # The record that holds each message's usage.
        self.last_ts = ""

    def flush(self) -> list[Record]:
        records, self.records = self.records, []
        self.open_calls = {id: ({}, command) for id, (_, command) in self.open_calls.items()}
        self.last_words = {agent: (row, text, None) for agent, (row, text, _) in self.last_words.items()}
        return records

    def take(self, row: Row) -> None:
        kind = row.get("type")
        if kind == "assistant":
            self.assistant(row)
        elif kind == "user":
            self.user(row)
        elif kind == "attachment" and row["attachment"].get("type") == "queued_command":
            self.queued(row, row["attachment"])
        elif kind == "progress" and row["data"].get("type") == "agent_progress":
            data = row["data"]  # Some versions keep a subagent's messages nowhere else.
            self.take({**row, "isSidechain": True, "agentId": data.get("agentId"), **data["message"]})

    def add(self, row: Row, id: str, fields: Record) -> Record:
        cwd = row.get("cwd") or self.start
        if cwd not in self.projects:
            if not _is_folder(cwd):
                raise ValueError("no folder")
            self.start = self.start or _start_folder(cwd, self.source)
            self.projects[cwd] = project.of(cwd, self.start)
        ts = timestamp(row.get("timestamp")) or self.last_ts
        if not (ts and isinstance(id, str)):
            raise ValueError("no time or id")
        self.last_ts = ts
        record = {"id": id, "ts": ts, "session": self.session(row), "project": self.projects[cwd], "cwd": cwd}
        if agent := _agent(row):
            record.update(agent=agent, agent_type=self.agent_type)
        if fields["kind"] in calls.WITH_BRANCH and "gitBranch" in row:
            record["branch"] = self.branch(row["gitBranch"])
        record.update(fields, started_in=self.start)
        self.records.append(record)
        return record

    def branch(self, name: object) -> str:
        if not isinstance(name, str) or name == "HEAD":  # That is what it says when none is checked out.
            return ""
        if name not in self.branches:
            self.branches[name] = self.previews.head(name, calls.DETAIL)
        return self.branches[name]

    def session(self, row: Row) -> str:
        return str(row.get("sessionId") or self.source.path.stem)

    def note_session(self, row: Row) -> None:
        session = self.session(row)
        if session not in self.sessions:
            start = self.add(row, f"start-{session}", {"kind": "start", "agent": "", "agent_type": ""})
            if isinstance(url := row.get("repositoryUrl"), str):  # Only a translated row has it.
                start["remote"] = remotes.storable(checkout.remote_name(url), self.previews)
            self.sessions.add(session)

    def assistant(self, row: Row) -> None:
        self.note_session(row)
        message, agent = row["message"], _agent(row)
        if message.get("model") == "<synthetic>":
            if row.get("isApiErrorMessage"):
                reason = self.previews.head(str(row.get("error") or "unknown"), calls.DETAIL)
                self.add(row, _id(row), {"kind": "stop", "reason": reason})
            return
        for block in _blocks(message):
            if block.get("type") == "tool_use":
                self.last_words.pop(agent, None)
                self.call(row, block)
            elif block.get("type") == "text" and block["text"].strip():
                text = block["text"]
                opening = None if agent in self.answered else self.reply(row, text, opens=True, closes=False)
                self.answered.add(agent)
                self.last_words[agent] = (row, text, opening)

    def call(self, row: Row, block: Row) -> None:
        arguments = block["input"] if isinstance(block.get("input"), dict) else {}
        record = self.add(row, block["id"], calls.request(block["name"], arguments, self.previews))
        record["message"] = str(row["message"].get("id", ""))[-8:]
        self.open_calls[block["id"]] = (record, str(arguments.get("command", "")))
        self.count_usage(row, record)

    def reply(self, row: Row, text: str, *, opens: bool, closes: bool) -> Record:
        record = self.add(row, _id(row), speech.reply(text, self.previews, opens=opens, closes=closes))
        self.count_usage(row, record)
        return record

    def close_turn(self, agent: str) -> None:
        if agent in self.last_words:
            row, text, opening = self.last_words.pop(agent)
            if opening:
                opening["tail"] = self.previews.tail(text.strip(), speech.REPLY_END)
            else:
                with contextlib.suppress(*MALFORMED):  # A bad earlier row must not make the current one fail.
                    self.reply(row, text, opens=False, closes=True)

    def count_usage(self, row: Row, record: Record) -> None:
        """Every row of a message repeats its usage, and the last has the final count."""
        message = row["message"]
        with contextlib.suppress(*MALFORMED):  # Keep the event even if its token counts are malformed.
            if usage := message.get("usage"):
                holder = self.counted.setdefault(message.get("id") or record["id"], record)
                holder["tokens"] = [int(usage.get(name) or 0) for name in USAGE]

    def user(self, row: Row) -> None:
        self.note_session(row)
        blocks = _blocks(row["message"])
        results = [block for block in blocks if block.get("type") == "tool_result"]
        text = calls.text_of([block for block in blocks if block.get("type") == "text"])
        for block in results:
            self.result(row, block, text)
        if not results or text.startswith(speech.INTERRUPT):
            self.said(row, text)

    def result(self, row: Row, block: Row, note: str) -> None:
        id, output = block["tool_use_id"], calls.text_of(block.get("content"))
        record, command = self.open_calls.pop(id, ({}, ""))
        record = record or self.add({**row, "gitBranch": None}, id, {"kind": "call"})
        if not self.previews.stored and isinstance(result := row.get("toolUseResult"), dict):
            record["before"] = result.get("originalFile")
        record["ended"] = timestamp(row.get("timestamp"))
        if block.get("is_error") is True:
            record.update(self.failure(row, output))
        else:
            record.update(calls.success(command, output, self.previews))
            if (
                record.get("tool", "AskUserQuestion") == "AskUserQuestion"
            ):  # Its call may be in an earlier read.
                record["answers"] = calls.answers(calls.answers_in(output), self.previews)
            if note and not _agent(row) and not note.startswith(HOST_NOTES):
                record["text"] = (speech.fields(note, self.previews) or {}).get("text")
        if command and record.get("tool", "Bash") in calls.SHELLS:  # After a flush, it names no tool.
            record["remote"] = remotes.shown(command, output, record["cwd"], self.previews)
        if record.get("text") or record.get("answers"):
            record["uuid"] = row.get("uuid")

    def failure(self, row: Row, output: str) -> Record:
        result = calls.failure(output, self.previews)
        denial = row.get("toolDenialKind")
        if row.get("toolCallEnded") == "stopped_during_run":
            result["outcome"] = "interrupted"
        elif denial and result["outcome"] == "error":
            result["outcome"] = "rejected" if _refused_by_person(row) else "denied"
        if isinstance(row.get("userFeedback"), str):
            result["text"] = calls.feedback(row["userFeedback"], self.previews)
        return result

    def said(self, row: Row, text: str) -> None:
        agent = _agent(row)
        if not row.get("isMeta"):
            self.close_turn(agent)
        if text.startswith(speech.INTERRUPT) or not (agent or _by_host(row)):
            if fields := speech.fields(text, self.previews, row.get("promptId") or ""):
                self.add(row, _id(row), {"uuid": row.get("uuid"), **fields})
                self.begin_turn(agent, fields["kind"])
        elif not agent and "promptId" in row and not text.startswith(("<", "Base directory for this skill")):
            # UserPromptSubmit fires for a scheduled prompt too. This says that nobody typed it.
            prompt_digest = digest(speech.without_asides(text))
            self.add(row, _id(row), {"kind": "prompt", "by_host": True, "digest": prompt_digest})

    def begin_turn(self, agent: str, kind: str) -> None:
        if not agent and kind != "interrupt":
            self.answered.discard("")
            self.counted.clear()
            self.source.resume_here()

    def queued(self, row: Row, attachment: Row) -> None:
        if attachment.get("commandMode", "prompt") != "prompt" or _agent(row):
            return
        if fields := speech.fields(calls.text_of(attachment["prompt"]), self.previews):
            by_host = {"by_host": True, "text": "", "paste": ""} if _by_host(attachment) else {}
            self.add(row, _id(row), {"uuid": row.get("uuid"), "queued": True, **fields, **by_host})


def _blocks(message: Row) -> list[Row]:
    content: Any = message["content"]
    blocks = content if isinstance(content, list) else [content]
    return [{"type": "text", "text": block} if isinstance(block, str) else block for block in blocks]


def _id(row: Row) -> str:
    return row.get("uuid") or digest(repr(row))


def _refused_by_person(row: Row) -> bool:
    """The kind alone misleads: `claude -p` says "user-rejected", and an editor's "no" "permission-rule"."""
    decision = row.get("permissionDecision")
    if isinstance(decision, dict) and isinstance(decision.get("source"), str):
        return bool(decision["source"].startswith("user_"))
    return row.get("toolDenialKind") == "user-rejected"


def _agent(row: Row) -> str:
    return str(row.get("agentId") or "sidechain") if row.get("isSidechain") else ""


def _by_host(row: Row) -> bool:
    origin = (row.get("origin") or {}).get("kind", "human")
    flagged = row.get("isMeta") or row.get("isCompactSummary")
    return bool(flagged) or row.get("rowSource") == "harness" or origin != "human"


def _agent_type(source: Source) -> str:
    if not source.path.name.startswith("agent-"):
        return ""
    try:
        return str(orjson.loads(files.read_text(source.path.with_suffix(".meta.json")))["agentType"])
    except (AdamError, ValueError, KeyError, TypeError):
        return ""


def _is_folder(value: object) -> bool:
    return isinstance(value, str) and len(value) <= MAX_STRING and "\0" not in value


def _start_folder(cwd: str, source: Source) -> str:
    """Where the session started: the `cwd`, or the parent of it that the transcript's folder is named for."""
    main = source.path.parent.parent.parent / f"{source.path.parent.parent.name}.jsonl"
    is_subagent = source.path.parent.name == "subagents" and main.is_file()
    first = (Source(main, source.previews) if is_subagent else source).first("cwd")
    cwd = first if first and _is_folder(first) else cwd
    names = {parent.name for parent in source.path.parents[:3]}
    for separator in re.finditer(r"[/\\]|$", cwd):
        folder = cwd[: separator.start()]
        if folder and project_key(folder) in names:
            return folder
    return cwd
