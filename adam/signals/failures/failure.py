"""A failed call: its cause, the step to blame and the part of its error that identifies it."""

import re
from dataclasses import dataclass

from adam.journal.events import Event
from adam.signals.failures import output
from adam.signals.failures.causes import CAUSES
from adam.signals.steps import Step, main_step, steps
from adam.text import line as one_line

COMMAND_SHOWN = 160  # Characters, in a signal's facts.
SHORTEST_ERROR, LONGEST_ERROR = 13, 80  # Characters.
ABOUT_AN_ARGUMENT = ("usage", "glob", "missing", "ignored", "permission")  # Causes.
# What differs between two runs of one failure.
_VOLATILE = re.compile(
    r"""\x1b\[[0-9;]*\w|[\x00-\x1f]|^\W*(?:\w*sh|eval)\W*:(?:\ line)?|\[?REDACTED\]?|…
    |\.\ Note:.*|\ Did\ you\ mean.*
    |(?<![^\s'"`(=])(?![A-Z]+\d+/|@|\.[\w.-]+(?![\w./*-])|(?:go\.mod|package\.json|\w+\.toml|[\w-]+\.lock)\b)
      [^\s'"`(]*(?:[/\\*]|\w\.[a-z]{1,5}\b(?![\w.]))[^\s'"`)]*
    |\b(?=[a-f]*\d)[0-9a-f-]{7,}\b|(?<![\w-])\d[\w.:,-]*""",
    re.VERBOSE,
)
_EDGES = " \t:;,.-=()[]{}<>!⚠\ufe0f❌✖✗"
_MISSING_PROGRAM = re.compile(  # As zsh, uv and the other shells put it.
    r"(?:command not found: |spawn: `)([\w.+-]+)"
    r"|([\w.+-]+)['\"]?(?:: (?:command )?not found(?!: )|: executable| is not recognized|: no such)",
    re.IGNORECASE,
)
_QUOTED = re.compile(r"""['"`‘]([^\s'"`’]+)['"`’]|(?<![\w-])(--?[a-zA-Z][\w-]*)|(?<=: )(\w[\w:-]*)\s*$""")


@dataclass(frozen=True, slots=True)
class Failure:
    call: Event
    cause: str  # The name of one of CAUSES, `probe` if it gave no reason, or `other`.
    step: Step | None
    line: str  # The line of the error that states the cause, if one does.
    error: str  # The part of that line that would be the same next time.

    @property
    def command(self) -> str:
        """Trigger words for the step that failed."""
        if self.step is None:
            return ""
        # If the error names neither, what is missing is a program that the step's own script runs.
        for program in (self.step.program, self.step.words[0]):
            if self.cause == "program" and program in _names_in(self.line):
                return program
        before_subcommand = self.rejected_option in self.step.words[1:2]  # As in `git -C web status`.
        return self.step.program if before_subcommand else self.step.head

    @property
    def missing_program(self) -> str:
        found = _MISSING_PROGRAM.findall(self.line) if self.cause == "program" else ()
        return "".join(found[-1]) if found else ""

    @property
    def target(self) -> str:
        """The path or name that was not there, or what the call was about."""
        if self.step is None:
            return self.call.path or self.call.name or self.call.detail
        return max((word for word in self.step.words[1:] if word in self.line), key=len, default="")

    @property
    def fingerprint(self) -> str:
        """The same for two failures with one cause."""
        if self.cause in ("glob", "refusal"):
            return self.error
        if self.cause == "program":
            return f"{self.missing_program or self.command} not found"
        if self.cause == "missing" and self.call.tool.startswith("mcp__") and self.relative:
            return f"{self.call.tool}: relative path"
        if self.cause == "missing":
            name = "/".join(re.split(r"[/\\]", self.target)[-2:])
            return f"{name or self.command or self.call.tool} not found"
        return f"{self.command or self.call.tool}: {self.error}"

    @property
    def where(self) -> str:
        """Its project, unless the cause is the same in all: the shell, the host and its hooks are."""
        return "" if self.cause in ("glob", "refusal") else self.call.project

    @property
    def relative(self) -> bool:
        return not re.match(r"[/~$]|\w:", self.target)

    @property
    def missed_after_cd(self) -> bool:
        """A relative path missed because an earlier `cd` had left the shell somewhere below."""
        below = self.call.cwd.startswith(self.call.root + "/") and "worktree" not in self.call.cwd
        return self.cause == "missing" and below and bool(self.step) and self.relative

    @property
    def rejected_words(self) -> list[str]:
        """What the error objects to: options, quoted words and the word that it ends on."""
        line = re.sub(r"option -- '?(\w)'?", r"-\1", self.line)  # As getopt puts it.
        return ["".join(groups) for groups in _QUOTED.findall(line)]

    @property
    def rejected_option(self) -> str:
        if self.cause != "usage" or self.step is None:
            return ""
        options = (word.partition("=")[0] for word in self.rejected_words if word.startswith("-"))
        return next(filter(self.step.has_option, options), "")

    @property
    def summary(self) -> str:
        name = self.command or self.call.tool.rpartition("__")[2] or "A call"
        error = self.error if len(self.error.split()) > 2 else self._short_line() or self.error
        return error if error.startswith(f"{name}:") else f"{name}: {error or 'failed'}"

    @property
    def _sentence(self) -> str:
        return output.only_sentence(output.lines_of(self.call.error))

    def _short_line(self) -> str:
        line = self.line.replace(f"{self.call.root}/", "") if self.call.root else self.line
        return output.shortened(line, self.error, COMMAND_SHOWN)

    @property
    def facts(self) -> dict[str, str]:
        target = self.target.removeprefix(f"{self.call.root}/") if self.call.root else self.target
        failed = self.step.text if self.step else f"{self.call.tool} {target}".strip()
        return {
            "tool": self.call.tool,
            "command": self.command,
            "error": self.error,
            "line": self._short_line(),
            "output": "" if self.line else one_line(self._sentence, COMMAND_SHOWN),
            "cause": self.cause,
            "fingerprint": self.fingerprint,
            "where": self.where,
            "failed": one_line(failed, COMMAND_SHOWN),
        }


def read(call: Event) -> Failure:
    lines = output.lines_of(call.error)
    cause, line, position = _cause_in(lines)
    step = _blame(call, cause, line)
    if cause == "other" and step and lines and _is_fault_in_code(step, "\n".join(lines)):
        cause = "work"
    telling = line or output.only_sentence(lines)
    if cause == "other" and not telling:
        cause = "probe"
    error = output.verbatim(_stable_part(telling, position), call.error)
    is_stated = cause != "hook" or not output.is_verdict(line)
    return Failure(call, cause, step, output.with_its_subject(line, lines) if is_stated else "", error)


def _cause_in(lines: list[str]) -> tuple[str, str, int]:
    """The name of the cause, the line that shows it, and where in that line."""
    text = "\n".join(lines)
    for name, cause in CAUSES.items():
        if found := cause.pattern.search(text):
            stated = output.stating_a_cause(lines) if name == "hook" else ("", 0)
            # That a hook failed says less than what it objected to.
            return name, *(stated if stated[0] else _line_of(found, text))
    return "other", *output.stating_a_cause(lines)


def _line_of(found: re.Match[str], text: str) -> tuple[str, int]:
    start = text.rfind("\n", 0, found.start()) + 1
    return text[start:].partition("\n")[0], found.start() - start


def _is_fault_in_code(step: Step, text: str) -> bool:
    if step.kind == "check":
        return bool(re.search(r"\.\w+[:(]\d+|\bFAIL|\d+ (?:error|problem|issue)", text))
    return step.kind == "script"


def _stable_part(line: str, at: int) -> str:
    """The text around `at` that is the same on every run, or the longest such text if that is too short."""
    if line.endswith("…"):  # The journal shortened the error, at a place that varies.
        line = line[: max(line.rfind(" "), 0)]
    volatile = list(_VOLATILE.finditer(line))
    starts = [0] + [found.end() for found in volatile]
    ends = [found.start() for found in volatile] + [len(line)]
    spans = list(zip(starts, ends, strict=True))
    earliest = line.rfind(" ", 0, max(at - 40, 0)) + 1  # The start of a word, about 40 characters back.
    parts = [line[max(start, earliest) : end] for start, end in spans if start <= at < end]
    if not parts or len(_trim(parts[0])) < SHORTEST_ERROR:
        parts += [line[start:end] for start, end in spans]
    part = max(map(_trim, parts), key=len)
    if len(part) <= LONGEST_ERROR:
        return part
    whole_words = part[: LONGEST_ERROR + 1].rsplit(" ", 1)[0]
    return _trim(whole_words[:LONGEST_ERROR])


def _trim(part: str) -> str:
    """Without the punctuation and the half of a pair of quotes that a cut leaves behind."""
    part = part.strip(_EDGES)
    return part.strip(_EDGES + "".join(quote for quote in "'\"`" if part.count(quote) % 2))


def _names_in(line: str) -> set[str]:
    return set(re.findall(r"[\w.+/-]+", line))


def _blame(call: Event, cause: str, line: str) -> Step | None:
    suspects = [step for step in steps(call) if _is_suspect(step, cause, line)]
    if cause in ABOUT_AN_ARGUMENT:
        quoted = {"".join(groups) for groups in _QUOTED.findall(line)}
        suspects[:0] = [step for step in steps(call) if step.program != "echo" and quoted & step.pieces]
        suspects += [step for step in steps(call) if f"{step.program}:" in line.split()]
    if cause == "folder" and "git repository" in line:
        suspects += [step for step in steps(call) if step.program == "git"]
    return suspects[0] if suspects else main_step(call)


def _is_suspect(step: Step, cause: str, line: str) -> bool:
    if cause == "hook":
        return step.head in ("git commit", "git push")
    if cause == "ignored":
        return step.head == "git add"
    if cause in ("program", "refusal"):
        return bool(_names_in(line) & {step.program, step.words[0], step.core[0]})
    quoted_in_error = any(len(word) > 3 and word in line for word in step.words[1:])
    return cause in ABOUT_AN_ARGUMENT and step.program != "echo" and quoted_in_error
