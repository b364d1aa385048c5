"""How long each hook takes, as installed, against `python -I -S -c pass` in the same interleaved run.

python benchmarks/hooks.py [ROUNDS]
"""

import json
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from adam import config, paths
from adam.app.sync import sync
from adam.capture.record import append
from adam.install import installation
from adam.lessons import lifecycle, queue
from adam.proposals.model import Proposal, Trigger

PAYLOADS = Path(__file__).parents[1] / "tests/host/recorded/payloads"
TRIGGERS = 200
CASES = (
    ("respond", "PreToolUse.bash-exit0"),
    ("respond", "PreToolUse.edit-ok"),
    ("respond", "PostToolUseFailure.bash-exit1"),
    ("respond", "UserPromptSubmit.plain"),
    ("respond", "SessionStart.startup"),
    ("respond", "Stop.plain"),
    ("record", "SessionStart.startup"),
    ("record", "UserPromptSubmit.plain"),
    ("record", "PreToolUse.bash-exit0"),
    ("record", "PostToolUse.bash-piped-failure"),
    ("record", "PostToolUse.edit-ok"),
    ("record", "PostToolUseFailure.bash-exit1"),
    ("record", "PostToolBatch.parallel"),
    ("record", "Stop.plain"),
    ("record", "SessionEnd.exit"),
)
WITH_SECRET = ("record", "PreToolUse.bash-exit0, with a password in it")


def set_up(home, *, busy):
    """An installation; a busy one has triggers in force and a journal of 100,000 events a session."""
    os.environ.update(HOME=str(home), CLAUDE_CONFIG_DIR=str(home / ".claude"))
    os.environ.pop("ADAM_HOME", None)
    installation.carry_out(installation.plan_install())
    sync(history=False)
    if busy:
        for number in range(TRIGGERS):
            parts = [
                {"command": f"tool{number} run"},
                {"path": f"gen{number}/*.py"},
                {"command": "git", "error": f"E{number}"},
            ]
            kind = "guard" if number % 6 == 0 else "hint"
            proposal = Proposal(
                kind=kind,
                title=f"Lesson {number}",
                text=f"Use way {number}.",
                trigger=Trigger(**parts[number % 3]),
                source="teach",
            )
            lifecycle.approve(queue.offer(proposal, config.load()).id)
        for session in {json.loads(payload(name))["session_id"] for _, name in CASES}:
            line = json.dumps(
                {"v": 1, "id": "x", "kind": "stop", "ts": "2026-01-01T00:00:00.000Z", "session": session}
            )
            append.append(append.path_of(session), f"{line}\n".encode() * 100_000)
    return dict(os.environ), json.loads(paths.config("skills/adam/hooks/hooks.json").read_text())["hooks"]


def payload(name):
    name, with_secret, _ = name.partition(",")
    raw = (PAYLOADS / f"{name}.json").read_bytes()
    return raw.replace(b"echo hi", b"mysql --password=made-up-1 shop") if with_secret else raw


def registered(hooks, job, name):
    commands = (hook["command"] for group in hooks[name.partition(".")[0]] for hook in group["hooks"])
    return next(command for command in commands if f" {job} " in command)


def main(rounds=60):
    with tempfile.TemporaryDirectory() as scratch:
        runs = {}
        for column in ("empty", "busy"):
            env, hooks = set_up(Path(scratch, column), busy=column == "busy")
            for job, name in (*CASES, WITH_SECRET):
                runs[job, name, column] = (
                    ["/bin/sh", "-c", registered(hooks, job, name)],
                    payload(name),
                    env,
                )
        python = shlex.split(registered(hooks, *CASES[0]))[0]
        runs["bare"] = ([python, "-I", "-S", "-c", "pass"], b"", env)
        times = {key: [] for key in runs}
        for _ in range(rounds):
            for key, (command, raw, env) in runs.items():
                start = time.perf_counter()
                subprocess.run(command, input=raw, env=env, capture_output=True, check=True)
                times[key].append(time.perf_counter() - start)
        assert not list(Path(scratch).rglob("trouble.log")), "a hook failed, so its time means nothing"
    bare = statistics.median(times["bare"])
    print(f"bare interpreter: {bare * 1000:.1f} ms; {rounds} rounds")
    print(f"{'':56}empty  {TRIGGERS} triggers, full journal")
    for job, name in (*CASES, WITH_SECRET):
        empty, busy = (statistics.median(times[job, name, column]) / bare for column in ("empty", "busy"))
        print(f"{job:8} {name:46} {empty:5.2f}  {busy:5.2f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
