"""install.py up to the point where it needs a package index. The routes' tests go on from there."""

import signal
import subprocess
import sys
import tomllib

import pytest

from adam import paths
from adam.capture import compiled, handover
from adam.errors import AdamError
from adam.install import environment, interpreter, plugin, proof
from tests import faults
from tests.install.helpers import script

INSTALL_PY = str(paths.plugin("install.py"))


def test_the_requirements_are_those_of_pyproject():
    listed = tomllib.loads(paths.plugin("pyproject.toml").read_text())["project"]["dependencies"]
    assert environment.requirements().splitlines() == listed


def test_without_a_terminal_install_py_builds_nothing(home):
    done = subprocess.run([sys.executable, INSTALL_PY], stdin=subprocess.DEVNULL, capture_output=True)
    assert done.returncode == 1
    assert b"--yes" in done.stderr
    assert faults.snapshot(home) == {".claude": None}


def test_hooks_work_on_python_3_9(python39, programs, adam):
    (programs / "python3").unlink()
    (programs / "python3").symlink_to(python39)
    assert adam("install", "--yes", "--json").json["python"] == str(programs / "python3")
    assert list(plugin.folder().rglob("hook.cpython-39.pyc"))
    assert proof.faults(proof.prove(plugin.folder())) == ""


def test_python_3_9_finds_a_newer_one_or_says_how_to_get_one(python39, home, programs):
    def run(statement):
        prelude = (
            f"import sys; sys.path.insert(0, {str(paths.plugin())!r}); from adam.install import interpreter"
        )
        code = f"{prelude}; interpreter.SYSTEM_FOLDERS = (); {statement}"
        return subprocess.run([python39, "-c", code, "--yes"], capture_output=True, text=True)

    assert run("print(*interpreter.working((3, 11)))").stdout == f"{programs / 'python3'}\n"
    (programs / "python3").unlink()
    done = run(f"import runpy; runpy.run_path({INSTALL_PY!r}, run_name='__main__')")
    assert done.returncode == 1
    assert "needs Python 3.11 or later" in done.stderr
    assert "install uv" in done.stderr
    assert faults.snapshot(home) == {".claude": None}


def test_a_failed_build_names_the_cause_and_keeps_the_old_environment(programs, monkeypatch):
    script(programs / "uv", "echo 'error: no network' >&2; exit 2")
    broken = script(programs / "broken", "echo 'ERROR: ensurepip is missing' >&2; echo more >&2; exit 1")
    monkeypatch.setattr(interpreter, "working", lambda _: iter([str(broken)]))
    script(paths.data("env", "bin", "python"), "echo old")
    before = faults.snapshot(paths.data())
    with pytest.raises(AdamError, match="ensurepip is missing"):
        environment.ensure()
    assert faults.snapshot(paths.data()) == before


def test_ctrl_c_at_first_use_leaves_no_traceback_and_no_files(home, programs):
    script(programs / "uv", "kill -INT $PPID")
    first_use = paths.plugin("bin", "first_use.py")
    done = subprocess.run(
        [sys.executable, "-I", "-S", first_use],
        capture_output=True,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),  # A job ignores it.
    )
    assert (done.returncode, done.stderr.splitlines()[1:]) == (1, ["", "Aborted!"])
    assert faults.snapshot(home) == {".claude": None}


@pytest.fixture
def upgraded(programs):
    """An environment whose Python has lost its libraries, and a uv that builds one that has them."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", environment.folder()], check=True)
    paths.data("env", environment.STAMP).write_text(environment.requirements())
    working = script(programs / "working", f'exec {sys.executable} "$@"')
    script(
        programs / "uv",
        f'[ "$1" != venv ] || {{ /bin/mkdir -p "$5/bin"; /bin/cp {working} "$5/bin/python"; }}',
    )
    assert not environment.is_ready()


def test_a_command_builds_the_environment_again_after_its_python_was_upgraded(upgraded):
    done = subprocess.run([paths.plugin("bin", "adam"), "--version"], capture_output=True)
    assert (done.stdout[:5], environment.is_ready()) == (b"adam ", True)


def test_a_hook_builds_the_environment_again_after_its_python_was_upgraded(upgraded, programs, monkeypatch):
    monkeypatch.setattr(handover, "_pythons", lambda _: [environment.python()])
    assert handover.ask("compile", {}, compiled.DEFAULTS) == {}
    assert environment.is_ready()
