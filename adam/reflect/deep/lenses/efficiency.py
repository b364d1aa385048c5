"""Where calls, tokens and time went, by type of task and against the period before."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from adam.effects import trend
from adam.findings import Episode
from adam.journal.events import Event
from adam.reflect.deep.lenses.builder import Case, LensBuilder, examples, grouped, where
from adam.reflect.pack import quote
from adam.signals.detector import sessions
from adam.signals.steps import decision, main_step, subject
from adam.text import counted

WASTE = ("retry_loop", "file_reread", "build_loop", "edit_churn", "search_skipped", "weak_agent", "fix")
COSTLIEST = 8
SLOW = 10  # Seconds.
LONGEST = 600  # The host's limit for a command.
OFTEN = 3
IN_SESSIONS = 3


def fill(lens: LensBuilder) -> None:
    lens.show_decisions()
    lens.pack.fill("By type of task", _by_task(lens), 5000)
    lens.show_cases("Commands that took the most time", _slow_commands(lens), 5000)
    lens.show_cases("Files that are read again in session after session", _reread(lens), 3000)
    costliest = sorted(lens.episodes, key=trend.tokens, reverse=True)[:COSTLIEST]
    lens.show_cases(
        "The longest turn of each costly session", (_longest_turn(lens, x) for x in costliest), 7000
    )
    lens.show_findings(lens.findings(WASTE))


def _by_task(lens: LensBuilder) -> Iterator[str]:
    for task, _ in Counter(each.task for each in lens.episodes).most_common():
        episodes = [each for each in lens.all_episodes if each.task == task]
        for label, metrics in (("now", lens.review.now), ("before", lens.review.before)):
            period = metrics.period(episodes) if metrics else None
            if period and period.episodes:
                yield f"- {task}, {label}: {period.metrics()}; tools {_tool_shares(period) or 'none'}"


def _tool_shares(period: trend.Period) -> str:
    tools = sum((Counter(each.tools) for each in period.episodes), Counter[str]())
    return " ".join(f"{quote(name, 40)} {calls / tools.total():.0%}" for name, calls in tools.most_common(4))


def _slow_commands(lens: LensBuilder) -> Iterator[Case]:
    slow = filter(_is_slow, lens.calls)
    groups = grouped(sorted(slow, key=lambda call: -call.seconds), lambda call: (call.project, subject(call)))
    spent = {key: sum(call.seconds for call in calls) for key, calls in groups.items()}
    for project, name in sorted(spent, key=lambda key: -spent[key]):
        calls, minutes = groups[project, name], spent[project, name] / 60
        seen = f"{counted(len(calls), 'slow call')} in {counted(sessions(calls), 'session')}"
        if len(calls) >= OFTEN:
            heading = f"### {quote(name, 60)} in {where(project)}: {minutes:.1f} minutes, {seen}"
            yield [heading], examples(calls)


def _is_slow(call: Event) -> bool:
    """A transcript's times include the wait for permission, so of those only a check's time is trusted."""
    if not call.command or call.seconds < SLOW:
        return False
    step = main_step(call)
    return bool(call.duration_ms) or (step is not None and step.kind == "check" and call.seconds <= LONGEST)


def _reread(lens: LensBuilder) -> Iterator[Case]:
    reads = (call for call in lens.calls if call.path and decision(call) == "explore")
    for calls in sorted(grouped(reads, lambda call: call.path).values(), key=sessions, reverse=True):
        if sessions(calls) >= IN_SESSIONS:
            seen = f"{counted(len(calls), 'time')} in {counted(sessions(calls), 'session')}"
            yield [f"### In {where(calls[0].project)}, {seen}"], examples(calls, IN_SESSIONS)


def _longest_turn(lens: LensBuilder, episode: Episode) -> Case:
    turns: list[list[Event]] = []
    for event in lens.events_in(episode):
        if event.opens_turn:
            turns.append([event])
        elif turns and event.kind == "call" and not event.agent:
            turns[-1].append(event)
    turn = max(turns, key=len, default=[])
    if len(turn) < 2:
        return [], []
    prompt, *calls = turn
    runs = [(name, len(list(same))) for name, same in groupby(map(subject, calls))]
    order = ", ".join(name if times == 1 else f"{name} x{times}" for name, times in runs)
    cost = f"{trend.tokens(episode):,} tokens and {episode.seconds / 60:.0f} minutes in all"
    heading = (
        f"### A {episode.task} in {where(episode.project)}, {cost}. This turn: {counted(len(calls), 'call')}"
    )
    return [heading, f"in order: {quote(order, 450)}"], [prompt]
