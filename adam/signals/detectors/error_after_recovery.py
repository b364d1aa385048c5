"""An error came back just after it seemed to be over."""

from adam.signals.detector import Detector, when_repeated
from adam.signals.example import reads, runs
from adam.signals.thread import Hit, Hits, Thread

_LOOP = [runs("psql", "Connection refused")] * 6


@Detector(
    label="Error came back",
    role="struggle",
    threshold=5,
    key=("project", "recovered_from", "fingerprint"),
    is_finding=when_repeated,
    worth=2,
    fires=[*_LOOP, *reads(5), _LOOP[0]],
    quiet=[*_LOOP, *reads(5), runs("tox", "tox: command not found")],
)
def find(thread: Thread, threshold: float) -> Hits:
    """The threshold is how many calls after the recovery still count."""
    for recovery in thread.found["clean_recovery"]:
        for call in thread.calls_after(recovery.events[-1], int(threshold)):
            failure = thread.failures.get(call.id)
            if failure and failure.fingerprint == recovery.facts["fingerprint"]:
                score = 0.3 if failure.cause in ("protocol", "work", "probe") else 0.6
                facts = failure.facts | {"recovered_from": recovery.facts["recovered_from"]}
                yield Hit([call], score, failure.summary, facts, wasted=[call])
                break
