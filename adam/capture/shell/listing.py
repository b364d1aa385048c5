"""Globs that stand for the files which a command lists, for `find -exec` and `xargs`."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from adam.capture.shell.layers import Layer

_MOST = 8


def of(layer: Layer) -> list[str]:
    usage = layer.usage
    if usage.name == "find":
        return [found_by(layer.words)]
    if usage.name in ("grep", "rg", "git grep") and usage.has("-l", "--files-with-matches"):
        places = usage.operands()[1:] or ["."]
        name = "".join(usage.values("--include")[:1]) or "*"
        return [each if _is_file(each) else f"{each.rstrip('/')}/{name}" for each in places[:_MOST]]
    return usage.operands()[:_MOST] if usage.name in ("ls", "git ls-files") else []


def _is_file(path: str) -> bool:
    return "." in path.rpartition("/")[2].lstrip(".")


def found_by(words: list[str]) -> str:
    """`src/*.py` for `find src -name '*.py'`."""
    folder = words[1] if words[1:] and not words[1].startswith(("-", "(", "!")) else "."
    names = [
        name
        for before, option, name, after in zip(words, words[1:], words[2:], [*words[3:], ""])
        if option in ("-name", "-iname") and before not in ("!", "-not") and after != "-prune"
    ]
    return f"{folder.rstrip('/')}/{names[0] if names else '*'}"
