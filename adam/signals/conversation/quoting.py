"""Hits that quote what the person said."""

from collections.abc import Callable, Sequence

from adam.journal.events import Event
from adam.language.wording import Wording
from adam.signals.conversation.said import Said
from adam.signals.detector import Find
from adam.signals.thread import Hit, Hits, Thread
from adam.text import line


def facts_of(wording: Wording) -> dict[str, str]:
    return {"said": line(wording.text, 240), "words": " ".join(sorted(wording.topic))}


def quoted(said: Said, score: float, /, wasted: Sequence[Event] = (), **more: str) -> Hit:
    facts = facts_of(said.wording) | more
    return Hit([said.event], score, facts["said"], facts, wasted=wasted, skill=said.skill)


def in_prose(weigh: Callable[[Said], float]) -> Find:
    """Lets a detector's `find` just score one piece of prose. A score of 0 is never a hit."""

    def find(thread: Thread, threshold: float) -> Hits:
        for said in thread.said:
            score = weigh(said) if said.is_prose else 0
            if score and score >= threshold:
                yield quoted(said, score)

    return find
