"""Learning health: whether what adam proposes is what its owner wants, and what it has not learned yet."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import floor
from typing import NamedTuple, get_args

from adam import findings
from adam.audit.subject import Subject
from adam.findings import Finding
from adam.language.words import content_words
from adam.proposals import overlap
from adam.proposals.kinds import TEMPLATES
from adam.proposals.model import Category, Proposal

TOO_EAGER = 0.5
FEWEST_DECISIONS = 4
THEMES = 5
TOOL_ERRORS = ("recurring_failure", "tool_error_loop", "fix")
NOT_ADAMS_IDEA = ("teach", "import")


class Tally(NamedTuple):
    proposed: int
    accepted: int
    rejected: int  # Or rolled back by the user.


class Theme(NamedTuple):
    word: str
    times: int
    example: str


class ToolError(NamedTuple):
    finding: str
    title: str
    sessions: int
    lesson: str  # The id of the lesson in force for it, if there is one.


@dataclass(frozen=True)
class Health:
    """Counts only what adam thought of itself: what the user taught says nothing of its judgement."""

    categories: dict[str, Tally]
    empty_categories: list[str]  # With no lesson in force, from any source.
    acceptance: float | None  # None before the first decision.
    too_eager: bool
    backlog: int
    oldest_days: int  # How long the backlog's first proposal has waited.
    rejection_themes: list[Theme]
    correction_themes: list[Theme]
    tool_errors: list[ToolError]


def health(subject: Subject) -> Health:
    every = [each for each in subject.proposals if each.kind not in TEMPLATES]
    own = [each for each in every if each.source not in NOT_ADAMS_IDEA]
    pending = [each for each in every if each.status == "pending"]
    whole, categories = _tally(own), get_args(Category)
    decided = whole.accepted + whole.rejected
    signals = findings.signals_in(subject.config)
    return Health(
        categories={name: _tally([each for each in own if each.category == name]) for name in categories},
        empty_categories=[
            name for name in categories if not any(x.in_force and x.category == name for x in every)
        ],
        acceptance=whole.accepted / decided if decided else None,
        too_eager=decided >= FEWEST_DECISIONS and whole.accepted < TOO_EAGER * decided,
        backlog=len(pending),
        oldest_days=floor(max((each.days_in_status for each in pending), default=0)),
        rejection_themes=_themes([each.reason for each in every if each.turned_down]),
        correction_themes=_themes([each.summary for each in signals if each.type == "correction"]),
        tool_errors=[
            ToolError(each.id, each.title, len(each.sessions), _lesson_for(each, every))
            for each in findings.find(subject.config)
            if each.type in TOOL_ERRORS and len(each.sessions) > 1
        ],
    )


def _tally(proposals: Sequence[Proposal]) -> Tally:
    accepted = sum(each.in_force or each.status == "retired" for each in proposals)
    return Tally(len(proposals), accepted, sum(each.turned_down for each in proposals))


def _themes(texts: list[str]) -> list[Theme]:
    """The word that most texts share, then the word that most of the rest share, and so on."""
    left = [(text, content_words(text)) for text in texts]
    themes: list[Theme] = []
    while len(themes) < THEMES and (counts := Counter(stem for _, stems in left for stem in stems)):
        stem = max(sorted(counts), key=lambda each: (counts[each], len(each)))
        if counts[stem] < 2:
            break
        example = min((text for text, stems in left if stem in stems), key=len)
        word = next((word for word in example.split() if content_words(word) == {stem}), stem)
        themes.append(Theme(word.strip(".,;:!?\"'`").lower(), counts[stem], example))
        left = [(text, stems) for text, stems in left if stem not in stems]
    return themes


def _lesson_for(finding: Finding, proposals: Sequence[Proposal]) -> str:
    lessons = (each for each in proposals if each.in_force and each.project in (None, finding.project))
    for lesson in lessons:
        if overlap.made_for(lesson, finding) or set(lesson.evidence) & set(finding.evidence):
            return lesson.id
    return ""
