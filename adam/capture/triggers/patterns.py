"""Searching with a regular expression that somebody else wrote, in limited time."""

from __future__ import annotations

import sys
import time

from adam.capture.triggers.moment import Moment, TooSlow

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

SECONDS = 0.5  # Of the processor's time, for all the searches of one moment.
# `re` can be interrupted only between its steps, and one step may take the square of the text's length.
WINDOW = 10_000
OVERLAP = 1000
IN_A_CHILD = """
import json, sys
sys.path.insert(0, sys.argv[1])
from adam.capture.triggers.patterns import find_all
print(json.dumps(find_all(*json.load(sys.stdin))))
"""


def added(pattern: str, new: str, old: Callable[[], str], moment: Moment) -> str | None:
    """A match that the new text has more often than the old."""
    folded = new.casefold()
    if not new or not any(word in folded for word in required_words(pattern)):
        return None  # Importing `re` would take as long as starting Python.
    now = _timed(pattern, new, moment)
    before = old() if now else ""
    counts: dict[str, int] = {}
    for match in _timed(pattern, before, moment) if before else ():
        counts[match] = counts.get(match, 0) + 1
    for match in now:
        counts[match] = counts.get(match, 0) - 1
        if counts[match] < 0:
            return match
    return None


def required_words(pattern: str) -> list[str]:
    """Any match holds one of these: the longest plain run in each alternative, or "" if it has none."""
    if (
        "(?#" in pattern
        or "\\N" in pattern
        or (pattern.startswith("(?") and "x" in pattern.partition(")")[0])
    ):
        return [""]  # It may hold comments, or a character's name.
    words, run, depth, at = [""], "", 0, 0
    while at <= len(pattern):
        char = pattern[at : at + 1]
        if char.isalnum() and char.isascii() and not depth:
            run += char.lower()
        else:
            run = run[:-1] if char in ("?", "*", "{") else run
            words[-1], run = max(words[-1], run, key=len), ""
            depth += (char == "(") - (char == ")")
            words += [""] if char == "|" and not depth else []
        at = _after(pattern, at)
    return words


def _after(pattern: str, at: int) -> int:
    """Past one character, or a whole escape, class or count."""
    char, at = pattern[at : at + 1], at + 1
    if char == "\\":
        is_a_code, at = pattern[at : at + 1] in "xuU0123456789", at + 1
        while is_a_code and pattern[at : at + 1].isalnum():
            at += 1
    elif char == "{":
        while pattern[at : at + 1].isalnum() or pattern[at : at + 1] in (",", " "):
            at += 1
    elif char == "[":
        at += pattern.startswith("^", at)
        at += pattern.startswith("]", at)
        while at < len(pattern) and pattern[at] != "]":
            at += 2 if pattern[at] == "\\" else 1
    return at


def find_all(pattern: str, text: str) -> list[str]:
    """A long text is searched a window at a time, so a match of over 1,000 characters can be missed."""
    import re

    compiled = re.compile(pattern, re.MULTILINE)
    text = text.replace("\r\n", "\n")
    found, start = [], 0
    while True:
        end = start + WINDOW
        is_last = end + OVERLAP >= len(text)
        following = end
        for match in compiled.finditer(text, start, end + OVERLAP):
            if is_last or match.start() < end:
                found.append(match[0])
                following = max(following, match.end())
        if is_last:
            return found
        start = following


def _timed(pattern: str, text: str, moment: Moment) -> list[str]:
    started = time.process_time()
    try:
        return within_seconds(pattern, text, SECONDS - moment.search_seconds)
    except TooSlow:
        moment.search_seconds = SECONDS
        raise
    finally:
        moment.search_seconds += time.process_time() - started


def within_seconds(pattern: str, text: str, seconds: float) -> list[str]:
    """As `find_all`, or it raises `TooSlow`."""
    import _signal as signal  # type: ignore[import-not-found]  # `signal` spends its time making enums.

    def give_up(*_: object) -> None:
        raise TooSlow

    if seconds <= 0:
        raise TooSlow
    try:
        handler = signal.signal(signal.SIGVTALRM, give_up)
    except (AttributeError, ValueError):  # Windows has no such timer, and only the main thread may use it.
        return _in_a_child(pattern, text, seconds)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        return find_all(pattern, text)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, handler)


def _in_a_child(pattern: str, text: str, seconds: float) -> list[str]:
    import json
    import subprocess

    from adam import roots

    command = [sys.executable, "-I", "-S", "-c", IN_A_CHILD, roots.program()]
    try:
        job = json.dumps([pattern, text]).encode()
        child = subprocess.run(command, input=job, capture_output=True, timeout=seconds + 2, check=True)
    except subprocess.SubprocessError:
        raise TooSlow from None
    return list(json.loads(child.stdout))
