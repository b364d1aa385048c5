from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from adam.language import meaning
from adam.language.meaning import rivals, terms
from adam.proposals import overlap

LINES = Path(__file__).with_name("pairs.txt").read_text(encoding="utf-8").splitlines()[1:]
PAIRS = [(line[0], *line[2:].split(" | ")) for line in LINES]


def test_only_a_true_contradiction_is_warned_of():
    assert {kind for kind, first, second in PAIRS if overlap.contradicts(first, second)} == {"C"}


def test_most_contradictions_keep_a_lesson_from_being_applied_unasked():
    held = [overlap.may_contradict(first, second) for kind, first, second in PAIRS if kind == "C"]
    assert sum(held) >= 0.75 * len(held)


def test_only_a_true_duplicate_is_sure_enough_to_turn_a_proposal_away():
    assert {kind for kind, first, second in PAIRS if overlap.is_duplicate(first, second)} == {"D"}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Ask before adding a dependency.", "Never add a third-party package without my approval."),
        ("Keep answers short.", "Be concise in your replies."),
        ("提交之前先运行测试", "提交之前先运行测试。"),
        ("Do it.", "Do it."),
    ],
)
def test_a_rewording_is_a_duplicate(first, second):
    assert overlap.is_duplicate(first, second)
    assert not overlap.may_contradict(first, second)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Retry the upload 3 times before you give up.", "Retry the upload 5 times before you give up."),
        ("Run `make lint` before every commit.", "Run `make test` before every commit."),
        ("Run `pytest` from the root.", "Run `pytest -x` from the root."),
        ("Send the report to alice and then call alice.", "Send the report to bob and then call bob."),
        ("Indent with tabs.", "Indent Makefiles with tabs."),
        ("Convert CSV to JSON.", "Convert JSON to CSV."),
        ("Retry uploads if they fail.", "Retry uploads if they do not fail."),
        ("Tag each release with its version.", "Bump the version before tagging the release."),
        ("Lesson a about the build", "Lesson b about the build"),
        pytest.param(
            "Run the tests. " * 99 + "Then deploy.", "Run the tests. " * 99 + "Then rest.", id="long"
        ),
        ("", ""),
    ],
)
def test_another_number_name_or_command_makes_another_lesson(first, second):
    assert not overlap.is_duplicate(first, second)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Always squash commits.", "Never squash commits."),
        ("Indent with tabs.", "Use 4 spaces for indentation."),
        ("The dev server runs on port 3000.", "Start the development server at localhost:8080."),
        ("Use pnpm, not npm.", "Install packages with npm."),
        ("Lint before you test.", "Lint after you test."),
        ("Log with `structlog`.", "Use `loguru` for logging."),
        ("Ask before deleting files.", "Delete files without asking."),
        ("Don't deploy until I tell you to.", "Deploy when it is green; no need to wait for approval."),
        ("Never leave TODO comments.", "Mark gaps with a TODO comment."),
        ("Never write to the shared bucket.", "It's fine to write scratch files to the shared bucket."),
        ("Keep backups for 30 days.", "Backups are kept for 1 year."),
        ("Format dates with Day.js.", "Use luxon for dates."),
        ("提交之前运行测试", "提交之前不要运行测试"),
    ],
)
def test_a_ban_or_a_rival_choice_may_contradict(first, second):
    assert overlap.may_contradict(first, second)
    assert overlap.may_contradict(second, first)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Use pnpm, not npm.", "Never use npm."),
        ("Never skip the tests.", "Always run the tests."),
        ("Never indent with tabs.", "Indent with spaces."),
        ("Indent Python with spaces.", "Indent Go with tabs."),
        ("Never use global state.", "Pass state explicitly. Global state caused the outage in May."),
        ("Ask before you edit a test.", "Get approval to edit a test that you didn't write."),
        ("Never leave debug output in.", "Remove debug output."),
        ("Test before you push.", "Push only after you test."),
    ],
)
def test_agreeing_in_other_words_is_no_contradiction(first, second):
    assert not overlap.contradicts(first, second)


def test_related_sees_through_a_rewording():
    known = [overlap.Instruction("Be concise in your replies."), overlap.Instruction("Use tabs.")]
    assert overlap.related("Keep answers short.", known, overlap.DUPLICATE) == known[:1]


def test_a_faint_likeness_is_shortlisted_if_it_stands_out_among_many():
    pair = (
        "Rotate the signing certificate yearly.",
        "Somebody on the platform rota renews our certificate for signing each January, ahead of the audit.",
    )
    crowd = [f"Widget{at} feeds gadget{at}." for at in range(100)]
    scores = meaning.shortlist([meaning.of(text) for text in (*pair, *crowd)])
    assert max(scores, key=scores.get) == (0, 1)


def test_every_word_in_the_tables_of_rivals_can_come_out_of_a_text():
    known = terms.lexicon()
    members = (family.members for family in known.families)
    listed = set(rivals.SAME_SCOPE).union(*members, *known.scopes, rivals.MEASURES)
    assert [word for word in sorted(listed) if terms.read(word).all != [word]] == []


def test_listed_words_that_share_a_stem_stay_apart():
    assert terms.read("important imports, months, monthly").all == ["important", "import", "month", "monthly"]


def test_british_and_american_spellings_are_one_term():
    assert terms.read("normalised behaviours").all == terms.read("normalizing behavior").all


WORDS = "never not without before after only when unless use , ; . ` ( ) 3 tabs spaces test 不要 - /".split()


@given(*[st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join) | st.text(max_size=30)] * 2)
def test_any_two_texts_can_be_compared_and_none_contradicts_itself(first, second):
    assert not (overlap.is_duplicate(first, second) and overlap.may_contradict(first, second))
    assert not overlap.may_contradict(first, first)
