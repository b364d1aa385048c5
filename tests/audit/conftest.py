import json
import os
import re
import subprocess

import pytest

from adam import clock
from adam.host import memory


@pytest.fixture
def write(project):
    """Writes a file in the project; or at `~/`, or among its memories at `memory/`."""

    def write(name, text="", days_ago=0):
        folder = memory.folder(str(project)).parent if name.startswith("memory/") else project
        path = folder / os.path.expanduser(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        os.utime(path, (clock.now() - days_ago * clock.DAY,) * 2)
        return path

    return write


@pytest.fixture
def problems(adam, project):
    return lambda type: [each for each in adam("audit", "--json").json["problems"] if each["type"] == type]


@pytest.fixture
def queue(adam, project):
    return lambda: [each["id"] for each in adam("audit", "--queue", "--json").json["queued"]]


@pytest.fixture
def candidates(adam, project):
    return lambda: adam("audit", "--json").json["candidates"]


@pytest.fixture
def commit(project):
    def commit():
        for words in ("init -q", "add -A", "-c user.name=A -c user.email=a@example.com commit -qm Change"):
            subprocess.run(["git", *words.split()], cwd=project, check=True)

    return commit


@pytest.fixture
def confirm(adam, project):
    """Plays the analyst, who gives one answer to each of the first candidates and dismisses the rest."""

    def confirm(*answers):
        text = adam("prepare", "audit").out
        ids = re.findall(r"^\[(c\w+)\]", text, re.MULTILINE)
        problems = [{"candidate": ids[at], "why": "It is so."} | each for at, each in enumerate(answers)]
        reply = {"pack": re.search(r"Pack code: (\w+)", text)[1], "problems": problems, "rules": []}
        return adam("submit", "audit", "--json", input=json.dumps(reply)).json

    return confirm
