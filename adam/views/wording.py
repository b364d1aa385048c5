"""How times, places and totals are put in every view. No library is imported: `adam status` uses this."""

from collections.abc import Mapping
from pathlib import Path, PureWindowsPath

from adam import paths
from adam.text import counted, line


def minute(stamp: str) -> str:
    """For example `2026-03-02 09:15`."""
    return stamp[:16].replace("T", " ")


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 90 * 60 else f"{seconds / 3600:.1f} h"


def folder_name(project: str) -> str:
    return line(PureWindowsPath(project).name or project, 60)  # It knows both kinds of slash.


def path_in(project: str | None, path: Path) -> str:
    """From the project's root, if it lies below that."""
    if project and path.is_relative_to(project):
        return str(path.relative_to(project))
    return paths.short(path)


def totals(counts: Mapping[str, int], *names: str) -> str:
    """For example `1 session, 40 tool calls`."""
    return ", ".join(counted(counts[name], name.removesuffix("s").replace("_", " ")) for name in names)


def priority(tier: str | None) -> str:
    """Earlier releases stored `high_impact` for a low score too, so the words must fit both."""
    return "needs a close look" if tier == "high_impact" else tier or ""
