"""How often the person had to say each lesson, before it and after."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from adam import clock
from adam.capture.repeats import likeness, sentences
from adam.effects import confirmations, verdicts
from adam.effects.confirmations import Confirmations, Reading
from adam.effects.exposure import Exposure
from adam.effects.verdicts import Side, Verdict
from adam.journal import cache, sayings
from adam.journal.events import Event
from adam.journal.sayings import Prompt
from adam.proposals import kinds
from adam.proposals.model import Proposal

NO_SESSIONS = Side.of([])


@dataclass(frozen=True)
class Repeats:
    """Each side's `faults` are the sessions in which the lesson was said, of those with any prompt."""

    before: Side = NO_SESSIONS
    after: Side = NO_SESSIONS
    baseline: Side = NO_SESSIONS  # The latest part of `before`, which is what a verdict compares with.
    last: str = ""  # When it was last said in a session that came after it.

    @property
    def verdict(self) -> Verdict:
        verdict = verdicts.by_rate(self.baseline, self.after)
        never_said = not self.baseline.faults and not self.after.faults
        too_rare_to_tell = verdict == "unchanged" and not self.after.faults
        return "needs_more_data" if never_said or too_rare_to_tell else verdict

    @property
    def missing(self) -> int | None:
        """How many more sessions without it would show an improvement. None if that is out of reach."""
        return verdicts.sessions_to_improve(self.baseline, self.after)


def note_review(
    lessons: Collection[str], read: Sequence[Event], confirmed: Mapping[str, Sequence[Event]]
) -> None:
    """The analyst read these prompts beside these lessons, and found that the `confirmed` say one again."""
    prompts = [*read, *(event for events in confirmed.values() for event in events)]
    if prompts and (lessons or confirmed):
        reading = Reading(
            until=max(event.ts for event in prompts),
            lessons=sorted({*lessons, *confirmed}),
            read=list(dict.fromkeys(event.id for event in prompts)),
            confirmed={id: [event.id for event in events] for id, events in confirmed.items() if events},
        )
        confirmations.add(reading)


def of_lessons(lessons: Sequence[Proposal]) -> dict[str, Repeats]:
    """By lesson id, up to now."""
    lessons = [lesson for lesson in lessons if kinds.of(lesson).instructs]
    if not lessons:
        return {}
    stamp, texts = cache.journal_stamp(), {lesson.id: _asked_as(lesson) for lesson in lessons}
    every, now, analyst = sayings.load(), clock.stamp(), Confirmations()
    matched = cache.remember("lessons said", stamp + repr(texts), lambda: by_words(texts, every))
    past = [saying for saying in every if saying.ts <= now]
    starts: dict[tuple[str, str], str] = {}
    for saying in past:
        starts.setdefault((saying.project, saying.session), saying.ts)
    # Most prompts say no lesson, so find the others once.
    cited = {id for lesson in lessons for id in lesson.evidence}.union(*matched.values())
    likely = [x for x in past if x.lessons or x.kept or not cited.isdisjoint(x.ids) or analyst.confirmed(x)]
    found = {}
    for lesson in lessons:
        projects = set(filter(lesson.applies_in, {project for project, _ in starts}))
        said = [x for x in likely if _says(x, lesson, x.project in projects, matched[lesson.id], analyst)]
        sessions = {session: ts for (project, session), ts in starts.items() if project in projects}
        found[lesson.id] = _count(lesson, said, sessions)
    return found


def _asked_as(lesson: Proposal) -> list[str]:
    """A new skill's steps are said in requests for other jobs too. Its description says which is its own."""
    kind = kinds.of(lesson)
    return [lesson.description or lesson.title] if kind.is_called and kind.creates else lesson.texts


def by_words(texts: Mapping[str, Sequence[str]], said: Sequence[Prompt]) -> dict[str, set[str]]:
    """By each lesson's texts, the ids of the sayings that the prompt hook would take for a repeat of it."""
    gists = {id: likeness.Gist(likeness.gist(*each)) for id, each in texts.items()}
    holders = defaultdict(list)
    for id, gist in gists.items():
        for word in gist.words:
            holders[word].append(id)
    found: dict[str, set[str]] = {id: set() for id in texts}
    for saying in said:
        for sentence in sentences.split(saying.text):
            for id in {id for word in sentence.words for id in holders.get(word, ())}:
                if gists[id].is_said_by(sentence):
                    found[id].add(saying.ids[0])
    return found


def _says(
    saying: Prompt, lesson: Proposal, in_reach: bool, matched: set[str], analyst: Confirmations
) -> bool:
    if any(id in lesson.evidence for id in saying.ids) or (in_reach and _led_to(saying, lesson)):
        return True
    answer = analyst.says(saying, lesson.id)
    guess = saying.ids[0] in matched or lesson.id in saying.lessons
    return in_reach and (guess if answer is None else answer)


def _led_to(saying: Prompt, lesson: Proposal) -> bool:
    """Claude answered it by keeping this lesson."""
    in_time = saying.ts <= lesson.created
    return in_time and any(
        likeness.much_the_same(kept, text) for kept in saying.kept for text in lesson.texts
    )


def _count(lesson: Proposal, said: Sequence[Prompt], starts: Mapping[str, str]) -> Repeats:
    """A session counts once: on the side where it first said the lesson, or else where it began."""
    applied = lesson.applied.ts if lesson.applied else lesson.since
    first_said = {} if lesson.evidence else dict.fromkeys(lesson.sessions, applied)  # It was kept in these.
    for saying in said:
        first_said.setdefault(saying.session, saying.ts)
    moments = sorted((ts, session) for session, ts in {**starts, **first_said}.items())
    exposures = [Exposure(session, ts, ts, fault=first_said.get(session, "")) for ts, session in moments]
    before = [each for each in exposures if each.start <= applied]
    after = exposures[len(before) :]
    last = max((each.ts for each in said if first_said[each.session] > applied), default="")
    return Repeats(Side.of(before), Side.of(after), Side.of(before[-verdicts.BASELINE :]), last)
