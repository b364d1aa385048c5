"""From one session's records to its events, each once, in order, whichever sources reported it."""

from collections import Counter
from collections.abc import Iterable
from operator import attrgetter
from typing import Any

from adam.capture.respond import consent
from adam.journal.events import FIELDS, Event, by_turn

Record = dict[str, Any]

# Later ones win. PostToolBatch has to guess an outcome from its wording; the transcript knows.
RANKS = {"batch": 0, "hook": 1, "transcript": 2}
# Hooks and transcripts share no id for these, so the nth with a given text is the same one in both.
PAIRED = ("prompt", "reply")
# A keyword that is the very string of a parameter is found at once. One that is only equal is searched for.
KNOWN = {name: name for name in FIELDS}


def merge(records: Iterable[Record]) -> list[Event]:
    events = []
    for versions in by_event(records):
        record = versions[0] if len(versions) == 1 else _combine(versions)
        if not record.get("by_host"):
            events.append(_event(record))
    events.sort(key=attrgetter("ts"))
    _mark_skills(events)
    _mark_own(events)
    return events


def _event(record: Record) -> Event:
    return Event(**{KNOWN[name]: value for name, value in record.items() if name in KNOWN})


def by_event(records: Iterable[Record]) -> Iterable[list[Record]]:
    """The records that report each event."""
    groups: dict[object, list[Record]] = {}
    keys: dict[str, object] = {}
    seen: Counter[object] = Counter()
    for record in records:
        key = record["id"]
        if record["kind"] in PAIRED and "digest" in record:
            if key not in keys:
                text = (record["kind"], record.get("agent"), record["digest"])
                seen[record.get("src"), text] += 1
                keys[key] = (text, seen[record.get("src"), text])
            key = keys[key]
        groups.setdefault(key, []).append(record)
    return groups.values()


def _combine(versions: list[Record]) -> Record:
    merged: Record = {}
    for record in sorted(versions, key=lambda each: RANKS.get(each.get("src", ""), 1)):
        if record.get("outcome", merged.get("outcome")) != merged.get("outcome"):
            merged.pop("error", None)
            merged.pop("text", None)
        flags = sorted({*merged.get("flags", ()), *record.get("flags", ())})
        merged |= record | {"flags": flags}
    # The journal only grows, so the first id stays the first, and whatever cited it still resolves.
    first = versions[0]
    return merged | {
        "id": first["id"],
        "project": first.get("project", ""),
        "ts": min(each["ts"] for each in versions),
        "aliases": sorted({each["id"] for each in versions} - {first["id"]}),
    }


def _mark_skills(events: list[Event]) -> None:
    """A skill is active from its start to the end of that turn, and in the subagents started meanwhile."""
    active: dict[str, str] = {"": ""}
    for event in events:
        if event.opens_turn:
            active[""] = event.name if event.kind == "skill" else ""
        elif event.tool == "Skill" and event.outcome in ("ok", ""):
            active[event.agent] = event.name
        event.skill = active.setdefault(event.agent, active[""])


def _mark_own(events: list[Event]) -> None:
    for event in events:
        event.own = (
            event.skill == "reflect"
            or event.skill.startswith("adam:")
            or event.agent_type.startswith("adam:")
            or _runs_adam(event)
        )
    if not any(event.own for event in events):
        return
    # A request that only starts /reflect, or an answer to its review, is about adam too.
    after_own = False
    for turn in by_turn(events):
        calls = [event for event in turn if event.kind == "call"]
        if calls and all(call.own for call in calls) and (after_own or calls[0].tool == "Skill"):
            for event in turn:
                event.own = True
        after_own = turn[0].own


def _runs_adam(event: Event) -> bool:
    return "adam" in event.command and any(
        consent.arguments_of_adam(words) is not None for words in event.commands
    )
