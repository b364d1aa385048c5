"""The diagnose pack: findings, then what else the user said and what else failed, until it is full."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from adam import clock, paths
from adam.config import Config
from adam.effects import ignored
from adam.findings import Finding, Survey
from adam.journal import store as journal
from adam.journal.events import Event
from adam.proposals import kinds, overlap
from adam.proposals.model import Proposal
from adam.reflect import runs
from adam.reflect.pack import Pack, cite, describe, quote, size
from adam.signals.signal import Signal
from adam.text import counted

# What findings must leave for the rest, if the rest needs it: most lessons hide in prompts with no keyword.
REMARKS_ROOM = 11_000
FAILURES_ROOM = 3_000
ITEM_SIZE = 260
CASES = 4
EVENTS_PER_CASE = 3
IN_FULL = 12  # The likeliest remarks come whole, with what they answer.
MISSES = 5  # Once so many items in a row have not fitted, the pack is full.

Lines = list[str]


def build(run: runs.Run, survey: Survey, proposals: list[Proposal], config: Config) -> Pack:
    read = Read()
    found = sorted(survey.findings, key=read.finding)
    remarks, failures = (sorted(each, key=read.signal) for each in (survey.remarks, survey.loose_failures))
    for_failures = min(FAILURES_ROOM, ITEM_SIZE * len(failures))
    for_remarks = min(REMARKS_ROOM, ITEM_SIZE * len(remarks))
    here = [each for each in proposals if not run.scope.project or each.project in (None, run.scope.project)]

    builder = Builder(run, proposals)
    pack = builder.pack
    pack.add([f"# Evidence pack, {clock.stamp()[:10]}", f"Diagnose at most {config.queue.max_new}."])
    pack.section("The owner's guidance for you", config.prompts.get("diagnose", "").splitlines(), 2000)
    pack.section("Lessons already in force or waiting", _lessons(here), 1500)
    pack.section("Proposals that the user turned down", _rejections(here), 1000)
    run.left_out = (
        builder.findings(found, keep_free=for_remarks + for_failures)
        + builder.singles("What else the user said", remarks, builder.remark, keep_free=for_failures)
        + builder.singles("Other failures", failures, builder.failure, keep_free=0)
    )
    if not pack.quoted:
        return pack.close(run.begin("diagnose"), "There is no new evidence. Reply with no diagnoses.")
    left_out = f"Left out for lack of room: {counted(run.left_out, 'item')}. The next run starts with them."
    return pack.close(run.begin("diagnose"), left_out if run.left_out else "Nothing was left out.")


class Read:
    """When the analyst last read something. Sorting by it puts the unread first, then the longest unread."""

    def __init__(self) -> None:
        done = [run for run in runs.gists() if "diagnose" in run.done][::-1]
        done.sort(key=lambda run: run.started)
        self.events = {id: number for number, run in enumerate(done, 1) for id in run.events}
        self.findings = {
            id: (number, count) for number, run in enumerate(done, 1) for id, count in run.findings.items()
        }

    def signal(self, signal: Signal) -> int:
        return self.events.get(signal.events[0], 0)

    def finding(self, finding: Finding) -> int:
        number, count = self.findings.get(finding.id, (0, 0))
        return number if finding.count <= count else 0


class Builder:
    def __init__(self, run: runs.Run, proposals: list[Proposal]) -> None:
        self.run = run
        self.pack = Pack()
        self.events = lru_cache(maxsize=16)(journal.events_of)
        self.written = lru_cache(maxsize=None)(
            lambda project: overlap.instructions_in(project or None, proposals)
        )

    def findings(self, found: Sequence[Finding], keep_free: int) -> int:
        """Returns how many did not fit."""
        opening, shown, misses = ["\n## Findings"], 0, 0
        for finding in found:
            lines, events = self.finding(finding)
            if self.pack.add([*opening, *lines], events, keep_free):
                opening, shown, misses = [], shown + 1, 0
                self.run.decide(finding.id, "skipped:no_reply", shown="pass")
            elif (misses := misses + 1) == MISSES:
                break
        return len(found) - shown

    def finding(self, finding: Finding) -> tuple[Lines, list[Event]]:
        notes = [f"{counted(finding.count, 'time')} in {counted(len(finding.sessions), 'session')}"]
        notes.append(self.place(finding.project))
        if finding.skill:
            notes.append(f"during skill {quote(finding.skill, 60)}")
        lines = [f"### {finding.id} {finding.type}, {', '.join(filter(None, notes))}"]
        facts = finding.signals[0].facts
        if gist := [
            f"{name} {quote(facts[name], 120)}" for name in ("failed", "error", "worked") if facts.get(name)
        ]:
            warning = " (this LOOSENS A SAFEGUARD)" if finding.loosens else ""
            lines.append(f"In short: {', '.join(gist)}{warning}")
        if broken := ignored.check(finding, self.written(finding.project)):
            lines.append(f"ALREADY WRITTEN: {quote(str(broken), 400)}")
        quoted: list[Event] = []
        for number, signal in enumerate(finding.signals[:CASES]):
            events = self.cited(signal)
            lines += self.cite(events, in_full=number == 0)
            quoted += events
        return lines, quoted

    def singles(
        self,
        heading: str,
        signals: Sequence[Signal],
        show: Callable[[list[Event], int], Lines],
        keep_free: int,
    ) -> int:
        """Chosen by promise, but laid out by session and in order, so that each is read in its setting."""
        room = self.pack.room - keep_free - len(heading) - 5
        sessions: dict[tuple[str, str], list[tuple[list[Event], Lines]]] = {}
        headings: dict[tuple[str, str], str] = {}
        left, misses = len(signals), 0
        for rank, signal in enumerate(signals):
            events = [event for event in self.cited(signal) if event.id not in self.pack.quoted]
            if not events:
                left -= 1
                continue
            key, lines = (signal.project, signal.session), show(events, rank)
            headings.setdefault(
                key, f"### A session on {signal.ts[:10]} {self.place(signal.project)}".rstrip()
            )
            cost = size("\n".join(lines)) + 1 + (0 if key in sessions else size(headings[key]) + 1)
            if cost <= room:
                sessions.setdefault(key, []).append((events, lines))
                room, left, misses = room - cost, left - 1, 0
            elif (misses := misses + 1) == MISSES:
                break
        opening = [f"\n## {heading}"]
        for key in sorted(sessions, key=lambda each: (each[0], headings[each])):
            opening.append(headings[key])
            for events, lines in sorted(sessions[key], key=lambda item: item[0][0].ts):
                self.pack.add([*opening, *lines], events)
                opening = []
        return left

    def remark(self, events: list[Event], rank: int) -> Lines:
        return self.cite(events, in_full=rank < IN_FULL)

    def failure(self, events: list[Event], _: int) -> Lines:
        after = self.neighbours(events[-1], step=1)
        return self.cite(events, in_full=True) + [f"  then {describe(each, 120)}" for each in after[:1]]

    def cite(self, events: list[Event], *, in_full: bool) -> Lines:
        """A person's words mean little without what they answer."""
        said, called = (500, 200) if in_full else (280, 110)
        lines = [cite(event, called if event.kind == "call" else said) for event in events]
        if in_full and events and events[0].kind != "call":
            lines += [
                f"  in answer to {describe(each, 160)}" for each in self.neighbours(events[0], step=-1)[:1]
            ]
        return lines

    def cited(self, signal: Signal) -> list[Event]:
        """Of many, the first ones and the last, which is where a fix stands."""
        events = [event for event in self.events(signal.session) if event.known_as(signal.events)]
        return events if len(events) <= EVENTS_PER_CASE else [*events[: EVENTS_PER_CASE - 1], events[-1]]

    def neighbours(self, event: Event, step: int) -> list[Event]:
        """What the same agent did after it, or before it, nearest first."""
        session = self.events(event.session)[::step]
        at = next(at for at, each in enumerate(session) if each.id == event.id)
        near = session[at + 1 : at + 20]
        return [each for each in near if each.kind in ("call", "reply") and each.agent == event.agent]

    def place(self, project: str) -> str:
        if self.run.scope.project:
            return ""
        return (
            f"in {quote('/'.join(paths.short(project).split('/')[-2:]), 80)}"
            if project
            else "in several projects"
        )


def _lessons(proposals: list[Proposal]) -> Iterator[str]:
    for each in reversed(proposals):
        waiting = each.status == "pending" and each.source != "draft"
        if (each.in_force or waiting) and each.kind not in kinds.TEMPLATES:
            yield f"- {each.id} {each.kind}: {quote(each.title, 100)}"


def _rejections(proposals: list[Proposal]) -> Iterator[str]:
    for each in reversed(proposals):
        if each.turned_down:
            yield f"- {quote(each.title, 100)} because {quote(each.reason, 100)}"
