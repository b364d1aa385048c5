"""The commands in a shell line.

A tool call waits for this module, so it imports nothing, not even `re`. It reads a line once, left to
right, with stacks in place of recursion, and makes what it can of one that is unbalanced or cut off.
"""

from __future__ import annotations

from adam.capture.shell.grammar import Command, Script, Shell

__all__ = ["Command", "parse", "unwrap", "without_heredocs"]

# wrapper: its options that take a value, and how many operands come before the command
_WRAPPERS = {
    "builtin": ("", 0),
    "caffeinate": ("-t -w", 0),
    "command": ("", 0),
    "doas": ("-u -C", 0),
    "env": ("-u -C -P --unset --chdir", 0),
    "exec": ("-a", 0),
    "gtimeout": ("-k -s --kill-after --signal", 1),
    "ionice": ("-c -n --class --classdata", 0),
    "nice": ("-n --adjustment", 0),
    "nohup": ("", 0),
    "setsid": ("", 0),
    "stdbuf": ("-i -o -e", 0),
    "sudo": ("-u -g -p -r -t -C -D -R -T -U --user --group --prompt --chdir", 0),
    "time": ("-f -o --format --output", 0),
    "timeout": ("-k -s --kill-after --signal", 1),
    "xargs": ("-a -d -n -s -E -I -J -L -P --arg-file --delimiter --max-args --max-procs", 0),
}
_BLANKS = " \t\r"
_OPERATORS = {
    *("\n", ";", "&", "&&", "||", "|", "|&", "(", ")", ";;", ";&", ";;&"),
    *("<", ">", ">>", ">|", "<>", "<&", ">&", "&>", "&>>", "<<", "<<-", "<<<"),
}
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "\\": "\\", "'": "'", '"': '"'}
_MAX_QUOTED_DEPTH = 8  # A word repeats the text of its substitutions, which is quadratic without a limit.


def _stops_at(characters: bytes) -> bytes:
    table = bytearray(256)
    for character in characters:
        table[character] = 1
    return bytes(table)


_WORD_STOPS = _stops_at(b" \t\r\n;&|()<>\\'\"`$")
_NESTED_STOPS = _stops_at(b"()}\\'\"`$")


def parse(line: str) -> list[Command]:
    """Every simple command, in the order in which they start. Each has at least one word."""
    return [command for command in _Scanner(line).scan().commands if command.words]


def without_heredocs(line: str) -> str:
    """The line without its heredoc bodies. Each closing line stays, so the result holds the same commands."""
    if "<<" not in line:
        return line
    kept, position = [], 0
    for start, end in _Scanner(line).scan().bodies:
        kept.append(line[position:start])
        position = end
    return "".join(kept) + line[position:]


def unwrap(words: list[str]) -> list[str]:
    """The command that `sudo`, `env`, `timeout` and their like run, with its program as a base name."""
    start = 0
    while start < len(words):
        program = words[start].rpartition("/")[2] or words[start]
        inner = _wrapped(program, words, start + 1) if program in _WRAPPERS else len(words)
        if inner >= len(words):
            return [program, *words[start + 1 :]]
        start = inner
    return []


def _wrapped(wrapper: str, words: list[str], at: int) -> int:
    """Where the wrapped command starts: past the end if there is none."""
    options, operands = _WRAPPERS[wrapper]
    valued = options.split()
    while at < len(words) and (words[at].startswith("-") or "=" in words[at]):
        word = words[at]
        if wrapper == "command" and word in ("-v", "-V"):  # Looks a program up, and runs nothing.
            return len(words)
        last_of_cluster = "-" + word[-1] if word[1:].isalpha() and word[:2] not in valued else word
        at += 2 if last_of_cluster in valued else 1
    return at + operands


class _Scanner:
    """Splits a line into words and operators, and hands them to the innermost script."""

    def __init__(self, line: str) -> None:
        self.line = line
        self.commands: list[Command] = []
        self.bodies: list[tuple[int, int]] = []
        self.script = Script(self.commands, Shell())
        self.outer: list[Script] = []
        # One byte a character, so that `find` can jump over ordinary text.
        narrow = line.encode("ascii", "replace")
        self.word_stops = narrow.translate(_WORD_STOPS) + b"\1"
        self.nested_stops = narrow.translate(_NESTED_STOPS) + b"\1"

    def scan(self) -> _Scanner:
        at, end = 0, len(self.line)
        while at < end:
            at = self._nested(at) if self.script.nesting else self._bare(at)
        while self.outer:
            self._leave(end)
        self.script.end_word()
        return self

    def _bare(self, at: int) -> int:
        line, script = self.line, self.script
        if line[at] == "#" and not script.pieces:
            return self._line_end(at)
        stop = self.word_stops.find(1, at)
        if stop > at:
            script.add(line[at:stop])
        char = line[stop : stop + 1]
        if char in _BLANKS:
            script.end_word()
            return stop + 1
        return self._quoting(stop) if char in "\\'\"`$" else self._operator(stop)

    def _nested(self, at: int) -> int:
        """Text inside double quotes, `${...}`, arithmetic or an array."""
        line, script = self.line, self.script
        stop = self.nested_stops.find(1, at)
        script.add_literal(line[at:stop])
        char, closer = line[stop : stop + 1], script.nesting[-1]
        if char == closer:
            script.nesting.pop()
            script.add_literal("" if char == '"' else char)
        elif char == "(" and closer == ")":
            return self._nest(stop, "(", ")")
        elif char in "()}" or (char == "'" and script.nesting[0] == '"'):
            script.add_literal(char)
        else:
            return self._quoting(stop)
        return stop + 1

    def _nest(self, at: int, opener: str, closers: str) -> int:
        self.script.add_literal("" if opener == '"' else opener)
        self.script.nesting.extend(closers)
        return at + len(opener)

    def _quoting(self, at: int) -> int:
        char = self.line[at]
        if char == '"':
            return self._nest(at, '"', '"')
        if char == "'":
            end = self._find("'", at + 1)
            self.script.add_literal(self.line[at + 1 : end])
            return end + 1
        if char == "`":
            return self._leave(at + 1) if self.script.closer == "`" else self._enter(at, "`", "`")
        return self._dollar(at) if char == "$" else self._backslash(at)

    def _backslash(self, at: int) -> int:
        if self.line.startswith("\r\n", at + 1):
            return at + 3
        char = self.line[at + 1 : at + 2]
        if char != "\n":
            stays = self.script.nesting and char not in '$`"\\'
            self.script.add_literal("\\" + char if stays else char)
        return at + 2

    def _dollar(self, at: int) -> int:
        char = self.line[at + 1 : at + 2]
        if char == "(":
            return self._nest(at, "$((", "))") if self._is_arithmetic(at + 1) else self._enter(at, "$(", ")")
        if char == "{":
            return self._nest(at, "${", "}")
        if char == "'" and not self.script.nesting:
            return self._escaped_string(at + 2)
        text = "$$" if char == "$" else "$"
        self.script.add_literal(text)
        return at + len(text)

    def _escaped_string(self, at: int) -> int:
        """The inside of `$'...'`."""
        line = self.line
        self.script.add_literal("")
        while at < len(line) and line[at] != "'":
            text = line[at : at + 2] if line[at] == "\\" else line[at]
            self.script.add_literal(_ESCAPES.get(text[1:], text))
            at += len(text)
        return at + 1

    def _is_arithmetic(self, at: int) -> bool:
        """Tells `((i << 1))` from `((cd web; make) || true)`, looking only a short way ahead."""
        return self.line.startswith("((", at) and self.line.find("))", at, at + 200) >= 0

    def _operator(self, at: int) -> int:
        line, script = self.line, self.script
        if line.startswith(("<(", ">("), at):
            return self._enter(at, line[at : at + 2], ")")
        if line[at] == "(" and script.pieces and script.pieces[-1].endswith(("=", "@", "?", "*", "+")):
            return self._nest(at, "(", ")")  # An array or an extended glob.
        operator = line[at : at + 3]
        while operator not in _OPERATORS:
            operator = operator[:-1]
        script.end_word(before=operator)
        if operator == "(" and self._is_arithmetic(at):
            return self._nest(at, "((", "))")
        if operator == ")" and script.ends_at_parenthesis():
            return self._leave(at + 1)
        script.operator(operator)
        return self._skip_heredocs(at + 1) if operator == "\n" else at + len(operator)

    def _enter(self, at: int, opener: str, closer: str) -> int:
        self.script.add_literal("")
        self.outer.append(self.script)
        self.script = Script(self.commands, Shell(self.script.shell), at, closer)
        return at + len(opener)

    def _leave(self, end: int) -> int:
        inner, self.script = self.script, self.outer.pop()
        inner.end_word()
        self.script.add_literal(
            self.line[inner.start : end] if len(self.outer) < _MAX_QUOTED_DEPTH else "$()"
        )
        return end

    def _skip_heredocs(self, at: int) -> int:
        for delimiter, indent in self.script.heredocs:
            body_end, after = self._closing_line(at, delimiter, indent)
            self.bodies.append((at, body_end))
            at = after
            if self.line[at - 1 : at] != "\n":  # The substitution ends here, and any other heredoc with it.
                break
        self.script.heredocs.clear()
        return at

    def _closing_line(self, at: int, delimiter: str, indent: str) -> tuple[int, int]:
        while at < len(self.line):
            end = self._line_end(at)
            text = self.line[at:end].lstrip(indent)
            if text.startswith(delimiter):
                rest = text[len(delimiter) :]
                if rest in ("", "\r"):
                    return at, end + 1
                if rest[0] == self.script.closer:  # Bash accepts `EOF)` at the end of a substitution.
                    return at, end - len(rest)
            at = end + 1
        return len(self.line), len(self.line)

    def _line_end(self, at: int) -> int:
        return self._find("\n", at)

    def _find(self, char: str, at: int) -> int:
        found = self.line.find(char, at)
        return found if found >= 0 else len(self.line)
