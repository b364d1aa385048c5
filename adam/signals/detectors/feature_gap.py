"""A wish for something that the assistant cannot do."""

from adam.signals.conversation.quoting import prose_by
from adam.signals.conversation.said import Said
from adam.signals.detector import Detector, when_repeated
from adam.signals.example import says


def weigh(said: Said) -> float:
    return min(1, 0.7 * said.wording.has("wish") + 0.5 * said.answer.has("inability"))


DETECTOR = Detector(
    type="feature_gap",
    label="Wished for",
    role="pattern",
    find=prose_by(weigh),
    threshold=0.5,
    key=("words",),
    stands=when_repeated,
    worth=3,
    fires=(says("I wish you could read the staging logs"),),
    quiet=(says("Read the staging logs"),),
)
