"""Replaying a session from the journal: where a hook would have matched a trigger."""

from collections.abc import Iterator

from adam.capture import triggers
from adam.capture.reach import Reach
from adam.capture.triggers import commands
from adam.capture.triggers.moment import CALL, has_run, moments_of
from adam.journal.events import Event
from adam.proposals.model import Trigger


class PastSession:
    """What a hook would have found in its markers."""

    def __init__(self) -> None:
        self.skill = ""
        self.facts: set[str] = set()

    def knows(self, fact: str) -> bool:
        return fact in self.facts

    def follow_skill(self, event: Event) -> None:
        if event.kind == "prompt":
            self.skill = ""
        elif event.kind == "skill" or event.tool == "Skill":
            self.skill = event.name


def matching(
    trigger: Trigger, events: list[Event], reach: Reach | None = None, *, through_runners: bool = False
) -> Iterator[Event]:
    """The events of one session that a trigger matches, within a lesson's reach and without adam's own."""
    parts, session, reach = trigger.parts(), PastSession(), reach or Reach({})
    for event in events:
        for moment in moments_of(event, session):
            if through_runners:
                moment.commands = commands.through_runners(moment.commands)
            if not event.own and triggers.fires(parts, moment, reach):
                yield event
            if moment.event == CALL and has_run(event):
                session.facts.update(triggers.learned(parts, moment))
        session.follow_skill(event)
