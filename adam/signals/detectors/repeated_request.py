"""The same request, or the same rare phrase, in several sessions."""

from collections.abc import Iterator

from adam.language import words
from adam.language.wording import EVERYDAY
from adam.signals.conversation.quoting import quoted
from adam.signals.detector import Detector, always, sessions
from adam.signals.example import says
from adam.signals.thread import Hit, Thread

PHRASE = 3  # Content words in a row.
FIRST_UNSPACED = "\u0e00"  # From Thai on come the scripts in which a "word" may be a whole sentence.


def find(thread: Thread, threshold: float) -> Iterator[Hit]:
    pushback = thread.cited("correction", "directive")
    for said in thread.said:
        topic = said.wording.topic
        if said.is_prompt and said.event.id not in pushback and len(topic) > 1 and not topic <= EVERYDAY:
            yield quoted(said, 0.6, phrases=" ".join(_phrases(said.wording.own)))


def _phrases(text: str) -> list[str]:
    """Only of plain words: a path or a name that comes up again is a subject, not a request."""
    spaced = (word for word in text.split() if word < FIRST_UNSPACED)
    plain = words.in_order(" ".join(word for word in spaced if word.strip(".,!?:").isalpha()))
    runs = zip(*(plain[at:] for at in range(PHRASE)), strict=False)
    return ["_".join(run) for run in runs if len(set(run) - EVERYDAY) == PHRASE][:20]


DETECTOR = Detector(
    type="repeated_request",
    label="Asked for again and again",
    role="pattern",
    find=find,
    threshold=3,
    key=("project", "words"),
    alike=0.6,
    across=sessions,
    is_finding=always,
    worth=3,
    fires=(says("Update the changelog and bump the version"),),
    quiet=(says("commit and push"),),
)
