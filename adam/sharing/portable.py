"""A lesson as it travels. Its fields are all that leaves a machine, and all that is taken from outside."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationError

from adam import paths
from adam.config import Config
from adam.errors import AdamError
from adam.proposals import gates, taught
from adam.proposals.model import Category, Line, Proposal, Trigger, faults, headline, is_slug, slug

# The other kinds take text away, or change adam or a personal file: they mean nothing on another machine.
KINDS = (
    *("hint", "rule", "guard", "memory", "skill_new", "skill_edit", "agent_new", "agent_edit"),
    *("claude_md_edit", "agents_md_edit"),
)
EDITS = ("skill_edit", "agent_edit")
NEEDS_A_PROJECT = ("memory", "agents_md_edit")
TRIGGERS = ("trigger", "opportunity", "fault")
WORDS = ("name", "title", "text", "description", "section", "success")
MAX_CHARACTERS = 20_000  # Past any kind's limit, so that nothing much longer has to be redacted first.
MAX_TRIGGER = 2000


def _travels(kind: str) -> str:
    if kind not in KINDS:
        raise ValueError(f"only these can be imported: {', '.join(KINDS)}")
    return kind


def _short(trigger: Trigger) -> Trigger:
    if len(str(trigger)) > MAX_TRIGGER:
        raise ValueError(f"it is over {MAX_TRIGGER:,} characters")
    return trigger


def _only_a_name(target: str) -> str:
    if not re.fullmatch(r"(?:\w[\w .:-]{0,99})?", target):
        raise ValueError("it must be the name of a skill or an agent, not a path")
    return target


ShortTrigger = Annotated[Trigger, AfterValidator(_short)]


class Portable(BaseModel):
    model_config = ConfigDict(
        extra="ignore", defer_build=True, coerce_numbers_to_str=True, str_max_length=MAX_CHARACTERS
    )

    kind: Annotated[str, AfterValidator(_travels)]
    title: Line = ""
    scope: Literal["project", "everywhere"] | None = None
    category: Category = "preference"
    name: str = ""
    description: Line = ""
    target: Annotated[str, AfterValidator(_only_a_name)] = ""
    section: Line = ""
    trigger: ShortTrigger | None = None
    action: Literal["deny", "ask"] = "deny"
    opportunity: ShortTrigger | None = None
    fault: ShortTrigger | None = None
    success: Line = ""
    text: str


def checked(fields: dict[str, Any], origin: str) -> Portable:
    """A lesson from outside. Only an edit has a target: a memory with one would overwrite the receiver's."""
    edits = fields.get("kind") in EDITS
    given = {key: value for key, value in fields.items() if value is not None and (edits or key != "target")}
    try:
        return Portable.model_validate(given)
    except ValidationError as error:
        raise AdamError(f"{origin} is not a valid lesson ({faults(error)}).") from None


def received(lesson: Portable, origin: str, here: str, config: Config) -> Proposal:
    """The receiver says which project it is for."""
    everywhere = lesson.scope == "everywhere" or (
        lesson.scope is None and taught.usually_everywhere(lesson.kind, at_home=Path(here) == Path.home())
    )
    cleaned = _reworded(lesson.model_dump(), lambda text: gates.cleaned(text, config))
    lesson = checked(cleaned, origin)  # Again, because a trigger may have been all control codes.
    lesson.title = lesson.title or headline(lesson.text)
    if lesson.name and not is_slug(lesson.name):
        lesson.name = slug(lesson.name)
    project = None if everywhere and lesson.kind not in NEEDS_A_PROJECT else here
    return Proposal(**lesson.model_dump(exclude={"scope"}), project=project, source="import")


def _reworded(fields: dict[str, Any], reword: Callable[[str], str]) -> dict[str, Any]:
    triggers = {
        name: {part: reword(value) for part, value in fields[name].items()}
        for name in TRIGGERS
        if fields[name]
    }
    return fields | triggers | {name: reword(fields[name]) for name in WORDS}


def of(lesson: Proposal, config: Config) -> Portable:
    """Without its evidence, its history or the paths of this machine."""
    fields = lesson.model_dump(include=set(Portable.model_fields))
    fields = _reworded(fields, lambda text: gates.cleaned(_anywhere(text, lesson), config))
    for parts in filter(None, (fields[name] for name in TRIGGERS)):
        for part in ("path", "error"):  # These match anywhere in a path or a text, and know no `~`.
            parts[part] = parts[part].rpartition("~/")[2]
    target = Path(lesson.target)
    fields["target"] = target.parent.name if target.name == "SKILL.md" else target.name.removesuffix(".md")
    return checked(fields | {"scope": "project" if lesson.project else "everywhere"}, lesson.id)


def _anywhere(text: str, lesson: Proposal) -> str:
    """`/home/ann/shop/api` is `api` in a lesson for that project, and `~/shop/api` in any other."""
    places = {str(paths.config()): "~/.claude", str(Path.home()): "~"}
    if lesson.project and lesson.project not in places:
        places |= {lesson.project: ".", paths.short(lesson.project): "."}
    for folder in sorted(places, key=lambda each: -len(os.path.expanduser(each))):
        start = rf"(?<![\w.~-]){re.escape(folder)}"
        if places[folder] == ".":
            text = re.sub(rf"{start}[/\\](?=[\w.*])", "", text)
        text = re.sub(rf"{start}(?![\w-]|\.\w)", places[folder], text)
    return text
