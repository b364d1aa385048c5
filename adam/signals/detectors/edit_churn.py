"""Many edits of one file in a turn."""

from pathlib import PureWindowsPath

from adam.signals.bursts import bursts
from adam.signals.detector import Detector
from adam.signals.example import calls
from adam.signals.thread import Hit, Hits, Thread

SCORE = 0.2  # From 0 to 1. Well below `detector.LIKELY`, because many edits are mostly ordinary work.


@Detector(
    label="Edited over and over",
    role="struggle",
    threshold=4,
    days=14,
    key=("project", "file"),
    divisor=4,
    fires=[calls("Edit", "cart.py")] * 12,
    quiet=[calls("Edit", f"part{number}.py") for number in range(6)],
)
def find(thread: Thread, threshold: float) -> Hits:
    for turn in thread.turns:
        edits = [(call.path, call) for call in turn.calls if thread.decisions[call.id] == "edit"]
        for burst in bursts(edits, times=threshold, within=len(edits)):
            name = PureWindowsPath(burst[0].path).name  # It knows both kinds of slash.
            summary = f"{name} was edited {len(burst)} times in one turn"
            yield Hit(events=burst, score=SCORE, summary=summary, facts={"file": name}, count=len(burst))
