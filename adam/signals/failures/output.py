"""Which line of a failed call's output states the cause."""

import re

from adam.capture.record.speech import GAP
from adam.text import line as one_line

_COLOUR = re.compile(r"\x1b\[[0-9;]*\w")
_EXIT_CODE = re.compile(r"\AExit code:? \d+\s*")
# Lines that are printed whether or not anything is wrong, whatever words they hold.
_NOISE = re.compile(
    r"""^\W{0,2}(?:npm\ )?(?:warn(?:ing)?|hint|info|note|debug|started|completed|skipped)\b|\]\ warning\b
    |^(?:\$|>|===|---(?!\ FAIL)|✓|✔|✅|at|ok)\s|(?-i:\bPASSED\b)|^File\ "|^raise\b|^\d+[:\s]+[│|]
    |^\W*(?:\w+:\ )?0\ (?:fail|error)|^\W*(?:fail\w*|errors?):\ 0$""",
    re.IGNORECASE | re.VERBOSE,
)
# Lines that say that something failed, and not why.
_VERDICT = re.compile(
    r"""exit(?:ed|ing)?\ (?:with|status|code)|failed\ \(code|failed\ to\ push\ some\ refs|task\ failed
    |^\W*some\ .{0,30}(?:errors|warnings|failed)|error\ occurred\W*$|job\ (?:\S+\ )?failed|\*\*\*\ \[
    |complete\ log\ of|elifecycle|^\W*(?:\w+:\ |found\ )?\d+\ (?:error|issue|problem)|\.{5}failed
    |^\W*(?:npm\ )?(?:errors?|exception|fail\w*|traceback\ .*)\W*(?:code\ \w+|\d+)?\W*$""",
    re.IGNORECASE | re.VERBOSE,
)
# Words that show a cause, the surest first.
_SIGNS = (
    re.compile(r"\b[A-Z]{1,4}\d{3,4}\b(?=[/:]| \[?[A-Za-z*])"),  # A linter's rule, such as E501.
    re.compile(r"(?:\b\w*(?:error|exception)|\bfatal|\bpanic)(?:\[\w+\])?: \S", re.IGNORECASE),
    re.compile(
        r"(?<![\w/.-])(?:error|fatal|fail(?:ed|ure)?|cannot|can't|couldn't|unable|invalid|denied|must|missing"
        r"|unexpected|unknown|required|rejected|(?:\w+n't|not) \w+|^no \w+)(?![\w/-])|[⚠✖✗×❌]",
        re.IGNORECASE,
    ),
)
_JSON_MESSAGE = re.compile(r'"message": ?"((?:[^"\\]|\\.)+)"')


def lines_of(error: str) -> list[str]:
    """Those that may bear on the failure, without their colours."""
    parts = _COLOUR.sub("", _EXIT_CODE.sub("", error)).split(GAP)
    text = "\n".join([f"{parts[0]}…", *parts[1:-1], f"…{parts[-1]}"]) if len(parts) > 1 else parts[0]
    return [line for line in map(str.strip, text.splitlines()) if line and not _NOISE.search(line)]


def stating_a_cause(lines: list[str]) -> tuple[str, int]:
    """The line, and where in it the cause starts. It is empty if no line says why the call failed."""
    message = _JSON_MESSAGE.search("\n".join(lines))
    if message and len(message[1].split()) > 2:
        return message[1], 0
    telling = [line for line in lines if not _VERDICT.search(line)]
    if any(line.startswith("Traceback (") for line in lines):
        telling.reverse()
    for sign in _SIGNS:
        for line in telling:
            if found := sign.search(line):
                return line, found.start()
    return "", 0


def only_sentence(lines: list[str]) -> str:
    """All that a short output says. It may be the cause, or what the program always prints."""
    sentences = [line for line in lines if len(re.findall(r"(?<!\S)[^\W\d]+(?!\S)", line)) >= 3]
    return sentences[0] if sentences and len(lines) <= 2 else ""


def with_its_subject(line: str, lines: list[str]) -> str:
    """A line that ends in a colon names its subject in the next. The host's note names only its folder."""
    if line.endswith(":") and line in lines[:-1]:
        return f"{line} {lines[lines.index(line) + 1]}"
    return line.partition(" Note: your current")[0]


def is_verdict(line: str) -> bool:
    return bool(_VERDICT.search(line))


def verbatim(part: str, error: str) -> str:
    """The longest piece of `part` that no colour code interrupts, so that a trigger finds it."""
    if part in error:
        return part
    words = part.split(" ")
    runs = (" ".join(words[start:end]) for end in range(len(words) + 1) for start in range(end))
    return max((run for run in runs if run in error), key=len, default="")


def shortened(line: str, error: str, limit: int) -> str:
    """What comes before the error is cut first, then a first sentence that goes on to quote the call."""
    start = line.find(error)
    first, *later = re.split(r"(?<=\.) (?=[A-Z])", line, maxsplit=1)
    if len(line) > limit and start > limit // 2:
        line = f"…{line[start:]}"
    elif later and len(line) > limit and len(first) > limit // 2 and start + len(error) <= limit // 3:
        line = f"{one_line(first, limit // 3)} {later[0]}"
    return one_line(line, limit)
