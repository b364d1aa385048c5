"""Wishes that a setting of Claude Code fulfils more surely than any instruction."""

from __future__ import annotations

AGAINST = ("no ", "not ", "n't", "never", "without", "omit", "leave out", "remove", "drop", "stop", "skip")
LANGUAGES = "english chinese japanese korean spanish french german russian portuguese italian".split()

# (groups of phrases: the text holds one of each, the setting)
SETTINGS = (
    (
        (("co-authored", "coauthor", "co-author", "generated with", "attribution"), AGAINST),
        '"attribution": {"commit": "", "pr": ""}',
    ),
    (
        (("reply", "respond", "answer", "speak", "talk"), tuple(f"in {name}" for name in LANGUAGES)),
        '"language"',
    ),
    ((("plan mode",), ("start", "begin", "default")), '"permissions": {"defaultMode": "plan"}'),
    (((".env",), ("read", "open"), AGAINST), '"permissions": {"deny": ["Read(.env)"]}'),
)


def advice(text: str) -> str:
    text = text.lower().replace("’", "'")
    for groups, setting in SETTINGS:
        if all(any(phrase in text for phrase in group) for group in groups):
            return f"Claude Code has a setting that does this more reliably: {setting} in settings.json."
    return ""
