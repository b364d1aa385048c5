"""Which of the user's rules Claude breaks. The analyst writes a check for each once; code does the rest."""

from collections.abc import Iterator

from adam.audit.rules import breaches, checks, guards, passages, tooling
from adam.audit.rules.breaches import Rule
from adam.audit.rules.checks import Check
from adam.audit.rules.passages import Passage
from adam.errors import AdamError
from adam.proposals import store

__all__ = ["Rule", "dismiss", "of"]


def of(project: str | None) -> list[Rule]:
    """The checked rules of a project and the user's own, counted up to now. The most broken come first."""
    stored = checks.load()
    if not any(book.checks for book in stored.rulebooks):
        return []
    present, proposals = passages.in_force(project), store.load_all()
    found, enforcers = [], tooling.enforcers(project)
    for book in stored.current(project, present):
        places = dict(_places([each for each in present if book.holds(each)]))
        others = [each for each in proposals if each.applies_in(book.project)]
        for check in book.checks:
            passage, line = places[check.statements[0]]
            count = breaches.Count() if check.dismissed else breaches.count(check, passage)
            covered_by = check.covered_by if check.covered_by in enforcers else ""
            found.append(
                Rule(check, passage, line, count, guards.known_for(check, count, others), covered_by)
            )
    return sorted(found, key=lambda rule: (-len(rule.count.sessions), -len(rule.count.breaches)))


def _places(present: list[Passage]) -> Iterator[tuple[str, tuple[Passage, int]]]:
    for passage in present:
        for statement in passage.statements:
            yield statement.id, (passage, statement.line)


def dismiss(id: str) -> Check:
    """The check is wrong, so it is counted no more. A new wording of its rule gets a new one."""
    with checks.editing() as stored:
        for book in stored.rulebooks:
            for check in book.checks:
                if check.id == id:
                    check.dismissed = True
                    return check
    raise AdamError(f"There is no checked rule {id}.", hint="To see their ids, run: adam audit --details")
