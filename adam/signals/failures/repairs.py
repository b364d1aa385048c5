"""Whether a call that worked is the repair of one that failed, and what made the difference."""

import re
import shlex
from collections.abc import Iterator

from adam.signals.failures import variants
from adam.signals.failures.attempt import PLAIN, POSSIBLE, PROBABLE, Attempt, Repair, same_file, stays_done
from adam.signals.steps import Step, steps

FETCHERS = ("curl", "wget", "gh", "glab")
# No edit to the code mends these, so one made meanwhile does not make it red-green work.
BEYOND_EDITS = ("program", "usage", "glob", "folder", "hook")
_SHOWS_OR_SKIPS = re.compile(r"DEBUG|VERBOSE|TRACE|LOG|UPDATE|SNAPSHOT|COLOR")


def repair(attempt: Attempt) -> Repair | None:
    failed = attempt.failure.step
    if attempt.edited and attempt.failure.cause not in BEYOND_EDITS:
        return None
    if failed is None or not attempt.call.command:
        return _by_tool(attempt)
    return next((each for step in steps(attempt.call) for each in _by_step(attempt, failed, step)), None)


def _by_step(attempt: Attempt, failed: Step, step: Step) -> Iterator[Repair]:
    failure = attempt.failure
    if failed.kind != "look" and (step.kind == "look" or "||" in attempt.call.command):
        return  # After `a || b`, it is not known which of them worked.
    same = step.words == failed.words
    if same or (step.head == failed.head and failure.cause in ("program", "folder", "hook", "permission")):
        yield from _by_setting(attempt, failed, step)
        yield from _by_folder(attempt, step)
    if not same and failure.cause not in ("work", "transient", "probe"):
        yield from variants.by_program(attempt, failed, step)
        yield from variants.by_arguments(attempt, failed, step)
    if same and failure.cause == "glob" and _quotes(attempt.call.command, failure.target):
        yield Repair("variant", shlex.join(step.words), PLAIN)
    elif same or (step.head == failed.head and failure.cause in ("program", "hook")):
        yield from _by_prior_step(attempt, step)


def _quotes(command: str, word: str) -> bool:
    return f"'{word}" in command or f'"{word}' in command


def _lead_up(attempt: Attempt, step: Step) -> list[Step]:
    """The steps that worked since the failure and before this one, and that the failed call did not have."""
    line = steps(attempt.call)
    earlier = [each for call in attempt.between if call.worked for each in steps(call)]
    tried = {each.words for each in steps(attempt.failure.call)}
    return [each for each in (*earlier, *line[: line.index(step)]) if each.words not in tried]


def _by_setting(attempt: Attempt, failed: Step, step: Step) -> Iterator[Repair]:
    if "no_sandbox" in attempt.call.flags and "no_sandbox" not in attempt.failure.call.flags:
        yield Repair("flag", f"{step.text} (with the sandbox off)", attempt.grade())
    exports = [each for each in _lead_up(attempt, step) if each.program == "export"]
    words = {*step.env, *step.words, *(word for each in exports for word in each.words)}
    assigned = (re.match(r"([A-Z_][A-Z\d_]*)=", word) for word in words - {*failed.env, *failed.words})
    if names := [found[1] for found in assigned if found and not _SHOWS_OR_SKIPS.search(found[1])]:
        line = " && ".join(each.text for each in (*exports, step))
        yield Repair("environment", line, attempt.grade(*names))


def _by_folder(attempt: Attempt, step: Step) -> Iterator[Repair]:
    failure, call = attempt.failure, attempt.call
    moves = [each for each in _lead_up(attempt, step) if each.program in ("cd", "pushd")]
    if failure.cause in ("work", "transient") or not (moves or call.cwd != failure.call.cwd):
        return
    if step.kind == "look" and failure.cause != "missing":
        return
    folder = moves[-1].words[-1] if moves else call.cwd
    inside = folder.removeprefix(call.project + "/")
    astray = failure.drifted or folder == call.project or inside.startswith(("/", "..", "~", "$"))
    score = POSSIBLE if astray or step.kind not in ("check", "act") else attempt.grade()
    yield Repair("folder", f"cd {shlex.quote(inside)} && {step.text}", score)


def _by_prior_step(attempt: Attempt, step: Step) -> Iterator[Repair]:
    cause = attempt.failure.cause
    prior = [each for each in _lead_up(attempt, step) if _prepares(each) and each.head != step.head]
    advised = [each for each in prior if " " in each.head and attempt.names(each.head)]
    if cause == "transient":
        return
    if advised and cause != "work":
        yield Repair("prior_step", advised[0].text, POSSIBLE if _stays_done(advised[0]) else PLAIN)
    elif cause == "hook" and attempt.edited:
        yield Repair("prior_step", "an edit of what the hook named", POSSIBLE)
    elif prior and not (cause == "work" and prior[-1].kind == "check"):
        last = next((each for each in prior if each.kind == "setting"), prior[-1])
        ceiling = PLAIN if len(prior) == 1 else PROBABLE  # Of several steps, any may have been the one.
        yield Repair(
            "prior_step", last.text, POSSIBLE if _stays_done(last) else min(attempt.grade(), ceiling)
        )


def _prepares(step: Step) -> bool:
    if step.kind == "setting":
        return step.program in ("source", ".", "eval", "nvm", "conda")
    if step.kind == "check":
        return bool(re.search(r"build|compile|fmt|format", step.head))
    return step.kind == "act" and step.program not in ("git", "gh", "curl", "kill", "pkill")


def _stays_done(step: Step) -> bool:
    return step.kind != "setting" and stays_done(step.core[:3])


def _by_tool(attempt: Attempt) -> Repair | None:
    """Where either call is not a shell's, all there is to go by is what it was aimed at."""
    failure, call = attempt.failure, attempt.call
    aim = call.command or call.path or call.detail
    worked = aim if call.command else f"{call.tool} {aim}".strip()
    if failure.step:
        shared = failure.cause == "program" and call.detail in failure.step.words[1:]
        return Repair("other_tool", worked, PROBABLE) if shared else None
    if call.tool == failure.call.tool:
        if not (failure.target and same_file(failure.target, call.path)):
            return None
        if call.tool.startswith("mcp__") and failure.relative and call.path.startswith("/"):
            return Repair("variant", "the same call with an absolute path", PLAIN)
        return Repair("variant", worked, POSSIBLE)
    for step in steps(call):
        if step.program in FETCHERS and _fetches(step, failure.target):
            return Repair("other_tool", step.text, POSSIBLE if failure.cause == "transient" else PROBABLE)
    return None


def _fetches(step: Step, url: str) -> bool:
    """The step has at least half of the URL's path in it."""
    parts = [part for part in url.split("/")[3:] if part] if "://" in url else []
    return bool(parts) and 2 * sum(part in step.text for part in parts) >= len(parts)
