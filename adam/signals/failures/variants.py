"""Repairs that reword a command: another program, a wrapper, other arguments."""

import re
from collections.abc import Iterator, Sequence

from adam.signals.failures.attempt import PLAIN, POSSIBLE, PROBABLE, Attempt, Repair, same_file, stays_done
from adam.signals.failures.failure import Failure
from adam.signals.steps import INTERPRETER, Step

# Programs that do one another's job.
FAMILIES = [
    frozenset(family.split())
    for family in (
        "npm pnpm yarn bun, npx pnpx bunx, python python3 python2 py, pip pip3 pipx uv poetry conda, "
        "docker podman docker-compose nerdctl, make just task gmake, mvn mvnw, gradle gradlew, curl wget, "
        "rg grep ggrep ag, fd fdfind find, sed gsed, terraform tofu"
    ).split(",")
]
JOBS = ("test|jest|spec|mocha", "lint|ruff|flake8|clippy", "build|compile")
FOLDER_OPTIONS = frozenset(
    "-C --prefix --cwd --dir --directory --manifest-path --project --workspace".split()
)
NARROWING = frozenset("-k -x -t -u -run -v -vv --fix --write --dry-run --collect-only --update".split())


def by_program(attempt: Attempt, failed: Step, step: Step) -> Iterator[Repair]:
    """The same job, with a wrapper put on or taken off, or by another program."""
    cause = attempt.failure.cause
    if step.words[0] == failed.words[0] and step.head == failed.head:
        return
    likeness = _overlap(failed.core[1:], step.core[1:])
    close = likeness >= 0.5 or (
        cause == "program" and (failed.kind == step.kind != "act" or not failed.core[1:])
    )
    if _wraps(step, failed) or (
        close and step.core[0] == failed.core[0] and step.words[0] != failed.words[0]
    ):
        yield Repair("variant", step.text, attempt.grade(step.program))
    elif step.program == failed.program:
        return
    elif close and any({step.program, failed.program} <= family for family in FAMILIES):
        how = "variant" if step.program.startswith(failed.program) else "other_tool"
        if cause == "program" or step.kind == failed.kind:
            yield Repair(how, step.text, attempt.grade(step.program))
    elif cause in ("program", "usage") and (_same_job(failed, step) or (failed.core[1:] and likeness > 0.6)):
        yield Repair("other_tool", step.text, PROBABLE)


def _same_job(one: Step, other: Step) -> bool:
    heads = (one.head + one.core[0], other.head + other.core[0])
    return one.kind == other.kind == "check" and any(
        all(re.search(job, each) for each in heads) for job in JOBS
    )


def _wraps(one: Step, other: Step) -> bool:
    """`docker exec app pytest` wraps `pytest`, but `pip install pytest` does not."""
    inner, outer = sorted(
        ([word.removeprefix("./") for word in step.words] for step in (one, other)), key=len
    )
    wrapper = outer[: -len(inner)]
    if not wrapper or outer[-len(inner) :] != inner or stays_done(wrapper):
        return False
    return len(inner) > 1 or bool({"run", "exec", "--"} & set(wrapper) or INTERPRETER.match(wrapper[0]))


def by_arguments(attempt: Attempt, failed: Step, step: Step) -> Iterator[Repair]:
    failure = attempt.failure
    if step.core[0] != failed.core[0] or failed.kind == "script" or failure.cause in ("program", "glob"):
        return
    dropped, added = set(failed.core) - set(step.core), set(step.core) - set(failed.core)
    options = [word for word in dropped | added if word[:1] in "-+"]  # The empty argument is one, too.
    how = "folder" if added & FOLDER_OPTIONS else "flag" if options else "variant"
    if failure.cause == "usage" and (dropped or not options):
        yield from _by_usage(failure, failed, step, how)
    elif not set(failed.head.split()) <= set(step.head.split()) or (
        added & NARROWING and step.kind == "check"
    ):
        return
    elif failure.cause == "missing" and how != "folder":
        if failure.target and any(same_file(failure.target, word) for word in added):
            yield Repair("folder", step.text, POSSIBLE)
    elif options and not dropped:
        yield Repair(how, step.text, attempt.grade(*filter(None, options)))
    elif _overlap(failed.core, step.core) >= 0.6 and failure.cause != "hook":
        yield Repair(how, step.text, POSSIBLE)


def _by_usage(failure: Failure, failed: Step, step: Step, how: str) -> Iterator[Repair]:
    """What the program objected to is gone, and the rest is much the same."""
    before, after = _pieces(failed), _pieces(step)
    offenders = before.intersection(failure.offenders)
    if offenders and offenders <= after:
        return
    renamed = any(each in step.head for each in offenders) or (step.kind == failed.kind == "check")
    close = _overlap(failed.core[1:], step.core[1:]) >= 0.5
    if offenders and (step.head == failed.head or renamed) and not _inspects(step):
        yield Repair(how, step.text, PLAIN)
    elif step.head == failed.head and not _inspects(step):
        yield Repair(how, step.text, PROBABLE if close else POSSIBLE)
    elif step.head != failed.head and close:
        yield Repair("variant", step.text, PROBABLE)


def _inspects(step: Step) -> bool:
    """Asks what there is to run, and runs none of it."""
    return step.head.endswith(" run") or any(
        word.startswith(("--list", "--collect", "--dry")) for word in step.core
    )


def _pieces(step: Step) -> set[str]:
    return {piece for word in step.words for piece in re.split("[,=]", word)}


def _overlap(one: Sequence[str], other: Sequence[str]) -> float:
    first, second = set(one) - {"run"}, set(other) - {"run"}
    return 2 * len(first & second) / (len(first) + len(second)) if first or second else 1
