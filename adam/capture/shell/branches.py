"""The git branch that a command leaves checked out."""

from __future__ import annotations

from adam.capture.shell import layers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from adam.capture.shell.grammar import Command
    from adam.capture.shell.usage import Usage

UNKNOWN = ""
_REMOTES = ("origin/", "upstream/", "refs/", "remotes/", "tags/")
_FILES = ("Makefile", "Dockerfile", "Gemfile", "LICENSE", "README")


def switched_to(command: Command) -> str | None:
    """None if it changes no branch, and "" if the line does not name the new one, or there is none."""
    usage = layers.innermost(command.words).usage
    if usage.only_describes():
        return None
    if usage.name in ("git checkout", "git switch"):
        return _checked_out(usage, command.words)
    if usage.name == "git branch" and usage.has("--move") and usage.operands():
        # With two names, the branch that is renamed may or may not be the present one.
        return _named(usage.operands()[0]) if len(usage.operands()) == 1 else UNKNOWN
    if usage.name in ("gh pr checkout", "glab mr checkout"):
        return _named("".join(usage.values("--branch")[:1]))
    return None


def _checked_out(usage: Usage, words: list[str]) -> str | None:
    if created := usage.values("-b", "-B", "--create", "--force-create", "--orphan"):
        return _named(created[0])
    if usage.has("--detach"):
        return UNKNOWN
    operands = usage.operands()
    if len(operands) != 1:
        return None
    target = operands[0]
    if usage.name == "git checkout":
        names_files = usage.has("--patch", "--ours", "--theirs") or (usage.has("--") and words[-1] != "--")
        if names_files or target == "HEAD" or _looks_like_a_file(target):
            return None
    if usage.has("--track"):
        return _named(target.partition("/")[2])
    is_commit = len(target) >= 7 and not target.strip("0123456789abcdef")
    is_tag = target[:1] == "v" and target[1:].replace(".", "").isdigit() and "." in target
    detaches = usage.name == "git checkout" and (is_commit or is_tag or target.startswith(_REMOTES))
    return UNKNOWN if detaches else _named(target)


def _looks_like_a_file(word: str) -> bool:
    """`release/1.2` and `1.x` are branches, and `src/app.py` is not."""
    name = word.rpartition("/")[2]
    stem, dot, extension = name.rpartition(".")
    has_extension = bool(dot) and extension[:1].isalpha() and extension.isalnum() and extension != "x"
    is_hidden = name.startswith(".") and not stem
    return (
        has_extension or is_hidden or name in ("", *_FILES) or word.startswith((".", "/", ":")) or "*" in word
    )


def _named(word: str) -> str:
    is_plain = word not in ("-", "FETCH_HEAD", "ORIG_HEAD") and not any(mark in word for mark in "$`~^{ ")
    return word if is_plain else UNKNOWN
