"""An episode: the one-row summary of a session."""

from dataclasses import dataclass
from typing import NamedTuple


class SkillUse(NamedTuple):
    turns: int  # In which it was active.
    good: int  # Wins meanwhile.
    bad: int  # The summed severity of the negative signals meanwhile.


@dataclass(frozen=True, slots=True)
class Episode:
    session: str
    project: str
    start: str
    end: str
    title: str  # The first prompt.
    task: str
    tags: tuple[str, ...]
    outcome: str  # success, partial, failure, abandoned or unknown
    failure_mode: str  # Empty if nothing went wrong.
    verified: bool  # A check passed after the last edit.
    feedback: str  # positive, negative, mixed or none
    prompts: int
    calls: int
    errors: int
    decisions: dict[str, int]  # Calls by decision type: explore, edit, verify, delegate, other.
    tools: dict[str, int]
    parallel: float  # The share of calls that were made together with another.
    tokens: dict[str, int]  # input, output, cache_read, cache_write
    seconds: float  # Without long pauses.
    skills: dict[str, SkillUse]
    agents: dict[str, int]
    signals: dict[str, int]
