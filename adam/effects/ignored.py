"""Friction that repeats something already written down. Another copy of the rule would not help."""

from dataclasses import dataclass
from pathlib import Path

from adam import clock
from adam.errors import AdamError
from adam.findings.finding import Finding
from adam.host import programs
from adam.language import repeats
from adam.language.words import content_words
from adam.proposals.overlap import Instruction, made_for
from adam.signals import WINS
from adam.signals.signal import Signal
from adam.text import counted, line

COVERED = 0.5
ENOUGH = 2


@dataclass(frozen=True)
class Ignored:
    finding: Finding
    written: Instruction
    breaches: list[Signal]

    def __str__(self) -> str:
        sessions = counted(len({signal.session for signal in self.breaches}), "session")
        times = counted(len(self.breaches), "time")
        if self.finding.rest.signals:
            times = f"at least {times}"
        broken = f"broken {times} in {sessions} since it was written"
        return f'"{line(self.written.text, 160)}" ({self.written.where}) is not working: {broken}.'


def check(finding: Finding, known: list[Instruction]) -> Ignored | None:
    """A hint on a failure is not broken by that failure: it only speaks afterwards."""
    if finding.type in WINS:
        return None
    said = [
        content_words(" ".join([signal.summary, *signal.facts.values()])) for signal in finding.signals[:10]
    ]
    closeness = [(_closeness(each, finding, said), each) for each in known if not _speaks_after(each)]
    best, written = max(closeness, key=lambda pair: pair[0], default=(0, None))
    if written is None or best < COVERED:
        return None
    since = _written_at(written)
    breaches = [signal for signal in finding.signals if signal.ts > since]
    return Ignored(finding, written, breaches) if len(breaches) >= ENOUGH else None


def _speaks_after(written: Instruction) -> bool:
    return bool(written.lesson and written.lesson.trigger and written.lesson.trigger.error)


def _closeness(written: Instruction, finding: Finding, said: list[frozenset[str]]) -> float:
    """1 for a lesson made for this very fault; else a little under how far the friction repeats its words."""
    if written.lesson and made_for(written.lesson, finding):
        return 1
    return 0.99 * max((repeats.likeness(words, written.words, written=True) for words in said), default=0)


def _written_at(written: Instruction) -> str:
    """A checkout resets a file's time, so ask git when the line arrived, where git knows."""
    if written.lesson:
        return written.lesson.applied.ts if written.lesson.applied else written.lesson.created
    if written.document is None:
        return ""
    path = written.document.path.resolve()
    committed = _committed_at(written.text.partition("\n")[0], path)
    return clock.iso(path.stat().st_mtime if committed is None else committed)


def _committed_at(text: str, path: Path) -> int | None:
    command = ["git", "log", "-1", "--format=%at", f"-S{text}", "--", path.name]
    try:
        return int(programs.run(command, "", path.parent, seconds=5).stdout)
    except (AdamError, ValueError):  # There is no git, or it knows of no such commit.
        return None
