"""A long turn. That is normal work, unless it keeps failing."""

from adam.signals.detector import Detector
from adam.signals.example import reads, says
from adam.signals.thread import Hit, Hits, Thread, count_failed

LAST = 8  # Calls that are cited.


@Detector(
    label="Long turn",
    role="struggle",
    threshold=8,
    days=7,
    key=("session",),
    divisor=8,
    fires=reads(30),
    quiet=[*reads(3), says("Go on"), *reads(3)],
)
def find(thread: Thread, threshold: float) -> Hits:
    for turn in thread.turns:
        if turn.calls and len(turn.calls) >= threshold:
            last = turn.calls[-LAST:]
            stuck = count_failed(last) >= 3
            summary = f"{len(turn.calls)} calls in one turn, of which {count_failed(turn.calls)} failed"
            facts = {"stuck": "yes" if stuck else "no"}
            yield Hit(last, 0.6 if stuck else 0.2, summary, facts, len(turn.calls))
