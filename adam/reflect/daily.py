"""The daily run: for those who switch it on, the analyst reads what is new when a session ends."""

import contextlib
import os
import sys

from adam import clock, files, paths, roots
from adam.capture import handover
from adam.config import Config
from adam.errors import AdamError
from adam.host import programs
from adam.journal import gaps
from adam.reflect import daily_log, headless, runs
from adam.text import counted

OWNER = "daily"  # No session's, so that no /reflect takes it for its own.


def is_due(config: Config) -> bool:
    inside_the_analyst = headless.MARK in os.environ
    if not config.daily.enabled or inside_the_analyst or gaps.paused_since() is not None:
        return False
    return str(daily_log.last()["last_run"] or "") <= clock.iso(clock.now() - clock.DAY)


def start_if_due(config: Config) -> None:
    """In a process of its own, because a hook's job is stopped after two minutes."""
    if is_due(config):
        command = [sys.executable, "-E", "-P", "-c", handover.LAUNCH, roots.program(), "hook", "daily"]
        programs.start(command, "{}", paths.data())


def read(config: Config) -> None:
    """Does nothing if it is not due, or another is under way."""
    with contextlib.suppress(AdamError), files.lock("daily run", seconds=0):
        if is_due(config):
            _read(config.model_copy(update={"auto_apply": "off"}))


def _read(config: Config) -> None:
    run = runs.Run(owner=OWNER, unattended=True)
    daily_log.note(run.started, result="not finished")  # First, so that a crash does not bring another try.
    try:
        headless.Analyst(run, config, lambda _: None, config.daily.max_usd).reflect(lambda _: None)
        faults = [stage.fault for stage in run.stages.values() if stage.state == "failed"]
    except AdamError as error:
        faults = [str(error)]
    daily_log.note(run.started, _result(run), faults[0] if faults else None)


def _result(run: runs.Run) -> str:
    parts = [f"{counted(run.reading.packs_read, 'pack')} read", f"{len(run.proposals)} proposed"]
    if run.left_out:
        parts.append(f"{counted(run.left_out, 'item')} left")
    return ", ".join([*parts, f"${run.usage.get('usd', 0):.2f}"])
