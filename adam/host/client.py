"""What Claude Code itself has on this machine. Its files are its own, so any surprise reads as nothing."""

import contextlib
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import orjson

from adam import clock, files, paths
from adam.capture.digest import file_name
from adam.errors import AdamError
from adam.host import programs

POLICY_FOLDERS = {"darwin": "/Library/Application Support/ClaudeCode", "win32": "C:/Program Files/ClaudeCode"}


def managed_settings() -> Path:
    """An organisation's policy, which overrides every other setting."""
    return Path(POLICY_FOLDERS.get(sys.platform, "/etc/claude-code"), "managed-settings.json")


def managed_layers() -> list[Path]:
    """That file and its drop-ins, strongest first: each drop-in overrides the files before it by name."""
    drop_ins = managed_settings().with_name("managed-settings.d").glob("[!.]*.json")
    return [*sorted(drop_ins, reverse=True), managed_settings()]


def marketplace_installs() -> dict[str, Path]:
    """Where each plugin named adam is, by its id, such as `adam@adam`."""
    try:
        plugins = _read(paths.config("plugins", "installed_plugins.json"))["plugins"]
        return {
            id: Path(install["installPath"])
            for id, installs in plugins.items()
            if id.startswith("adam@")
            for install in installs
        }
    except (KeyError, TypeError, AttributeError):
        return {}


def allows_outside_imports(project: str) -> bool:
    """Whether the user said yes when the client asked about this project's imports from other folders."""
    state = Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home(), ".claude.json")
    try:
        return bool(_read(state)["projects"][Path(project).as_posix()]["hasClaudeMdExternalIncludesApproved"])
    except (KeyError, TypeError):
        return False


def is_running() -> bool:
    """Each open session keeps a file here, named for its process."""
    sessions = [file.stem for file in paths.config("sessions").glob("*.json") if file.stem.isdecimal()]
    return "CLAUDECODE" in os.environ or any(_is_alive(int(process)) for process in sessions)


def session_of(process: int) -> str:
    """The session that a process has open, if it is the client."""
    try:
        return str(_read(paths.config("sessions", f"{process}.json"))["sessionId"])
    except (KeyError, TypeError):
        return ""


def results(session: str, calls: set[str]) -> dict[str, float]:
    """When each of these calls got its result, for those that have one in the session's transcripts."""
    found = {}
    for line in _transcript_lines(session) if calls else ():
        if b'"tool_result"' not in line or not any(call.encode() in line for call in calls):
            continue
        with contextlib.suppress(KeyError, TypeError, AttributeError, ValueError):
            row = orjson.loads(line)
            for block in row["message"]["content"] if row["type"] == "user" else ():
                if block.get("tool_use_id") in calls:
                    found[block["tool_use_id"]] = clock.parse(row["timestamp"])
    return found


def _transcript_lines(session: str) -> Iterator[bytes]:
    name = file_name(session)
    for pattern in (f"*/{name}.jsonl", f"*/{name}/subagents/**/*.jsonl"):
        for path in paths.config("projects").glob(pattern):
            with contextlib.suppress(OSError), path.open("rb") as transcript:
                yield from transcript


def _is_alive(process: int) -> bool:
    if os.name == "nt":  # There, os.kill would end it.
        return True
    try:
        os.kill(process, 0)
    except (OSError, OverflowError):
        return False
    return True


def version() -> tuple[int, ...] | None:
    """Of the `claude` on PATH."""
    try:
        done = programs.run(["claude", "--version"], "", os.curdir, seconds=20)
    except AdamError:
        return None
    found = re.search(rb"(\d+)\.(\d+)\.(\d+)", done.stdout)
    return tuple(map(int, found.groups())) if found else None


def _read(file: Path) -> Any:
    try:
        return orjson.loads(files.read_text(file))
    except (AdamError, ValueError):
        return {}
