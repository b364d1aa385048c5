"""The second stage: the analyst words each lesson, and the gates decide whether it is queued."""

from typing import Any, Literal

from pydantic import ConfigDict, Field

from adam.config import Config
from adam.lessons import queue
from adam.proposals import automatic, backtest, gates, kinds, store
from adam.proposals.model import Line, LocalLesson, Proposal
from adam.reflect import diagnose, replies, runs
from adam.reflect.pack import as_in_journal
from adam.reflect.replies import Outcome, ReplyModel
from adam.signals import WINS

REPEATS_FOR_CRITICAL = 3
MEMORIES_A_REVIEW = 3


class DraftedLesson(ReplyModel, LocalLesson):
    model_config = ConfigDict(extra="ignore")

    diagnosis: str
    scope: Literal["project", "user"] = "project"
    text: str = ""
    assumptions: list[Line] = Field(min_length=1)
    success: Line
    contradicts: Line = ""


class SkippedDiagnosis(ReplyModel):
    diagnosis: str
    reason: Line = "other"


def submit(run: runs.Run, reply: dict[str, Any], config: Config) -> Outcome:
    replies.require(reply, "lessons")
    outcome = Outcome()
    diagnoses = {each.id: each for each in run.diagnoses}
    for _, skip in replies.items(reply, "skipped", SkippedDiagnosis, Outcome()):
        if skip.diagnosis in diagnoses:
            run.decide(diagnoses[skip.diagnosis].finding, "skipped:not_drafted", skip.reason[:200])
    for label, item in replies.items(reply, "lessons", DraftedLesson, outcome):
        if item.diagnosis not in diagnoses:
            outcome.drop(label, f"there is no diagnosis {item.diagnosis[:40]}")
            continue
        diagnosed = diagnoses[item.diagnosis]
        try:
            _queue(item, diagnosed, run, config)
        except gates.Refused as refusal:
            outcome.drop(f"{label} ({item.title[:60]})", refusal, mendable=refusal.mendable)
            run.decide(
                diagnosed.finding, f"skipped:{refusal.gate}", refusal.message, **{refusal.gate: "fail"}
            )
    outcome.kept = [each.id for each in _drafted(run)]
    return outcome


def _drafted(run: runs.Run) -> list[Proposal]:
    return [
        each for each in store.load_all() if each.id in run.proposals and each.kind not in kinds.TEMPLATES
    ]


def _queue(item: DraftedLesson, diagnosed: runs.Diagnosed, run: runs.Run, config: Config) -> None:
    proposal, drafted = _proposal(item, diagnosed), _drafted(run)
    if _identity(proposal) in map(_identity, drafted):
        return  # A retry repeats the items that were fine the first time.
    _check_room(proposal, drafted, run, config)
    found = diagnose.open_findings(run, config, store.load_all())
    finding = next((each for each in found if each.id == diagnosed.finding), None)
    if proposal.kind == "skill_edit":
        repeated = finding and finding.type not in ("fix", *WINS) and finding.count >= REPEATS_FOR_CRITICAL
        proposal.section = "Critical Mistakes" if repeated else "Best Practices"
    proposal = queue.offer(proposal, config, finding)
    run.proposals.append(proposal.id)
    waits = None if proposal.in_force else automatic.obstacle(proposal, finding, store.load_all(), config)
    passed = {"gates": "pass", "confidence": str(proposal.confidence), "automatic": waits or "pass"}
    run.decide(diagnosed.finding, f"proposed:{proposal.kind}", proposal.id, **passed)


def _identity(proposal: Proposal) -> tuple[str, str, str]:
    return proposal.cause, proposal.title, proposal.target


def _check_room(proposal: Proposal, drafted: list[Proposal], run: runs.Run, config: Config) -> None:
    if len(drafted) >= config.queue.max_new:
        raise gates.Refused("limit", f"A run queues at most {config.queue.max_new}; it can come next time.")
    memories = sum(each.kind == "memory" and not each.target for each in [*drafted, proposal])
    if run.deep and memories > MEMORIES_A_REVIEW:
        raise gates.Refused("limit", f"A review adds at most {MEMORIES_A_REVIEW} memories.")


def _proposal(item: DraftedLesson, diagnosed: runs.Diagnosed) -> Proposal:
    if item.kind not in kinds.PROPOSABLE:
        raise gates.Refused("shape", f"There is no kind {item.kind[:40]}.", mendable=True)
    lessons = {each.id for each in store.load_all() if each.in_force}
    if unknown := [id for id in item.supersedes if id not in lessons]:
        raise gates.Refused("shape", f"{unknown[0][:40]} is not a lesson in force.", mendable=True)
    kind = kinds.of(item)
    # On any other kind these fields mean nothing, and the gates would take it for an edit.
    used = {
        "target": kind.target,
        "replaces": kind.replaces,
        "trigger": kind.events,
        "settings": kind.settings,
    }
    unused = [field for field, is_used in used.items() if not is_used]
    proposal = Proposal(
        **as_in_journal(item.model_dump(exclude={"diagnosis", "scope", "contradicts", "section", *unused})),
        **diagnosed.model_dump(include={"signal", "evidence", "sessions", "diagnosis", "tier"}),
        project=None if item.scope == "user" and not item.target else diagnosed.project,
        source="deep" if diagnosed.tier else "analyst",
        cause=diagnosed.finding,
    )
    if item.scope == "project" and not diagnosed.project:
        proposal.warnings.append("Its evidence is from several projects, so it applies everywhere.")
    if item.contradicts:
        proposal.warnings.append(f"The analyst says that it contradicts: {item.contradicts[:200]}")
    if proposal.fault and not backtest.touches_evidence(proposal.fault, proposal):
        proposal.fault = proposal.opportunity = None  # It would measure something else.
    return proposal
