"""The commands and scripts that keep coming back, and the tools that fail most."""

from collections.abc import Iterator

from adam.host import instructions
from adam.journal.events import Event
from adam.reflect.deep.lenses.builder import Case, LensBuilder, examples, grouped, where
from adam.reflect.pack import quote
from adam.signals.detector import sessions
from adam.signals.steps import EDITING_TOOLS, main_step, subject
from adam.text import counted

ROUTINES = ("workflow", "repeated_request", "feature_gap", "subagent_dispatch_pattern")
CATEGORIES = {
    **dict.fromkeys(("Read", "Grep", "Glob", "LS"), "reading and searching files"),
    **dict.fromkeys(EDITING_TOOLS, "editing files"),
    **dict.fromkeys(("WebFetch", "WebSearch"), "the web"),
    **dict.fromkeys(("Agent", "Task", "Skill"), "subagents and skills"),
}
WORST = 3


def fill(lens: LensBuilder) -> None:
    lens.show_decisions()
    lens.pack.fill("Skills that are installed", dict.fromkeys(_skills(lens)), 2000)
    by_category = grouped(lens.calls, _category)
    failed = {name: [call for call in calls if call.failed] for name, calls in by_category.items()}
    worst = sorted((name for name in failed if failed[name]), key=lambda name: -len(failed[name]))
    rates = (f"- {quote(x, 60)}: {len(failed[x])} of {counted(len(by_category[x]), 'call')}" for x in worst)
    lens.pack.fill("Failures by category of tool, most first", rates, 1200)
    cases = (([f"### {quote(name, 60)}"], examples(reversed(failed[name]), 4)) for name in worst[:WORST])
    lens.show_cases("How the worst categories fail", cases, 5000)
    lens.show_findings(lens.findings(ROUTINES), 7000)
    lens.show_cases("Commands and inline scripts, by how many sessions use them", _commands(lens))


def _skills(lens: LensBuilder) -> Iterator[str]:
    for project in dict.fromkeys(each.project for each in lens.episodes):
        skills = (each for each in instructions.in_force(project) if each.kind == "skill")
        yield from (f"- {quote(skill.name, 60)}: {quote(skill.description, 100)}" for skill in skills)


def _category(call: Event) -> str:
    if call.tool.startswith("mcp__"):
        return f"MCP server {call.tool.split('__')[1]}"
    if step := main_step(call):
        return "shell: tests, builds and lint" if step.kind == "check" else f"shell: {step.program}"
    return CATEGORIES.get(call.tool, call.tool)


def _does_work(call: Event) -> bool:
    """Looking round and moving files are in every session, and no tool would shorten them."""
    step = main_step(call)
    return step is not None and step.kind in ("act", "script", "check")


def _commands(lens: LensBuilder) -> Iterator[Case]:
    groups = grouped(filter(_does_work, lens.calls), lambda call: (call.project, subject(call)))
    commonest = sorted(groups.items(), key=lambda pair: (-sessions(pair[1]), -len(pair[1])))
    for (project, name), calls in commonest:
        if sessions(calls) > 1:
            seen = f"{counted(len(calls), 'call')} in {counted(sessions(calls), 'session')}"
            failed = sum(call.failed for call in calls)
            heading = f"### {quote(name, 60)} in {where(project)}: {seen}, {failed} failed"
            yield [heading], examples(sorted(calls, key=lambda call: -len(call.command)))
