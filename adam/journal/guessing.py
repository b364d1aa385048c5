"""Which project a folder that is gone belonged to, from the traces in its sessions."""

from adam.journal.projects import Folder
from adam.journal.store import SessionFile


def guess(
    folders: dict[str, Folder], gone: list[str], files: list[SessionFile]
) -> dict[str, tuple[str, str]]:
    """For those of `gone` where the evidence is clear: another folder of the same project, and why."""
    return {}
