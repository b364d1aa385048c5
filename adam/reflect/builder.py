"""Findings, remarks and failures as the entries of a pack."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache, lru_cache

from adam import paths
from adam.effects import ignored
from adam.findings import Finding
from adam.journal import store as journal
from adam.journal.events import Event
from adam.proposals import overlap
from adam.proposals.model import Proposal
from adam.reflect import runs
from adam.reflect.pack import LIMIT, Entry, Pack, cite, quote
from adam.signals.signal import Signal
from adam.text import counted

CASES = 4
EVENTS_PER_CASE = 3
IN_FULL = 12  # The likeliest remarks come whole, with what they answer.
MISSES = 5  # Once so many items in a row have not fitted, the pack is full.

Show = Callable[[list[Event], int], Entry]  # A signal's entry, from its events and its rank.


class Builder:
    def __init__(self, run: runs.Run, proposals: list[Proposal]) -> None:
        self.run = run
        self.pack = Pack()
        self.events = lru_cache(maxsize=16)(journal.events_of)
        self.instructions = cache(lambda project: overlap.instructions_in(project or None, proposals))

    def show_findings(self, found: Sequence[Finding], budget: int = LIMIT) -> None:
        entries = (self.finding(each, each.signals) for each in found)
        self.pack.fill("Findings", entries, budget, max_misses=MISSES)

    def show_remarks(self, signals: Sequence[Signal], budget: int = LIMIT) -> None:
        self._show_signals("What else the user said", signals, self._remark, budget)

    def show_failures(self, signals: Sequence[Signal]) -> None:
        self._show_signals("Other failures", signals, lambda events, _: self.failure(events), LIMIT)

    def finding(self, finding: Finding, cases: Sequence[Signal], above: Collection[str] = ()) -> Entry:
        """`above` are the ids of events that the pack quotes before its findings."""
        notes = [f"{counted(finding.count, 'time')} in {counted(len(finding.sessions), 'session')}"]
        notes.append(self.place(finding.project))
        if finding.skill:
            notes.append(f"during skill {quote(finding.skill, 60)}")
        lines = [f"### {finding.id} {finding.type}, {', '.join(filter(None, notes))}"]
        facts = finding.signals[0].facts
        in_short = [f"{x} {quote(facts[x], 120)}" for x in ("failed", "error", "worked") if facts.get(x)]
        if facts.get("worked") or (in_short and finding.loosens):  # Otherwise its first case says it all.
            warning = " (this LOOSENS A SAFEGUARD)" if finding.loosens else ""
            lines.append(f"In short: {', '.join(in_short)}{warning}")
        if broken := ignored.check(finding, self.instructions(finding.project)):
            lines.append(f"ALREADY WRITTEN: {quote(str(broken), 400)}")
        quoted: list[Event] = []
        for number, signal in enumerate(cases[:CASES]):
            events = self.cited(signal)
            lines[0] += "".join(f", as in [{event.id}]" for event in events if event.id in above)
            case = self.cite([x for x in events if x.id not in above], in_full=number == 0)
            lines += case.lines
            quoted += case.events
        return Entry(lines, quoted, finding.id)

    def _show_signals(self, heading: str, signals: Sequence[Signal], show: Show, budget: int) -> None:
        subheadings: dict[tuple[str, str], str] = {}

        def entries() -> Iterator[Entry]:
            for rank, signal in enumerate(signals):
                events = [event for event in self.cited(signal) if event.id not in self.pack.quoted]
                if not events:
                    continue
                group = (signal.project, signal.session)
                subheading = f"### A session on {signal.ts[:10]} {self.place(signal.project)}".rstrip()
                subheadings.setdefault(group, subheading)
                yield show(events, rank)._replace(group=group, subheading=subheadings[group])

        self.pack.fill(heading, entries(), budget, max_misses=MISSES, arrange=_by_session)

    def _remark(self, events: list[Event], rank: int) -> Entry:
        return self.cite(events, in_full=rank < IN_FULL)

    def failure(self, events: list[Event]) -> Entry:
        entry = Entry([cite(event, 90) for event in events], events)
        with_next = self.with_neighbour(entry, "then", events[-1], step=1, limit=90)
        following = with_next.events[-1]
        may_be_the_cure = following.worked and following.tool == events[-1].tool
        return with_next if may_be_the_cure else entry

    def cite(self, events: list[Event], *, in_full: bool) -> Entry:
        """A person's words mean little without what they answer."""
        said, called = (500, 160) if in_full else (280, 90)
        entry = Entry([cite(event, called if event.kind == "call" else said) for event in events], events)
        return self.with_question(entry) if in_full and events else entry

    def with_question(self, entry: Entry) -> Entry:
        first = entry.events[0]
        if first.kind == "call":
            return entry
        return self.with_neighbour(entry, "in answer to", first, step=-1, limit=160)

    def cited(self, signal: Signal) -> list[Event]:
        """A signal's events. Of many, only the first ones and the last, which is often the fix."""
        events = [event for event in self.events(signal.session) if event.known_as(signal.events)]
        return events if len(events) <= EVENTS_PER_CASE else [*events[: EVENTS_PER_CASE - 1], events[-1]]

    def with_neighbour(self, entry: Entry, label: str, event: Event, step: int, limit: int) -> Entry:
        """With a line on what the same agent did next (step 1) or just before (step -1), if anything."""
        session = self.events(event.session)[::step]
        at = next((at for at, each in enumerate(session) if each.known_as([event.id])), len(session))
        for each in session[at + 1 : at + 20]:
            if each.kind in ("call", "reply") and each.agent == event.agent:
                return Entry([*entry.lines, f"  {label} {cite(each, limit)}"], [*entry.events, each])
        return entry

    def place(self, project: str) -> str:
        if self.run.scope.project:
            return ""
        name = "/".join(paths.short(project).split("/")[-2:])
        return f"in {quote(name, 80)}" if project else "in several projects"


def _by_session(entries: list[Entry]) -> list[Entry]:
    """By project, day, session and time, so that each is read in its context."""
    groups = [entry.group for entry in entries]
    return sorted(entries, key=lambda x: (x.group[0], x.subheading, groups.index(x.group), x.events[0].ts))
