"""Remarks and failures that may hold a lesson though no detector is sure, scored for the analyst."""

from adam.language import words
from adam.language.wording import Wording
from adam.signals.conversation.quoting import facts_of, quoted
from adam.signals.detector import LIKELY
from adam.signals.detectors import correction
from adam.signals.failures.causes import EXPECTED, LASTING
from adam.signals.steps import steps_of
from adam.signals.thread import Hit, Hits, Thread

WEIGHTS = {
    "directive": 0.4,
    "fact": 0.3,
    "prohibition": 0.25,
    "preference": 0.2,
    "information": 0.15,
    "wish": 0.15,
}
FAILURE_SCORES = {"hook": 0.7, "other": 0.5, "missing": 0.4, "transient": 0.2, "probe": 0.1}


def remarks(thread: Thread) -> Hits:
    for said in thread.said:
        if said.event.name == "!":
            if any(step.kind in ("check", "act") for step in steps_of(said.event.text)):
                yield quoted(said, 0.3, said="! " + said.event.text[:200])  # They had to run it themselves.
        elif said.is_prose:
            pushback, _ = correction.weigh(said)
            objects = pushback >= LIKELY and words.size(said.wording.text) >= 2
            if objects or not said.wording.routine:
                yield quoted(said, _weigh(said.wording, pushback))
    for call in thread.calls:
        if not call.text:
            continue
        note = Wording(call.text, thread.cues)
        if not note.routine:
            facts = facts_of(note)
            yield Hit([call], min(1, 0.5 + _instructs(note)), facts["said"], facts)


def _weigh(wording: Wording, pushback: float) -> float:
    score = 0.2 + 0.4 * pushback + _instructs(wording)
    penalty = 0 if wording.statements else 0.05  # It only asks.
    if len(wording.own) * 3 < len(wording.text):  # It is mostly pasted.
        penalty += 0.1
    return round(min(1, score - penalty), 2)


def _instructs(wording: Wording) -> float:
    return sum(WEIGHTS[cue] * (1 if wording.states(cue) else 0.4) for cue in WEIGHTS if wording.has(cue))


def failures(thread: Thread) -> Hits:
    for failure in thread.failures.values():
        is_check = thread.decisions[failure.call.id] == "verify"
        unexplained_check = is_check and failure.cause in ("other", "probe")
        if failure.cause not in EXPECTED and not unexplained_check:
            score = 0.8 if failure.cause in LASTING else FAILURE_SCORES[failure.cause]
            yield Hit([failure.call], score, failure.summary, failure.facts, wasted=[failure.call])
