import pytest

from adam import clock, paths
from adam.journal import gaps
from tests.journal.helpers import catch_up, configure, holding, prompts
from tests.story import Story


@pytest.fixture
def travel(monkeypatch):
    """Sets the clock to so many days from the present."""
    start = clock.now()
    return lambda days: monkeypatch.setenv("ADAM_NOW", clock.iso(start + days * clock.DAY))


@pytest.fixture
def history():
    """Its transcripts are gone, so the journal has the only copy."""
    configure("retention.days = 90")
    for days, text in ((80, "Spring"), (2, "Lately")):
        Story(days_ago=days).says(text).save().path.unlink()


@pytest.mark.parametrize("days", [30, 365, 3650])
def test_one_run_with_the_clock_ahead_loses_nothing_and_blocks_nothing(adam, history, travel, days):
    travel(days)
    adam("scan")
    travel(0)
    assert adam("status", "--json").json["prompts"] == 2
    Story(days_ago=1).says("Since").save()
    assert prompts() == ["Spring", "Lately", "Since"]


def test_after_a_holiday_events_expire_at_once_and_are_deleted_a_week_later(history, travel):
    travel(30)
    catch_up()
    assert prompts() == ["Lately"]
    travel(37)
    catch_up()
    assert holding("Spring") == []


def test_small_steps_delete_at_once(history, travel):
    for days in (6, 12):
        travel(days)
        catch_up()
    assert holding("Spring") == []


def test_a_journal_that_is_closed_until_next_year_opens_again():
    Story(days_ago=3).says("Before").save()
    gaps.add(gaps.Gap("expired", until=clock.iso(clock.now() + 275 * clock.DAY)))
    Story(days_ago=1).says("Since").save()
    assert prompts() == ["Before", "Since"]


def test_a_proposal_that_lapsed_too_early_waits_again(adam, travel):
    adam("teach", "Use tabs.")
    travel(365)
    assert adam("list", "--json").json["proposals"][0]["status"] == "lapsed"
    travel(0)
    assert adam("status", "--json").json["pending"] == 1


@pytest.mark.parametrize("misdated", ["pause", "resume"])
def test_a_pause_keeps_out_what_it_should_and_no_more_although_one_end_is_misdated(adam, travel, misdated):
    Story(days_ago=3).says("Before").save()
    travel(365 if misdated == "pause" else -2.5)
    adam("pause")
    travel(0)
    Story(days_ago=1).says("During").write()
    travel(365 if misdated == "resume" else 0)
    adam("resume")
    travel(0)
    catch_up()
    travel(2)
    Story(days_ago=1).says("After").save()
    assert prompts() == ["Before", "After"]
    assert not paths.data("expired").exists()
