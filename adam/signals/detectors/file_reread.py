"""One file, read again and again."""

from pathlib import PureWindowsPath

from adam.signals.bursts import bursts
from adam.signals.detector import Detector
from adam.signals.example import calls, reads
from adam.signals.thread import Hit, Hits, Thread

WITHIN = 10  # Calls.


@Detector(
    label="Read over and over",
    role="struggle",
    threshold=3,
    days=14,
    key=("project", "file"),
    divisor=3,
    fires=[calls("Read", "cart.py"), calls("Edit", "tax.py")] * 6,
    quiet=reads(6),
)
def find(thread: Thread, threshold: float) -> Hits:
    retried = thread.cited("retry_loop")
    keyed = ((call.tool == "Read" and call.id not in retried and call.path, call) for call in thread.calls)
    for burst in bursts(keyed, threshold, WITHIN):
        name = PureWindowsPath(burst[0].path).name
        yield Hit(burst, 0.2, f"{name} was read {len(burst)} times", {"file": name}, len(burst), burst[1:])
