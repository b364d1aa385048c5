"""The same request, or the same rare phrase, in several sessions."""

from adam.capture.repeats.likeness import has_subject
from adam.capture.repeats.vocabulary import EVERYDAY
from adam.language import words
from adam.signals.conversation.quoting import quoted
from adam.signals.detector import Detector, always, sessions
from adam.signals.example import says
from adam.signals.thread import Hits, Thread

PHRASE = 3  # Content words in a row.
FIRST_UNSPACED = "\u0e00"  # From Thai on come the scripts in which a "word" may be a whole sentence.


@Detector(
    label="Asked for again and again",
    role="pattern",
    threshold=3,
    key=("project", "words"),
    alike=0.6,
    across=sessions,
    is_finding=always,
    worth=3,
    fires=(says("Update the changelog and bump the version"),),
    quiet=(says("commit and push"),),
)
def find(thread: Thread, threshold: float) -> Hits:
    pushback = thread.cited("correction", "directive")
    for said in thread.said:
        if said.is_prompt and said.event.id not in pushback and has_subject(said.wording.topic):
            yield quoted(said, 0.6, phrases=" ".join(_phrases(said.wording.own)))


def _phrases(text: str) -> list[str]:
    """Runs of plain words. A path or a name that comes up again is a subject, not a request."""
    plain = [word for word in text.split() if word < FIRST_UNSPACED and word.strip(".,!?:").isalpha()]
    stems = words.in_order(" ".join(plain))
    found = []
    for start in range(len(stems)):
        run = stems[start : start + PHRASE]
        if len(set(run) - words.table(EVERYDAY)) == PHRASE:
            found.append("_".join(run))
    return found[:20]
