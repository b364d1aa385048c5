"""Gemini CLI's chats, from `~/.gemini/tmp`: one JSON document, or a header and then a row for each update."""

import hashlib
import os
import re
from collections.abc import Iterator

from adam import files
from adam.capture.digest import digest
from adam.capture.record import calls
from adam.journal.formats import retelling
from adam.journal.merge import Record
from adam.journal.source import Row, Source

NAME = "Gemini CLI sessions"
TOOLS = {
    "run_shell_command": "Bash",
    "read_file": "Read",
    "read_many_files": "Read",
    "write_file": "Write",
    "replace": "Edit",
    "glob": "Glob",
    "list_directory": "LS",
    "search_file_content": "Grep",
    "grep_search": "Grep",
    "web_fetch": "WebFetch",
    "google_web_search": "WebSearch",
    "write_todos": "TodoWrite",
}
PATH_KEYS = ("file_path", "absolute_path", "dir_path")
HOST_OPENINGS = ("<session_context>", "<state_snapshot>", "This is the Gemini CLI.", "System: ")
ATTACHED_FILES = "--- Content from referenced files ---"
EXIT_CODE = re.compile(r"^Exit Code: (-?\d+)", re.MULTILINE)
SHELL_LABELS = re.compile(
    r"(?s)\A(?:Command: .*?\n)?Output: "
    r"|\n(?:Error: \(none\)|(?:Exit Code|Signal|Background PIDs|Process Group PGID): [^\n]*)"
)


def recognises(source: Source) -> bool:
    if '"projectHash"' not in source.head:
        return False
    header = source.document() or next(source.opening(), {})
    return all(isinstance(header.get(name), str) for name in ("sessionId", "projectHash"))


def read(source: Source) -> Iterator[list[Record]]:
    document = source.document()
    header = document or next(source.opening())
    common = {"sessionId": header["sessionId"], "cwd": _project(header["projectHash"], source)}
    if header.get("kind") == "subagent":  # Kept in a folder that is named after its parent.
        parent = source.path.parent
        session = parent.name if parent.parent.name == "chats" else header["sessionId"]
        common.update(sessionId=session, isSidechain=True, agentId=header["sessionId"])

    def retell(message: Row) -> Iterator[Row]:
        for row in _rows(message, common["cwd"]):
            yield {**common, "timestamp": message["timestamp"], **row}

    rows = [document] if document else source.rows()
    return retelling.read(source, (message for row in rows for message in _messages(row)), retell)


def _messages(row: Row) -> list[Row]:
    """A message is written again whenever it changes. What was rewound still happened, so it stays."""
    holder = row["$set"] if isinstance(row.get("$set"), dict) else row
    return holder["messages"] if isinstance(holder.get("messages"), list) else [row]


def _rows(message: Row, cwd: str) -> Iterator[Row]:
    kind = message.get("type")
    text = calls.text_of(message.get("displayContent") or message.get("content"))
    if kind == "user" and text and not text.startswith(HOST_OPENINGS):
        yield retelling.prompt(message["id"], text.partition(ATTACHED_FILES)[0])
    elif kind == "info" and text.startswith("Request cancelled"):
        yield retelling.interrupt(message["id"])
    elif kind == "gemini":
        made = {digest(message["id"], each["id"]): each for each in message.get("toolCalls") or ()}
        blocks = [retelling.words(text), *(_call(id, each, cwd) for id, each in made.items())]
        yield retelling.answer(message["id"], blocks, _usage(message.get("tokens")))
        for id, each in made.items():
            if each.get("status") in ("success", "error", "cancelled"):
                yield _result(id, each) | {"timestamp": each.get("timestamp")}


def _call(id: str, call: Row, cwd: str) -> Row:
    arguments = dict(call.get("args") or {})
    if path := next(filter(None, map(arguments.get, PATH_KEYS)), None):
        arguments["file_path"] = os.path.join(cwd, path)
    return retelling.call(id, TOOLS.get(call["name"]) or call["name"], arguments)


def _result(id: str, call: Row) -> Row:
    parts = [part["functionResponse"] for part in call.get("result") or () if "functionResponse" in part]
    response = parts[0]["response"] if parts else {}
    output = str(response.get("error") or response.get("output") or "")
    if call["status"] == "cancelled":
        refused = "User denied" in output or "did not allow" in output
        return retelling.result(id, "rejected" if refused else "interrupted", "")
    if call["status"] == "error":
        return retelling.result(id, "error", output)
    if call["name"] != "run_shell_command":
        return retelling.result(id, "ok", "")
    code = int((EXIT_CODE.findall(output[-500:]) or [0])[-1])  # A command that failed is a "success" too.
    return retelling.exited(id, call["args"]["command"], code, SHELL_LABELS.sub("", output))


def _usage(tokens: Row | None) -> Row | None:
    if not tokens:
        return None
    cached = tokens.get("cached") or 0
    return {
        "input_tokens": max((tokens.get("input") or 0) - cached, 0),
        "output_tokens": (tokens.get("output") or 0) + (tokens.get("thoughts") or 0),
        "cache_read_input_tokens": cached,
    }


def _project(hashed: str, source: Source) -> str:
    """A chat has only the SHA-256 of its folder. A note beside it names that, or some path in it does."""
    for parent in source.path.parents[1:3]:
        if note := files.read_bytes(parent / ".project_root"):
            return note.decode("utf-8", "replace").strip()
    for path in set(re.findall(r"(?:/[\w.@+-]+){2,30}", source.head)):
        for end in re.finditer(r"(?<=.)/|$", path):
            if hashlib.sha256(path[: end.start()].encode()).hexdigest() == hashed:
                return str(path[: end.start()])
    return f"gemini-{hashed[:8]}"
