"""The guards that the manual shows, so that tests run those very commands."""

import shlex
from pathlib import Path

PAGE = Path(__file__).parent.parent / "docs/triggers.md"


def guard(opening):
    """The arguments of the `adam keep` whose text starts so."""
    block = PAGE.read_text(encoding="utf-8").split("```")[1].replace("\\\n", " ")
    commands = [shlex.split(line)[1:] for line in block.splitlines() if line.startswith("adam keep")]
    [found] = [arguments for arguments in commands if arguments[1].startswith(opening)]
    return [*found, "--yes"]
