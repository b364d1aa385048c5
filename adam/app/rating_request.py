"""The one rating that a review may ask for. Silence is an answer: nothing is asked about twice."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from adam import clock, findings
from adam.config import Config
from adam.effects import Effect, ratings
from adam.effects.verdicts import LEAST
from adam.host import instructions
from adam.proposals import kinds
from adam.reflect import notebook
from adam.reflect.notebook import RatingRequest
from adam.text import counted, line

DAYS_APART = 6  # Under a week, so that each weekly review may ask.
SKILL_DAYS = 30


class Used(NamedTuple):
    target: str  # As `adam rate` takes it.
    called: str
    sessions: int

    @property
    def question(self) -> str:
        used = f"It was used in {counted(self.sessions, 'session')}."
        return f"How useful was {self.called}, from 1 to 10? {used}"


def current(measured: Sequence[Effect], config: Config, *, asking: bool) -> Used | None:
    """This week's. A report shows it while it is open, and a review that is `asking` gets it once."""
    rated = {each.target for each in ratings.load()}
    unrated = [each for each in (*_lessons(measured), *_skills(config)) if each.target not in rated]
    if not unrated:
        return None
    with notebook.editing() as notes:
        requests = notes.rating_requests
        if not any(map(_is_open, requests)):
            past = {each.target for each in requests}
            fresh = [each for each in unrated if each.target not in past]
            requests += [RatingRequest(target=each.target, ts=clock.stamp()) for each in fresh[:1]]
        request = next(filter(_is_open, requests), None)
        if request is None or (asking and request.asked):
            return None
        request.asked |= asking
        return next((each for each in unrated if each.target == request.target), None)


def _is_open(request: RatingRequest) -> bool:
    return 0 <= clock.now() - clock.parse(request.ts) < DAYS_APART * clock.DAY


def _lessons(measured: Sequence[Effect]) -> list[Used]:
    """The most used first. One that is failing needs a decision, not a rating."""
    used = []
    for effect in measured:
        lesson, sessions = effect.lesson, effect.needed
        if kinds.of(lesson).context == "text" and effect.repeats.after.sessions >= LEAST:
            sessions = effect.repeats.after.sessions  # It is always in context.
        if sessions and effect.verdict != "regressed" and not effect.said_again:
            used.append(Used(lesson.id, f'the lesson "{line(lesson.title, 100)}"', sessions))
    return sorted(used, key=lambda each: -each.sessions)


def _skills(config: Config) -> Iterator[Used]:
    """Only installed ones: a rating of any other has no file to go into."""
    episodes = findings.episodes(config, since=clock.now() - SKILL_DAYS * clock.DAY)
    uses = Counter((name, each.project) for each in episodes for name in each.skills)
    for (name, project), sessions in uses.most_common():
        if instructions.named("skill", name, project or None):
            yield Used(name, f"the {line(name, 60)} skill", sessions)
