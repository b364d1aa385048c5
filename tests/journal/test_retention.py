import os
import time

import pytest

from adam import clock, config, paths
from adam.capture import markers
from adam.journal import cache, gaps, retention, store
from tests import faults
from tests.journal.helpers import catch_up, configure, events, prompts, record
from tests.story import Story

CAP = 2**20


def used():
    return sum(path.stat().st_size for path in paths.data().rglob("*") if path.is_file())


def put(name, size, days_old=0):
    path = paths.data(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(b"x" * size)
    os.utime(path, (time.time() - days_old * clock.DAY,) * 2)
    return path


def flood(count, ts):
    store.add("s1", [record(f"e{number}", ts(number), text="words " * 80) for number in range(count)])


def enforce(settings="retention.max_mb = 1"):
    configure(settings)
    retention.enforce(config.load())


def test_a_year_of_use_stays_under_the_cap_and_the_oldest_go_first(adam):
    configure("retention.max_mb = 1")
    said = []
    for week in range(52, 0, -4):
        told = Story(days_ago=7 * week).runs("make", error="noise " * (2**20 if week == 4 else 99))
        for turn in range(100):
            said.append(f"week {week} turn {turn} " + "word " * 80 + "end")
            told.says(said[-1]).runs(f"make target{turn}")
        told.save()
        assert adam("scan", "--all").code == 0
        assert used() <= CAP
    kept = prompts()
    assert 300 < len(kept) < len(said)
    assert kept == said[-len(kept) :]
    configure("retention.max_mb = 1000")
    cache.clear()
    catch_up()
    assert prompts() == kept
    assert len(gaps.load()) == 1


@pytest.mark.parametrize("step", [0, 0.001, 60])
def test_one_huge_session_loses_only_its_start(step):
    start = clock.now() - 30 * clock.DAY
    flood(3000, lambda number: clock.iso(start + number * step))
    enforce()
    ids = [event.id for event in events()]
    assert ids == [f"e{number}" for number in range(3000 - len(ids), 3000)]
    assert CAP * 0.45 < used() < CAP * 0.6


def test_events_dated_in_the_future_do_not_close_the_journal():
    flood(3000, lambda number: clock.iso(2**32 + number))
    enforce()
    Story(days_ago=0).says("Today").save()
    assert prompts()[0] == "Today"


def test_under_the_cap_nothing_changes_and_no_session_is_read(monkeypatch):
    Story(days_ago=4000).says("Ancient").save()
    put("runs/old.json", 100, days_old=4000)
    before = faults.snapshot(paths.data())
    monkeypatch.delattr(store, "records")
    retention.enforce(config.load())
    assert faults.snapshot(paths.data()) == before


def test_old_runs_reports_and_markers_go_and_events_stay():
    Story().says("Hello").save()
    old = [put("runs/a.json", CAP // 2, 9), put("reports/a.html", CAP // 2, 8), put("crash.log", CAP // 4, 7)]
    new = put("runs/b.json", 1000)
    enforce()
    assert (any(path.exists() for path in old), new.exists(), prompts()) == (False, True, ["Hello"])


def test_markers_are_swept_after_a_month():
    put("markers/gone.hint-0", 0, days_old=31)
    markers.claim("live", "hint")
    enforce("")
    assert os.listdir(markers.folder()) == ["live.hint-0"]


def test_the_environment_and_nodes_files_neither_count_nor_go():
    foreign = [put(name, CAP, 400) for name in ("env/lib.so", "journal.jsonl", "journal/2026-W10.jsonl")]
    flood(700, lambda number: clock.iso(1e9 + number))
    enforce()
    assert len(events()) == 700
    enforce("retention.max_mb = 0.1")
    assert [path.stat().st_size for path in foreign] == [CAP] * 3


@pytest.mark.parametrize("size", [CAP * 3 // 4, CAP * 2])
def test_the_ledger_counts_but_is_never_pruned(size):
    blob = put("ledger/blobs/a", size, 400)
    flood(700, lambda number: clock.iso(1e9 + number))
    enforce()
    assert blob.exists()
    assert 0 < len(events()) < 250


def test_an_age_limit_drops_old_events_for_good():
    Story(days_ago=40).says("Old").save()
    Story(days_ago=29.9).says("Recent").save()
    enforce("retention.days = 30")
    configure("retention.days = 99999999")
    catch_up()
    assert prompts() == ["Recent"]


def test_the_end_of_a_session_enforces_the_cap_with_no_transcript(adam, hook, home):
    adam("config", "retention.max_mb", "1")
    flood(3000, lambda number: clock.iso(1e9 + number))
    hook("catch-up", "SessionEnd", transcript_path=str(home / "gone/live.jsonl"))
    assert used() < CAP
