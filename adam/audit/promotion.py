"""A project's lesson that the user keeps asking for in other projects too."""

import re
from collections.abc import Iterator
from pathlib import Path

from adam import clock, findings
from adam.audit.inputs import Inputs
from adam.audit.problem import Problem, Quote
from adam.capture.repeats.likeness import likeness
from adam.language.words import content_words
from adam.proposals.model import Proposal
from adam.proposals.overlap import Instruction, may_contradict
from adam.signals import Signal

SESSIONS = 3
DAYS = 30
ALIKE = 0.5
SAID = ("correction", "directive", "rejection")
PATH = re.compile(r"\w/[\w.*]|\w/(?!\S)")


def check(inputs: Inputs) -> Iterator[Problem]:
    lessons = list(filter(_is_broad, inputs.lessons))
    if not lessons:
        return
    recent = findings.signals_in(inputs.config, since=clock.now() - DAYS * clock.DAY)
    said = [signal for signal in recent if signal.type in SAID]
    for lesson in lessons:
        requests = [signal for signal in said if _asks_for(signal, lesson)]
        sessions, projects = {x.session for x in requests}, {lesson.project, *(x.project for x in requests)}
        if len(sessions) >= SESSIONS and len(projects) > 1:
            summary = f"You asked for this in {len(sessions)} recent sessions, outside {lesson.scope} too."
            quote = Quote.of(Instruction(lesson.text, lesson=lesson))
            yield Problem("promotion", summary, (quote,), remedy=_promoted(lesson, requests, inputs))


def _is_broad(lesson: Proposal) -> bool:
    """It names neither its project nor a path, and is no fact about it. A team's rule stays theirs."""
    if not lesson.project or lesson.shared or lesson.kind not in ("rule", "memory"):
        return False
    local = PATH.search(lesson.text) or re.search(rf"\b{re.escape(Path(lesson.project).name)}\b", lesson.text)
    return not local and lesson.category not in ("fact", "decision")


def _asks_for(signal: Signal, lesson: Proposal) -> bool:
    if set(signal.events) & set(lesson.evidence):
        return True
    alike = likeness(content_words(signal.summary), content_words(lesson.text), written=True)
    return alike > ALIKE and not may_contradict(signal.summary, lesson.text)


def _promoted(lesson: Proposal, requests: list[Signal], inputs: Inputs) -> Proposal:
    return Proposal(
        kind="identity_edit" if inputs.config.identity_file else "rule",
        **lesson.model_dump(include={"title", "text", "category", "opportunity", "fault", "success"}),
        supersedes=[lesson.id],
        sessions=list(dict.fromkeys(signal.session for signal in requests)),
        evidence=[id for signal in requests for id in signal.events],
        source="audit",
    )
