"""The audit stage: questions about the user's instructions, each put to the analyst once.

A kind of question is a module here, a row in `KINDS`, and a section in `agents/audit.md`.
"""

import math
from typing import Any, NamedTuple

from adam import clock
from adam.config import Config
from adam.findings.scope import Scope
from adam.proposals import scoping
from adam.reflect import reading, replies, runs
from adam.reflect.audit import candidates, rules
from adam.reflect.audit.questions import Asking, Kind, Reply
from adam.reflect.pack import LIMIT, RESERVED, Pack, size
from adam.reflect.replies import Outcome

STAGE = "audit"
# Under their keys in the reply, in the order that they are asked.
KINDS = {
    "problems": Kind("candidate", "Candidates", candidates.ask, candidates.take, candidates.offer),
    "rules": Kind("passage", "Passages", rules.ask, rules.take, rules.offer),
}


class Plan(NamedTuple):
    """What an audit is about to do."""

    items: dict[str, int]  # By their noun.
    packs: int
    packs_left_over: int  # Beyond the budget.
    queued: int  # Proposals from earlier answers.
    expected: dict[str, int]


def begin(run: runs.Run, config: Config) -> Plan:
    """All that needs no model."""
    run.auditing = runs.Auditing()
    run.scope = Scope(run.scope.project or scoping.project_unless_home("."))
    _offer(run, config)
    left = _unanswered(run, config)
    needed = _packs_for(left)
    packs = min(needed, config.analyst.max_packs)
    run.reading = runs.Reading(updated=clock.stamp(), packs=packs)
    run.left_out = sum(len(each.entries) for each in left.values())
    items = {KINDS[key].noun: len(each.entries) for key, each in left.items()}
    expected = {"calls": packs, "tokens": packs * reading.TOKENS_A_CALL}
    return Plan(items, packs, needed - packs, len(run.proposals), expected)


def continues(run: runs.Run, project: str | None) -> bool:
    """Whether `adam prepare audit` belongs to this run, and does not begin another."""
    return run.auditing is not None and reading.continues(run, Scope(project))


def next_pack(run: runs.Run, config: Config) -> Pack:
    if not run.reading.updated:
        begin(run, config)
    assert run.auditing is not None
    pack, asked, left = Pack(), {}, _unanswered(run, config)
    pack.add("# The audit of one person's instructions for Claude Code")
    pack.add_guidance(STAGE, config)
    for key, (entries, facts) in left.items():
        if size([*facts, *entries[0].lines]) + RESERVED <= pack.room:
            pack.add(*facts)
            asked[key] = [each.id for each in pack.fill(KINDS[key].heading, entries)]
    run.auditing.asked = asked
    run.left_out = sum(len(each.entries) for each in left.values())
    remaining = run.left_out - sum(map(len, asked.values()))
    number = run.reading.packs_read + 1
    later = max(_packs_for(left) - 1, 1) if remaining else 0
    run.reading.handout = runs.Handout(number=number, remaining=remaining)
    run.reading.packs, run.reading.updated = min(number + later, config.analyst.max_packs), clock.stamp()
    wanted = f"Your reply needs: {', '.join(asked)}." if asked else "There is nothing new to ask."
    return pack.close(run.begin(STAGE), wanted)


def submit(run: runs.Run, document: dict[str, Any], config: Config) -> Outcome:
    assert run.auditing is not None
    outcome, asked = Outcome(), run.auditing.asked
    for key in asked:
        replies.require(document, key)
    for key, ids in asked.items():
        KINDS[key].take(Reply(document, run.stages[STAGE].pack, ids), run, config, outcome)
        run.auditing.put = sorted({*run.auditing.put, *ids})
    run.reading.packs_read, run.reading.updated = run.reading.handout.number, clock.stamp()
    run.left_out = run.reading.handout.remaining
    _offer(run, config)
    return outcome


def _offer(run: runs.Run, config: Config) -> None:
    for kind in KINDS.values():
        kind.offer(run, config)


def _unanswered(run: runs.Run, config: Config) -> dict[str, Asking]:
    """What this run has put without getting a valid answer is left to the next, or it would never end."""
    put = set(run.auditing.put if run.auditing else ())
    left = {}
    for key, kind in KINDS.items():
        entries, facts = kind.ask(run.scope.project, config)
        if entries := [each for each in entries if each.id not in put]:
            left[key] = Asking(entries, facts)
    return left


def _packs_for(left: dict[str, Asking]) -> int:
    shares = [
        sum(size(each.lines) for each in entries) / (LIMIT - 2 * RESERVED - size(facts))
        for entries, facts in left.values()
    ]
    return math.ceil(sum(shares))
