"""The processes that this one descends from, as far as the system tells: Windows does not."""

import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from adam import clock
from adam.errors import AdamError
from adam.host import programs

PS = ("/bin/ps", "-A", "-ww", "-o", "pid=", "-o", "ppid=", "-o", "etime=", "-o", "args=")


class Process(NamedTuple):
    id: int
    parent: int
    line: str  # Its arguments, joined by spaces.
    earliest: float  # It started between these two times. The system says no more than that.
    latest: float


def lineage() -> list[Process]:
    """This process, then its parent, and so on."""
    if sys.platform == "win32":
        return []
    find: Callable[[int], Process | None] = _from_proc if sys.platform == "linux" else _from_ps().get
    found: dict[int, Process] = {}
    id = os.getpid()
    while id not in found and (process := find(id)):
        found[id] = process
        id = process.parent
    return list(found.values())


def _from_proc(id: int) -> Process | None:
    try:
        status = Path(f"/proc/{id}/stat").read_bytes()
        line = Path(f"/proc/{id}/cmdline").read_bytes().replace(b"\0", b" ")
    except OSError:
        return None
    fields = status.rpartition(b")")[2].split()  # The name before them may hold spaces and brackets.
    parent, ticks = int(fields[1]), int(fields[19])
    tick = 1 / os.sysconf("SC_CLK_TCK")
    start = time.time() - time.clock_gettime(time.CLOCK_BOOTTIME) + ticks * tick
    return Process(id, parent, os.fsdecode(line), start, start + tick)


def _from_ps() -> dict[int, Process]:
    before = time.time()
    try:
        listing = programs.run(PS, "", os.sep, seconds=10).stdout
    except AdamError:
        return {}
    after = time.time()
    processes = {}
    for row in map(os.fsdecode, listing.splitlines()):
        try:
            id, parent, elapsed, line = row.split(maxsplit=3)
            age = _seconds(elapsed)
            processes[int(id)] = Process(int(id), int(parent), line, before - age - 1, after - age + 1)
        except ValueError:
            continue
    return processes


def _seconds(elapsed: str) -> int:
    """Of `[[days-]hours:]minutes:seconds`."""
    parts = reversed(elapsed.replace("-", ":").split(":"))
    return sum(int(part) * unit for part, unit in zip(parts, (1, 60, clock.HOUR, clock.DAY), strict=False))
