"""Keeping adam's data under its disk cap, and its events under their age limit. The oldest go first."""

import contextlib
import os
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from adam import clock, data_files, files, paths
from adam.config import Config
from adam.journal import cache, clock_jumps, erasing, gaps, store
from adam.journal.gaps import Gap
from adam.journal.merge import Record

TRACES = data_files.treated(data_files.TRACE)
NEVER_PRUNED = data_files.treated(data_files.KEPT)

# Shares of the room that those leave.
JOURNAL_SHARE = 0.6
PRUNED_SHARE = 0.5  # Lower, so that pruning is rare.
CACHE_SHARE = 0.3
TRACES_SHARE = 0.05
LEAST_ROOM = 0.1  # Of the cap, so that a large ledger cannot leave adam blind.

MARKER_DAYS = 30
HOUR = len("2026-03-02T09")


class Stored(NamedTuple):
    mtime: float
    size: int
    path: str


def enforce(config: Config, journal: int | None = None) -> None:
    """Under the cap, this only lists files. A caller who knows the `journal`'s size spares it the most."""
    erasing.finish_forgetting()
    _sweep()
    if config.retention.days:
        _expire(config.retention.days)
    clock_jumps.note_run()
    clock_jumps.delete_overdue()
    cap = config.retention.max_mb * 2**20
    room = max(cap - _size(stored(NEVER_PRUNED)), cap * LEAST_ROOM)
    if (journal := journal or _size(store.session_files())) > room * JOURNAL_SHARE:
        with files.lock("journal"):
            _prune_journal(room * PRUNED_SHARE)
        journal = _size(store.session_files())
    _prune_traces(room * TRACES_SHARE)
    if journal + _size(stored((*TRACES, data_files.CACHE))) > room:
        cache.clear()
    cache.limit(int(room * CACHE_SHARE))


def stored(patterns: Iterable[str]) -> list[Stored]:
    """The files that these patterns name in the data folder, and those below them."""
    return [file for pattern in patterns for place in paths.data().glob(pattern) for file in _below(place)]


def _below(place: Path | os.DirEntry[str]) -> Iterator[Stored]:
    with contextlib.suppress(FileNotFoundError):
        if not place.is_dir():
            status = place.stat()
            yield Stored(status.st_mtime, status.st_size, os.fspath(place))
            return
        for entry in list(os.scandir(place)):
            if entry.name != ".git" and not entry.is_symlink():  # What is the user's own is left alone.
                yield from _below(entry)


def _size(found: Iterable[Stored | store.SessionFile]) -> int:
    return sum(file.size for file in found)


def _sweep() -> None:
    """Old markers, and the temporary files that a killed rewrite left. File times follow the real clock."""
    temporaries = stored([f"{data_files.JOURNAL}/{files.temporary_for(Path('*'), '*')}"])
    for found, days in ((stored([data_files.MARKERS]), MARKER_DAYS), (temporaries, 1)):
        for file in found:
            if file.mtime < time.time() - days * clock.DAY:
                Path(file.path).unlink(missing_ok=True)


def _expire(days: int) -> None:
    """By whole days, so that the journal is searched once a day at most."""
    gap = Gap("expired", until=_start_of(clock_jumps.today() - days))
    if gap.until <= gaps.expired_until():
        return
    with files.lock("journal"):
        if (last := clock_jumps.last_day_before_jump()) is not None:
            clock_jumps.set_aside(gap._replace(since=_start_of(last - days)))
        erasing.erase(_paths(), gap.covers, gap)


def _start_of(day: int) -> str:
    return clock.iso(max(day, 0) * clock.DAY)


def _prune_traces(room: float) -> None:
    for file in sorted(stored(TRACES), reverse=True):
        if (room := room - file.size) < 0:
            Path(file.path).unlink(missing_ok=True)


def _prune_journal(room: float) -> None:
    if _size(store.session_files()) <= room:
        return
    hour, room = _first_without_room("", HOUR, room)  # Two steps, or every event's time would be in memory.
    if not hour:
        return
    last, room = _first_without_room(hour, None, room)
    excess = _sizes(last, None)[last] - room

    def oldest(record: Record) -> bool:
        nonlocal excess
        if record["ts"] == last and excess > 0:  # Of those with the same time, the first written.
            excess -= len(store.dump([record]))
            return True
        return bool(record["ts"] < last)

    # Events that are dated in the future must not close the journal to the present.
    erasing.erase(_paths(), oldest, Gap("expired", until=min(last, clock.stamp())))


def _first_without_room(start: str, width: int | None, room: float) -> tuple[str, float]:
    """Going back from the newest: the first time whose records do not all fit, and the room left for them."""
    for moment, size in sorted(_sizes(start, width).items(), reverse=True):
        if size > room:
            return moment, room
        room -= size
    return start, room


def _sizes(start: str, width: int | None) -> Counter[str]:
    """The bytes of the records whose time starts so, by the first `width` characters of their time."""
    sizes: Counter[str] = Counter()
    for path in _paths():
        for record in store.records(path):
            if record["ts"].startswith(start):
                sizes[record["ts"][:width]] += len(store.dump([record]))
    return sizes


def _paths() -> list[str]:
    return [file.path for file in store.session_files()]
