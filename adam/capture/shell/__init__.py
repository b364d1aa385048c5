"""The commands in a shell line.

A tool call waits for this package, so it imports nothing from outside, not even `re`.
"""

from __future__ import annotations

from adam.capture.shell.grammar import Command
from adam.capture.shell.scanner import Scanner
from adam.capture.shell.wrappers import unwrap

__all__ = ["Command", "commands", "parse", "unwrap", "without_heredocs"]


def parse(line: str) -> list[Command]:
    """Every simple command as it is typed, in the order in which they start. Each has at least one word."""
    return [command for command in Scanner(line).scan().started if command.words]


def commands(line: str) -> list[Command]:
    """Every command that the line runs, in that order, with those of inner shells.

    Each has at least one word: a redirection with no command of its own is a `:`. Where the line itself
    shows what a substitution or a variable holds, the words have that in its place.
    """
    from adam.capture.shell.rehearsal import Rehearsal

    return Rehearsal(line).commands


def without_heredocs(line: str) -> str:
    """The line without its heredoc bodies. Each closing line stays, so the result holds the same commands."""
    if "<<" not in line:
        return line
    kept, position = [], 0
    for start, end, _ in Scanner(line).scan().bodies:
        kept.append(line[position:start])
        position = end
    return "".join(kept) + line[position:]
