"""The very same call, made again with nothing changed in between."""

from collections.abc import Hashable, Iterator

from adam.journal.events import Event
from adam.signals.bursts import bursts
from adam.signals.detector import Detector
from adam.signals.example import calls, runs
from adam.signals.steps import subject
from adam.signals.thread import Hit, Hits, Thread, count_failed

WITHIN = 10  # Calls.
POLLS = ("Output", "TaskList", "snapshot", "screenshot")  # Tools that are meant to be called again.


def _keyed(thread: Thread) -> Iterator[tuple[Hashable, Event]]:
    edits = 0
    for call in thread.calls:
        counts = call.digest and call.outcome != "cancelled" and not call.tool.endswith(POLLS)
        yield ((call.tool, call.digest, edits) if counts else None), call
        if thread.decisions[call.id] == "edit" and call.outcome == "ok":
            edits += 1


@Detector(
    label="Retried unchanged",
    role="struggle",
    threshold=3,
    days=14,
    key=("project", "tool"),
    divisor=3,
    fires=[runs("curl localhost", "Connection refused")] * 6,
    quiet=[runs("pytest"), calls("Edit", "cart.py")] * 3,
)
def find(thread: Thread, threshold: float) -> Hits:
    for loop in bursts(_keyed(thread), threshold, WITHIN):
        score = 0.6 if count_failed(loop) > 1 else 0.3
        summary = f"The same {subject(loop[0])} call, {len(loop)} times"
        yield Hit(loop, score, summary, {"tool": loop[0].tool}, len(loop), wasted=loop[1:])
