"""Going through a line as a shell would, without running anything."""

from __future__ import annotations

from adam.capture.shell import inner, layers, printing
from adam.capture.shell.grammar import Command, Shell, Stream
from adam.capture.shell.scanner import Scanner

_DEEPEST = 5
_MOST_SUBSTITUTIONS = 8  # In one command.
_NAME_CHARACTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"


class Rehearsal:
    """Follows text through pipes, substitutions and variables, and reads the scripts that shells are given.

    A short line can repeat its own text without end, so all text that is passed on counts against an
    allowance. Once that is spent, the rest of the line is taken as typed.
    """

    def __init__(self, line: str) -> None:
        self.commands: list[Command] = []
        self._allowance = 8 * len(line) + 10_000
        self._variables: dict[str, str] = {}
        self._go_through(Scanner(line), 0)

    def _go_through(self, scanner: Scanner, depth: int) -> None:
        scanner.scan()
        expanding = {}
        for start, end, heredoc in scanner.bodies:
            body = scanner.line[start:end]
            if heredoc.command.stdin and body:
                heredoc.command.stdin.texts.append(body)
            if not heredoc.quoted and ("$(" in body or "`" in body):
                expanding[heredoc.command] = body
        for command in scanner.ended:
            if command in expanding:  # Read as the inside of double quotes, which nothing in it may close.
                quoted = expanding[command].replace('"', "'")
                self._run_script(f'_="{quoted}"', Shell(command.shell), None, None, depth)
            self._run(command, depth)

    def _run(self, command: Command, depth: int) -> None:
        if command.stdin and self._allowance > 0:
            command.input = self._passed("".join(command.stdin.texts))
        self._expand(command)
        self._assign(command)
        if not command.words:
            if not command.redirections and not (command.stdin and command.stdin.files):
                return
            command.words = [":"]
        self.commands.append(command)
        if command.stdout and all(operator[0].isdigit() for operator, _ in command.redirections):
            if text := self._passed(printing.text_of(command)):
                command.stdout.texts.append(text)
            command.stdout.files += printing.files_of(command)
        layer = layers.innermost(command.words)
        for script in inner.scripts(layer):
            shell = command.shell if layer.usage.name == "eval" else Shell(command.shell)
            self._run_script(script, shell, command.stdin, command.stdout, depth)
        if command.input and inner.runs_its_input(layer.words):
            self._run_script(command.input, Shell(command.shell), None, command.stdout, depth)

    def _run_script(
        self, script: str, shell: Shell, stdin: Stream | None, stdout: Stream | None, depth: int
    ) -> None:
        if depth < _DEEPEST and self._passed(script):
            self._go_through(Scanner(script, shell, stdin, stdout), depth + 1)

    def _passed(self, text: str) -> str:
        self._allowance -= len(text)
        return text if self._allowance >= 0 else ""

    def _expand(self, command: Command) -> None:
        if not command.substitutions and not self._variables:
            return
        shown = [
            (stream.typed, "".join(stream.texts).rstrip("\n"))
            for stream in command.substitutions[:_MOST_SUBSTITUTIONS]
            if stream.texts and not stream.typed.startswith("<(")
        ]
        program = command.words[:1]
        command.words = [self._expanded(word, shown) for word in command.words]
        if program and program[0].startswith("$") and program != command.words[:1]:
            command.words[:1] = command.words[0].split()  # As in `$GIT push`, after `GIT="git -C api"`.
        command.env = [self._expanded(word, shown) for word in command.env]
        command.redirections = [(how, self._expanded(target, shown)) for how, target in command.redirections]
        if command.input.startswith("$"):  # As in `<<< "$MESSAGE"`.
            command.input = self._expanded(command.input, shown)

    def _expanded(self, word: str, shown: list[tuple[str, str]]) -> str:
        if "$" in word and self._variables:
            first, *rest = word.split("$") if not any(typed in word for typed, _ in shown) else [word]
            word = first + "".join(self._variable(piece) for piece in rest)
        for typed, text in shown:
            if typed in word and self._passed(text):
                word = word.replace(typed, text, 1)
        return word

    def _variable(self, piece: str) -> str:
        """`piece` is what follows a `$`."""
        if piece.startswith("{"):
            name, _, rest = piece[1:].partition("}")
        else:
            rest = piece.lstrip(_NAME_CHARACTERS)
            name = piece[: len(piece) - len(rest)]
        value = self._passed(self._variables.get(name, ""))
        return value + rest if value else f"${piece}"

    def _assign(self, command: Command) -> None:
        if command.words[:1] in (["export"], ["local"], ["readonly"]):
            assignments = command.words[1:]
        else:
            assignments = [] if command.words else command.env
        for assignment in assignments:
            name, equals, value = assignment.partition("=")
            if equals:
                self._variables[name] = "" if value.startswith(("$(", "`", "(")) else value
