"""The first stage: prepare the evidence, and check each diagnosis against the journal."""

import re
from typing import Any, Literal

from pydantic import Field

from adam import findings
from adam.capture.digest import digest
from adam.config import Config
from adam.findings import Finding, Survey
from adam.journal import store as journal
from adam.journal.events import Event
from adam.lessons import hook_state, queue
from adam.proposals import kinds, store
from adam.proposals.model import Diagnosis, Line, Proposal
from adam.reflect import before, diagnose_pack, replies, runs
from adam.reflect.pack import Pack, unquote
from adam.reflect.replies import Loose, Outcome

SHORTEST_STRETCH = 3  # Bytes. Single letters can be found in anything.


class Item(Loose):
    finding: str = ""
    evidence: list[str] = Field(min_length=1)
    quote: str = Field(min_length=3, max_length=500)
    trigger: Line = Field(max_length=600)
    action: Line = Field(max_length=600)
    mismatch: Line = Field(max_length=600)
    outcome: Line = Field(max_length=600)
    kind: str
    guidance: Literal["wrong", "misread", "incomplete"] | None = None


class Skip(Loose):
    finding: str
    reason: Line = "other"


def prepare(run: runs.Run, config: Config) -> Pack:
    decided, whole = before.analysis(run, config)
    proposals = store.load_all()
    same = decided == _taken(proposals, run)  # As it mostly is, and a large survey is slow to load again.
    survey = _of_skill(whole, run) if same else _survey(run, config, proposals)
    run.trace = [_traced(finding) for finding in survey.findings]
    pack = diagnose_pack.build(run, survey, proposals, config)
    run.shown = pack.quoted
    return pack


def open_findings(run: runs.Run, config: Config, proposals: list[Proposal]) -> list[Finding]:
    return _survey(run, config, proposals).findings


def _survey(run: runs.Run, config: Config, proposals: list[Proposal]) -> Survey:
    return _of_skill(findings.survey(config, decided=_taken(proposals, run), **run.scope.keywords()), run)


def _of_skill(survey: Survey, run: runs.Run) -> Survey:
    covers = run.scope.covers
    return survey._replace(
        findings=[each for each in survey.findings if covers(each.skill)],
        remarks=[each for each in survey.remarks if covers(each.skill)],
        loose_failures=[each for each in survey.loose_failures if covers(each.skill)],
    )


def _taken(proposals: list[Proposal], run: runs.Run) -> frozenset[str]:
    """Decided on, or already in front of the user in the analyst's words."""
    earlier = [each for each in proposals if each.id not in run.proposals]
    waiting = (each for each in earlier if each.status == "pending" and each.source != "draft")
    return queue.decided_evidence(earlier) | {id for each in waiting for id in each.evidence}


def _traced(finding: Finding) -> runs.Traced:
    sessions = len(finding.sessions)
    gates = {"window": "pass", "cross_session": "pass" if sessions > 1 else "fail"}
    return runs.Traced(
        finding=finding.id,
        signal=finding.type,
        count=finding.count,
        sessions=sessions,
        gates=gates,
    )


def submit(run: runs.Run, reply: dict[str, Any], config: Config) -> Outcome:
    if "diagnoses" not in reply:
        raise replies.InvalidReply(
            'The reply has no "diagnoses" list.', hint="Give one, even if it is empty."
        )
    outcome = Outcome()
    found = open_findings(run, config, store.load_all())
    for traced in run.trace:
        if traced.decision == "skipped:no_reply":
            traced.decision = "skipped:not_chosen"
    for _, skip in replies.items(reply, "skipped", Skip, Outcome()):
        run.decide(skip.finding, f"skipped:{'_'.join(skip.reason.lower().split())[:40]}")
    for label, item in replies.items(reply, "diagnoses", Item, outcome):
        ids = [id.strip("[] ") for id in item.evidence]
        events = journal.lookup([run.shown[id] for id in ids if id in run.shown], ids)
        events.sort(key=lambda event: ids.index(event.id) if event.id in ids else 0)  # The clearest is first.
        if fault := _fault(item, ids, events, run):
            outcome.drop(label, fault)
            run.decide(item.finding, "skipped:invalid", fault, diagnosis="fail")
        else:
            _keep(run, _diagnosed(item, events, found, run))
    outcome.kept = [each.id for each in run.diagnoses]
    rated = reply.get("keypoints")
    if isinstance(rated, dict):
        run.keypoints = {name: int(rated[name]) for name in runs.KEYPOINTS if rated.get(name) in (0, 1, 2)}
    hook_state.update(attended=True, friction=0)
    return outcome


def _fault(item: Item, ids: list[str], events: list[Event], run: runs.Run) -> str | None:
    if unknown := [id for id in ids if id not in run.shown or not any(x.known_as([id]) for x in events)]:
        return f"the evidence id {unknown[0][:80]} is not in the pack"
    if item.kind not in kinds.PROPOSABLE:
        return f"there is no kind {item.kind[:40]}"
    if not is_real(item.quote, events):
        return "the quote is not in the cited events; copy a few words exactly from one of them"
    return None


def is_real(quote: str, events: list[Event]) -> bool:
    """Whether one event holds the quote's stretches, in order. The pack shortens paths and long texts."""
    stretches = [stretch for part in unquote(quote).split("…") if (stretch := part.strip(' "`'))]
    if not stretches or any(len(each.encode()) < SHORTEST_STRETCH for each in stretches):
        return False
    in_order = re.compile("^" + "".join(f"(?>.*?{re.escape(each)})" for each in stretches))
    for event in events:
        texts = (event.command, event.path, event.detail, event.error, event.text, event.tail, event.paste)
        whole = " ".join(texts)
        if any(in_order.match(unquote(each)) for each in (whole, whole.replace(event.project + "/", ""))):
            return True
    return False


def _diagnosed(item: Item, events: list[Event], found: list[Finding], run: runs.Run) -> runs.Diagnosed:
    """Its cause is the finding that holds its evidence, whichever one the analyst names."""
    cited = [event.id for event in events]
    holding = [finding for finding in found if not set(finding.evidence).isdisjoint(cited)]
    finding = next((each for each in holding if each.id == item.finding), holding[0] if holding else None)
    projects = {event.project for event in events}
    cause = finding.id if finding else digest(min(cited))[:8]
    sessions = list(
        dict.fromkeys([event.session for event in events] + (finding.sessions if finding else []))
    )
    if not any(traced.finding == cause for traced in run.trace):
        run.trace.append(
            runs.Traced(finding=cause, signal="remark", count=len(events), sessions=len(sessions))
        )
    return runs.Diagnosed(
        id="",
        finding=cause,
        signal=finding.type if finding else "remark",
        project=projects.pop() if len(projects) == 1 else None,
        kind=item.kind,
        evidence=list(dict.fromkeys(cited + (finding.evidence if finding else []))),
        sessions=sessions,
        diagnosis=Diagnosis(**item.model_dump(include=set(Diagnosis.model_fields))),
        skills=sorted({event.skill for event in events} - {""}),
    )


def _keep(run: runs.Run, new: runs.Diagnosed) -> None:
    """A retry repeats the items that were fine the first time."""
    if not any(
        (each.finding, each.diagnosis.quote) == (new.finding, new.diagnosis.quote) for each in run.diagnoses
    ):
        new.id = f"D{len(run.diagnoses) + 1}"
        run.diagnoses.append(new)
        run.decide(new.finding, "diagnosed", diagnosis="pass")
