"""What adam cannot repair. Each is a failure in `adam doctor`, and a line at every session's start.

To add one, add a row to `CHECKS`. If it depends on a path outside the data folder, add that to `watched`.
"""

import os
from collections.abc import Callable
from typing import NamedTuple

from adam import config, ledger, signals
from adam.capture import sources
from adam.errors import AdamError
from adam.install import wiring
from adam.journal import gaps
from adam.proposals import store
from adam.proposals.model import Proposal

NOT_RECORDING = "Nothing is recorded until this is fixed:"


class Trouble(NamedTuple):
    detail: str
    remedy: str


def find(proposals: list[Proposal]) -> dict[str, list[Trouble]]:
    """By the name of their check, gravest first. A check that found nothing is left out."""
    found = {name: _attempt(check, proposals) for name, check in CHECKS.items()}
    return {name: troubles for name, troubles in found.items() if troubles}


def watched(settings: config.Config) -> list[str]:
    """When one of these changes, moves or goes, the next session's start runs the checks again."""
    excluded = [os.path.expanduser(folder) for folder in settings.capture.exclude]
    return [*map(str, wiring.files_read()), *filter(os.path.isabs, excluded)]


def config_fault() -> AdamError | None:
    try:
        signals.check(config.load())
    except AdamError as error:
        return error
    return None


def _attempt(check: Callable[[list[Proposal]], list[Trouble]], proposals: list[Proposal]) -> list[Trouble]:
    try:
        return check(proposals)
    except AdamError as error:
        return [Trouble(error.message, error.hint)]
    except OSError as error:
        return [Trouble(f"{error.filename}: {error.strerror}.", "Mend that and try again.")]


def _data_folder(_: list[Proposal]) -> list[Trouble]:
    fault = sources.unwritable()
    return [Trouble(fault, "Check its owner and mode, and the disk for room.")] if fault else []


def _hooks(_: list[Proposal]) -> list[Trouble]:
    wiring.check_for_every_project()
    return []


def _config(_: list[Proposal]) -> list[Trouble]:
    fault = config_fault()
    return [Trouble(f"{NOT_RECORDING} {fault.message}", fault.hint)] if fault else []


def _pauses(_: list[Proposal]) -> list[Trouble]:
    try:
        gaps.load()
    except AdamError as error:
        return [Trouble(f"{NOT_RECORDING} {error.message}", error.hint)]
    return []


def _proposals(_: list[Proposal]) -> list[Trouble]:
    remedy = "Mend or delete each file. A lesson that is in force stays so, and can be rolled back."
    return [Trouble(fault, remedy) for fault in store.damaged()]


def _ledger(_: list[Proposal]) -> list[Trouble]:
    remedy = "Restore each from a backup, or move it away. Its lesson can still be rolled back."
    return [Trouble(fault, remedy) for fault in ledger.damaged()]


# By the name that each has in `adam doctor`. A check is given every proposal, and may also raise AdamError.
CHECKS: dict[str, Callable[[list[Proposal]], list[Trouble]]] = {
    "data folder": _data_folder,
    "hooks": _hooks,
    "config": _config,
    "last event": _pauses,
    "proposals": _proposals,
    "ledger": _ledger,
}
