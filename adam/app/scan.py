"""From the journal to findings, and to the lessons that code can draft from them alone."""

import contextlib
import re
from collections.abc import Iterable

from adam import clock, files, findings, signals
from adam.config import Config
from adam.effects import confirmations, grouping
from adam.errors import AdamError
from adam.findings.finding import Finding
from adam.findings.scope import Scope
from adam.journal import cache, importing, sayings, tally
from adam.lessons import hook_state, queue
from adam.proposals import fix_hints, gates, store
from adam.proposals.model import Proposal

LOOK_BACK = 90  # Days in which a thing's first saying is looked for.


def current(config: Config, scope: Scope) -> list[Finding]:
    """The findings that nobody has decided on yet."""
    decided = queue.decided_evidence(store.load_all())
    return findings.find(config, decided=decided, **scope.keywords())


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
    return next((each for each in findings.find(config, everything=True) if each.id.startswith(id)), None)


def count_repeats(config: Config, project: str | None = None) -> tally.Tally:
    """What the person repeated this month. It is also stored for `adam status`."""
    proposals, now = store.load_all(), clock.stamp()
    start = clock.iso(clock.now() - LOOK_BACK * clock.DAY)

    def count() -> list[tally.Thing]:
        said = [each for each in sayings.quotable(config) if start <= each.ts <= now]
        return grouping.things(grouping.groups(said, proposals), tally.since())

    cited = [(each.id, each.title, each.status, each.evidence) for each in proposals]
    with files.lock("journal"):  # Or `adam forget` could come between reading a quote and storing it.
        stamp = repr((cache.journal_stamp(), now[:13], cited, config.capture, confirmations.stamp()))
        things = cache.remember("repeated", stamp, count)
        tally.save(things, config.capture.redact, importing.exclusions(config))
    return tally.of(things, project)
