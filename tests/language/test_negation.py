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
    [
        ("don’t push", True),
        ("no force pushes", True),
        ("no, use pnpm", False),
        ("skip the docs", False),
        ("Do not forget to push", False),
        ("don’t forget: never push", True),
    ],
)
def test_only_a_plain_negation_counts_in_a_prompt(prompt, negated):
    assert negation.appears_in(prompt) == negated


@pytest.mark.parametrize(
    ("rule", "other", "opposite"),
    [
        ("Always merge with rebase", "Never merge with rebase", True),
        ("Always merge with rebase", "From now on, don’t merge feature branches with rebase", True),
        ("Always use pnpm, not npm", "Always use npm, not pnpm", True),
        ("Always use tabs instead of spaces", "Always use spaces rather than tabs", True),
        ("Never skip the slow tests", "Always skip the slow tests", True),
        ("Verwende immer pnpm", "Verwende nie pnpm", True),
        ("Always use pnpm", "Never use npm, use pnpm", False),
        ("Always use pnpm", "No, always use pnpm, not npm", False),
        ("Never skip the slow tests", "Always run the slow tests", False),
        ("Never use npm, yarn or bun", "Never use yarn", False),
        ("Never commit without running the tests", "Always run the tests before you commit", False),
        ("Never push to main", "Don't ever push to main", False),
    ],
)
def test_rules_are_opposite_when_one_forbids_what_the_other_asks_for(rule, other, opposite):
    assert negation.are_opposite(rule, other) == negation.are_opposite(other, rule) == opposite
