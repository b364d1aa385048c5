"""A standing instruction: always, never, from now on, remember."""

from adam.signals.conversation.quoting import in_prose
from adam.signals.conversation.said import Said
from adam.signals.detector import Detector, when_clear_or_repeated
from adam.signals.example import says

POLITE_OPENINGS = ("can you", "could you", "can we")
LONG = 600  # A longer prompt is a specification or a paste, whose "never" is about that task alone.


@Detector(
    label="Standing instruction",
    role="pattern",
    threshold=0.5,
    key=("words",),
    is_finding=when_clear_or_repeated,
    worth=9,
    fires=(says("From now on, run the linter before you commit."),),
    quiet=(says("Never mind. It always fails on Mondays; do you remember why?"),),
)
@in_prose
def find(said: Said) -> float:
    if said.event.name == "#":  # The host's own shortcut for "remember this".
        return 1
    if said.wording.states("directive"):
        brief = said.event.length < LONG or said.event.pasted
        return 0.9 if brief or said.wording.opens_with("directive") else 0.4
    requests = [each for each in said.wording.sentences if each.startswith(POLITE_OPENINGS)]
    return 0.7 if said.wording.holds("directive", "\n".join(requests)) else 0
