"""A proposal from the user's own words."""

from collections.abc import Sequence

from adam.capture.triggers.moment import END_OF_TURN, FAILURE
from adam.host import instructions
from adam.proposals import kinds, store
from adam.proposals.model import Category, LocalLesson, Proposal, Trigger, headline

SAME = {*LocalLesson.model_fields, "project", "subfolder", "shared"} - {"name", "title", "category"}


def usually_everywhere(kind: str | None, *, at_home: bool) -> bool:
    scope = kinds.named(kind).scope
    return scope == "everywhere" or (at_home and scope != "project")


def proposal(
    text: str,
    kind: str | None = None,
    project: str | None = None,
    name: str = "",
    description: str = "",
    category: Category | None = None,
    replaces: str = "",
    shared: bool = False,
    ask: bool = False,
    **parts: str | Sequence[str],
) -> Proposal:
    """`parts` are a trigger's."""
    is_given = any(part and part != ("",) for part in parts.values())
    trigger = Trigger.model_validate(parts) if is_given else None
    lesson = Proposal(
        kind=kind or _usual_kind(trigger, ask=ask),
        title=headline(text),
        text=text,
        project=project,
        description=description,
        replaces=replaces,
        shared=shared,
        action="ask" if ask else "deny",
        source="teach",
    )
    _set_name(lesson, name)
    if trigger:
        _set_triggers(lesson, trigger)
    lesson.category = category or _usual_category(lesson)
    return lesson


def _usual_kind(trigger: Trigger | None, *, ask: bool) -> str:
    if ask or (trigger and trigger.event == END_OF_TURN):
        return "guard"
    return "hint" if trigger else "rule"


def _set_name(lesson: Proposal, name: str) -> None:
    """It names the file to change, or else the new one."""
    kind = kinds.of(lesson)
    exists = kind.target and name and instructions.named(kind.document, name, lesson.project)
    if kind.target == "required" or exists:
        lesson.target = name
    else:
        lesson.name = name
    if kind.creates and not kind.target and lesson.description:
        lesson.title = headline(lesson.description)


def _set_triggers(lesson: Proposal, trigger: Trigger) -> None:
    """The call that it names is the opportunity, and an error is the fault."""
    kind, call = kinds.of(lesson), trigger.before_it_fails()
    if trigger.event == FAILURE:
        lesson.opportunity, lesson.fault = call, trigger
    elif kind.stops or trigger.writes or trigger.says or trigger.needs:  # This is what should become rare.
        lesson.opportunity, lesson.fault = trigger.opportunity(), call
    else:
        lesson.opportunity = call
    if kind.events:
        lesson.trigger = call if kind.stops and call else trigger


def _usual_category(lesson: Proposal) -> Category:
    if kinds.of(lesson).stops:
        return "hard_rule"
    return "fact" if lesson.fault else "preference"


def already_waiting(new: Proposal) -> Proposal | None:
    wanted = new.model_dump(include=SAME)
    for each in store.load_all():
        if (
            each.status == "pending"
            and new.name in ("", each.name)
            and each.model_dump(include=SAME) == wanted
        ):
            return each
    return None
