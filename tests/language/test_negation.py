import pytest

from adam.language import negation


@pytest.mark.parametrize(
    ("clause", "forbids"),
    [
        ("Never push to main", True),
        ("Skip the preamble", True),
        ("Never skip the tests", False),
        ("No emoji, no jokes", True),
        ("Never skip hooks with --no-verify", True),
        ("Retry if it does not answer", False),
        ("Use `not in` for membership", False),
    ],
)
def test_a_clause_forbids_unless_its_negation_cancels_or_only_describes(clause, forbids):
    assert negation.forbids(clause) == forbids


@pytest.mark.parametrize(
    ("prompt", "negated"),
    [("don’t push", True), ("no force pushes", True), ("no, use pnpm", False), ("skip the docs", False)],
)
def test_only_a_plain_negation_counts_in_a_prompt(prompt, negated):
    assert negation.appears_in(prompt) == negated
