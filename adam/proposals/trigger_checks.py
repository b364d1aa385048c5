"""Triggers as people write them: tidied where the meaning is plain, refused where they could never fire."""

import difflib
import os
import re

from adam.capture import triggers
from adam.capture.secrets.values import MARK
from adam.capture.shell import parse
from adam.capture.triggers.moment import moments_of
from adam.errors import AdamError
from adam.journal import store as journal
from adam.proposals.model import Proposal, Trigger
from adam.proposals.replay import PastSession

TYPOGRAPHY = str.maketrans({"“": '"', "”": '"', "„": '"', "‘": "'", "’": "'", "\u200b": "", "\ufeff": ""})
LONG_DASH = re.compile(r"(?<!\S)[—–−‑]-?(\w*)")
PERMISSION_RULE = re.compile(r"(\w+)\((.+)\)")
SHELLS = ["Bash", "PowerShell", "Monitor"]
FILE_TOOLS = "Read Write Edit MultiEdit NotebookEdit NotebookRead Glob Grep LS LSP".split()
OTHER_TOOLS = """Agent Task Skill SlashCommand WebFetch WebSearch AskUserQuestion TodoWrite ToolSearch
SendMessage EnterPlanMode ExitPlanMode EnterWorktree ExitWorktree TaskCreate TaskGet
TaskList TaskUpdate TaskOutput TaskStop BashOutput KillShell CronCreate CronDelete
CronList ScheduleWakeup TeamCreate TeamDelete Workflow RemoteTrigger PushNotification
ListMcpResourcesTool ReadMcpResourceTool""".split()
TOOLS = {name.lower(): name for name in [*SHELLS, *FILE_TOOLS, *OTHER_TOOLS]}


def tidy(lesson: Proposal) -> None:
    for trigger in lesson.triggers():
        rule = PERMISSION_RULE.fullmatch(trigger.tool)
        if rule:  # As in Claude Code's settings: Bash(git push:*), or Edit(.env).
            trigger.tool = rule[1]
            setattr(trigger, "command" if rule[1] in SHELLS else "path", rule[2])
        trigger.tool = "|".join(filter(None, re.split(r"[\s,|]+", trigger.tool)))
        trigger.command, trigger.unless = _command(trigger.command), _command(trigger.unless)
        trigger.skill = trigger.skill.lstrip("/")
        trigger.path = _path(_unquoted(trigger.path), lesson)


def _unquoted(text: str) -> str:
    text = text.translate(TYPOGRAPHY)
    wrapped = len(text) > 2 and text[0] in "\"'`" and text[-1] == text[0] and text.count(text[0]) == 2
    return text[1:-1] if wrapped else text


def _command(command: str) -> str:
    """Editors turn the hyphens of `--force` and `-f` into one long dash."""

    def dashes(found: re.Match[str]) -> str:
        short = found[0][0] != "—" and found[0][1:2] != "-" and 0 < len(found[1]) <= 2
        return ("-" if short else "--") + found[1]

    return LONG_DASH.sub(dashes, _unquoted(command)).removeprefix("$ ").removesuffix(":*")


def _path(pattern: str, lesson: Proposal) -> str:
    """From the top of the checkout, so that it holds in the project's other checkouts too."""
    if not (pattern and lesson.project):
        return pattern
    whole = os.path.expanduser(pattern)
    top = whole.split("/")[1] if whole.startswith("/") else ""
    if top and not os.path.exists(f"/{top}") and os.path.exists(os.path.join(lesson.project, top)):
        return whole.lstrip("/")  # As in .gitignore.
    if whole.startswith("../"):
        whole = os.path.abspath(whole)
    relative = lesson.reach().locate(whole) if os.path.isabs(whole) else None
    if relative is None:
        return whole if pattern.startswith("../") else pattern
    return relative or "*"


def check(trigger: Trigger) -> None:
    """Raises if no call could ever match."""
    fault = _fault_in_tools(trigger) or _fault_in_words(trigger)
    if fault:
        raise AdamError(f"This trigger could never fire: {fault[0]}.", hint=fault[1])


def _fault_in_tools(trigger: Trigger) -> tuple[str, str] | None:
    names = trigger.tool.lower().split("|") if trigger.tool else []
    for name in names:
        if not (name in TOOLS or "*" in name or name.count("__") >= 2 or _was_called(name)):
            near = difflib.get_close_matches(name, TOOLS, n=1, cutoff=0.75)
            hint = f"Did you mean {TOOLS[near[0]]}?" if near else "For a shell command, use --command"
            hint += f" For a tool that adam has not seen yet, write: --tool '{name}*'"
            return f"Claude Code has no tool called {name}", hint
    known = [TOOLS.get(name, "") for name in names]
    if all(known) and trigger.command and trigger.path:
        return "a shell command has no path of its own", "Put the path in --command, or make two lessons."
    for value, tools, option in ((trigger.command, SHELLS, "command"), (trigger.path, FILE_TOOLS, "path")):
        if value and known and all(known) and not set(known) & set(tools):
            return f"{trigger.tool} takes no {option}", f"Leave out --tool or --{option}"
    return None


def _was_called(tool: str) -> bool:
    return any(journal.holds(file.path, [f'"tool":"{tool}"'.encode()]) for file in journal.session_files())


def _fault_in_words(trigger: Trigger) -> tuple[str, str] | None:
    if MARK in trigger.command or MARK in trigger.path:
        return "it held a secret, which adam does not store", "Put a * in the secret's place."
    if not trigger.command:
        return None
    # The plainest call that it describes has to match.
    line = re.sub(r"\[!?(\w)[^]]*\]", r"\1", trigger.command).replace("*", "x").replace("?", "x")
    calls = [
        moments_of({"kind": "call", "command": each}, PastSession())[0] for each in (line, trigger.command)
    ]
    program = parse(trigger.command)[0].words[0] if parse(trigger.command) else "*"
    if "*" in program or not any(triggers.matches({"command": trigger.command}, call) for call in calls):
        return f"`{trigger.command}` does not start with a program", "Name one, as in: --command 'git push'"
    if not any(triggers.matches(_only(trigger, "command", "unless"), call) for call in calls):
        return f"`{trigger.unless}` always lifts it", "Give --unless another command."
    return None


def _only(trigger: Trigger, *names: str) -> dict[str, str]:
    return {name: value for name, value in trigger.parts().items() if name in names}
