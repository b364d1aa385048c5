"""What the report shows, gathered from the parts of adam that work it out."""

from dataclasses import dataclass
from datetime import timedelta

from adam import clock, effects, findings
from adam.app import scan
from adam.config import Config
from adam.effects import Effect, by_urgency, trend, utility
from adam.effects.trend import Period
from adam.effects.utility import Utility
from adam.findings import Finding
from adam.findings.scope import Scope
from adam.lessons import queue
from adam.proposals import budget, store
from adam.proposals.budget import Cost
from adam.reflect import runs
from adam.reflect.deep import history
from adam.reflect.deep.history import Node, trunk
from adam.signals import WINS

WEEKS = 12


@dataclass(frozen=True)
class Contents:
    made: str
    scope: Scope
    weeks: list[Period]
    has_history: bool  # Anywhere, at any time.
    effects: list[Effect]  # What calls for a decision comes first.
    waiting: int
    findings: list[Finding]  # Costliest first.
    context_project: str | None
    costs: list[Cost]
    budget: int
    skills: list[Utility]
    rated_runs: list[runs.Run]
    reviews: list[Node]
    trunk: set[str]  # Of the whole tree, because it may run through other projects.


def gather(config: Config, scope: Scope, here: str | None) -> Contents:
    """A context budget belongs to one project: the scope's, or else the one `here`."""

    def concerns(project: str | None) -> bool:
        return None in (project, scope.project) or project == scope.project

    found = [each for each in scan.current(config, scope) if each.type not in WINS]
    measured = [each for each in effects.of_lessons() if concerns(each.lesson.project)]
    tree = history.tree()
    return Contents(
        made=clock.stamp(),
        scope=scope,
        weeks=_weeks(config, scope),
        has_history=bool(findings.episodes(config)),
        effects=by_urgency(measured),
        waiting=sum(concerns(each.project) for each in queue.waiting()),
        # What the person had to say again costs no calls, but it is not free.
        findings=sorted(found, key=lambda each: -(each.calls or each.count)),
        context_project=scope.project or here,
        costs=budget.costs(scope.project or here, store.load_all()),
        budget=config.queue.budget_tokens,
        skills=_skills(config, scope),
        rated_runs=[run for run in runs.load_all() if run.keypoints and concerns(run.scope.project)],
        reviews=[node for node in tree if concerns(node["project"])],
        trunk=trunk(tree),
    )


def _weeks(config: Config, scope: Scope) -> list[Period]:
    now = clock.stamp()
    weeks = trend.by_week([x for x in findings.episodes(config, project=scope.project) if x.end <= now])
    too_old = trend.monday_of(now) - timedelta(weeks=WEEKS)
    return [week for week in weeks if scope.everything or week.first > too_old]


def _skills(config: Config, scope: Scope) -> list[Utility]:
    since = 0 if scope.everything else clock.now() - utility.DAYS * clock.DAY
    signals, now = findings.signals_in(config, project=scope.project, since=since), clock.stamp()
    found = utility.of_signals([signal for signal in signals if signal.ts <= now])
    return sorted(found, key=lambda each: (-each.sessions, -each.outcomes))
