"""The one way to change a file outside adam's data folder. It knows files, not lessons."""

from adam.ledger.change import Change
from adam.ledger.drifting import Drift, drift, is_edited
from adam.ledger.edits import CreateFile, Edit, InsertBlock, RemoveFile, ReplaceBlock, WriteFile
from adam.ledger.log import batch, damaged, history, in_force, latest, standing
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
    "damaged",
    "drift",
    "history",
    "in_force",
    "is_edited",
    "latest",
    "plan",
    "plan_undo",
    "recover",
    "standing",
]
