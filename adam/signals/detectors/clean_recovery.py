"""After a struggle with failures in it, several calls in a row worked."""

from math import ceil

from adam.signals.detector import Detector, when_repeated_with_a_skill
from adam.signals.example import reads, runs
from adam.signals.thread import Hit, Hits, Thread

STRUGGLES = ("tool_error_loop", "retry_loop", "dead_end")


@Detector(
    label="Recovered well",
    role="win",
    threshold=3,
    days=60,
    key=("recovered_from", "skill"),
    is_finding=when_repeated_with_a_skill,
    fires=[*[runs("psql", "Connection refused")] * 6, *reads(8)],
    quiet=reads(12),
)
def find(thread: Thread, threshold: float) -> Hits:
    needed = max(1, ceil(threshold))
    ends: dict[str, str] = {}
    for name in STRUGGLES:
        for hit in thread.found[name]:
            for call in [call for call in hit.events if call.failed][1:]:  # One failure is no struggle.
                ends.setdefault(call.id, name)
    for id, name in ends.items():
        failure = thread.failures[id]
        after = thread.calls_after(failure.call, needed)
        if len(after) == needed and all(call.worked for call in after):
            facts = failure.facts | {"recovered_from": name}
            yield Hit(after, 0.6, f"Recovered after {failure.summary}", facts)
