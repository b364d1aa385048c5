"""The diagnose pack: findings, then what else the user said and what else failed, until it is full."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache

from adam import clock, paths
from adam.config import Config
from adam.effects import ignored
from adam.findings import Finding, Survey
from adam.journal import store as journal
from adam.journal.events import Event
from adam.proposals import kinds, overlap
from adam.proposals.model import Proposal
from adam.reflect import runs
from adam.reflect.pack import LIMIT, Entry, Pack, cite, describe, quote
from adam.signals.signal import Signal
from adam.text import counted

# Bytes kept back from the findings, because most lessons come from prompts that no detector flags.
REMARKS_ROOM = 11_000
FAILURES_ROOM = 3_000
ITEM_SIZE = 260
CASES = 4
EVENTS_PER_CASE = 3
IN_FULL = 12  # The likeliest remarks come whole, with what they answer.
MISSES = 5  # Once so many items in a row have not fitted, the pack is full.

Show = Callable[[list[Event], int], list[str]]  # A signal's lines, from its events and its rank.


def build(run: runs.Run, survey: Survey, proposals: list[Proposal], config: Config) -> Pack:
    read = LastRead()
    found = sorted(survey.findings, key=read.finding)
    remarks = sorted(survey.remarks, key=read.signal)
    failures = sorted(survey.loose_failures, key=read.signal)
    for_failures = min(FAILURES_ROOM, ITEM_SIZE * len(failures))
    for_remarks = min(REMARKS_ROOM, ITEM_SIZE * len(remarks))
    here = [each for each in proposals if each.concerns(run.scope.project)]

    builder = Builder(run, proposals)
    pack = builder.pack
    pack.add(f"# Evidence pack, {clock.stamp()[:10]}", f"Diagnose at most {config.queue.max_new}.")
    pack.add_guidance("diagnose", config)
    pack.fill("Lessons already in force or waiting", _lessons(here), 1500)
    pack.fill("Proposals that the user turned down", _rejections(here), 1000)
    run.left_out = builder.show_findings(found, pack.room - for_remarks - for_failures)
    run.left_out += builder.show_remarks(remarks, pack.room - for_failures)
    run.left_out += builder.show_failures(failures)
    if not pack.quoted:
        return pack.close(run.begin("diagnose"), "There is no new evidence. Reply with no diagnoses.")
    left_out = f"Left out for lack of room: {counted(run.left_out, 'item')}. The next run starts with them."
    return pack.close(run.begin("diagnose"), left_out if run.left_out else "Nothing was left out.")


class LastRead:
    """Sort keys that put first what the analyst has never read, then what it read longest ago."""

    def __init__(self) -> None:
        self.events: dict[str, int] = {}  # The number of the last run that showed each.
        self.findings: dict[str, tuple[int, int]] = {}  # That number, and the finding's count then.
        done = [run for run in runs.index() if "diagnose" in run.done][::-1]
        for number, run in enumerate(sorted(done, key=lambda run: run.started), 1):
            self.events.update(dict.fromkeys(run.events, number))
            self.findings.update({id: (number, count) for id, count in run.findings.items()})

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
        self.instructions = cache(lambda project: overlap.instructions_in(project or None, proposals))

    def show_findings(self, found: Sequence[Finding], budget: int = LIMIT) -> int:
        """Returns how many did not fit, as `show_remarks` and `show_failures` do."""
        shown = self.pack.fill("Findings", map(self._finding, found), budget, max_misses=MISSES)
        for entry in shown:
            self.run.decide(entry.id, "skipped:no_reply", shown="pass")
        return len(found) - len(shown)

    def show_remarks(self, signals: Sequence[Signal], budget: int = LIMIT) -> int:
        return self._show_signals("What else the user said", signals, self._remark, budget)

    def show_failures(self, signals: Sequence[Signal]) -> int:
        return self._show_signals("Other failures", signals, self._failure, LIMIT)

    def _finding(self, finding: Finding) -> Entry:
        notes = [f"{counted(finding.count, 'time')} in {counted(len(finding.sessions), 'session')}"]
        notes.append(self.place(finding.project))
        if finding.skill:
            notes.append(f"during skill {quote(finding.skill, 60)}")
        lines = [f"### {finding.id} {finding.type}, {', '.join(filter(None, notes))}"]
        facts = finding.signals[0].facts
        in_short = [f"{x} {quote(facts[x], 120)}" for x in ("failed", "error", "worked") if facts.get(x)]
        if in_short:
            warning = " (this LOOSENS A SAFEGUARD)" if finding.loosens else ""
            lines.append(f"In short: {', '.join(in_short)}{warning}")
        if broken := ignored.check(finding, self.instructions(finding.project)):
            lines.append(f"ALREADY WRITTEN: {quote(str(broken), 400)}")
        quoted: list[Event] = []
        for number, signal in enumerate(finding.signals[:CASES]):
            events = self.cited(signal)
            lines += self.cite(events, in_full=number == 0)
            quoted += events
        return Entry(lines, quoted, finding.id)

    def _show_signals(self, heading: str, signals: Sequence[Signal], show: Show, budget: int) -> int:
        already_quoted: list[Signal] = []
        subheadings: dict[tuple[str, str], str] = {}

        def entries() -> Iterator[Entry]:
            for rank, signal in enumerate(signals):
                events = [event for event in self.cited(signal) if event.id not in self.pack.quoted]
                if not events:
                    already_quoted.append(signal)
                    continue
                group = (signal.project, signal.session)
                subheading = f"### A session on {signal.ts[:10]} {self.place(signal.project)}".rstrip()
                subheadings.setdefault(group, subheading)
                yield Entry(show(events, rank), events, group=group, subheading=subheadings[group])

        shown = self.pack.fill(heading, entries(), budget, max_misses=MISSES, arrange=_by_session)
        return len(signals) - len(shown) - len(already_quoted)

    def _remark(self, events: list[Event], rank: int) -> list[str]:
        return self.cite(events, in_full=rank < IN_FULL)

    def _failure(self, events: list[Event], _: int) -> list[str]:
        return self.cite(events, in_full=True) + self.neighbour("then", events[-1], step=1, limit=120)

    def cite(self, events: list[Event], *, in_full: bool) -> list[str]:
        """A person's words mean little without what they answer."""
        said, called = (500, 200) if in_full else (280, 110)
        lines = [cite(event, called if event.kind == "call" else said) for event in events]
        if in_full and events and events[0].kind != "call":
            lines += self.neighbour("in answer to", events[0], step=-1, limit=160)
        return lines

    def cited(self, signal: Signal) -> list[Event]:
        """A signal's events. Of many, only the first ones and the last, which is often the fix."""
        events = [event for event in self.events(signal.session) if event.known_as(signal.events)]
        return events if len(events) <= EVENTS_PER_CASE else [*events[: EVENTS_PER_CASE - 1], events[-1]]

    def neighbour(self, label: str, event: Event, step: int, limit: int) -> list[str]:
        """A line on what the same agent did next (step 1) or just before (step -1), if anything."""
        session = self.events(event.session)[::step]
        at = [each.id for each in session].index(event.id)
        for each in session[at + 1 : at + 20]:
            if each.kind in ("call", "reply") and each.agent == event.agent:
                return [f"  {label} {describe(each, limit)}"]
        return []

    def place(self, project: str) -> str:
        if self.run.scope.project:
            return ""
        name = "/".join(paths.short(project).split("/")[-2:])
        return f"in {quote(name, 80)}" if project else "in several projects"


def _by_session(entries: list[Entry]) -> list[Entry]:
    """By project, day, session and time, so that each is read in its context."""
    groups = [entry.group for entry in entries]
    return sorted(entries, key=lambda x: (x.group[0], x.subheading, groups.index(x.group), x.events[0].ts))


def _lessons(proposals: list[Proposal]) -> Iterator[str]:
    for each in reversed(proposals):
        waiting = each.status == "pending" and not each.from_scan
        if (each.in_force or waiting) and each.kind not in kinds.TEMPLATES:
            yield f"- {each.id} {each.kind}: {quote(each.title, 100)}"


def _rejections(proposals: list[Proposal]) -> Iterator[str]:
    for each in reversed(proposals):
        if each.turned_down:
            yield f"- {quote(each.title, 100)} because {quote(each.reason, 100)}"
