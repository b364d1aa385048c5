"""The one way to change a file outside adam's data folder. It knows files, not lessons."""

from adam.ledger.change import Change
from adam.ledger.drifting import Drift, drift
from adam.ledger.edits import CreateFile, Edit, InsertBlock, RemoveFile, ReplaceBlock, WriteFile
from adam.ledger.log import batch, history, standing
from adam.ledger.planning import plan
from adam.ledger.transaction import apply, recover
from adam.ledger.undo import plan_undo

__all__ = [
    "Change",
    "CreateFile",
    "Drift",
    "Edit",
    "InsertBlock",
    "RemoveFile",
    "ReplaceBlock",
    "WriteFile",
    "apply",
    "batch",
    "drift",
    "history",
    "plan",
    "plan_undo",
    "recover",
    "standing",
]
