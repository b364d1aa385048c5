"""How a shell's words and operators add up to simple commands."""

from __future__ import annotations

# What the next words are.
_COMMAND, _LOOP_HEADER, _CASE_SUBJECT, _CASE_PATTERN, _FUNCTION_NAME, _TEST = range(6)

# reserved word: what follows it
_RESERVED = {
    **dict.fromkeys(("!", "{", "}", "if", "then", "elif", "else", "fi", "time", "coproc"), _COMMAND),
    **dict.fromkeys(("while", "until", "do", "done", "esac"), _COMMAND),
    "for": _LOOP_HEADER,
    "select": _LOOP_HEADER,
    "case": _CASE_SUBJECT,
    "function": _FUNCTION_NAME,
    "[[": _TEST,
}
_OPENERS = {"(", "{", "if", "while", "until", "for", "select", "case"}
_CLOSERS = {")", "}", "fi", "done", "esac"}


class Shell:
    """The line's own, or a subshell. A `cd` ends with the shell that it ran in."""

    def __init__(self, parent: Shell | None = None) -> None:
        self.parent = parent


class Stream:
    """What passes through a pipe, a substitution or a heredoc, as far as the line shows it."""

    __slots__ = ("files", "names", "texts", "typed")

    def __init__(self) -> None:
        self.texts: list[str] = []
        self.files: list[str] = []  # Whose contents pass through it.
        self.names: list[str] = []  # Of the files that it lists, as globs.
        self.typed = ""  # A substitution, as it stands in its word.


class Command:
    """A simple command. One that is made from stored words has nothing but `words`.

    words          unquoted
    env            its leading assignments
    piped          whether it feeds a pipe
    stdin, stdout  shared with the commands at their other ends
    substitutions  the streams of the `$(...)` and `<(...)` in it
    redirections   of its output, each an operator such as `>>` or `2>` and a target
    loop           for the head of a `for`, which has no words: `f in a b`

    Only `shell.commands` works out these two:

    input          the text on its standard input
    contents       the text of each file among its words that the line itself wrote
    """

    __slots__ = tuple(
        "contents env input loop piped redirections shell stdin stdout substitutions words".split()
    )

    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.words: list[str] = []
        self.env: list[str] = []
        self.piped = False
        self.stdin: Stream | None = None
        self.stdout: Stream | None = None
        self.substitutions: list[Stream] = []
        self.redirections: list[tuple[str, str]] = []
        self.loop: list[str] = []
        self.input = ""
        self.contents: dict[str, str] = {}

    def copy(self) -> Command:
        twin = Command(self.shell)
        for name in self.__slots__:
            setattr(twin, name, getattr(self, name))
        return twin

    def __repr__(self) -> str:
        return f"Command(words={self.words}, env={self.env}, piped={self.piped})"


class Heredoc:
    """`indent` may come before its delimiter. Unless that is quoted, substitutions in its body run."""

    def __init__(self, command: Command, delimiter: str, indent: str, *, quoted: bool) -> None:
        self.command = command
        self.delimiter = delimiter
        self.indent = indent
        self.quoted = quoted


class Script:
    """The whole line, or one substitution in it, as far as it has been read."""

    def __init__(
        self, started: list[Command], ended: list[Command], shell: Shell, stdin: Stream | None, stdout: Stream
    ) -> None:
        self.shell = shell
        self.stdout = stdout
        self.start = 0
        self.closer = ""
        self.pieces: list[str] = []  # Of the word being read. The first is its unquoted start.
        self.nesting: list[str] = []  # The closers that this word waits for.
        self.heredocs: list[Heredoc] = []
        self._started = started
        self._ended = ended
        self._stdin = self._group_stdin = stdin
        self._descriptor = ""
        self._command: Command | None = None
        self._expecting = _COMMAND
        self._redirection = ""
        self._keyword = ""
        # `{ a; b; } | c` pipes both a and b: a pipe takes every command from `_stage` on.
        self._unpiped: list[Command] = []
        self._stage = 0
        self._groups: list[tuple[str, int, Shell, Stream | None]] = []

    def substitute(self, opener: str, start: int, closer: str) -> Script:
        """The script of a substitution in the word being read."""
        command, stream = self._command or self._begin_command(), Stream()
        inner = Script(self._started, self._ended, Shell(self.shell), None, stream)
        inner.start, inner.closer = start, closer
        if opener != ">(":
            command.substitutions.append(stream)
        return inner

    def end(self) -> None:
        self.end_word()
        if self._command:
            self._ended.append(self._command)

    def add(self, text: str) -> None:
        if len(self.pieces) == 1:  # The word went on after a backslash and a newline.
            self.pieces.append("")
        if self._command is None:
            self._begin_command()
        self.pieces.append(text)

    def add_literal(self, text: str) -> None:
        """Add text that cannot make the word a reserved word or an assignment."""
        if not self.pieces:
            self.add("")
        self.pieces.append(text)

    def end_word(self, before: str = " ") -> None:
        pieces = self.pieces
        if not pieces:
            return
        self.pieces = []
        word = "".join(pieces)
        bare = word if len(pieces) == 1 else ""
        if self._redirection:
            self._redirect(word, quoted=not bare)
        elif self._expecting != _COMMAND:
            if self._expecting == _LOOP_HEADER and self._command:
                self._command.loop.append(word)
            self._skip(bare)
        elif before[0] in "<>" and bare.isdigit():  # The 2 of `2>` is no word.
            self._descriptor = bare
        else:
            self._command_word(word, bare, pieces[0])

    def operator(self, operator: str) -> None:
        self._redirection = ""
        if self._expecting == _TEST:
            return
        if "<" in operator or ">" in operator:
            self._redirection = operator
        elif self._expecting in (_CASE_SUBJECT, _CASE_PATTERN):
            self._expecting = _COMMAND if operator == ")" else self._expecting
        else:
            self._end_command(operator)

    def ends_at_parenthesis(self) -> bool:
        if self.closer != ")" or self._expecting in (_CASE_PATTERN, _TEST):
            return False
        return not self._groups or self._groups[-1][0] != "("

    def _begin_command(self) -> Command:
        # Listed before its first word is whole, so that it comes before the commands it substitutes.
        command = self._command = Command(self.shell)
        command.stdin, command.stdout = self._stdin, self.stdout
        self._started.append(command)
        self._unpiped.append(command)
        return command

    def _command_word(self, word: str, bare: str, start: str) -> None:
        command = self._command or self._begin_command()
        if command.words:
            command.words.append(word)
        elif bare in _RESERVED and not command.env:
            self._reserved(bare)
        elif "=" in start and start.partition("=")[0].rstrip("+").partition("[")[0].isidentifier():
            command.env.append(word)
        elif not (self._keyword == "time" and bare == "-p") and not (start == "" and word.startswith("((")):
            command.words.append(word)

    def _reserved(self, word: str) -> None:
        self._keyword = word
        self._expecting = _RESERVED[word]
        self._group(word)

    def _skip(self, word: str) -> None:
        expecting = self._expecting
        if expecting == _FUNCTION_NAME or (expecting, word) in ((_TEST, "]]"), (_LOOP_HEADER, "do")):
            self._expecting = _COMMAND
        elif (expecting, word) == (_CASE_SUBJECT, "in"):
            self._expecting = _CASE_PATTERN
        elif (expecting, word) == (_CASE_PATTERN, "esac"):
            self._reserved(word)

    def _redirect(self, target: str, *, quoted: bool) -> None:
        command, operator = self._command or self._begin_command(), self._redirection
        if ">" in operator:
            self._redirect_output(command, self._descriptor.removeprefix("1") + operator, target)
        else:
            command.stdin = Stream()
            if operator == "<<<":
                command.stdin.texts.append(target + "\n")
            elif operator == "<":
                command.stdin.files.append(target)
            elif operator != "<&":
                self.heredocs.append(
                    Heredoc(command, target, "\t" if operator == "<<-" else "", quoted=quoted)
                )
        self._redirection = self._descriptor = ""

    def _redirect_output(self, command: Command, operator: str, target: str) -> None:
        if operator.endswith(">&") and (target.isdigit() or target == "-"):
            return
        command.redirections.append((operator, target))
        follows_group = len(self._unpiped) > self._stage + 1
        if follows_group and not operator[0].isdigit() and not target.startswith("/dev/"):
            command.stdin = Stream()  # `{ a; b; } > f` is read as `{ a; b; } | : > f`.
            for member in self._unpiped[self._stage : -1]:
                member.stdout = command.stdin
            del self._unpiped[self._stage : -1]

    def _end_command(self, operator: str) -> None:
        if operator == "(" and self._command and len(self._command.words) == 1:
            self._command.words.clear()  # `name()` defines a function.
        elif operator in ("|", "|&"):
            self._stdin = Stream()
            while len(self._unpiped) > self._stage:
                writer = self._unpiped.pop()
                writer.piped, writer.stdout = True, self._stdin
        elif self._command or operator not in (
            "\n",
            "(",
        ):  # These two may come between a pipe and its reader.
            self._stdin = self._group_stdin
        if self._command:
            self._ended.append(self._command)
        self._command = None
        self._keyword = ""
        self._expecting = _CASE_PATTERN if operator in (";;", ";&", ";;&") and self._groups else _COMMAND
        self._stage = len(self._unpiped)
        self._group(operator)

    def _group(self, token: str) -> None:
        if token in _OPENERS:
            self._groups.append((token, self._stage, self.shell, self._group_stdin))
            self._group_stdin = self._stdin
            self.shell = Shell(self.shell) if token == "(" else self.shell
        elif token in _CLOSERS and self._groups:
            _, self._stage, self.shell, self._group_stdin = self._groups.pop()
            self._stdin = self._group_stdin
