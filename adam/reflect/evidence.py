"""Checking what the analyst claims against its pack, and tying it to a finding."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import Literal, NamedTuple

from pydantic import Field

from adam.capture.digest import digest
from adam.findings import Finding
from adam.journal import store as journal
from adam.journal.events import Event
from adam.proposals.model import Diagnosis, Line
from adam.reflect.pack import unquote
from adam.reflect.replies import ReplyModel
from adam.reflect.runs import Run

SHORTEST_PART = 3  # Of a quote, in bytes. Single letters can be found in anything.


class Claim(ReplyModel):
    """What a diagnosis and a lens's idea have in common."""

    finding: str = ""
    evidence: list[str] = Field(min_length=1)
    quote: str = Field(min_length=3, max_length=500)
    trigger: Line = Field(max_length=600)
    action: Line = Field(max_length=600)
    mismatch: Line = Field(max_length=600)
    outcome: Line = Field(max_length=600)
    kind: str
    guidance: Literal["wrong", "misread", "incomplete"] | None = None

    @property
    def ids(self) -> list[str]:
        return bare(self.evidence)

    def diagnosis(self) -> Diagnosis:
        return Diagnosis(**self.model_dump(include=set(Diagnosis.model_fields)))

    def events(self, run: Run) -> list[Event]:
        return shown(self.ids, run)


class Cause(NamedTuple):
    id: str
    signal: str
    evidence: list[str]
    sessions: list[str]


def bare(ids: Iterable[str]) -> list[str]:
    return [id.strip("[] ") for id in ids]


def shown(ids: Collection[str], run: Run) -> list[Event]:
    """Those of these events that were in one of the run's packs."""
    sessions = {id: run.shown[id] for id in ids if id in run.shown}
    return journal.lookup(sessions.values(), sessions)


def in_order(events: list[Event], ids: list[str]) -> list[Event]:
    """As the analyst listed them, which is the clearest first."""
    return sorted(events, key=lambda event: ids.index(event.id) if event.id in ids else 0)


def fault(
    claim: Claim, events: list[Event], records: Mapping[str, str], run: Run, kinds: Collection[str]
) -> str | None:
    """Why the claim cannot be kept. `records` has the text of each record that it cites, by id."""
    for id in claim.ids:
        is_event = id in run.shown and any(event.known_as([id]) for event in events)
        if not is_event and id not in records:
            return f"the evidence id {id[:80]} is not in the pack"
    if claim.kind not in kinds:
        return f"there is no kind {claim.kind[:40]}"
    if not (_in_records(claim.quote, records.values()) or _in_events(claim.quote, events)):
        return "the quote is not in the cited evidence; copy a few words exactly from one piece of it"
    return None


def _in_records(quote: str, texts: Iterable[str]) -> bool:
    words = unquote(quote).strip(' "`…')
    return bool(words) and any(words in unquote(text) for text in texts)


def _in_events(quote: str, events: list[Event]) -> bool:
    """Whether one event holds the quote's parts, in order. The pack shortens paths and long texts."""
    parts = [part.strip(' "`') for part in unquote(quote).split("…")]
    parts = list(filter(None, parts))
    if not parts or any(len(each.encode()) < SHORTEST_PART for each in parts):
        return False
    pattern = re.compile("^" + "".join(f"(?>.*?{re.escape(each)})" for each in parts))
    for event in events:
        texts = (event.command, event.path, event.detail, event.error, event.text + event.tail, event.paste)
        whole = " ".join([*texts, event.answers])
        if pattern.match(unquote(whole)) or pattern.match(unquote(whole.replace(event.root + "/", ""))):
            return True
    return False


def finding_of(ids: Collection[str], found: list[Finding], preferred: str = "") -> Finding | None:
    """The finding that holds any of these events. Of several, the preferred one, or else the first."""
    holding = [finding for finding in found if not set(ids).isdisjoint(finding.evidence)]
    return min(holding, key=lambda finding: finding.id != preferred, default=None)


def cause(events: Mapping[str, str], finding: Finding | None, signal: str, seed: str) -> Cause:
    """From the cited events' sessions, by event id. With no finding, its id is a hash of the seed."""
    ids, sessions = list(events), list(events.values())
    if finding:
        ids, sessions, signal = ids + finding.evidence, sessions + finding.sessions, finding.type
    id = finding.id if finding else digest(seed)[:8]
    return Cause(id, signal, list(dict.fromkeys(ids)), list(dict.fromkeys(sessions)))


def only_project(projects: set[str | None]) -> str | None:
    return projects.pop() if len(projects) == 1 else None
