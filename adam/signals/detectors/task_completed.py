"""A turn of real work that ended well and was not corrected."""

from adam.signals.detector import Detector, when_repeated_with_a_skill
from adam.signals.example import calls, reads, replies, runs, says
from adam.signals.thread import Hit, Hits, Thread

TOOLS = 3  # Different tools that a turn must use.
_WORK = [says("Add tax"), *reads(10), calls("Edit", "tax.py"), runs("pytest"), replies("Done.")]


def _went_badly(thread: Thread) -> set[str]:
    """The ids of events that were corrected, got stuck or were left failing."""
    corrections = thread.cited("correction")
    corrected = {said.before[-1].id for said in thread.said if said.before and said.event.id in corrections}
    stuck = {hit.events[-1].id for hit in thread.found["dead_end"] if hit.facts["stuck"] == "yes"}
    return corrected | stuck | thread.cited("verification_failed")


@Detector(
    label="Works well",
    role="win",
    threshold=5,
    days=60,
    key=("skill",),
    is_finding=when_repeated_with_a_skill,
    fires=[*_WORK, says("Now the invoice")],
    quiet=[*_WORK, says("No, that's wrong")],
)
def find(thread: Thread, threshold: float) -> Hits:
    went_badly = _went_badly(thread)
    for turn in thread.turns:
        tools = sorted({call.tool for call in turn.calls})
        if len(turn.calls) < threshold or len(tools) < TOOLS or not turn.finished or turn.calls[0].agent:
            continue  # A subagent's work is judged with the turn that it was part of.
        if went_badly.isdisjoint(event.id for event in turn.events):
            score = 0.8 if thread.checks(turn.calls) else 0.6
            summary = f"Finished a task in {len(turn.calls)} calls"
            events = [turn.events[0], turn.calls[-1]] if turn.events[0].opens_turn else turn.calls[-1:]
            yield Hit(events, score, summary, {"tools": " ".join(tools)})
