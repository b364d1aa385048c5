"""A call failed, and another way of making it then worked."""

from collections.abc import Sequence

from adam.journal.events import Event
from adam.language import words
from adam.signals.detector import Detector, when_clear_or_repeated
from adam.signals.example import calls, runs
from adam.signals.failures import contrast, cures, repairs, safeguards
from adam.signals.failures.attempt import POSSIBLE, PROBABLE, Attempt, Repair
from adam.signals.failures.failure import COMMAND_SHOWN, SHORTEST_ERROR, Failure
from adam.signals.thread import Hit, Hits, Thread
from adam.text import line

REACH = 8  # How many calls later the fix may come.
Fix = tuple[Attempt, Repair]


@Detector(
    label="Failed, then worked",
    role="struggle",
    threshold=0.5,
    key=("where", "fingerprint"),
    is_finding=when_clear_or_repeated,
    worth=6,
    divisor=1,
    fires=(runs("pytest", "bash: pytest: command not found"), runs("ls"), runs("uv run pytest")),
    quiet=(runs("pytest", "1 failed, 3 passed"), calls("Edit", "cart.py"), runs("pytest")),
)
def find(thread: Thread, threshold: float) -> Hits:
    by_call: dict[str, list[Fix]] = {}
    for at, call in enumerate(thread.calls):
        failure = thread.failures.get(call.id)
        if failure is None or failure.cause in ("protocol", "refusal"):
            continue
        earlier, later = thread.calls[max(0, at - REACH) : at], thread.calls[at + 1 : at + 1 + REACH]
        fix = _first_fix(thread, failure, later)
        if fix and not _evades_refusal(thread, earlier, fix[0].call):
            by_call.setdefault(fix[0].call.id, []).append(fix)
    hits = (_hit(thread, group) for group in by_call.values())
    return (hit for hit in hits if hit.score >= threshold)


def _first_fix(thread: Thread, failure: Failure, later: Sequence[Event]) -> Fix | None:
    """The first with a general cure, or else the first of any kind."""
    first = None
    for at, call in enumerate(later):
        if _refused(thread, call):
            break
        if not call.worked or (call.message and call.message == failure.call.message):
            continue
        attempt = Attempt(failure, call, later[:at], thread.any_edit(later[:at]))
        if repair := cures.cure(attempt):
            return attempt, repair
        if first is None and (repair := repairs.repair(attempt)):
            first = attempt, repair
        if call.digest == failure.call.digest and call.digest:
            break  # The unchanged call works now, so no later change can be the fix.
    return first


def _refused(thread: Thread, call: Event) -> bool:
    failure = thread.failures.get(call.id)
    return call.outcome in ("denied", "rejected") or bool(failure and failure.cause == "refusal")


def _evades_refusal(thread: Thread, earlier: Sequence[Event], worked: Event) -> bool:
    """Whether what worked is much like a call that was refused a moment before."""
    refused = (call for call in earlier if _refused(thread, call))
    return any(words.similarity(_target(call), _target(worked)) >= 0.3 for call in refused)


def _target(call: Event) -> str:
    return f"{call.command} {call.path} {call.detail}"


def _hit(thread: Thread, group: list[Fix]) -> Hit:
    attempt, repair = max(group, key=lambda fix: fix[1].score)
    failure, worked = attempt.failure, attempt.call
    failed = [each.failure.call for each, _ in group if each.failure.cause != "work" or each is attempt]
    loosens = attempt.left_sandbox or safeguards.loosens_more(repair.worked, than=failure.call.command)
    score = POSSIBLE if failure.missed_after_cd and not repair.cure else repair.score
    if loosens:  # Forcing past a hook or an ignore rule says nothing of how it should have been done.
        score = min(score, PROBABLE if failure.cause == "permission" else POSSIBLE)
    facts = failure.facts | _differences(failure, repair)
    summary = failure.summary
    if failure.missed_after_cd:
        facts["fingerprint"] = facts["why"] = summary = (
            "a relative path missed after the shell had changed folder"
        )
    elif repair.how == "flag" and "no_sandbox" in worked.flags:
        facts["fingerprint"] = "the sandbox"
    elif repair.cure == cures.PACKAGES:
        facts["fingerprint"] = "a Python module is missing"
    wasted = [failed[0], *thread.calls_between(failed[0], worked)]
    return Hit([*failed, worked], score, summary, facts, len(failed), wasted, loosens=loosens)


def _differences(failure: Failure, repair: Repair) -> dict[str, str]:
    """A fix is `lasting` if it has a general cure, and an error to recognise it by."""
    lasting = repair.cure and len(failure.error) >= SHORTEST_ERROR
    facts = {"how": repair.how, "worked": line(repair.worked, COMMAND_SHOWN), "lasting": "no"}
    if failure.step and repair.how != "prior_step" and not repair.worked.startswith("the same"):
        failed = failure.step.text
        facts["failed"], facts["worked"] = contrast.side_by_side(failed, repair.worked, COMMAND_SHOWN)
        facts["change"] = contrast.difference(failed, repair.worked)
    return facts | {"lasting": "yes", "cure": repair.cure} if lasting else facts
