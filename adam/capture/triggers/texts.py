"""The text that a step adds: to a file, a commit message or a pull request, or as Claude's reply."""

from __future__ import annotations

import os
import stat

from adam.capture.triggers import patterns
from adam.capture.triggers.moment import END_OF_TURN, Moment, Step

TYPE_CHECKING = False
if TYPE_CHECKING:
    from adam.capture.codec import Json
    from adam.capture.triggers.parts import Trigger

MAX_FILE_BYTES = 8 * 2**20
# An MCP tool with one of these in its name writes the kind of text that a rule is about.
WRITING_TOOLS = ("write", "edit", "commit", "push", "create_or_update", "pull_request", "merge_request")
TEXT_KEYS = ("title", "message", "body", "description", "content", "text")


def found(trigger: Trigger, step: Step) -> str | None:
    """A match of the trigger's regular expression that was not there before."""
    moment = step.moment
    if moment.event == END_OF_TURN:
        pattern, reply = str(trigger["says"]), _reply(moment)
        if "[" not in pattern:  # In a class, a curly apostrophe is meant as one.
            pattern = _straight(pattern)
        return patterns.added(pattern, reply if "’" in pattern else _straight(reply), str, moment)
    pattern = str(trigger["writes"])
    if step.path and not step.in_project:
        return None
    if step.write:
        write = step.write
        return patterns.added(pattern, write.text, lambda: _file(step) if write.whole else write.old, moment)
    if step.at is not None:
        return patterns.added(pattern, _of_command(step, named="command" in trigger), str, moment)
    new, old = _of_tool(moment.tool, moment.arguments, named="tool" in trigger)
    if moment.tool == "Edit" and old:
        new, old = _in_whole_lines(new, old, _file(step))
    return patterns.added(pattern, new, lambda: _file(step) if old is None else old, moment)


def _in_whole_lines(new: str, old: str, file: str) -> tuple[str, str]:
    """An edit of `True` into `False` can write `verify=False`."""
    before, found, after = file.partition(old)
    start, end = (before.rpartition("\n")[2], after.partition("\n")[0]) if found else ("", "")
    return start + new + end, start + old + end


def _straight(text: str) -> str:
    return text.replace("’", "'")


def _reply(moment: Moment) -> str:
    """Without its transcript, a replay has only its start and its end."""
    record = moment.record
    return record.get("whole") or f"{record.get('text') or ''}\n{record.get('tail') or ''}".strip()


def _of_tool(tool: str, arguments: Json, *, named: bool) -> tuple[str, str | None]:
    """The new text, and the old: None if it replaces the whole file."""
    if tool == "Write":
        return _joined([arguments], "content"), None
    if tool == "NotebookEdit":
        return _joined([arguments], "new_source"), ""
    if tool in ("Edit", "MultiEdit"):
        edits = arguments.get("edits") or [arguments]
        return _joined(edits, "new_string"), _joined(edits, "old_string")
    if named or (tool.startswith("mcp__") and any(word in tool.lower() for word in WRITING_TOOLS)):
        names = [name for name in arguments if named or name.lower().endswith(TEXT_KEYS)]
        return "\n".join(_joined([arguments], name) for name in names), ""
    return "", ""


def _joined(items: list[Json], name: str) -> str:
    return "\n".join(
        each[name] for each in items if isinstance(each, dict) and isinstance(each.get(name), str)
    )


def _of_command(step: Step, *, named: bool) -> str:
    """Its message, if it has one. Of any other command that the trigger names, all that it is given."""
    from adam.capture.shell import messages

    moment, at = step.moment, step.at or 0
    message = messages.of(moment.line[at])
    if message is None:
        return messages.text_of(moment.line[at]) if named else ""
    texts = [message.text]
    for name in message.files:
        path = moment.resolve(at, name)
        written = [x.write.text for x in moment.steps(with_files=True) if x.write and x.path == path]
        texts += written or [_on_disk(path) if moment.session.is_live else ""]
    return "\n".join(filter(None, texts))


def _file(step: Step) -> str:
    """As it was before the call. A transcript keeps that beside a tool's result."""
    moment = step.moment
    if moment.session.is_live:
        return _on_disk(os.path.join(moment.cwd, step.path))
    return moment.record.get("before") or ""


def _on_disk(path: str) -> str:
    try:
        if not stat.S_ISREG(os.stat(path).st_mode):  # Reading a pipe would wait for ever.
            return ""
        with open(path, "rb") as file:
            return file.read(MAX_FILE_BYTES).decode("utf-8", "replace")
    except (OSError, ValueError):
        return ""
