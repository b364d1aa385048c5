"""The parts of a trigger that look back: what a session remembers of each call, and what follows from it.

A fact is a word and a digest, so a session's markers hold no path and no command.
"""

from __future__ import annotations

from adam.capture.digest import digest
from adam.capture.project import MADE
from adam.capture.reach import Reach
from adam.capture.triggers import parts
from adam.capture.triggers.moment import Moment, Step, has_failed, has_run
from adam.capture.triggers.parts import values

TYPE_CHECKING = False
if TYPE_CHECKING:
    from adam.capture.triggers.moment import Record
    from adam.capture.triggers.parts import Trigger

RAN, EDITED, PASSED = "ran", "edited", "passed"


def follows_edits(trigger: Trigger) -> bool:
    return "needs" in trigger or "after_editing" in trigger


def checks(needs: str) -> list[list[str]]:
    """`(gofmt || make fmt) && make lint` is two checks, and the first has two spellings."""
    found = []
    for check in needs.split("&&"):
        check = check.strip()
        check = check[1:-1] if check[:1] + check[-1:] == "()" else check
        found.append([spelling.strip() for spelling in check.split("||")])
    return found


def needed_commands(trigger: Trigger) -> list[str]:
    return [command for needs in values(trigger, "needs") for check in checks(needs) for command in check]


def learned(trigger: Trigger, moment: Moment, reach: Reach) -> list[str]:
    """What a session must remember for this trigger, if the call runs and passes."""
    facts = [_fact(RAN, x) for x in values(trigger, "unless") if moment.positions(x, loosely=True)]
    if follows_edits(trigger):
        facts += _edits_and_checks(trigger, moment.steps(with_files=True), reach)
    return facts


def still_true(facts: list[str], record: Record) -> list[str]:
    """Once the call is over. A shell line that failed may still have changed a file on its way."""
    if not has_run(record):
        return []
    if not has_failed(record):
        return facts
    kept = (RAN, EDITED) if record.get("command") else (RAN,)
    return [fact for fact in facts if fact.startswith(kept)]


def is_lifted(trigger: Trigger, step: Step) -> bool:
    """`pytest && git commit` has run the tests by the time it commits."""
    unless = str(trigger["unless"])
    for at in step.moment.positions(unless, loosely=True):
        if "command" not in trigger or at <= (step.at or 0):
            return True
    return _fact(RAN, unless) in step.moment.session.facts()


def passed_since_edit(trigger: Trigger, step: Step) -> set[str] | None:
    """The needed commands that have passed since the last edit. None if nothing was edited."""
    reach, moment = step.reach or Reach({}), step.moment
    earlier = [each for each in moment.steps(with_files=True) if (each.at or 0) < (step.at or 0)]
    facts = [*moment.session.facts(), *_edits_and_checks(trigger, earlier, reach)]
    key = _key(trigger, reach)
    if _fact(EDITED, key) not in facts:
        return None
    since = facts[len(facts) - facts[::-1].index(_fact(EDITED, key)) :]
    return {command for command in needed_commands(trigger) if _fact(PASSED, key, command) in since}


def missing(trigger: Trigger, step: Step) -> list[str]:
    """What is left to run of the first alternative. Empty if any is complete, or nothing was edited."""
    passed = passed_since_edit(trigger, step)
    if passed is None:
        return []
    left = []
    for needs in values(trigger, "needs"):
        left.append([check[0] for check in checks(needs) if passed.isdisjoint(check)])
    return left[0] if all(left) else []


def _edits_and_checks(trigger: Trigger, steps: list[Step], reach: Reach) -> list[str]:
    from adam.capture.triggers import places

    facts, key, needed = [], _key(trigger, reach), needed_commands(trigger)
    for step in steps:
        if step.edits:
            placed = places.within(reach, step)
            if placed and placed.in_project and _is_watched(trigger, placed):
                facts.append(_fact(EDITED, key))
            continue
        run = [command for command in needed if step.is_command(command, loosely=True)]
        if run and parts.not_excepted(trigger, step) and places.runs_in_project(reach, step):
            facts += [_fact(PASSED, key, command) for command in run]
    return facts


def _is_watched(trigger: Trigger, step: Step) -> bool:
    globs = values(trigger, "after_editing")
    is_named = parts.has_path(globs, step) if globs else not _is_by_product(step)
    return is_named and not parts.has_path(values(trigger, "except_path"), step)


def _is_by_product(step: Step) -> bool:
    """A log that a command leaves, or a cache or a build that it clears away."""
    if step.write is None:
        return False
    is_output = not (step.write.text or step.write.removes) and step.path.endswith((".log", ".out", ".txt"))
    return is_output or not MADE.isdisjoint(step.relative.split("/"))


def _key(trigger: Trigger, reach: Reach) -> str:
    """Lessons that watch other files, or make other exceptions, keep facts of their own."""
    names = ("after_editing", "needs", "except_path", "except_command")
    return digest(reach.project or "", reach.subfolder, *(str(trigger.get(name)) for name in names))


def _fact(word: str, *about: str) -> str:
    return f"{word} {digest(*about)}"
