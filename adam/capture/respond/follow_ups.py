"""The skills started since the person last spoke, and the follow-ups that their front matter declares."""

from __future__ import annotations

import os

from adam import roots
from adam.capture import markers, project
from adam.capture.codec import Json

PHASES = {
    "before_start": "Before going on with {skill}",
    "after_complete": "Now that {skill} is done",
    "on_error": "A call failed during {skill}, so",
}
MODES = {
    "auto": "run the {trigger} skill",
    "background": "run the {trigger} skill in a background agent",
    "ask_first": "ask the user whether to run the {trigger} skill",
}


def active_skill(session: str) -> str:
    return "".join(markers.read(session, "skills").get("chain", [])[-1:])


def end_turn(session: str) -> None:
    markers.clear(session, "skills")


def start(session: str, skill: str, cwd: str, state: Json) -> None:
    turn = markers.read(session, "skills") or {"chain": [], "told": [], "waiting": []}
    if skill not in turn["chain"]:
        turn["waiting"] += [{**each, "skill": skill} for each in _declared(skill, cwd, state)]
    turn["chain"].append(skill)
    markers.write(session, "skills", turn)


def due(session: str, phase: str) -> list[Json]:
    """Each follow-up once, and never a skill that already ran in this turn: a chain cannot cycle."""
    turn, found = markers.read(session, "skills"), []
    for each in turn.get("waiting", []):
        if each["phase"] == phase and each["trigger"] not in turn["chain"] + turn["told"]:
            turn["told"].append(each["trigger"])
            markers.write(session, "skills", turn)
            found.append(each)
    return found


def sentence(follow_up: Json) -> str:
    reason = f": {follow_up['reason']}" if follow_up["reason"] else "."
    return f"{PHASES[follow_up['phase']]}, {MODES[follow_up['mode']]}".format(**follow_up) + reason


def _declared(skill: str, cwd: str, state: Json) -> list[Json]:
    for path in _places(skill, cwd):
        try:
            with open(path, "rb") as file:
                text = file.read(2**16).replace(b"\0", b"")
        except OSError:
            continue
        if not any(phase.encode() in text for phase in PHASES):
            return []
        from adam.capture import handover  # YAML needs a library.

        job = {"path": path, "project": os.environ.get("CLAUDE_PROJECT_DIR", cwd)}
        answer = handover.ask("follow-ups", job, state, may_build=False) or {}
        return list(answer.get("follow_ups", []))
    return []


def _places(skill: str, cwd: str) -> list[str]:
    plugin, _, name = skill.rpartition(":")
    if "/" in skill or "\\" in skill or ".." in skill:
        return []
    if plugin:
        from glob import escape, glob

        cached = os.path.join(escape(roots.config()), "plugins", "cache", "*", escape(plugin), "*")
        homes = [os.path.join(roots.config(), "skills", plugin), *sorted(glob(cached), reverse=True)]
    else:
        start = os.environ.get("CLAUDE_PROJECT_DIR", cwd)
        homes = [roots.config(), *(os.path.join(each, ".claude") for each in (start, project.of(cwd, start)))]
    return [os.path.join(home, "skills", name, "SKILL.md") for home in homes]
