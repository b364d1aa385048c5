"""A turn that ended with its last check failing."""

from collections.abc import Iterator

from adam.language.wording import Wording
from adam.signals.detector import Detector, when_repeated
from adam.signals.example import calls, replies, runs
from adam.signals.thread import Hit, Thread

_RED = (calls("Edit", "tax.py"), runs("pytest", "1 failed, 3 passed"))


def find(thread: Thread, threshold: float) -> Iterator[Hit]:
    for turn in thread.turns:
        checks = thread.checks(turn.calls)
        if not (checks and checks[-1].failed and turn.finished):
            continue
        last_words = Wording(next((e.tail for e in reversed(turn.events) if e.tail), ""), thread.cues)
        claims_done = last_words.states("done") and not last_words.has("complaint")
        # With no edit, the person most likely just asked how the checks stand.
        score = 0.3 if not thread.any_edit(turn.calls) else 0.8 if claims_done else 0.5
        failure = thread.failures[checks[-1].id]
        if score >= threshold:
            yield Hit(checks[-1:], score, f"A turn ended with {failure.command} failing", failure.facts)


DETECTOR = Detector(
    type="verification_failed",
    label="Left failing",
    role="struggle",
    find=find,
    threshold=0.3,
    key=("project", "command"),
    stands=when_repeated,
    worth=2,
    fires=(*_RED, replies("Done.")),
    quiet=(*_RED, calls("Edit", "tax.py"), runs("pytest"), replies("Done.")),
)
