"""The first stage: prepare the evidence, and check each diagnosis against the journal."""

from typing import Any

from adam import findings
from adam.config import Config
from adam.findings import Finding, Survey
from adam.journal.events import Event
from adam.lessons import hook_state, queue
from adam.proposals import kinds, store
from adam.proposals.model import Line, Proposal
from adam.reflect import diagnose_pack, evidence, housekeeping, replies, runs
from adam.reflect.evidence import Claim
from adam.reflect.pack import Pack
from adam.reflect.replies import Outcome, ReplyModel


class SkippedFinding(ReplyModel):
    finding: str
    reason: Line = "other"


def prepare(run: runs.Run, config: Config) -> Pack:
    decided, whole = housekeeping.prepare(run, config)
    proposals = store.load_all()
    same = decided == _handled_evidence(proposals, run)  # Then reuse the survey, which is slow to load.
    survey = of_skill(whole, run) if same else _survey(run, config, proposals)
    run.trace = [_traced(finding) for finding in survey.findings]
    pack = diagnose_pack.build(run, survey, proposals, config)
    run.shown = pack.quoted
    return pack


def open_findings(run: runs.Run, config: Config, proposals: list[Proposal]) -> list[Finding]:
    return _survey(run, config, proposals).findings


def _survey(run: runs.Run, config: Config, proposals: list[Proposal]) -> Survey:
    handled = _handled_evidence(proposals, run)
    return of_skill(findings.survey(config, decided=handled, **run.scope.keywords()), run)


def of_skill(survey: Survey, run: runs.Run) -> Survey:
    covers = run.scope.covers
    return survey._replace(
        findings=[each for each in survey.findings if covers(each.skill)],
        remarks=[each for each in survey.remarks if covers(each.skill)],
        loose_failures=[each for each in survey.loose_failures if covers(each.skill)],
    )


def _handled_evidence(proposals: list[Proposal], run: runs.Run) -> frozenset[str]:
    """The evidence of proposals that were decided on, or that the analyst wrote and that still wait."""
    earlier = [each for each in proposals if each.id not in run.proposals]
    waiting = [each.evidence for each in earlier if each.status == "pending" and not each.from_scan]
    return queue.decided_evidence(earlier).union(*waiting)


def _traced(each: Finding) -> runs.Traced:
    sessions = len(each.sessions)
    gates = {"window": "pass", "cross_session": "pass" if sessions > 1 else "fail"}
    return runs.Traced(finding=each.id, signal=each.type, count=each.count, sessions=sessions, gates=gates)


def submit(run: runs.Run, reply: dict[str, Any], config: Config) -> Outcome:
    replies.require(reply, "diagnoses")
    outcome = Outcome()
    found = open_findings(run, config, store.load_all())
    for traced in run.trace:
        if traced.decision == "skipped:no_reply":
            traced.decision = "skipped:not_chosen"
    for _, skip in replies.items(reply, "skipped", SkippedFinding, Outcome()):
        run.decide(skip.finding, f"skipped:{'_'.join(skip.reason.lower().split())[:40]}")
    for label, claim in replies.items(reply, "diagnoses", Claim, outcome):
        events = evidence.in_order(claim.events(run), claim.ids)
        if fault := evidence.fault(claim, events, {}, run, kinds.PROPOSABLE):
            outcome.drop(label, fault)
            run.decide(claim.finding, "skipped:invalid", fault, diagnosis="fail")
        else:
            _keep(run, _diagnosed(claim, events, found, run))
    outcome.kept = [each.id for each in run.diagnoses]
    _note_keypoints(run, reply.get("keypoints"))
    hook_state.update(attended=True, friction=0)
    return outcome


def _note_keypoints(run: runs.Run, rated: object) -> None:
    if isinstance(rated, dict):
        run.keypoints = {name: int(rated[name]) for name in runs.KEYPOINTS if rated.get(name) in (0, 1, 2)}


def _diagnosed(claim: Claim, events: list[Event], found: list[Finding], run: runs.Run) -> runs.Diagnosed:
    """Its cause is the finding that holds its evidence, whichever one the analyst names."""
    cited = {event.id: event.session for event in events}
    cause = evidence.cause(cited, evidence.finding_of(cited, found, claim.finding), "remark", min(cited))
    if not any(traced.finding == cause.id for traced in run.trace):
        sessions = len(cause.sessions)
        run.trace.append(runs.Traced(finding=cause.id, signal="remark", count=len(events), sessions=sessions))
    return runs.Diagnosed(
        id="",
        finding=cause.id,
        signal=cause.signal,
        project=evidence.only_project({event.project for event in events}),
        kind=claim.kind,
        evidence=cause.evidence,
        sessions=cause.sessions,
        diagnosis=claim.diagnosis(),
        skills=sorted({event.skill for event in events} - {""}),
    )


def _keep(run: runs.Run, new: runs.Diagnosed) -> None:
    """A retry repeats the items that were fine the first time."""
    kept = [(each.finding, each.diagnosis.quote) for each in run.diagnoses]
    if (new.finding, new.diagnosis.quote) not in kept:
        new.id = f"D{len(run.diagnoses) + 1}"
        run.diagnoses.append(new)
        run.decide(new.finding, "diagnosed", diagnosis="pass")
