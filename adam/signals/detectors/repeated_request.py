"""The same request, or the same rare phrase, in several sessions."""

from adam.language import repeats
from adam.signals.conversation.quoting import quoted
from adam.signals.detector import Detector, always, sessions
from adam.signals.example import says
from adam.signals.thread import Hits, Thread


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
        if said.is_prompt and said.event.id not in pushback and repeats.has_subject(said.wording.topic):
            yield quoted(said, 0.6, phrases=" ".join(repeats.phrases(said.wording.own)))
