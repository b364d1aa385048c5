"""A value that stands apart from its name in JSON, YAML or XML: `{"name": "token", "value": "..."}`.

The text may be cut, escaped or not valid at all, so it is not parsed. Its fields are gathered into records
by the braces, tags and indents between them, in one pass.
"""

from __future__ import annotations

import re

from adam.capture.secrets.announced import MAX_JUDGED, fits, trimmed
from adam.capture.secrets.names import HINT, TOKEN, VALUE_LABELS, kind_of, parts_of
from adam.capture.secrets.values import is_code, is_literal

_NAME_LABELS = ("name", "key", "id", "field", "variable", "param", "parameter", "property", "label")
_COOKIE_LABELS = {"domain", "httponly", "samesite", "hostonly", "expires", "expiry", "expirationdate"}
_SESSION_WORDS = {"session", "sessionid", "sess", "sid", "phpsessid", "jsessionid", "csrf", "xsrf", "cookie"}

_TOKEN = re.compile(
    r"""
      (?: ^ | \n | \\n ) (?P<indent> [ \t]{0,80} (?P<dash> -[ ]{1,8} )? )
      (?P<key> [\w.-]{1,64} ) : (?= \s | \\n ) [ \t]{0,24}
    | (?P<opens> \{ ) | (?P<closes> \} )
    | < (?P<element> [\w:.-]{1,64} ) (?:[ ](?:xsi:)?type="[\w:]{1,40}")? > (?! \s{0,80} <(?!!) )
    | (?P<tag> <[\w:.-]{1,64} | /> )
    | (?<![\w.-]) (?P<label> [\w.-]{1,64} ) (?:\\{0,7}["'])? (?: [ ]?(?::|=>?)[ \t]{0,24} | [ ](?=\{) )
    """,
    re.VERBOSE,
)
_SCALAR = re.compile(
    r"""
      (?P<quote> \\{1,7}["'] ) (?i:bearer[ ]|basic[ ])? (?P<escaped> (?: (?!(?P=quote)) . )* )
    | (?P<mark> ["'] ) (?i:bearer[ ]|basic[ ])? (?P<quoted> (?: \\. | (?!(?P=mark)) . )* )
    | [|>][+-]? \r?\n (?P<margin> [ ]{1,80} ) (?P<block> .+ (?: \n (?P=margin) .+ )* )
    | (?i:bearer[ ]|basic[ ])?
      (?P<bare> (?![{\[]) (?: (?! ,[ ] | [ ][\#}] | [ ][\w.-]{1,64}[:=] | \\n | /> ) [^\r\n"'] )+ )
    """,
    re.VERBOSE,
)
_ELEMENT_TEXT = re.compile(r"\s{0,80}(?:<!\[CDATA\[(?P<data>(?:(?!\]\]>).)*)|(?P<text>[^<\r\n]+))")
_HOLDS_FIELDS = re.compile(r"""\\{0,7}["']?(?:\[?\{\s{0,8}\\{0,7}["']|<\w{1,64}[ >])""")
_LABEL_WORD = re.compile("[A-Z]?[a-z]+|[A-Z]+")


class _Record:
    """One object, list item or element. Its `indent` is None unless YAML's indentation delimits it."""

    def __init__(self, parent: str = "", indent: int | None = None) -> None:
        self.parent = parent  # As in `"password": {"value": ...}`.
        self.indent = indent
        self.labels: set[str] = set()
        self.names: list[str] = []
        self.values: list[re.Match[str]] = []

    def secrets(self) -> list[tuple[int, int]]:
        if not self.values:
            return []
        kinds = {name: _kind(name) for name in self.names or [self.parent]}
        if self.names and not _COOKIE_LABELS.isdisjoint(self.labels):
            kinds["cookie"] = HINT  # Whatever a cookie is called, a generated value may be a login.
        name = max(kinds, key=kinds.__getitem__)
        if not kinds[name]:
            return []
        return [_span_of(found) for found in self.values if _is_secret(found, name, kinds[name])]


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.records = [_Record()]
        self.open = list(self.records)  # The innermost is last.
        self.parent = ""  # The last label, while no value has followed it.

    def read(self) -> list[_Record]:
        at = 0
        while token := _TOKEN.search(self.text, at):
            at = token.end()
            if token["key"]:
                self._line(len(token["indent"]), is_item=bool(token["dash"]))
                at = self._field(token["key"], _SCALAR, at)
            elif token["opens"]:
                self._begin(self.parent)
            elif token["closes"]:
                self._close_braces()
            elif token["tag"]:
                self._next_record(token["tag"].lstrip("<"))
            elif token["element"]:
                at = self._field(token["element"], _ELEMENT_TEXT, at)
            else:
                at = self._field(token["label"], _SCALAR, at)
        return self.records

    def _field(self, label: str, pattern: re.Pattern[str], at: int) -> int:
        """Returns where to read on."""
        has_nothing_yet = self.text.startswith(("{", "\n", "\r", "\\n"), at)
        self.parent = label if has_nothing_yet else ""
        role = "".join(_LABEL_WORD.findall(label)[-1:]).lower()
        if role not in _NAME_LABELS and role not in VALUE_LABELS:
            self.open[-1].labels.add(label.lower())
            return at
        if label.lower() in self.open[-1].labels:  # Nothing but the repeat shows where one record ended.
            self._next_record()
        record = self.open[-1]
        record.labels.add(label.lower())
        if _HOLDS_FIELDS.match(self.text, at) or not (found := pattern.match(self.text, at)):
            return at
        if role in VALUE_LABELS:
            record.values.append(found)
        else:
            record.names.append(_text_of(found)[-64:])
        return _span_of(found)[1]

    def _line(self, indent: int, is_item: bool) -> None:
        while self.open[-1].indent is not None and self.open[-1].indent > indent:
            self.open.pop()
        if self.open[-1].indent != indent:
            self._begin(self.parent, indent)
        elif is_item:
            self._next_record()

    def _close_braces(self) -> None:
        while self.open[-1].indent is not None:
            self.open.pop()
        self.open.pop()
        if not self.open:  # The text began inside them.
            self._begin()

    def _next_record(self, parent: str = "") -> None:
        self._begin(parent, self.open.pop().indent)

    def _begin(self, parent: str = "", indent: int | None = None) -> None:
        self.records.append(_Record(parent, indent))
        self.open.append(self.records[-1])
        self.parent = ""


def structured_secrets(text: str) -> list[tuple[int, int]]:
    return [span for record in _Reader(text).read() for span in record.secrets()]


def _text_of(found: re.Match[str]) -> str:
    value = found[found.lastgroup or 0].rstrip()
    return trimmed(value) if found.lastgroup == "bare" else value


def _span_of(found: re.Match[str]) -> tuple[int, int]:
    start = found.start(found.lastgroup or 0)
    return start, start + len(_text_of(found))


def _kind(name: str) -> int:
    """`db.password`, `/prod/db/password` and `DB password` say what `db_password` does."""
    name = re.sub(r"[^\w-]+", "_", name)
    if not _SESSION_WORDS.isdisjoint(parts_of(name)[-1:]):
        return HINT
    return kind_of(name)


def _is_secret(found: re.Match[str], name: str, kind: int) -> bool:
    value = _text_of(found)
    if len(value) > MAX_JUDGED:
        return kind >= TOKEN or " " not in value
    if not is_literal(value) or (found.lastgroup == "bare" and is_code(value, name)):
        return False
    is_named_token = kind == TOKEN and name.lower().endswith(("token", "key")) and len(parts_of(name)) > 1
    return fits(value, name, kind) or (is_named_token and " " not in value and not value.isdigit())
