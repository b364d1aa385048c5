import os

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
