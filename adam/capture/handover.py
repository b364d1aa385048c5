"""The rare jobs that need adam's libraries go to `adam hook`, in an interpreter that has them."""

from __future__ import annotations

import os
import subprocess
import sys

from adam import data_files, roots
from adam.capture import codec
from adam.capture.codec import Json

LAUNCH = "import sys; sys.path.insert(0, sys.argv.pop(1)); from adam.cli import main; main(by_hook=True)"
UNFIT = 2  # Also the exit code of a Python before 3.11, which does not know -P.
NEEDS_LIBRARIES = f"""
try:
    import click, orjson
    from importlib.util import find_spec
    assert all(map(find_spec, ("filelock", "pydantic", "ruamel.yaml")))
except Exception:
    raise SystemExit({UNFIT})
"""
SECONDS = 120


def ask(
    job: str, payload: Json, state: Json, seconds: float = SECONDS, *, may_build: bool = True
) -> Json | None:
    """None if adam has no environment yet. One that has stopped working is built again."""
    launch = ["-E", "-P", "-c", NEEDS_LIBRARIES + LAUNCH, roots.program()]
    commands = [[python, *launch] for python in _pythons(state)]
    if may_build and (_installed_python() or os.path.isdir(environment_folder())):
        commands.append([sys.executable, "-I", "-S", os.path.join(roots.program(), "bin", "first_use.py")])
    for command in commands:
        try:
            code, said = _run([*command, "hook", job], codec.dumps(payload).encode(), seconds)
        except OSError:
            continue
        if code == 0:
            return codec.loads(said) if said.strip() else {}
        if code != UNFIT:
            raise subprocess.CalledProcessError(code, job)
    return None


def _run(command: list[str], payload: bytes, seconds: float) -> tuple[int, bytes]:
    """A job that runs out of time goes on by itself: it may be building the environment."""
    pipe = subprocess.PIPE
    job = subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, start_new_session=True
    )
    said, _ = job.communicate(payload, seconds)
    return job.returncode, said


def _pythons(state: Json) -> list[str]:
    """Those that may have the libraries, likeliest first. Only the first is from `compiled.json`."""
    found = [
        state["python"],
        _installed_python(),
        python_in(environment_folder()),
        sys.executable,
        python_in(os.path.join(roots.program(), ".venv")),
    ]
    return [python for python in dict.fromkeys(found) if python and os.path.exists(python)]


def _installed_python() -> str | None:
    """The one that `adam install` ran in and wrote into bin/adam, as `python='PATH'`."""
    try:
        with open(os.path.join(roots.program(), "bin", "adam"), "rb") as file:
            line = next((each for each in file if each.startswith(b"python='")), None)
    except OSError:
        return None
    if line is None:
        return None
    import shlex

    return shlex.split(os.fsdecode(line))[0].removeprefix("python=").removesuffix(";")


def environment_folder() -> str:
    return os.path.join(roots.data(), data_files.ENVIRONMENT)


def python_in(environment: str) -> str:
    inside = ("Scripts", "python.exe") if os.name == "nt" else ("bin", "python")
    return os.path.join(environment, *inside)
