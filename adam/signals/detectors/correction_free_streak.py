"""Several prompts in a row with no correction among them."""

from adam.signals.conversation.said import Said
from adam.signals.detector import Detector
from adam.signals.example import says
from adam.signals.thread import Hit, Hits, Thread


@Detector(
    label="No corrections",
    role="win",
    threshold=5,
    days=60,
    key=("skill",),
    fires=[says(f"Add page {number} now") for number in range(12)],
    quiet=[says("Add a page"), says("No, that's wrong")] * 4,
)
def find(thread: Thread, threshold: float) -> Hits:
    corrections = thread.cited("correction")
    streak: list[Said] = []
    for said in thread.said:
        if said.event.id in corrections or said.after_stopping:
            streak = []
        elif said.event.kind != "command" and not said.resent:
            streak.append(said)
        if streak and len(streak) >= threshold:
            skills = [each.skill for each in streak if each.skill]
            summary = f"{len(streak)} prompts with no correction"
            yield Hit([each.event for each in streak], 0.5, summary, skill=skills[0] if skills else "")
            streak = []
