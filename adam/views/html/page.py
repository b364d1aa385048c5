"""From the report's contents to its HTML, in which text can only ever be text."""

import base64
import hashlib
from datetime import date
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from adam import __version__
from adam.app.report import WEEKS, Contents
from adam.effects import utility, verdicts
from adam.proposals.budget import Cost
from adam.reflect.runs import KEYPOINTS
from adam.signals.detectors import DETECTORS
from adam.text import counted, line, printable
from adam.views import effects, findings, rules, tally, wording
from adam.views.html.chart import Chart

TEMPLATES = Path(__file__).with_name("templates")
POLICY = "default-src 'none'; style-src 'sha256-{}'; base-uri 'none'; form-action 'none'"


def render(contents: Contents) -> str:
    style = (TEMPLATES / "style.css").read_text(encoding="utf-8")
    policy = POLICY.format(base64.b64encode(hashlib.sha256(style.encode()).digest()).decode())
    chart = Chart(contents.weeks) if contents.weeks else None
    template = _environment().get_template("page.html")
    return template.render(vars(contents), style=Markup(style), policy=Markup(policy), chart=chart)


def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        finalize=_without_control_codes,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        counted=counted,
        line=line,
        number="{:,}".format,
        rate="{:.1f}".format,
        percent="{:.0%}".format,
        at="{:.2f}%".format,
        day=_day,
        source=_source,
        # The terminal's own wording, so that the two cannot drift apart.
        folder=wording.folder_name,
        duration=wording.duration,
        details=findings.details,
        headline=tally.headline,
        verdict=effects.verdict_of,
        missing=effects.missing,
        remedy=effects.remedy,
    )
    environment.globals.update(
        VERSION=__version__,
        BASES=effects.BASES,
        DETECTORS=DETECTORS,
        KEYPOINTS=KEYPOINTS,
        LEAST=verdicts.LEAST,
        RULES=rules,
        SKILL_DAYS=utility.DAYS,
        TRIAL_ANSWERS=effects.TRIAL_ANSWERS,
        WEEKS=WEEKS,
    )
    return environment


def _without_control_codes(value: object) -> str:
    """Value by value: over the whole page, half an escape sequence would take the next tag with it."""
    return value if isinstance(value, Markup) else printable(str(value))


def _day(moment: date | str, now: str = "") -> str:
    """With its year, unless that is also the year of `now`."""
    day = date.fromisoformat(str(moment)[:10])
    return f"{day.day} {day:%b}" if str(day.year) == now[:4] else f"{day.day} {day:%b} {day.year}"


def _source(cost: Cost, project: str | None, titles: dict[Path, str]) -> str:
    return titles[cost.path] if cost.kind == "lesson" else wording.path_in(project, cost.path)
