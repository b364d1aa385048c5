import pytest

from adam import config, findings
from tests.story import Story

UNREAD = "<tool_use_error>File has not been read yet. Read it first before writing to it.</tool_use_error>"


def is_stuck(story):
    story.save()
    signals = findings.signals_in(config.load())
    return any(each.type == "dead_end" and each.facts["stuck"] == "yes" for each in signals)


def debugging(*results):
    story = Story().says("Fix the tax")
    for passes in results:
        story.reads("tax.py").edits("tax.py").runs("pytest", error=None if passes else "1 failed")
    return story.replies("Done.")


@pytest.mark.parametrize(
    ("results", "stuck"), [((0, 0, 0, 0, 1), True), ((0, 0, 0, 1), False), ((0, 0, 1, 0, 0, 1), False)]
)
def test_four_tries_at_one_thing_are_a_dead_end_wherever_in_the_turn(results, stuck):
    assert is_stuck(debugging(*results)) == stuck


@pytest.mark.parametrize("together", [False, True])
def test_failures_in_a_row_are_a_dead_end_unless_the_calls_were_made_together(together):
    story = Story().says("Reach the database")
    for number in range(8):
        story.runs(f"client{number} db", error="Connection refused")
        if together:
            story.rows[-2]["message"]["id"] = "one"
    assert is_stuck(story) != together


def test_edits_before_a_read_are_slips():
    story = Story().says("Rename it")
    for _ in range(8):
        story.edits("tax.py", error=UNREAD)
    assert not is_stuck(story)


@pytest.mark.parametrize(("answer", "stuck"), [("Still doesn't work", True), ("Now add VAT", False)])
def test_a_second_fix_that_the_person_sends_back_is_a_dead_end(answer, stuck):
    story = Story().says("Add a redirect").edits("a.py").replies("Done.")
    story.says("The redirect doesn't work").edits("a.py").replies("Fixed.").says(answer)
    assert is_stuck(story) == stuck
