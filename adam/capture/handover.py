"""The rare jobs that need adam's libraries go to `adam hook`, in the interpreter that has them."""

from __future__ import annotations

import os
import subprocess

from adam import roots
from adam.capture import codec
from adam.capture.codec import Json

LAUNCH = "import sys; sys.path.insert(0, sys.argv.pop(1)); from adam.cli import main; main(by_hook=True)"
SECONDS = 120


def ask(job: str, payload: Json, state: Json) -> Json | None:
    python = state["python"]
    if not python or not os.path.exists(python):
        return None
    done = subprocess.run(
        [python, "-E", "-P", "-c", LAUNCH, roots.program(), "hook", job],
        input=codec.dumps(payload).encode(),
        capture_output=True,
        timeout=SECONDS,
        check=True,
    )
    return codec.loads(done.stdout) if done.stdout.strip() else None
