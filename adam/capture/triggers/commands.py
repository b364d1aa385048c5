"""Finding a trigger's command in a shell line."""

from __future__ import annotations

from adam.capture import shell
from adam.capture.shell.runners import TAKE_A_VALUE, without_runner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Commands = Sequence[list[str]]


def split(command: str) -> list[list[str]]:
    """The words of each command in a trigger: `curl | sh` has two."""
    if any(mark in command for mark in "|&;'\"=\\"):
        return [each.words for each in shell.parse(command)]
    return [command.split()] if command.strip() else []


def position(command: str, commands: Commands) -> int | None:
    """Where in the line this command is. Several must come in order, and then the last one's place counts."""
    wanted = split(command)
    for at, words in enumerate(commands):
        if wanted and any(_is(wanted[0], layer) for layer in _layers(words)):
            wanted.pop(0)
            if not wanted:
                return at
    return None


def through_runners(commands: Commands) -> Commands:
    """With `uv run pytest` as `pytest` too. Not for a guard on `pytest`, which may ask for just that."""
    both = []
    for words in commands:
        bare = without_runner(shell.unwrap(words))
        both += [words] if bare == words else [words, bare]
    return both


def _layers(words: list[str]) -> list[list[str]]:
    """`env A=1 sudo ls` runs `env`, `sudo` and `ls`."""
    inner = shell.unwrap(words)
    return [*(words[at:] for at in range(len(words) - len(inner))), words[len(words) - len(inner) :]]


def _is(wanted: list[str], words: list[str]) -> bool:
    """Options may come between the wanted words (`git -C api push`), but another subcommand may not."""
    if not words or wanted[0] not in (words[0], words[0].rpartition("/")[2]):
        return False
    rest = words[1:]
    for index, word in enumerate(wanted[1:]):
        if word.startswith("-"):
            if not _has_option(word, words[1:]):
                return False
            continue
        at = next((at for at, each in enumerate(rest) if fits(word, each)), None)
        if at is None or (index == 0 and not _only_options(rest[:at])):
            return False
        rest = rest[at + 1 :]
    return True


def _only_options(words: list[str]) -> bool:
    """In `npm -s run install`, `run` is a subcommand. In `npm --prefix web install`, `web` is a value."""
    return all(
        word.startswith(("-", "+")) or before in TAKE_A_VALUE or (before[:1] == "-" and not word.isalpha())
        for before, word in zip(["", *words], words)
    )


def _has_option(wanted: str, words: list[str]) -> bool:
    """`-rf` is in `-fr`, `-rfv` and `-r -f`."""
    if any(word == wanted or word.startswith(wanted + "=") for word in words):
        return True
    letters = "".join(word for word in words if word[:1] == "-" and word[1:].isalpha() and len(word) <= 5)
    return not wanted.startswith("--") and len(wanted) <= 5 and set(wanted) <= set(letters)


def fits(pattern: str, text: str) -> bool:
    if not ("*" in pattern or "?" in pattern or "[" in pattern):
        return pattern == text
    from fnmatch import fnmatchcase

    return pattern == text or fnmatchcase(text, pattern)
