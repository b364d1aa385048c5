"""The identity file, such as SOUL.md. Claude Code knows nothing of it unless something imports it."""

import os
from collections.abc import Iterable
from pathlib import Path

from adam import paths
from adam.config import Config
from adam.host import instructions
from adam.host.documents import Document

LOADER = "identity-"  # How the name starts of a rule that adam wrote only to import it.


def path(config: Config) -> Path | None:
    name = config.identity_file
    return Path(os.path.normpath(paths.config(os.path.expanduser(name)))) if name else None


def is_among(file: Path, documents: Iterable[Document]) -> bool:
    return any(_is_same(each.path, file) for each in documents)


def user_loads(file: Path) -> bool:
    """Whether every session has it without adam's help, or will once it exists."""
    loaded = [each for each in instructions.in_force(None) if each.always_loaded]
    importers = [each.name for each in loaded if any(_is_same(x, file) for x in instructions.imports(each))]
    if importers:
        return not all(name.startswith(LOADER) for name in importers)
    is_a_rule = file.suffix == ".md" and file.is_relative_to(paths.config("rules"))
    return is_a_rule or file == paths.config("CLAUDE.md") or is_among(file, loaded)


def import_line(file: Path, folder: Path) -> str:
    name = Path(os.path.relpath(file, folder)).as_posix() if file.drive == folder.drive else file.as_posix()
    return "@" + name.replace(" ", "\\ ")


def _is_same(first: Path, second: Path) -> bool:
    return first == second or (os.path.isfile(first) and os.path.isfile(second) and first.samefile(second))
