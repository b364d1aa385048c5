"""The files that a Python script writes, where it names them plainly. Claude often edits files this way."""

from __future__ import annotations

import ast

_LONGEST = 100_000


def changes(script: str) -> tuple[list[str], str, str]:
    """The paths, the text that it replaces, and all its other strings, which may be what it writes."""
    try:
        nodes = list(ast.walk(ast.parse(script))) if len(script) <= _LONGEST else []
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return [], "", ""
    variables = {
        target.id: node.value
        for node in nodes
        if isinstance(node, ast.Assign)
        for target in node.targets
        if isinstance(target, ast.Name)
    }
    paths, old = [], []
    for call in nodes:
        if not isinstance(call, ast.Call):
            continue
        name, arguments = _name(call), [*call.args, *(x.value for x in call.keywords if x.arg == "mode")]
        if isinstance(call.func, ast.Attribute) and name != "replace":
            arguments = [call.func.value, *arguments]
        texts = [_text(each, variables) for each in arguments[:2]] + ["", ""]
        if name in ("write_text", "write_bytes") or (name == "open" and texts[1][:1] in ("w", "a", "x")):
            paths.append(texts[0])
        elif name in ("replace", "sub"):
            old.append(texts[name == "sub"])
    strings = [each.value for each in nodes if isinstance(each, ast.Constant) and isinstance(each.value, str)]
    not_written = {*paths, *old}
    return paths, "\n".join(old), "\n".join(text for text in strings if text not in not_written)


def _name(call: ast.Call) -> str:
    return getattr(call.func, "attr", None) or getattr(call.func, "id", "")


def _text(node: ast.expr, variables: dict[str, ast.expr]) -> str:
    """Through a few variables and calls of `Path`. Empty if it is worked out when the script runs."""
    for _ in range(5):
        if isinstance(node, ast.Name):
            node = variables.get(node.id, node)
        elif isinstance(node, ast.Call) and _name(node) == "Path" and len(node.args) == 1:
            node = node.args[0]
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""
