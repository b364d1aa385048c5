"""A failed call: its cause, the step to blame and the part of its error that identifies it."""

import re
from dataclasses import dataclass

from adam.journal.events import Event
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
_RULE = re.compile(r"\b[A-Z]{1,4}\d{3,4}\b")  # A linter's, such as E501.
_ERROR_WORD = re.compile(
    r"error|fatal|fail|cannot|can't|could not|unable|invalid|denied|not \w+|must|⚠|✖", re.I
)
_EXIT_CODE = re.compile(r"\AExit code:? \d+\s*")
_QUOTED = re.compile(r"""['"`‘]([^\s'"`’]+)['"`’]|(?<![\w-])(--?[a-zA-Z][\w-]*)|(?<=: )(\w[\w:-]*)\s*$""")


@dataclass(frozen=True, slots=True)
class Failure:
    call: Event
    cause: str  # The name of one of CAUSES, `probe` if it printed nothing, or `other`.
    step: Step | None
    line: str  # The line of the error that shows the cause.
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
        return self.step.head

    @property
    def target(self) -> str:
        """The path or name that was not there, or what the call was about."""
        if self.step is None:
            return self.call.path or self.call.name or self.call.detail
        return max((word for word in self.step.words[1:] if word in self.line), key=len, default="")

    @property
    def fingerprint(self) -> str:
        """The same for two failures with one cause."""
        if self.cause == "glob":
            return self.error
        if self.cause == "program":
            return f"{self.command} not found"
        if self.cause == "missing" and self.call.tool.startswith("mcp__") and self.relative:
            return f"{self.call.tool}: relative path"
        if self.cause == "missing":
            name = "/".join(re.split(r"[/\\]", self.target)[-2:])
            return f"{name or self.command or self.call.tool} not found"
        return f"{self.command or self.call.tool}: {self.error}"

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
    def summary(self) -> str:
        name = self.command or self.call.tool.rpartition("__")[2] or "A call"
        return self.error if self.error.startswith(f"{name}:") else f"{name}: {self.error or 'failed'}"

    @property
    def facts(self) -> dict[str, str]:
        failed = self.step.text if self.step else f"{self.call.tool} {self.target}".strip()
        return {
            "tool": self.call.tool,
            "command": self.command,
            "error": self.error,
            "cause": self.cause,
            "fingerprint": self.fingerprint,
            "failed": one_line(failed, COMMAND_SHOWN),
        }


def read(call: Event) -> Failure:
    text = _EXIT_CODE.sub("", call.error)
    cause, found = _cause_in(text)
    line, position = _line_of(found, text)
    step = _blame(call, cause, line)
    if cause == "other" and text.strip().lower() in ("", "error"):
        return Failure(call, "probe", step, "", "")
    if cause == "other" and step and _is_fault_in_code(step, text):
        cause = "work"
    return Failure(call, cause, step, line, _stable_part(line, position))


def _cause_in(text: str) -> tuple[str, re.Match[str] | None]:
    """The name of the cause, and the words that say most about it."""
    for name, cause in CAUSES.items():
        if found := cause.pattern.search(text):
            # That a hook failed says less than what it objected to.
            return name, (_error_word(text) or found) if name == "hook" else found
    return "other", _error_word(text)


def _error_word(text: str) -> re.Match[str] | None:
    last_line = text.rstrip().rfind("\n") + 1
    return _RULE.search(text) or _ERROR_WORD.search(text, last_line if "Traceback (" in text else 0)


def _line_of(found: re.Match[str] | None, text: str) -> tuple[str, int]:
    """The line that holds the match, and where in that line it starts. With no match, the first line."""
    if not found:
        return text.partition("\n")[0], 0
    start = text.rfind("\n", 0, found.start()) + 1
    line = text[start:].partition("\n")[0]
    if "…" in text[found.end() :][:40]:  # The journal shortened the error, at a place that varies.
        line = line[: found.end() - start]
    return line, found.start() - start


def _is_fault_in_code(step: Step, text: str) -> bool:
    if step.kind == "check":
        return bool(re.search(r"\.\w+[:(]\d+|\bFAIL|\d+ (?:error|problem|issue)", text))
    return step.kind == "script"


def _stable_part(line: str, at: int) -> str:
    """The text around `at` that is the same on every run, or the longest such text if that is too short."""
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
        suspects += [step for step in steps(call) if line.startswith(step.program + ":")]
    return suspects[0] if suspects else main_step(call)


def _is_suspect(step: Step, cause: str, line: str) -> bool:
    if cause == "hook":
        return step.head in ("git commit", "git push")
    if cause == "program":
        return bool(_names_in(line) & {step.program, step.words[0], step.core[0]})
    quoted_in_error = any(len(word) > 3 and word in line for word in step.words[1:])
    return cause in ABOUT_AN_ARGUMENT and step.program != "echo" and quoted_in_error
