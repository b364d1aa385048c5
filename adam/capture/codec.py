"""JSON through the standard library's C half: importing `json` itself would double a hook's time."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

Json = dict[str, "Any"]


class _Options:
    strict = False
    object_hook = object_pairs_hook = None
    parse_float = parse_constant = float
    parse_int = int


def loads(raw: bytes) -> Json:
    """Read UTF-8, whatever the locale says."""
    text = raw.decode("utf-8", "replace").lstrip("\ufeff \t\r\n")
    try:
        from _json import make_scanner

        value = make_scanner(_Options)(text, 0)[0]  # type: ignore[arg-type]
    except Exception:  # Another Python, or bad input, for which `json` has the proper error.
        import json

        value = json.loads(text)
    if not isinstance(value, dict):
        raise TypeError("not a JSON object")
    return value


def dumps(value: Json) -> str:
    """One line of ASCII."""
    try:
        from _json import encode_basestring_ascii, make_encoder

        encode = make_encoder(None, str, encode_basestring_ascii, None, ":", ",", False, False, False)
        return "".join(encode(value, 0))
    except (ImportError, TypeError):
        import json

        return json.dumps(value, separators=(",", ":"))
