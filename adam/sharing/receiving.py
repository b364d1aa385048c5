"""Lessons from outside become proposals. Each arrives once, and a bad one holds up no other."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, field

import orjson

from adam import paths
from adam.capture.digest import digest
from adam.config import Config
from adam.errors import AdamError
from adam.journal import projects
from adam.lessons import hook_state, queue
from adam.proposals import gates, store
from adam.proposals.model import Proposal, new_id
from adam.sharing import destination, lesson_file, portable, seeds
from adam.sharing.node import from_node, node_file
from adam.sharing.sorting import Sorted

IDENTITY = ("kind", "target", "trigger", "action", "text")  # Their digest is stored, so the order stays.
FIRST_PARTS = ("tool", "command", "path", "error", "prompt", "skill", "unless")


@dataclass
class Received:
    proposals: list[Proposal] = field(default_factory=list)
    known: int = 0
    decided: int = 0  # Applied or rejected in claude-adam (Node).
    faults: list[str] = field(default_factory=list)


def receive(found: Sorted, here: str, config: Config, *, chosen: bool = False) -> Received:
    """`here` is the current project, or the one that was `chosen`."""
    if not found.has_lessons:
        return Received()
    with hook_state.changing():
        receiver = Receiver(here, config)
        lessons = {}
        for path in found.lessons:
            with receiver.noting_faults():
                lessons[path] = lesson_file.read(path)
        for path, project in destination.of_each(lessons, here, chosen=chosen).items():
            with receiver.noting_faults():
                receiver.take(lessons[path], paths.short(path), project)
        for origin, pattern in found.patterns.items():
            with receiver.noting_faults():
                receiver.take(seeds.lesson(pattern, origin), origin, here, pattern)
        rows = from_node.Rows(found.node_journals if found.node_proposals else ())
        # The decided come first, in case a queued copy was left behind.
        for path in sorted(found.node_proposals, key=lambda each: each.parent.name == "proposals"):
            with receiver.noting_faults():
                receiver.take_over(node_file.read(path), rows)
        return receiver.received


class Receiver:
    def __init__(self, here: str, config: Config) -> None:
        self.here = here
        self.config = config
        self.received = Received()
        self.present = store.load_all()
        # What nobody reviewed may be offered again. A lesson that was exported from here is known too.
        live = [each for each in self.present if each.status != "lapsed"]
        self.known = {each.cause for each in live} | {self._identity(each) for each in live}

    @contextlib.contextmanager
    def noting_faults(self) -> Iterator[None]:
        try:
            yield
        except AdamError as error:
            self.received.faults.append(str(error))

    def take(self, lesson: portable.Portable, origin: str, project: str, pattern: object = None) -> None:
        proposal = portable.received(lesson, origin, project, self.config)
        seeds.annotate(proposal, pattern)
        proposal.cause = self._identity(proposal)  # It outlasts any rewording at review.
        if proposal.cause in self.known:
            self.received.known += 1
        else:
            self._offer(proposal, origin)

    def take_over(self, file: node_file.NodeFile, rows: from_node.Rows) -> None:
        if file.identity in self.known:
            self.received.known += 1
        elif file.state == "proposals":
            self._offer(from_node.queued(file, rows, self.here, self.config), paths.short(file.path))
        elif file["type"] not in from_node.ABOUT_ITSELF:
            record = from_node.decided(file, rows, self.config)
            while store.path_of(record.id).exists():
                record.id = new_id()
            store.save(record)
            self.known.add(record.cause)
            self.received.decided += 1

    def _offer(self, proposal: Proposal, origin: str) -> None:
        proposal.warnings += [
            f"{each.id} has the same name. If this is its new version, first run: adam rollback {each.id}"
            for each in self.present
            if each.in_force and (each.name, each.project) == (proposal.name, proposal.project)
        ]
        try:
            self.received.proposals.append(queue.offer(proposal, self.config))
        except gates.Refused as error:
            raise AdamError(f"{origin}: {error.message}") from None
        self.known.add(proposal.cause)

    def _identity(self, proposal: Proposal) -> str:
        """Of what it says once exported, whatever its name, title or history."""
        try:
            lesson = portable.of(proposal, self.config)
        except AdamError:
            return proposal.id
        fields = lesson.model_dump()
        if lesson.trigger:  # Parts that came later count only if they are used.
            fields["trigger"] = dict.fromkeys(FIRST_PARTS, "") | lesson.trigger.parts()
        said = orjson.dumps({name: fields[name] for name in IDENTITY}).decode()
        return f"import-{digest(said + proposal.subfolder, projects.load().name(proposal.project or ''))}"
