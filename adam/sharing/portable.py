"""A lesson as it travels. Its fields are all that leaves a machine, and all that is taken from outside."""

import os
import re
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from adam import paths
from adam.capture.checkout import remote_name
from adam.capture.reach import COMMIT
from adam.config import Config
from adam.errors import AdamError
from adam.journal import projects
from adam.proposals import gates, kinds, taught
from adam.proposals.model import Lesson, Line, Proposal, faults, headline, is_slug, slug
from adam.proposals.planning import MAX_TRIGGER

KINDS = [name for name, kind in kinds.KINDS.items() if kind.portable]
MAX_CHARACTERS = 20_000  # Past any kind's limit, so that nothing much longer has to be redacted first.


def _repository(value: object) -> object:
    """A person may write one address, in any spelling."""
    names = [value] if isinstance(value, str) else value
    if not isinstance(names, list):
        return names
    return [x if str(x).startswith(COMMIT) else remote_name(str(x)) or str(x).lower() for x in names]


class Portable(Lesson):
    model_config = ConfigDict(extra="ignore", coerce_numbers_to_str=True, str_max_length=MAX_CHARACTERS)

    title: Line = ""
    scope: Literal["project", "everywhere"] | None = None
    repository: Annotated[list[Line], BeforeValidator(_repository), Field(max_length=20)] = []
    subfolder: Line = ""
    folder: Line = ""  # For a project that has no git, when several projects travel together.

    @model_validator(mode="after")
    def _can_travel(self) -> "Portable":
        if self.kind not in KINDS:
            raise ValueError(f"kind: only these can be imported: {', '.join(KINDS)}")
        if not re.fullmatch(r"(?:\w[\w .:-]{0,99})?", self.target):
            raise ValueError("target: it must be the name of a skill or an agent, not a path")
        if any(len(str(trigger)) > MAX_TRIGGER for trigger in self.triggers()):
            raise ValueError(f"trigger: it is over {MAX_TRIGGER:,} characters")
        return self


def checked(fields: dict[str, Any], origin: str) -> Portable:
    """A lesson from outside. Only an edit has a target: a memory with one would overwrite the receiver's."""
    edits = kinds.named(str(fields.get("kind"))).target == "required"
    given = {key: value for key, value in fields.items() if value is not None and (edits or key != "target")}
    try:
        return Portable.model_validate(given)
    except ValidationError as error:
        raise AdamError(f"{origin} is not a valid lesson ({faults(error)}).") from None


def received(lesson: Portable, origin: str, here: str, config: Config) -> Proposal:
    """`here` is the project that it is for, if it is a project's."""
    everywhere = lesson.scope == "everywhere" or (
        lesson.scope is None and taught.usually_everywhere(lesson.kind, at_home=Path(here) == Path.home())
    )
    gates.clean(lesson, config)
    lesson = checked(lesson.model_dump(), origin)  # Again, because a trigger may have been all control codes.
    lesson.title = lesson.title or headline(lesson.text)
    if lesson.name and not is_slug(lesson.name):
        lesson.name = slug(lesson.name)
    project = None if everywhere and kinds.of(lesson).scope != "project" else here
    fields = lesson.model_dump(exclude={"scope", "folder"})
    if here not in lesson.repository:  # It is here, so it is known by what git says of that folder.
        del fields["repository"]
    return Proposal(**fields, project=project, source="import")


def of(proposal: Proposal, config: Config) -> Portable:
    """Without its evidence, its history or the paths of this machine."""
    lesson = Lesson(**proposal.model_dump(include=set(Lesson.model_fields)))
    lesson.reword(lambda text: gates.cleaned(_anywhere(text, proposal), config))
    for trigger in lesson.triggers():  # These match anywhere in a path or a text, and know no `~`.
        trigger.change(lambda text: text.rpartition("~/")[2], "path", "except_path", "after_editing", "error")
    target = Path(lesson.target)
    lesson.target = target.parent.name if target.name == "SKILL.md" else target.name.removesuffix(".md")
    scope = "project" if proposal.project else "everywhere"
    names = projects.load().reach_fields(proposal.project, proposal.repository, "").get("repository", [])
    shareable = [name for name in names if not os.path.isabs(name)]  # A remote can be a local folder.
    where = {"scope": scope, "repository": shareable, "subfolder": proposal.subfolder}
    return checked(lesson.model_dump() | where, proposal.id)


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
