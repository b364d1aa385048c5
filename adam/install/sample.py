"""A made-up history, written as Claude Code writes transcripts, to show adam to someone who has none."""

import contextlib
import os
import tempfile
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import orjson

from adam import clock, roots
from adam.host.keys import project_key

PROJECTS = "/home/sample/code"
SECONDS_A_ROW = 9
REJECTION = (
    "The user doesn't want to proceed with this tool use. The tool use was rejected. "
    "To tell you how to proceed, the user said:\n"
)


def write(folder: Path) -> list[Path]:
    """Fill a folder as Claude Code fills `projects/`. The last session ended two days ago."""
    script = Path(roots.program(), "adam", "sample", "sessions.txt").read_text(encoding="utf-8")
    written = []
    for text in script.split("\nsession ")[1:]:
        heading, *steps = text.strip().splitlines()
        session = Session(*heading.split())
        for step in steps:
            verb, _, words = step.partition(" ")
            getattr(session, verb)(words)
        written.append(session.write(folder))
    return written


@contextlib.contextmanager
def in_place_of_history() -> Iterator[None]:
    """For the duration, adam sees a throwaway Claude Code folder that holds only the sample."""
    names = ("CLAUDE_CONFIG_DIR", "ADAM_HOME")
    saved = {name: os.environ[name] for name in names if name in os.environ}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ.update(CLAUDE_CONFIG_DIR=folder, ADAM_HOME=os.path.join(folder, "adam"))
        try:
            write(Path(folder, "projects"))
            yield
        finally:
            for name in names:
                del os.environ[name]
            os.environ.update(saved)


class Session:
    """Each verb of the script is a method."""

    def __init__(self, project: str, days_ago: str) -> None:
        self.id = str(uuid.uuid5(uuid.NAMESPACE_URL, f"sample:{project}:{days_ago}"))
        self.cwd = f"{PROJECTS}/{project}"
        self.start = clock.now() - int(days_ago) * clock.DAY
        self.rows: list[dict[str, Any]] = []

    def says(self, text: str) -> None:
        self._row("user", {"type": "text", "text": text})

    def replies(self, text: str) -> None:
        self._row("assistant", {"type": "text", "text": text})

    def runs(self, command: str) -> None:
        self._call("Bash", command=command)

    def reads(self, paths: str) -> None:
        for path in paths.split():
            self._call("Read", file_path=f"{self.cwd}/{path}")

    def edits(self, paths: str) -> None:
        for path in paths.split():
            self._call("Edit", file_path=f"{self.cwd}/{path}", new_string=self._next_id())

    def fails(self, error: str) -> None:
        self.rows[-1]["message"]["content"][0].update(is_error=True, content=error.replace("\\n", "\n"))

    def rejected(self, feedback: str) -> None:
        self.fails(REJECTION + feedback)
        self.rows[-1].update(toolDenialKind="user-rejected", userFeedback=feedback)

    def write(self, folder: Path) -> Path:
        path = folder / project_key(self.cwd) / f"{self.id}.jsonl"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(b"".join(orjson.dumps(row) + b"\n" for row in self.rows))
        return path

    def _call(self, tool: str, **arguments: str) -> None:
        id = f"toolu_{self._next_id()}"
        self._row("assistant", {"type": "tool_use", "id": id, "name": tool, "input": arguments})
        self._row("user", {"type": "tool_result", "tool_use_id": id, "content": ""})

    def _row(self, role: str, block: dict[str, Any]) -> None:
        id, time = self._next_id(), clock.iso(self.start + SECONDS_A_ROW * len(self.rows))
        message: dict[str, Any] = {"role": role, "content": [block]}
        if role == "assistant":
            message.update(id=f"msg_{id}", usage={"input_tokens": 900, "output_tokens": 120})
        self.rows.append(
            {
                "type": role,
                "uuid": id,
                "sessionId": self.id,
                "cwd": self.cwd,
                "timestamp": time,
                "message": message,
            }
        )

    def _next_id(self) -> str:
        return f"{self.id[:8]}{len(self.rows):04}"
