"""Builds or tests that fail more than once in a turn."""

from adam.signals.detector import Detector
from adam.signals.example import runs
from adam.signals.thread import Hit, Hits, Thread


@Detector(
    label="Checks kept failing",
    role="struggle",
    threshold=2,
    key=("session",),
    divisor=1,
    fires=[runs("cargo build", "error[E0308]: mismatched types")] * 6,
    quiet=[runs("cat build.log", "No such file or directory")] * 3,
)
def find(thread: Thread, threshold: float) -> Hits:
    for turn in thread.turns:
        failed = [call for call in thread.checks(turn.calls) if call.failed]
        if failed and len(failed) >= threshold:
            summary = f"Checks failed {len(failed)} times in one turn"
            yield Hit(failed, 0.3, summary, thread.failures[failed[0].id].facts, len(failed), wasted=failed)
