"""Splitting a line into words and operators.

It reads a line once, left to right, with stacks in place of recursion, and makes what it can of one that is
unbalanced or cut off.
"""

from __future__ import annotations

from adam.capture.shell.grammar import Command, Heredoc, Script, Shell, Stream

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


class Scanner:
    """Hands each word and operator to the innermost script. `shell` and the streams are the line's own."""

    def __init__(
        self, line: str, shell: Shell | None = None, stdin: Stream | None = None, stdout: Stream | None = None
    ) -> None:
        self.line = line
        self.started: list[Command] = []
        self.ended: list[Command] = []  # A command ends after those that it substitutes.
        self.bodies: list[tuple[int, int, Heredoc]] = []
        self.script = Script(self.started, self.ended, shell or Shell(), stdin, stdout or Stream())
        self.outer: list[Script] = []
        # One byte a character, so that `find` can jump over ordinary text.
        narrow = line.encode("ascii", "replace")
        self.word_stops = narrow.translate(_WORD_STOPS) + b"\1"
        self.nested_stops = narrow.translate(_NESTED_STOPS) + b"\1"

    def scan(self) -> Scanner:
        at, end = 0, len(self.line)
        while at < end:
            at = self._nested(at) if self.script.nesting else self._bare(at)
        while self.outer:
            self._leave(end)
        self.script.end()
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
        self.script = self.script.substitute(opener, at, closer)
        return at + len(opener)

    def _leave(self, end: int) -> int:
        inner, self.script = self.script, self.outer.pop()
        inner.end()
        inner.stdout.typed = self.line[inner.start : end] if len(self.outer) < _MAX_QUOTED_DEPTH else "$()"
        self.script.add_literal(inner.stdout.typed)
        return end

    def _skip_heredocs(self, at: int) -> int:
        for heredoc in self.script.heredocs:
            body_end, after = self._closing_line(at, heredoc.delimiter, heredoc.indent)
            self.bodies.append((at, body_end, heredoc))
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
