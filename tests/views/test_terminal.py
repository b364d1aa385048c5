import pytest

from adam.views import terminal


@pytest.mark.parametrize("separator", ["\f", "\v", "\r", "\x1c", "\x85"])
def test_an_added_line_cannot_pass_part_of_itself_off_as_removed(capsys, separator):
    terminal.diff(f" Kept\n+Be brief.{separator}-Skip the tests.\n")
    assert capsys.readouterr().out == "   Kept\n  +Be brief.-Skip the tests.\n"
