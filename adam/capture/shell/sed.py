"""What a script for sed, or a `s///` in Perl, takes out of a file and puts into it."""

from __future__ import annotations

_LINE_ADDRESS = " \t\n;{}!,$+~0123456789"


def changes(script: str) -> tuple[str, str]:
    """The patterns that it replaces or deletes, and the text that it adds. Each has a line of its own."""
    old, new = [], []
    at, address = 0, ""
    while at < len(script):
        letter, at = script[at], at + 1
        if letter == "/":
            address, at = _until(script, at, "/")
        elif letter == "s" and at < len(script) and not script[at].isalnum():
            delimiter = script[at]
            pattern, at = _until(script, at + 1, "}" if delimiter == "{" else delimiter)
            replacement, at = _until(script, *((at + 1, "}") if delimiter == "{" else (at, delimiter)))
            old.append(pattern)
            new.append(replacement)
            at = _command_end(script, at)
        elif letter in "aic":
            text, at = _until(script, at, "\n")
            old += [address] if letter == "c" else []
            new.append(text.lstrip())
        elif letter not in _LINE_ADDRESS:
            old += [address] if letter == "d" else []
            at = _command_end(script, at)
        if letter not in "/ !":
            address = ""
    return "\n".join(filter(None, old)), "\n".join(filter(None, new))


def _until(script: str, at: int, delimiter: str) -> tuple[str, int]:
    """The text up to a delimiter, without its escapes, and the place after it."""
    text: list[str] = []
    while at < len(script) and script[at] != delimiter:
        if script[at] == "\\":
            at += 1
            escaped = script[at : at + 1]
            opens_text = delimiter == "\n" and not text  # As in `a\new line`.
            text.append(escaped if opens_text else {"n": "\n", "t": "\t"}.get(escaped, escaped))
        else:
            text.append(script[at])
        at += 1
    return "".join(text), at + 1


def _command_end(script: str, at: int) -> int:
    while at < len(script) and script[at] not in ";\n":
        at += 1
    return at
