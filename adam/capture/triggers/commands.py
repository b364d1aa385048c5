"""Finding a trigger's command in a shell line."""

from __future__ import annotations

from adam.capture import shell
from adam.capture.shell import inner, layers, programs
from adam.capture.shell.programs import TAKE_A_VALUE
from adam.capture.shell.runners import without_runner
from adam.capture.triggers.wanted import Wanted, fits

__all__ = ["fits", "needles", "positions"]

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from adam.capture.shell.grammar import Command, Stream

    Commands = Sequence[list[str]]

_MOST_SETS = 6
_STEPS: dict[str, list[Wanted]] = {}


def positions(
    pattern: str, line: Sequence[Command], *, loosely: bool = False, even_idle: bool = False
) -> list[int]:
    """Each place in the line at which a pattern matches. If it has several commands, the last one's counts.

    loosely    however it is started, even in a container: for asking whether something has run
    even_idle  also if it only prints help or is a dry run: for a call that failed
    """
    found: list[int] = []
    for number, wanted in enumerate(_steps(pattern)):
        if number == 0:
            places: Sequence[int] = range(len(line))
        else:
            places = _fed_by(found, line) if wanted.is_piped_to else range(found[0] + 1, len(line))
        found = [at for at in places if wanted.matches(line[at], loosely=loosely, even_idle=even_idle)]
        if not found:
            break
    return found


def needles(pattern: str) -> list[list[str]]:
    """Sets of lower-case words. The text of any call that the pattern matches holds one whole set."""
    sets: list[set[str]] = [set()]
    for wanted in _steps(pattern):
        for spellings in wanted.spellings():
            if len(sets) * len(spellings) <= _MOST_SETS:
                sets = [words | set(_runs(spelling)) for words in sets for spelling in spellings]
    # The longest word is the likeliest to miss.
    return [sorted(words, key=lambda word: (-len(word), word)) for words in sets]


def _runs(word: str) -> list[str]:
    """The letters and digits that whatever fits a word must hold."""
    return "".join(each if each.isalnum() else " " for each in word.partition("[")[0].lower()).split()


def _steps(pattern: str) -> list[Wanted]:
    if pattern not in _STEPS:
        if len(_STEPS) > 1000:
            _STEPS.clear()
        if any(mark in pattern for mark in "|&;'\"=\\"):
            parsed = shell.parse(pattern)
            piped = [False, *(each.piped for each in parsed)]
            _STEPS[pattern] = [Wanted(each.words, is_piped_to=to) for each, to in zip(parsed, piped)]
        else:
            _STEPS[pattern] = [Wanted(pattern.split())] if pattern.strip() else []
    return _STEPS[pattern]


def _fed_by(sources: list[int], line: Sequence[Command]) -> list[int]:
    """The commands that the output of these reaches, directly or through others."""
    writers, fed = set(sources), []
    streams: set[Stream] = set()
    for at in range(sources[0], len(line)):
        command = line[at]
        # Stored words do not say what was a pipe, so the command just before is taken to be one.
        follows = at - 1 in writers and command.stdout is None
        is_fed = follows or any(stream in streams for stream in _read_by(command))
        if is_fed:
            fed.append(at)
        if command.stdout and (is_fed or at in writers):
            streams.add(command.stdout)
    return fed


def _read_by(command: Command) -> list[Stream | None]:
    """`sh run.sh "$(curl ...)"` does not run what curl prints, and `sh -c "$(curl ...)"` does."""
    substitutions = command.substitutions[:8]
    if substitutions:
        shells = [layer for layer in layers.of(command.words) if layer.usage.name in programs.SHELLS]
        read = inner.shell_arguments(shells[0].words)[1][:1] if shells else command.words[1:]
        if command.stdin:
            read = [*read, *command.stdin.files[:1], command.input]
        substitutions = [
            each for each in substitutions if each.texts or any(each.typed in word for word in read)
        ]
    return [command.stdin, *substitutions]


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
