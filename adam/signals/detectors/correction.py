"""A prompt that sets the assistant right, judged by the conversation as much as by its words."""

import re
from collections.abc import Callable

from adam.language import words
from adam.language.wording import shows_failure
from adam.signals.conversation.quoting import quoted
from adam.signals.conversation.said import Said
from adam.signals.detector import Batch, Detector, when_repeated
from adam.signals.example import calls, interrupts, replies, says
from adam.signals.steps import EDITING_TOOLS
from adam.signals.thread import Hits, Thread

UNDOING = re.compile(r"\bgit (?:revert|restore|reset|checkout (?:\S+ )?--) ")


def _edited(said: Said) -> bool:
    return any(event.tool in EDITING_TOOLS for event in said.before)


def _delivered(said: Said) -> bool:
    return _edited(said) or said.last_reply.states("done")


def _shows_failure(said: Said) -> bool:
    return shows_failure(f"{said.event.text}{said.event.tail}\n{said.event.paste}")


def _only_moves_on(said: Said) -> bool:
    wording, objections = said.wording, ("prohibition", "correction", "challenge", "persistence")
    return wording.routine and not wording.opens_with("refusal") and not any(map(wording.has, objections))


def _doubts(said: Said) -> bool:
    """An opening "hmm" is filler, so it is gone from the sentences in which cues are looked for."""
    return said.wording.has("doubt") or said.wording.own.startswith("hm")


def _is_curt(said: Said) -> bool:
    """In a long prompt, "don't" and "instead" are details of a new task."""
    redirects = said.wording.states("prohibition") or said.wording.states("alternative")
    return redirects and not said.first and words.size(said.event.text) <= 10


def _answers_a_question(said: Said) -> bool:
    asked = said.last_reply.text.rstrip("*_ ").endswith(("?", "？"))
    return asked and said.wording.opens_with("refusal") and not said.wording.has("alternative")


# Name, weight, test. After a change, run benchmarks/corrections.py, which shows what each is worth.
CUES: tuple[tuple[str, float, Callable[[Said], bool]], ...] = (
    ("refuses", 0.6, lambda s: s.wording.opens_with("refusal")),
    ("says it is wrong", 0.55, lambda s: s.wording.states("correction")),
    ("challenges", 0.55, lambda s: s.wording.has("challenge")),
    ("says it persists", 0.5, lambda s: not s.first and s.wording.leads_with("persistence")),
    ("objects", 0.25, lambda s: not s.first and s.wording.has("objection")),
    ("denies", 0.25, lambda s: not s.first and s.wording.leads_with("denial")),
    ("takes it back", 0.15, lambda s: not s.first and s.wording.has("reversal")),
    ("forbids", 0.25, lambda s: s.wording.states("prohibition")),
    ("names another way", 0.25, lambda s: s.wording.states("alternative")),
    ("is curt", 0.2, _is_curt),
    ("doubts", 0.1, _doubts),
    ("reports a fault", 0.25, lambda s: not s.first and s.wording.has("complaint")),
    ("leads with it after done", 0.25, lambda s: s.wording.leads_with("complaint") and _delivered(s)),
    ("pastes a failure after done", 0.4, lambda s: _shows_failure(s) and _delivered(s)),
    ("follows a stop", 0.3, lambda s: s.after_stopping),
    ("follows an edit", 0.1, _edited),
    ("is admitted", 0.4, lambda s: not s.first and s.answer.has("admission")),
    ("is conceded", 0.3, lambda s: not s.first and s.answer.has("concession")),
    ("is diagnosed", 0.25, lambda s: not s.first and s.answer.has("diagnosis")),
    ("is undone", 0.15, lambda s: not s.first and any(UNDOING.search(e.command) for e in s.after[:4])),
    ("answers a question", -0.15, _answers_a_question),
    ("only asks", -0.05, lambda s: not s.wording.statements and not s.wording.has("challenge")),
    ("only moves on", -0.4, _only_moves_on),
    ("praises", -0.15, lambda s: s.wording.opens_with("praise")),
    ("sets a first task", -0.3, lambda s: s.first and words.size(s.event.text) > 20),
)


def weigh(said: Said) -> tuple[float, list[str]]:
    """The score, and the cues behind it."""
    held = [(name, weight) for name, weight, test in CUES if test(said)]
    return round(min(1, max(0, sum(weight for _, weight in held))), 2), [name for name, _ in held]


def _is_finding(batch: Batch) -> bool:
    return len(batch) >= 3 or when_repeated(batch)


@Detector(
    label="Corrected more than once",
    role="pushback",
    threshold=0.5,
    key=("words",),
    is_finding=_is_finding,
    worth=5,
    # It scores just under 1, so that the self-test notices a threshold that only the plainest would meet.
    fires=(says("Add a lock file"), calls("Read", "a"), interrupts(), says("No, the other folder")),
    quiet=(says("Add a lock file"), replies("Done."), says("no rush on this"), says("Now add a test")),
)
def find(thread: Thread, threshold: float) -> Hits:
    for said in thread.said:
        if not said.is_prompt:
            continue
        score, cues = weigh(said)
        if score >= threshold:
            rework = [event for event in said.after if event.kind == "call"]
            yield quoted(said, score, wasted=rework, cues=", ".join(cues))
