"""Finding the lessons, past failures and episodes that bear on the work at hand."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from math import log
from typing import TypeVar

from adam import effects, findings
from adam.app.episodes import Reviewed, reviewed
from adam.config import Config
from adam.effects import Effect
from adam.language.words import content_words
from adam.proposals import kinds
from adam.proposals.model import Proposal
from adam.signals import NEGATIVES, Signal
from adam.signals.episodes.episode import Episode

T = TypeVar("T")

FAILURES = NEGATIVES | {"fix"}


@dataclass
class Search:
    config: Config
    here: str
    project: str | None = None  # Without one: the lessons that hold here, and the history of every project.
    query: str = ""
    skill: str = ""
    tag: str = ""
    limit: int = 5

    def lessons(self) -> list[Effect]:
        """Of equally relevant ones, the most confident first, and then the newest."""
        found = [each for each in reversed(effects.of_lessons()) if self._admits(each.lesson)]
        return self._best(sorted(found, key=lambda each: -each.confidence), lambda each: _words(each.lesson))

    def failures(self) -> list[Signal]:
        """One signal for each cause."""
        survey = findings.survey(self.config, project=self.project, everything=True)
        causes = [each.signals[0] for each in survey.findings if each.type in FAILURES]
        found = [
            each
            for each in (*causes, *survey.loose_failures)
            if self._has_skill([each.skill]) and self._has_tag([each.type], [each.session])
        ]
        found.sort(key=lambda each: each.project != self.here)
        return self._best(found, lambda each: " ".join((each.summary, *each.facts.values())))

    def episodes(self) -> list[Reviewed]:
        found = [
            each
            for each in reversed(reviewed(self.config, self.project))
            if self._has_skill(each.episode.skills)
            and self._has_tag([each.episode.outcome], [each.episode.session])
        ]
        found.sort(key=lambda each: each.episode.project != self.here)
        return self._best(found, lambda each: each.words)

    def _admits(self, lesson: Proposal) -> bool:
        skills = [lesson.target, lesson.name, *(x.skill for x in (lesson.trigger, lesson.fault) if x)]
        if self.skill:
            skills += [name for each in self._episodes_of(lesson.sessions) for name in each.skills]
        mentioned = bool(content_words(self.tag)) and content_words(self.tag) <= content_words(_words(lesson))
        return (
            lesson.applies_in(self.project or self.here)
            and kinds.of(lesson).instructs
            and self._has_skill(skills)
            and (mentioned or self._has_tag([lesson.kind, lesson.category, lesson.signal], lesson.sessions))
        )

    def _has_skill(self, skills: Collection[str]) -> bool:
        return not self.skill or any(self.skill in (each, each.rpartition(":")[2]) for each in skills)

    def _has_tag(self, own: list[str], sessions: Iterable[str]) -> bool:
        """Everything takes on the task and the tags of the sessions that it came from."""
        if not self.tag:
            return True
        inherited = (tag for each in self._episodes_of(sessions) for tag in (each.task, *each.tags))
        return self.tag.lower() in map(str.lower, (*own, *inherited))

    def _episodes_of(self, sessions: Iterable[str]) -> list[Episode]:
        return [self._episodes[id] for id in sessions if id in self._episodes]

    @cached_property
    def _episodes(self) -> dict[str, Episode]:
        return {each.session: each for each in findings.episodes(self.config, project=self.project)}

    def _best(self, items: list[T], text: Callable[[T], str]) -> list[T]:
        """By the query's words that each holds, a rare word counting for more. Ties keep their order."""
        if not self.query.strip():
            return items[: self.limit]
        wanted = content_words(self.query)
        held = [
            wanted & content_words(each) if wanted else _verbatim(self.query, each)
            for each in map(text, items)
        ]
        holders = Counter(word for words in held for word in words)
        scores = [sum(log(1 + len(items) / holders[word]) for word in sorted(words)) for words in held]
        ranked = sorted(zip(scores, items, strict=True), key=lambda pair: -pair[0])
        return [item for score, item in ranked if score][: self.limit]


def _verbatim(query: str, text: str) -> frozenset[str]:
    """For a query such as `make` or `go`, whose words are all too common to count as content."""
    return frozenset(query.lower().split()) & {word.strip("`.,:;()") for word in text.lower().split()}


def _words(lesson: Proposal) -> str:
    triggers = filter(None, (lesson.trigger, lesson.fault))
    parts = [value for trigger in triggers for name in trigger.parts() for value in trigger.values(name)]
    cause = lesson.diagnosis.mismatch if lesson.diagnosis else ""
    return " ".join((lesson.title, lesson.text, lesson.description, lesson.target, cause, *parts))
