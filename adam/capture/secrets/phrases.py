"""Secrets of several words, and how they differ from a message or from the command after an assignment."""

from __future__ import annotations

import re

from adam.capture.secrets.shapes import looks_random
from adam.capture.secrets.values import MARK, is_ordinary

# What a form's labels and errors are made of.
_MESSAGE_WORDS = frozenset(
    """
    required missing invalid incorrect expired failed denied error unknown must should cannot please enter
    confirm forgot reset match characters provided optional
    """.split()
)
_SUBJECTS = ("password", "passphrase", "secret", "token", "key")
# What usually follows `NAME=value` on a command line.
_PROGRAMS = frozenset(
    """
    make just task npm npx pnpm yarn bun bunx deno node tsx python python3 pytest tox uv uvx pip poetry go
    cargo ruby bundle rails rake php composer java mvn gradle dotnet mix swift docker podman kubectl helm
    terraform ansible psql mysql mysqldump mongosh redis sqlite3 curl wget ssh scp rsync git gh aws gcloud
    az sh bash zsh env sudo exec time timeout nohup echo flask django uvicorn alembic prisma restic borg
    """.split()
)
# As Google and WordPress show an app's password. An earlier redactor took only the first group.
_GROUPS = re.compile(
    r"""["'`]? [ ]{0,8} (?: [:=] | (?P<verb>is:?) ) [ ]{0,8} ["'`]?
        (?P<groups> (?: [^\W_]{4,6} | \[redacted\] ) (?: [ ][^\W_]{4,6} (?![\w/=-]) ){3,12} )""",
    re.VERBOSE,
)


def is_message(phrase: str) -> bool:
    """Whether it speaks of a secret, as "Enter your password" does, instead of being one."""
    words = [word.strip(".,:!?()") for word in phrase.lower().split()]
    if not _MESSAGE_WORDS.isdisjoint(words):
        return True
    names_one = any(word.startswith(_SUBJECTS) for word in words)
    is_sentence = phrase.endswith((".", "?", ":")) and any(map(is_ordinary, words))
    return phrase[0].isupper() and (names_one or is_sentence)


def is_unquoted_phrase(line: str) -> bool:
    """Whether the rest of a line is one password."""
    words = line.split()
    if len(words) < 3 or words[1] in _PROGRAMS or not all(map(str.isalnum, words)):
        return False
    return 2 * sum(map(is_ordinary, words)) < len(words) and not is_message(line)


def groups_after(text: str, name_end: int) -> tuple[int, int] | None:
    """Four or more groups of one length, as in `SMTP_PASS=abcd efgh ijkl mnop`."""
    if not (found := _GROUPS.match(text, name_end)):
        return None
    first, *others = found["groups"].split()
    groups = [first]
    for word in others:
        if len(word) != len(others[0]) or word in _PROGRAMS:
            break
        groups.append(word)
    if len(groups) < 4 or (first != MARK and len(first) != len(others[0])):
        return None
    if found["verb"] and not looks_random("".join(groups), above=-0.2):
        return None
    return found.start("groups"), found.start("groups") + len(" ".join(groups))
