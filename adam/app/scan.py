"""From the journal to findings, and to the lessons that code can draft from them alone."""

import contextlib
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from adam import clock, data_files, files, findings, paths, signals
from adam.app import repeats
from adam.config import Config
from adam.errors import AdamError
from adam.findings import ranking
from adam.findings.finding import Finding
from adam.findings.scope import Scope
from adam.lessons import hook_state, queue
from adam.proposals import fix_hints, gates, store
from adam.proposals.model import Proposal


def current(config: Config, scope: Scope) -> list[Finding]:
    """The findings that nobody has decided on yet, in the order in which to act on them."""
    limits: dict[str, Any] = scope.keywords() | {"decided": queue.decided_evidence(store.load_all())}
    found = findings.find(config, **limits)
    return ranking.ranked(repeats.added_to(found, config, findings.windows_for(config, **limits)))


def current_or_older(config: Config, scope: Scope) -> tuple[list[Finding], bool]:
    """And whether they are older. Until the windows have once held something, a scan looks behind them."""
    found, seen = current(config, scope), paths.data(data_files.SCANNED)
    if scope.everything or scope.since is not None or seen.exists():
        return found, False
    if any(map(ranking.is_major, found)):
        with contextlib.suppress(OSError):
            files.write(seen, b"")
        return found, False
    older = current(config, replace(scope, everything=True))
    return (older, True) if any(map(ranking.is_major, older)) or (older and not found) else (found, False)


def queue_fix_hints(found: Iterable[Finding], config: Config) -> list[Proposal]:
    """Queue the lessons that need no model. Scanning again and again must not fill the queue."""
    used, causes, room = set(), set(), config.queue.max_new
    for known in store.load_all():
        used.update(known.evidence)
        if known.status == "pending" or known.in_force:
            causes.add(known.cause)
        if known.from_scan and known.status == "pending":
            room -= 1
    queued: list[Proposal] = []
    for finding in found:
        if len(queued) >= room:
            break
        hint = fix_hints.from_fix(finding)
        if hint and finding.id not in causes and not used.issuperset(finding.evidence):
            with contextlib.suppress(gates.Refused):
                queued.append(queue.offer(hint, config, finding))
    return queued


def note_friction(config: Config, reflected: float) -> None:
    """Tell SessionStart how much has gone wrong since the last /reflect, if that is enough for another."""
    decided = queue.decided_evidence(store.load_all())
    since = clock.iso(reflected)
    fresh = sum(
        signal.ts > since
        for finding in findings.find(config, decided=decided)
        if finding.type not in signals.WINS
        for signal in finding.signals
    )
    hook_state.update(friction=fresh if fresh >= config.reminder.friction else 0)


def finding_without_proposal(id: str, config: Config) -> Finding | None:
    """By its id or the start of that, however old it is."""
    with contextlib.suppress(AdamError):
        store.load(id)
        return None
    if not re.fullmatch("[0-9a-f]{4,8}", id):
        return None
    found = [*current(config, Scope(everything=True)), *findings.find(config, everything=True)]
    return next((each for each in found if each.id.startswith(id)), None)
