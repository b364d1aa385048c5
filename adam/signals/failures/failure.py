"""A failed call, read closely: its cause, the step to blame and the telling part of its error."""

import re
from dataclasses import dataclass

from adam.journal.events import Event
from adam.signals.failures.causes import CAUSES
from adam.signals.steps import Step, main_step, steps
from adam.text import line as one_line

COMMAND_SHOWN = 160  # Characters, in a signal's facts.
LEAST_TELLING, MOST_TELLING = 13, 80  # Characters of an error.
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
    line: str  # Of the error, in which the cause shows.
    error: str  # The part of that line that would be the same next time.

    @property
    def command(self) -> str:
        """Trigger words for the step that failed."""
        if self.step is None:
            return ""
        if self.cause != "program":
            return self.step.head
        # If the error names neither, what is missing is a program that the step's own script runs.
        programs = (self.step.program, self.step.words[0])
        return next((each for each in programs if each in _names_in(self.line)), self.step.head)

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
    def drifted(self) -> bool:
        """A relative path missed because an earlier `cd` had left the shell somewhere below."""
        below = self.call.cwd.startswith(self.call.project + "/") and "worktree" not in self.call.cwd
        return self.cause == "missing" and below and bool(self.step) and self.relative

    @property
    def offenders(self) -> list[str]:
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
    if cause in ("hook", "other"):  # That a hook failed says less than what it objected to.
        found = _RULE.search(text) or _telling_word(text) or found
    start = text.rfind("\n", 0, found.start()) + 1 if found else 0
    line = text[start:].partition("\n")[0]
    if found and "…" in text[found.end() :][:40]:  # The journal's cut falls in another place each time.
        line = line[: found.end() - start]
    step = _blame(call, cause, line)
    if cause == "other" and text.strip().lower() in ("", "error"):
        return Failure(call, "probe", step, "", "")
    if cause == "other" and step and (step.kind == "script" or _points_into_code(step, text)):
        cause = "work"
    return Failure(call, cause, step, line, _stable_part(line, found.start() - start if found else 0))


def _cause_in(text: str) -> tuple[str, re.Match[str] | None]:
    for cause in CAUSES:
        if found := cause.pattern.search(text):
            return cause.name, found
    return "other", None


def _telling_word(text: str) -> re.Match[str] | None:
    last_line = text.rstrip().rfind("\n") + 1
    return _ERROR_WORD.search(text, last_line if "Traceback (" in text else 0)


def _points_into_code(step: Step, text: str) -> bool:
    return step.kind == "check" and bool(re.search(r"\.\w+[:(]\d+|\bFAIL|\d+ (?:error|problem|issue)", text))


def _stable_part(line: str, at: int) -> str:
    """The stretch round `at` that holds nothing volatile, or the longest one if that says too little."""
    edges = [0, *(edge for found in _VOLATILE.finditer(line) for edge in found.span()), len(line)]
    spans = list(zip(edges[::2], edges[1::2], strict=True))
    parts = [line[max(start, _word_start(line, at - 40)) : end] for start, end in spans if start <= at < end]
    if not parts or len(_trim(parts[0])) < LEAST_TELLING:
        parts += [line[start:end] for start, end in spans]
    part = max((_trim(each) for each in parts), key=len)
    if len(part) <= MOST_TELLING:
        return part
    whole_words = part[: MOST_TELLING + 1].rsplit(" ", 1)[0]
    return _trim(whole_words[:MOST_TELLING])


def _word_start(line: str, at: int) -> int:
    return line.rfind(" ", 0, max(at, 0)) + 1


def _trim(part: str) -> str:
    """Without the punctuation and the half of a pair of quotes that a cut leaves behind."""
    part = part.strip(_EDGES)
    return part.strip(_EDGES + "".join(quote for quote in "'\"`" if part.count(quote) % 2))


def _names_in(line: str) -> set[str]:
    return set(re.findall(r"[\w.+/-]+", line))


def _blame(call: Event, cause: str, line: str) -> Step | None:
    named = _names_in(line)
    every = steps(call)
    if cause == "hook":
        suspects = [step for step in every if step.head in ("git commit", "git push")]
    elif cause == "program":
        suspects = [step for step in every if named & {step.program, step.words[0], step.core[0]}]
    elif cause in ("usage", "glob", "missing", "ignored", "permission"):
        suspects = [step for step in every if any(len(word) > 3 and word in line for word in step.words[1:])]
        suspects = [step for step in suspects if step.program != "echo"]
        suspects += [step for step in every if line.startswith(step.program + ":")]
    else:
        suspects = []
    return suspects[0] if suspects else main_step(call)
