"""The plugin's files, as they are installed on this machine."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath
from typing import Any

from adam import files, paths, roots
from adam.errors import AdamError
from adam.install import environment

FOLDERS = ("agents", "bin", "hooks", "skills")
MANIFEST = ".claude-plugin/plugin.json"
HOOKS = "hooks/hooks.json"
LAUNCHER = "bin/adam"
PORTABLE = re.compile(r'\S+ -I -S "\$\{CLAUDE_PLUGIN_ROOT\}/(?P<script>[^"]+)"(?P<rest>[^|]*)\|\|')


def folder() -> Path:
    """Claude Code loads a plugin from here with no entry in the settings."""
    return paths.config("skills", "adam")


def is_running() -> bool:
    return os.path.realpath(roots.program()) == os.path.realpath(folder())


def sources() -> dict[str, bytes]:
    """The running copy's plugin and package, by their names in an installed plugin."""
    found = {
        MANIFEST: paths.plugin(MANIFEST).read_bytes(),
        environment.STAMP: environment.requirements().encode(),
    }
    for name in FOLDERS:
        found.update(_files_in(paths.plugin(name)))
    found.update(_files_in(Path(roots.program(), "adam")))
    return found


def _files_in(top: Path) -> Iterator[tuple[str, bytes]]:
    for file in sorted(top.rglob("[!.]*")):
        name = file.relative_to(top.parent)
        if file.is_file() and not {"__pycache__", "_plugin"} & set(name.parts):
            yield name.as_posix(), file.read_bytes()


def fitted(contents: dict[str, bytes], python: str) -> dict[str, bytes]:
    """With this machine's paths written in. Fitting them again replaces those paths."""
    document = json.loads(contents[HOOKS])
    for _, hook in hooks_in(document):
        hook["command"] = pinned(hook["command"], python, str(folder()))
    hooks = json.dumps(document, indent=2) + "\n"
    return {**contents, HOOKS: hooks.encode(), LAUNCHER: _launcher(contents[LAUNCHER])}


def pinned(command: str, python: str, root: str) -> str:
    """The same hook with absolute paths. The portable form stays behind it, for when that Python is gone."""
    portable = PORTABLE.search(command)
    if portable is None:
        return command
    script = quoted(f"{root}/{portable['script']}")
    return f"{quoted(python)} -I -S {script}{portable['rest']}|| {command[portable.start() :]}"


def quoted(path: str | Path) -> str:
    """For sh, which on Windows is Git Bash."""
    windows = PureWindowsPath(path)
    text = windows.as_posix() if windows.drive else str(path)
    return "'" + text.replace("'", "'\\''") + "'"


def _launcher(script: bytes) -> bytes:
    """A terminal may lack the CLAUDE_CONFIG_DIR of the profile that this copy belongs to."""
    line = f"python={quoted(sys.executable)}"
    if paths.config() != Path.home() / ".claude":
        line += f'; [ -n "$CLAUDE_CONFIG_DIR" ] || export CLAUDE_CONFIG_DIR={quoted(paths.config())}'
    return re.sub(rb"(?m)^python=.*", lambda _: os.fsencode(line), script, count=1)


def hooks_in(document: dict[str, Any]) -> list[tuple[str, dict[str, Any]]]:
    """Each event with each of its command hooks."""
    return [
        (event, hook)
        for event, groups in document["hooks"].items()
        for group in groups
        for hook in group["hooks"]
        if "command" in hook
    ]


def registered(root: Path) -> list[tuple[str, str]]:
    """Each event with each command that the plugin in `root` has Claude Code run for it."""
    try:
        document = json.loads(files.read_text(root / HOOKS))
        return [(event, hook["command"]) for event, hook in hooks_in(document)]
    except (ValueError, KeyError, TypeError, AttributeError):
        raise AdamError(
            f"{paths.short(root / HOOKS)} is missing or damaged.", hint="Delete it, then run: adam install"
        ) from None


def compile_hooks(python: str) -> None:
    """A hook could do this for itself, but the first call would wait, and a sandboxed one every time."""
    package = folder() / "adam"
    modules = [package / name for name in ("__init__.py", "clock.py", "data_files.py", "roots.py", "capture")]
    command = [python, "-I", "-S", "-m", "compileall", "--invalidation-mode", "timestamp", *map(str, modules)]
    subprocess.run(command, capture_output=True, check=False)


def clear_bytecode() -> None:
    for cache in list(folder().rglob("__pycache__")):
        shutil.rmtree(cache, ignore_errors=True)


def shortcut() -> tuple[Path, bytes]:
    """A script that puts `adam` on a terminal's PATH, and where it goes."""
    script = f'#!/bin/sh\nexec {quoted(folder() / LAUNCHER)} "$@"\n'
    return Path.home() / ".local/bin/adam", os.fsencode(script)


def path_advice() -> str:
    return f'export PATH="$PATH":{shlex.quote((folder() / "bin").as_posix())}'
