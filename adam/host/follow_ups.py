"""The follow-ups that a skill declares in its front matter, under `metadata.hooks`."""

from pathlib import Path

from adam import files
from adam.capture.respond.follow_ups import MODES, PHASES
from adam.errors import AdamError
from adam.host import front_matter, installed, instructions
from adam.text import line


def runnable(skill: Path, project: str | None) -> list[dict[str, str]]:
    known = installed.names(instructions.in_force(project))
    return [each for each in declared(skill) if is_installed(each, known)]


def is_installed(follow_up: dict[str, str], known: set[str]) -> bool:
    return follow_up["trigger"].lstrip("/").rpartition(":")[2] in known


def declared(skill: Path) -> list[dict[str, str]]:
    """An entry that makes no sense is passed over, and a mode that adam does not know asks first."""
    try:
        hooks = front_matter.parse(files.read_text(skill), skill)[0]["metadata"]["hooks"]
        entries = [(phase, entry) for phase in PHASES for entry in hooks.get(phase) or []]
    except (AdamError, KeyError, TypeError, AttributeError):
        return []
    return [
        {
            "phase": phase,
            "trigger": line(entry["trigger"], 80),
            "mode": str(entry["mode"]) if str(entry.get("mode")) in MODES else "ask_first",
            "reason": line(str(entry.get("reason") or "")),
        }
        for phase, entry in entries
        if isinstance(entry, dict) and isinstance(entry.get("trigger"), str)
    ]
