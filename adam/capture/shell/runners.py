"""Programs that run a tool on a project's behalf: `uv run pytest` and `python -m pytest` are both pytest."""

from __future__ import annotations

from adam.capture.shell.programs import TAKE_A_VALUE
from adam.capture.shell.wrappers import unwrap

RUNNERS = frozenset(
    "npx,bunx,uvx,pnpx,uv run,poetry run,pipenv run,pdm run,hatch run,pipx run,bundle exec,pnpm exec,"
    "pnpm dlx,npm exec,yarn dlx,mise exec,python -m,python3 -m,py -m".split(",")
)


def without_runner(words: list[str]) -> list[str]:
    for length in (1, 2):
        if " ".join(words[:length]) in RUNNERS and (rest := from_operand(words[length:])):
            return without_runner(unwrap(rest))
    return words


def from_operand(words: list[str]) -> list[str]:
    """What follows the options at the start."""
    at = 0
    while at < len(words) and words[at].startswith(("-", "+")):
        at += 2 if words[at] in TAKE_A_VALUE else 1
    return words[at:]
