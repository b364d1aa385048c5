"""Repairs that reword a command: another program, a wrapper, other arguments."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from adam.language.words import similarity
from adam.signals.failures.attempt import POSSIBLE, PROBABLE, Attempt, Repair, is_install, same_file
from adam.signals.steps import FOLDER_OPTIONS, INTERPRETER, Step

# Programs that do one another's job.
_FAMILIES = """npm pnpm yarn bun, npx pnpx bunx, python python3 python2 py, pip pip3 pipx uv poetry conda,
    docker podman docker-compose nerdctl, make just task gmake, mvn mvnw, gradle gradlew, curl wget,
    rg grep ggrep ag, fd fdfind find, sed gsed, terraform tofu"""
FAMILIES = [frozenset(family.split()) for family in _FAMILIES.split(",")]
JOBS = ("test|jest|spec|mocha|check", "lint|ruff|flake8|clippy", "build|compile")
# A check that passes with one of these added is no longer the same check.
NARROWING = set("-k -x -t -u -run -v -vv --fix --write --dry-run --collect-only --update".split())


class ArgumentEdit(NamedTuple):
    dropped: set[str]
    added: set[str]
    options: list[str]  # Among the dropped and the added. An empty argument counts as one.
    how: str


def _argument_edit(failed: Step, step: Step) -> ArgumentEdit:
    dropped, added = set(failed.core) - set(step.core), set(step.core) - set(failed.core)
    options = [word for word in dropped | added if word[:1] in ("-", "+", "")]
    how = "flag" if options else "variant"
    return ArgumentEdit(dropped, added, options, "folder" if added & FOLDER_OPTIONS else how)


def by_program(attempt: Attempt, failed: Step, step: Step) -> Repair | None:
    """The same job, with a wrapper added or removed, or done by another program."""
    same_first_word = step.words[0] == failed.words[0]
    if same_first_word and step.head == failed.head:
        return None
    similar = overlap(failed.core[1:], step.core[1:]) >= 0.5
    if attempt.failure.cause == "program":  # What replaces a missing program may take other arguments.
        similar = similar or failed.kind == step.kind != "act" or len(failed.core) == 1
    other_wrapper = step.core[0] == failed.core[0] and not same_first_word
    if _wraps(step, failed) or (similar and other_wrapper):
        return Repair("variant", step.text, attempt.score(step.program))
    return None if step.program == failed.program else _by_other_program(attempt, failed, step, similar)


def _by_other_program(attempt: Attempt, failed: Step, step: Step, similar: bool) -> Repair | None:
    cause = attempt.failure.cause
    if similar and are_kin(step.program, failed.program):
        if cause != "program" and step.kind != failed.kind:
            return None
        how = "variant" if step.program.startswith(failed.program) else "other_tool"
        return Repair(how, step.text, attempt.score(step.program))
    same_arguments = len(failed.core) > 1 and overlap(failed.core[1:], step.core[1:]) > 0.6
    if cause in ("program", "usage") and (same_arguments or _same_job(failed, step)):
        return Repair("other_tool", step.text, PROBABLE)
    return None


def _same_job(one: Step, other: Step) -> bool:
    first, second = one.head + one.core[0], other.head + other.core[0]
    both_checks = one.kind == other.kind == "check"
    return both_checks and any(re.search(job, first) and re.search(job, second) for job in JOBS)


def _wraps(one: Step, other: Step) -> bool:
    """`docker exec app pytest` wraps `pytest`, but `pip install pytest` does not."""
    first = [word.removeprefix("./") for word in one.words]
    second = [word.removeprefix("./") for word in other.words]
    inner, outer = sorted((first, second), key=len)
    wrapper = outer[: -len(inner)]
    if not wrapper or outer[-len(inner) :] != inner or is_install(wrapper):
        return False
    return len(inner) > 1 or bool({"run", "exec", "--"} & set(wrapper) or INTERPRETER.match(wrapper[0]))


def by_arguments(attempt: Attempt, failed: Step, step: Step) -> Repair | None:
    """The same program, with other arguments."""
    cause = attempt.failure.cause
    if step.core[0] != failed.core[0] or failed.kind == "script" or cause in ("program", "glob"):
        return None
    if step.text == failed.text or (INTERPRETER.match(failed.core[0]) and step.name != failed.name):
        return None  # Another script is no variant of this one.
    edit = _argument_edit(failed, step)
    if cause == "usage" and (edit.dropped or not edit.options):
        return _by_usage(attempt, failed, step, edit.how)
    same_subcommand = set(failed.head.split()) <= set(step.head.split())
    narrowed = step.kind == "check" and edit.added & NARROWING
    return _by_edit(attempt, failed, step, edit) if same_subcommand and not narrowed else None


def _by_edit(attempt: Attempt, failed: Step, step: Step, edit: ArgumentEdit) -> Repair | None:
    failure = attempt.failure
    if failure.cause == "missing" and edit.how != "folder":
        found_elsewhere = any(same_file(failure.target, word) for word in edit.added)
        return Repair("folder", step.text, POSSIBLE) if found_elsewhere else None
    if edit.options and not edit.dropped:
        return Repair(edit.how, step.text, attempt.score(*filter(None, edit.options)))
    if overlap(failed.core, step.core) >= 0.6 and failure.cause != "hook":
        return Repair(edit.how, step.text, POSSIBLE)
    return None


def _by_usage(attempt: Attempt, failed: Step, step: Step, how: str) -> Repair | None:
    """What the program objected to is gone, and the rest is much the same."""
    rejected = failed.pieces.intersection(attempt.failure.rejected_words)
    if rejected and rejected <= step.pieces:
        return None
    similar = overlap(failed.core[1:], step.core[1:]) >= 0.5
    if step.head == failed.head:
        score = PROBABLE if similar else POSSIBLE
        return None if _only_lists(step) else Repair(how, step.text, PROBABLE if rejected else score)
    if any(_same_job(failed, step) or word in step.head for word in rejected) and not _only_lists(step):
        return Repair(how, step.text, PROBABLE)
    return Repair("variant", step.text, PROBABLE) if similar else None


def _only_lists(step: Step) -> bool:
    """Whether it shows what could be run without running it, as a bare `npm run` does."""
    listing_option = any(word.startswith(("--list", "--collect", "--dry")) for word in step.core)
    return listing_option or step.head.endswith(" run")


def are_kin(program: str, other: str) -> bool:
    return any({program, other} <= family for family in FAMILIES)


def overlap(one: Sequence[str], other: Sequence[str]) -> float:
    first, second = set(one) - {"run"}, set(other) - {"run"}
    return similarity(first, second) if first or second else 1
