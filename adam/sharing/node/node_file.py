"""A proposal of claude-adam (Node). A model wrote it, so its header is often not valid YAML."""

import re
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from adam import files
from adam.capture.digest import digest
from adam.host import front_matter
from adam.journal.source import Source, timestamp

STATES = ("proposals", "applied", "rejected")  # The folder gives the state; `status` never changed.
TYPES = (
    *("memory", "skill_new", "skill_edit", "agent_new", "agent_edit", "claude_md_edit", "deletion"),
    *("nudge", "reinforcement", "hook_new", "hook_edit", "harness_edit"),
)
# A proposed file has headings of its own, so only these divide a proposal.
SECTION = re.compile(
    r"^# +(Why|Diagnosis|Assumptions|Proposed change|Overlap|Success criterion|Rollback|Reason|Apply error)"
    r"[ \t:]*$",
    re.MULTILINE | re.IGNORECASE,
)
FENCED = re.compile(r"^(`{3,}|~{3,})[^\n]*\n(.*)\n\1[ \t]*$", re.DOTALL | re.MULTILINE)
TIME = re.compile(r"\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-]\d\d:\d\d)?")
DIFF_HEADING = re.compile(r"@@|(?:\+\+\+|---) \S|diff ")


@dataclass(frozen=True)
class NodeFile:
    path: Path
    header: str
    body: str

    def __getitem__(self, key: str) -> str:
        return _value(self.header, key)

    @property
    def state(self) -> str:
        return self.path.parent.name

    @property
    def id(self) -> str:
        return self["id"] or self.path.stem

    @property
    def identity(self) -> str:
        """The same in every folder that the file moves to. The model chose the ids, so they may repeat."""
        return f"node-{digest(self.id, self['type'], self['target'])}"

    @property
    def target(self) -> PurePosixPath:
        return PurePosixPath(self["target"].replace("\\", "/"))

    @property
    def name(self) -> str:
        """Of the memory, skill or agent."""
        by_path = self.target.parent.name if self.target.name == "SKILL.md" else self.target.stem
        return by_path or self["target_skill"]

    @property
    def times(self) -> set[str]:
        """Of the rows that it cites."""
        entries = re.search(r"^source_entries:(.*?)(?=^\w+:|\Z)", self.header, re.DOTALL | re.MULTILINE)
        return {ts for each in TIME.findall(entries[1] if entries else "") if (ts := timestamp(each))}

    def section(self, title: str) -> str:
        """Each title counts once. The proposed change runs to the last heading that can follow it."""
        headings = list(SECTION.finditer(self.body))
        titles = [heading[1].capitalize() for heading in headings]
        if title not in titles:
            return ""
        at = titles.index(title)
        ends = headings[at + 1 :]
        if title == "Proposed change":
            ends = [headings[n] for n in range(at + 1, len(titles)) if _is_outer(n, titles, at)]
        return self.body[headings[at].end() : ends[0].start() if ends else None].strip()

    def change(self) -> dict[str, Any]:
        """The lesson's text, and what a whole file's own header says of it."""
        text = self.section("Proposed change")
        if (fenced := FENCED.search(text)) and _is_wrapped(text, fenced):
            text = fenced[2].strip()
        lines = text.splitlines()
        if self["type"].endswith("_edit") and any(line.startswith("+") for line in lines):
            lines = [line for line in lines if not DIFF_HEADING.match(line)]
            added, removed = ("\n".join(x[1:] for x in lines if x.startswith(sign)).strip() for sign in "+-")
            return {"text": added, "replaces": removed}
        header, body = front_matter.split(text + "\n")
        is_fact = _value(header or "", "type", nested=True) in ("project", "reference")
        description = _value(header or "", "description")
        return {
            "text": body.strip(),
            "description": description,
            "category": "fact" if is_fact else "preference",
        }


def _is_outer(number: int, titles: list[str], change: int) -> bool:
    return titles[number] not in (*titles[: change + 1], *titles[number + 1 :], "Why", "Diagnosis")


def _is_wrapped(text: str, fenced: re.Match[str]) -> bool:
    """A fence round the whole change, rather than round an example inside it."""
    before = text[: fenced.start()].strip()
    return not before or (not before.startswith("---") and fenced[2].startswith(("---", "@@", "+", "diff ")))


def _value(header: str, key: str, *, nested: bool = False) -> str:
    indent = "[ \t]*" if nested else ""
    found = re.search(rf"^{indent}{key}:(.*(?:\n[ \t]+\S.*)*)", header, re.MULTILINE)
    lines = found[1].splitlines() if found else []
    value = " ".join(line.strip() for line in (lines[:1] if nested else lines)).lstrip(">|-").strip()
    quoted = re.fullmatch(r"""(["'])(.*)\1(?:\s+#.*)?""", value)
    return quoted[2] if quoted else re.sub(r"(?:^|\s+)#\s.*", "", value)


def recognises(source: Source) -> bool:
    if source.path.parent.name not in STATES:
        return False
    header = front_matter.split(source.head.replace("\r\n", "\n").lstrip())[0] or ""
    return _value(header, "type") in TYPES


def read(path: Path) -> NodeFile:
    header, body = front_matter.split(files.read_text(path).lstrip())
    return NodeFile(path, header or "", body)
