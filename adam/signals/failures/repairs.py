"""Whether a call that worked may be the repair of one that failed, where `cures` cannot be sure."""

import re
from posixpath import commonprefix, split, splitext

from adam.signals.failures import variants
from adam.signals.failures.attempt import POSSIBLE, PROBABLE, Attempt, Repair, is_install, same_file
from adam.signals.failures.causes import INCIDENTAL
from adam.signals.steps import EXPLORING_TOOLS, Step, steps, subject

SHARED_START = 5  # Characters, of two files' names.
FETCHERS = ("curl", "wget", "gh", "glab")
# Editing code cannot fix these causes, so an edit between the two calls does not explain the success.
BEYOND_EDITS = ("program", "usage", "glob", "folder", "hook")
_NOT_A_FIX = re.compile(r"DEBUG|VERBOSE|TRACE|LOG|UPDATE|SNAPSHOT|COLOR")  # In a variable's name.


def repair(attempt: Attempt) -> Repair | None:
    failed = attempt.failure.step
    if attempt.edited and attempt.failure.cause not in BEYOND_EDITS:
        return None
    if failed is None or not attempt.call.command:
        return _by_tool(attempt)
    for step in attempt.candidates():
        compare = _by_same_command if step.words == failed.words else _by_changed_command
        if found := compare(attempt, failed, step):
            return found
    return None


def _by_same_command(attempt: Attempt, failed: Step, step: Step) -> Repair | None:
    return _by_setting(attempt, failed, step) or _by_folder(attempt, step) or _by_prior_step(attempt, step)


def _by_changed_command(attempt: Attempt, failed: Step, step: Step) -> Repair | None:
    cause, same_head = attempt.failure.cause, step.head == failed.head
    found = None
    if same_head and cause in ("program", "folder", "hook", "permission"):
        found = _by_setting(attempt, failed, step) or _by_folder(attempt, step)
    if not found and cause not in INCIDENTAL:
        found = variants.by_program(attempt, failed, step) or variants.by_arguments(attempt, failed, step)
    if not found and same_head and cause in ("program", "hook"):
        found = _by_prior_step(attempt, step)
    return found


def _by_setting(attempt: Attempt, failed: Step, step: Step) -> Repair | None:
    if attempt.left_sandbox:
        return Repair("flag", f"{step.text} (with the sandbox off)", attempt.score())
    variables = [name for name in attempt.new_variables(failed, step) if not _NOT_A_FIX.search(name)]
    return Repair("environment", attempt.with_exports(step), attempt.score(*variables)) if variables else None


def _by_folder(attempt: Attempt, step: Step) -> Repair | None:
    failure, call = attempt.failure, attempt.call
    if failure.cause in ("work", "transient") or (step.kind == "look" and failure.cause != "missing"):
        return None
    folder = step.folder(call)
    if not folder or failure.step is None or folder == failure.step.folder(failure.call):
        return None
    in_subfolder = folder.startswith(call.root + "/")
    lasting = in_subfolder and step.kind in ("check", "act") and not failure.missed_after_cd
    place = "the project's root" if folder == call.root else folder.removeprefix(call.root + "/")
    return Repair("folder", f"the same, from {place}", attempt.score() if lasting else POSSIBLE)


def _by_prior_step(attempt: Attempt, step: Step) -> Repair | None:
    cause = attempt.failure.cause
    if cause == "transient" or re.search("(?:syntax|parse) error", attempt.failure.line):
        return None
    prior = attempt.preparations(step)
    for each in prior:
        if cause != "work" and " " in each.head and attempt.error_suggests(each.head):
            return _prior_step(each, PROBABLE)
    if cause == "hook" and attempt.edited:
        return Repair("prior_step", "an edit of what the hook named", POSSIBLE)
    return _likeliest_of(prior, attempt)


def _likeliest_of(prior: list[Step], attempt: Attempt) -> Repair | None:
    if not prior or (attempt.failure.cause == "work" and prior[-1].kind == "check"):
        return None
    settings = [step for step in prior if step.kind == "setting"]
    return _prior_step(settings[0] if settings else prior[-1], attempt.score())


def _prior_step(step: Step, score: float) -> Repair:
    needed_once = step.kind != "setting" and is_install(step.core[:3])
    return Repair("prior_step", step.text, POSSIBLE if needed_once else score)


def _by_tool(attempt: Attempt) -> Repair | None:
    """If either call is not a shell command, only their targets can be compared."""
    failure, call = attempt.failure, attempt.call
    worked = call.command or f"{call.tool} {call.path or call.detail}".strip()
    if failure.step:
        same_target = failure.cause == "program" and call.detail in failure.step.words[1:]
        return Repair("other_tool", worked, PROBABLE) if same_target else None
    if failure.cause == "missing" and _is_the_file_meant(attempt):
        return Repair("variant", f"{call.tool} {call.path.removeprefix(call.root + '/')}", POSSIBLE)
    if call.tool != failure.call.tool:
        return _by_fetching(attempt)
    if not same_file(failure.target, call.path):
        return None
    return Repair("variant", worked, POSSIBLE)


def _is_the_file_meant(attempt: Attempt) -> bool:
    """A file in the same folder was then read: with another ending, or after a search, with a like name."""
    failed, call = attempt.failure.call, attempt.call
    (folder, guess), (same, name) = (split(x.path.removeprefix(x.root + "/")) for x in (failed, call))
    if call.tool not in EXPLORING_TOOLS or folder != same or guess == name:
        return False
    searched = any(each.tool == "Glob" or subject(each) in ("ls", "find") for each in attempt.between)
    starts_alike = len(commonprefix([guess, name])) >= SHARED_START
    return splitext(guess)[0] == splitext(name)[0] or (searched and starts_alike)


def _by_fetching(attempt: Attempt) -> Repair | None:
    """A tool could not fetch a URL, and then a command with at least half of the URL's path did."""
    url = attempt.failure.target
    parts = [part for part in url.split("/")[3:] if part]
    if "://" not in url or not parts:
        return None
    score = POSSIBLE if attempt.failure.cause == "transient" else PROBABLE
    for step in steps(attempt.call):
        shared = [part for part in parts if part in step.text]
        if step.program in FETCHERS and len(shared) >= len(parts) / 2:
            return Repair("other_tool", step.text, score)
    return None
