"""What code suspects and cannot establish. It becomes a problem only if the analyst confirms it."""

from adam.audit import answers, pairs, references
from adam.audit.inputs import Inputs
from adam.audit.pairs import Pair
from adam.audit.problem import Problem
from adam.audit.references import Reference

Candidate = Reference | Pair


def find(inputs: Inputs) -> tuple[list[Problem], list[Candidate]]:
    """What is established, and every candidate, answered or not."""
    dead, suspected = references.check(inputs)
    twice, alike = pairs.check(inputs)
    return dead + twice, [*suspected, *alike]


def sift(inputs: Inputs) -> tuple[list[Problem], list[Candidate]]:
    """What is established or confirmed, and the candidates that have no answer yet."""
    problems, found = find(inputs)
    stored = answers.load()
    for candidate in found:
        if (answer := stored.get(candidate.id)) and answer.type:
            problems.append(candidate.confirmed(answer, inputs))
    return pairs.sparing_one_copy(problems), [each for each in found if each.id not in stored]
