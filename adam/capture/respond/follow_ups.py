"""The skills started since the person last spoke, and the follow-ups that their front matter declares."""

from __future__ import annotations

import os

from adam import roots
from adam.capture import markers, project

TYPE_CHECKING = False
if TYPE_CHECKING:
    from adam.capture.codec import Json
    from adam.capture.respond.delivery import Delivery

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


def start(delivery: Delivery, skill: str) -> None:
    turn = markers.read(delivery.session, "skills") or {"chain": [], "told": [], "waiting": []}
    if skill not in turn["chain"]:
        turn["waiting"] += [{**each, "skill": skill} for each in _declared(skill, delivery.payload["cwd"])]
    turn["chain"].append(skill)
    markers.write(delivery.session, "skills", turn)
    tell(delivery, "before_start")


def tell(delivery: Delivery, phase: str) -> None:
    """Name each follow-up once, and never a skill that already ran in this turn: a chain cannot cycle."""
    turn = markers.read(delivery.session, "skills")
    for each in turn.get("waiting", []):
        if each["phase"] == phase and each["trigger"] not in turn["chain"] + turn["told"]:
            turn["told"].append(each["trigger"])
            markers.write(delivery.session, "skills", turn)
            reason = f": {each['reason']}" if each["reason"] else "."
            delivery.for_model.append(f"{PHASES[phase]}, {MODES[each['mode']]}".format(**each) + reason)
            delivery.note(f"skill:{each['skill']}", phase, name=each["trigger"])


def _declared(skill: str, cwd: str) -> list[Json]:
    for path in _places(skill, cwd):
        try:
            with open(path, "rb") as file:
                text = file.read(2**16).replace(b"\0", b"")
        except OSError:
            continue
        if not any(phase.encode() in text for phase in PHASES):
            return []
        from adam.capture import handover  # YAML needs a library.

        return list((handover.ask("follow-ups", {"path": path}) or {}).get("follow_ups", []))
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
