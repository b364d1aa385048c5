"""Standing changes whose files no longer hold what was written."""

from pathlib import Path
from typing import NamedTuple

from adam.errors import AdamError
from adam.ledger import log
from adam.ledger.change import Change, Operation
from adam.ledger.entry import same_text
from adam.ledger.past import Past
from adam.ledger.weave import Weave

FILE_GONE = "the file is gone"
BLOCK_GONE = "the block is gone"


class Drift(NamedTuple):
    change: Change
    path: Path
    reason: str


def drift(only: Change | None = None) -> list[Drift]:
    """What someone other than adam has edited or taken out."""
    history = log.history()
    latest = {change.subject: change for change in history}
    weaves: dict[Path, Weave] = {}
    return [
        Drift(change, operation.path, reason)
        for change in log.in_force(history)
        if latest[change.subject] is change and (only is None or only.id == change.id)
        for operation in change.operations
        if (reason := _reason(change, operation, history, weaves))
    ]


def is_edited(change: Change, operation: Operation) -> bool:
    """Whether one of its files holds someone else's words in place of what was written, or may do so."""
    return _reason(change, operation, log.history(), {}) not in (None, FILE_GONE, BLOCK_GONE)


def _reason(
    change: Change, operation: Operation, history: list[Change], weaves: dict[Path, Weave]
) -> str | None:
    try:
        past = Past.of(operation, history)
        if past.only_adam_wrote_since(change):
            return None
        if any(operation.whole or later.operation.whole for later in past.since(change)):
            return None
        if operation.after and past.now is None:
            return FILE_GONE
        if operation.whole:
            edited = "the file was edited" if operation.after else "the file is back"
            return None if same_text(past.now, operation.after) else edited
        if past.target not in weaves:
            weaves[past.target] = past.weave(change)
        return _block_reason(change, weaves[past.target])
    except AdamError as error:
        return error.message


def _block_reason(change: Change, weave: Weave) -> str | None:
    blocks = weave.blocks_of(change.id)
    if any(map(weave.is_edited, blocks)):
        return "the block was edited"
    return BLOCK_GONE if any(map(weave.is_taken_out, blocks)) else None
