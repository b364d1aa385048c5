"""What an install put in, kept in the plugin's folder so that it outlives the data folder."""

from pathlib import Path

import orjson
from pydantic import BaseModel, ValidationError, field_validator

from adam import files, ledger
from adam.errors import AdamError
from adam.install import plugin
from adam.install.permissions import Added

SUBJECT = "install"
UNINSTALL = "Uninstall adam"


class Receipt(BaseModel, frozen=True):
    python: str = ""  # The hooks' interpreter.
    digests: dict[str, str] = {}  # Of each plugin file, as last shipped.
    added: Added = Added({}, [])

    @field_validator("digests")
    @classmethod
    def _inside_the_plugin(cls, digests: dict[str, str]) -> dict[str, str]:
        if any(Path(name).anchor or ".." in Path(name).parts for name in digests):
            raise ValueError("a path leads outside the plugin")
        return digests

    def dump(self) -> bytes:
        return files.dump_document(self.model_dump(mode="json"))


def path() -> Path:
    return plugin.folder() / "receipt.json"


def load() -> Receipt | None:
    document = files.read_document(path()) if path().exists() else _from_ledger()
    try:
        return Receipt.model_validate(document) if document else None
    except ValidationError:
        raise AdamError(f"{path()} is damaged.", hint="Delete it, then run: adam install") from None


def _from_ledger() -> object:
    """For when the plugin's folder was deleted by hand, and the rules are still in the settings."""
    for change in reversed(ledger.history()):
        if change.subject == SUBJECT and (change.summary == UNINSTALL or path() in change.paths):
            return orjson.loads(change.text_after(path()) or "{}")
    return None
