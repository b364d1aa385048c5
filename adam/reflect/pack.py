"""An evidence pack: bounded text for the analyst, in which everything from the journal is a quoted string."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import orjson

from adam.config import Config
from adam.journal.events import Event
from adam.text import line

# Above about 30,000 bytes the host gives the analyst a short preview instead, and nothing fails.
LIMIT = 29_000
RESERVED = 600  # For the closing lines.
TAG_START = re.compile(r"<(?=[/a-zA-Z])")
REFUSALS = {"rejected": "REJECTED by the user", "denied": "DENIED by a permission rule"}


class Entry(NamedTuple):
    """Lines that go into a pack together or not at all."""

    lines: Sequence[str]
    events: Sequence[Event] = ()  # Those that the lines cite.
    id: str = ""  # Of the finding or record that the lines show.
    group: tuple[str, ...] = ()  # Entries of one group share a subheading.
    subheading: str = ""


@dataclass
class Pack:
    lines: list[str] = field(default_factory=list)
    quoted: dict[str, str] = field(default_factory=dict)  # The session of each event quoted, by its id.

    @property
    def room(self) -> int:
        return LIMIT - RESERVED - _size(self.lines)

    @property
    def text(self) -> str:
        return "\n".join(self.lines) + "\n"

    def fill(
        self,
        heading: str,
        entries: Iterable[Entry | str],
        budget: int = LIMIT,
        *,
        max_misses: int | None = None,
        arrange: Callable[[list[Entry]], list[Entry]] = list,
    ) -> list[Entry]:
        """Add the entries that fit the budget, and return them. If none does, the heading is left out too.

        They are chosen in the order given, until `max_misses` in a row have been too large.
        """
        opening = [f"\n## {heading}"] if heading else []
        chosen = arrange(_choose(entries, min(budget, self.room) - _size(opening), max_misses))
        self.lines += opening if chosen else []
        group: tuple[str, ...] = ()
        for entry in chosen:
            if entry.group != group:
                group = entry.group
                self.lines.append(entry.subheading)
            self.lines += entry.lines
            self.quoted.update((event.id, event.session) for event in entry.events)
        return chosen

    def add(self, *lines: str) -> None:
        self.fill("", [Entry(lines)])

    def add_guidance(self, stage: str, config: Config) -> None:
        self.fill("The owner's guidance for you", config.prompts.get(stage, "").splitlines(), 2000)

    def close(self, code: str, *notes: str) -> "Pack":
        self.lines += ["", *notes, f"End of pack. Pack code: {code}"]
        return self


def _choose(entries: Iterable[Entry | str], room: int, max_misses: int | None) -> list[Entry]:
    chosen, misses = [], 0
    groups: set[tuple[str, ...]] = {()}
    for each in entries:
        entry = Entry([each]) if isinstance(each, str) else each
        cost = _size(entry.lines if entry.group in groups else [entry.subheading, *entry.lines])
        if cost <= room:
            chosen.append(entry)
            groups.add(entry.group)
            room, misses = room - cost, 0
        else:
            misses += 1
            if misses == max_misses:
                break
    return chosen


def _size(lines: Iterable[str]) -> int:
    """As the host counts: in bytes, so that Chinese takes three times the room."""
    return sum(len(each.encode("utf-8", "replace")) + 1 for each in lines)


def quote(text: str, limit: int = 200) -> str:
    """One line in JSON quotes, with no tag that could pass for the host's own."""
    return TAG_START.sub("‹", orjson.dumps(line(text, limit)).decode())


def as_in_journal(copied: Any) -> Any:
    """What an analyst copied from a pack, with its tags as they really are."""
    if isinstance(copied, dict):
        return {key: as_in_journal(value) for key, value in copied.items()}
    return copied.replace("‹", "<") if isinstance(copied, str) else copied


def unquote(text: str) -> str:
    """Text as it compares with what an analyst copied from a pack."""
    return " ".join(as_in_journal(text).replace("\\", "").lower().split())


def _head_and_tail(text: str, limit: int) -> str:
    """An error's start says what failed and its end says why."""
    text = line(text, 10_000)
    return text if len(text) <= limit else f"{text[: limit // 2]} … {text[-(limit // 2) :]}"


def cite(event: Event, limit: int = 200) -> str:
    """An event, under the id that the analyst may cite it by."""
    return f"[{line(event.id, 80)}] {describe(event, limit)}"


def describe(event: Event, limit: int = 200) -> str:
    if event.kind == "call":
        return _call(event, limit)
    if event.kind == "reply":
        return f"Claude: {quote(event.tail[-limit:] or event.text, limit)}"
    if event.kind == "interrupt":
        return "user interrupts"
    name = line(event.name, 60)
    start = {"prompt": "user:", "skill": f"user runs /{name}:"}.get(event.kind, f"user types {name}")
    pasted = f" pasting {quote(event.paste, 100)}" if event.paste else ""
    return f"{start} {quote(event.text, limit)}{pasted}"


def _call(event: Event, limit: int) -> str:
    subject = event.command or event.path or event.detail or event.name
    subject = subject.replace(event.root + "/", "") if len(event.root) > 1 else subject
    parts = [line(event.tool, 70), quote(subject, limit)]
    if "no_sandbox" in event.flags:
        parts.append("(sandbox off)")
    if event.failed:
        parts.append(f"FAILED {quote(_head_and_tail(event.error, 2 * limit), 2 * limit + 5)}")
    else:
        parts.append(REFUSALS.get(event.outcome, event.outcome))
    if event.text:
        parts.append(f"user says: {quote(event.text, 2 * limit)}")
    return " ".join(filter(None, parts))
