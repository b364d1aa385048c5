"""The value that a secret's name announces, in code, settings or a sentence.

Only a text that holds such a name pays for importing this module, and `re` with it.
"""

from __future__ import annotations

import re

from adam.capture.secrets.names import HINT, MAYBE_PASSWORD, PASSWORD, PIN, TOKEN
from adam.capture.secrets.phrases import groups_after, is_message, is_unquoted_phrase
from adam.capture.secrets.values import is_code, is_digest, is_literal, looks_chosen, looks_generated

MAX_JUDGED = 200  # A longer value is hidden unread, so that no stretch is read again and again.
_SENTENCE_REACH = 80

_ASSIGNMENT = re.compile(
    r"""
    # name: X, value: Y
    (?: (?P<field> \\?["']? (?: ,\s{0,40} | \s{1,40} ) \\?["']? value \\?["']? \ ?[:=] \ ?
                 | </key>\s{0,40}<string> | ,ParameterValue= | \ --value[\ =]
                 | (?:\ \w{1,20}="[^"\n]{0,200}")? > (?: <!\[CDATA\[ | (?=[^<\n]{1,200}</) ) )
      | \\?["'],\ ?(?=\\?["']) | \((?=["'])                                   # set("X", "Y"), setX("Y")
      | (?: \ for\ \S{1,80}(?=:\ ) | :\ &?[A-Za-z]{3,12}(?=\ =) )?            # a prompt, or a type
        (?: [\\"'`*\]] | \x1b\[[\d;]{0,12}m ){0,3} [ \t]{0,24}
        (?P<sign> :\ [|>]-?\r?\n | => | := | :- | \?= | ={2,3}(?=\ ?["']) | =(?!=) | :(?!:)
                | \uff1a | %3[Dd] )
        (?P<gap> (?: [ \t] | \*\*(?=\ ) | \[(?=["']) | \x1b\[[\d;]{0,12}m ){0,24} )
      | (?P<blank> [ \t]{1,24} (?:\|\ {1,24})? ) (?!-) )
    (?P<scheme> (?i:bearer|basic|token|bot|apikey|ssws|negotiate)\ )?
    (?: [br]?\\(?P<escape>["']) (?i:bearer\ |basic\ )? (?P<escaped> (?:(?!\\(?P=escape)).)* )
      | [br]?(?P<quote>"{3}|["'`]) (?i:bearer\ |basic\ |token\ )? (?P<quoted> (?:\\.|(?!(?P=quote)).)* )
      | (?P<bare> (?: (?! ["'`](?:[\s,;)}\]>]|$) | </ | \]\]> | \\[n"] | [&;][\w.-]{1,40}=\S | && )
                      [!-~\xa1-\u052f] )+ ) )
    """,
    re.VERBOSE,
)
_SENTENCE_END = re.compile(r"[.!?]\s|\n(?<!:\n)(?<!:\n\n)|\u3002|\s[|&]|\b(?:commit|id|sha|request)\b")
_WORD = re.compile(r"[!#-&(-_a-~]+")
_LINKS = ("is", "to", "was", "ist", "lautet", "est", "es")
_ADJECTIVE_ENDS = ("ed", "ing", "ble", "ive", "ly", "al", "ory", "ent", "ere")
_EVERYDAY = ("token", "auth", "authorization", "credential", "credentials", "key")
_ACCOUNTS = ("db", "smtp", "imap", "mail", "email", "ftp", "ssh", "user", "admin", "root", "auth", "wifi")
_PHRASE_NAMES = ("password", "passphrase", "passwd", "_pass", "_pwd", "_secret")
_DIRECTIVES = ("requirepass", "masterauth", "rootpw", "bindpw")


def announced_secrets(text: str, names: list[tuple[int, int, int]]) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    for start, end, kind in sorted(names):
        if not spans or end > spans[-1][1]:
            value = _assigned(text, start, end, kind) or _mentioned(text, start, end, kind)
            groups = groups_after(text, end) if kind != HINT else None
            spans += filter(None, (groups, value))
    return spans


def _assigned(text: str, name_start: int, name_end: int, kind: int) -> tuple[int, int] | None:
    found = _ASSIGNMENT.match(text, name_end)
    if not found or not found.lastgroup:
        return None
    name = text[name_start:name_end]
    start, end = found.span(found.lastgroup)
    if end - start > MAX_JUDGED:
        return start, end
    if found["bare"]:
        end = start + (_phrase_length(found, name) or len(trimmed(found["bare"])))
    elif _quote_is_closing(text[max(name_start - 60, 0) : start], text[start:end]):
        return None
    value = text[start:end]
    if not is_literal(value) or (found["bare"] and _may_be_code(found, name) and is_code(value, name)):
        return None
    if _is_pinned(value, name):
        return None
    if kind == PASSWORD and not found["bare"] and not _may_be_code(found, name):
        return start, end  # In a shell, even words that read like a message are the password.
    if _is_setting(found, name, end):
        return (start, end) if fits(value, name, kind) else None
    # `setx GH_TOKEN x` has a value next, whereas `ssh -i deploy-key host` and "unexpected token x" have not.
    is_named = kind == TOKEN and name.lower() not in _EVERYDAY and (name.isupper() or name.endswith("oken"))
    is_secret = _looks_like(value, PASSWORD if is_named else kind)
    return (start, end) if is_secret else None


def _is_pinned(value: str, name: str) -> bool:
    """In "pin it to 8f4b7f8...", the word is a verb."""
    return name.lower().endswith("pin") and is_digest(value.rstrip(".,"))


def _is_setting(found: re.Match[str], name: str, end: int) -> bool:
    """Whether the form leaves no doubt that this is the name's value, and not just the next word."""
    if found["blank"]:
        is_sql = name.lower() == "password" and found["quote"] == "'"
        return name.startswith("-") or name in _DIRECTIVES or is_sql
    if not found["sign"]:
        return bool(found["field"])
    follows = found.string[end : end + 40].lstrip(" \t")[:1]
    return not found["bare"] or not found["gap"] or bool(found["scheme"]) or follows in "\n\r#},\"'\x1b"


def _may_be_code(found: re.Match[str], name: str) -> bool:
    is_shell = name.startswith("-") or (name.isupper() and found["sign"] == "=" and not found["gap"])
    return not is_shell


def fits(value: str, name: str, kind: int) -> bool:
    """Whether a value that is certainly the name's is a secret."""
    if " " in value.strip():
        return _takes_phrase(name, kind) and ("phrase" in name.lower() or not is_message(value))
    if kind == PASSWORD:
        return True
    if kind == MAYBE_PASSWORD:
        return looks_chosen(value) or (len(value) > 5 and value.isalpha() and value.islower())
    if kind == TOKEN:
        return looks_chosen(value) or (len(value) >= 12 and name not in _EVERYDAY)
    return _looks_like(value, kind) or (name.isupper() and looks_chosen(value) and not value.islower())


def _takes_phrase(name: str, kind: int) -> bool:
    """`PASSWORD_PROMPT`, a lexer's `token` and a compiler's `first_pass` hold words that are no secret."""
    low = name.lower()
    if kind == TOKEN:
        return name not in _EVERYDAY and low.endswith(("token", "key"))
    if kind == MAYBE_PASSWORD:
        return low == "pass" or low.startswith(_ACCOUNTS)
    return kind == PASSWORD


def _looks_like(value: str, kind: int) -> bool:
    """Whether a value near a name looks the part."""
    if " " in value:
        return False
    if kind == PIN:
        return (value.isdigit() and 4 <= len(value) <= 8) or looks_generated(value)
    return looks_generated(value) or (kind == PASSWORD and looks_chosen(value.strip(".,;:!?()*")))


def _quote_is_closing(before: str, value: str) -> bool:
    """In `grep "password=" src` and `input("Password: ")`, the quote opens no value."""
    return value[:1] in " ),;|" and before.rpartition("\n")[2].count(before[-1]) % 2 == 0


def trimmed(value: str) -> str:
    """Without the punctuation of the code or sentence round it."""
    value = value.rstrip(",;:")
    for opener, closer in ("()", "{}", "[]"):
        if opener not in value:
            value = value.rstrip(closer)
    return value


def _phrase_length(found: re.Match[str], name: str) -> int:
    """The length of an unquoted password of several words that fills its line, or 0."""
    if not found["sign"] or not name.lower().endswith(_PHRASE_NAMES):
        return 0
    start = found.start("bare")
    line = found.string[start : start + MAX_JUDGED].partition("\n")[0].rstrip()
    return len(line) if is_unquoted_phrase(line) else 0


def _mentioned(text: str, name_start: int, name_end: int, kind: int) -> tuple[int, int] | None:
    """A later word of the sentence that looks the part. It takes little grammar, so any language will do."""
    if text[name_end : name_end + 1] in "([" or text[name_start - 1 : name_start] in ("/", ".", "$", "{"):
        return None
    name = text[name_start:name_end]
    if kind == PIN and not name.isupper() and not text.startswith(" is ", name_end):
        return None
    if kind == MAYBE_PASSWORD or name.lower() in ("pwd", "secret"):
        kind = PASSWORD if text.startswith((" is ", " es "), name_end) else HINT
    ending = _SENTENCE_END.search(text, name_end, name_end + _SENTENCE_REACH)
    reach = ending.start() if ending else name_end + _SENTENCE_REACH
    previous = ""
    for _, found in zip(range(8), _WORD.finditer(text, name_end, reach + MAX_JUDGED)):
        if found.start() > reach:
            break
        word = found[0].lstrip("(:=").rstrip(".,;:)?")
        if _is_mentioned(found, word, previous, kind) and not (is_code(word, name) or _is_pinned(word, name)):
            return _word_or_quotation(text, found.start() + found[0].index(word), len(word))
        previous = word.lower()
    return None


def _is_mentioned(found: re.Match[str], word: str, previous: str, kind: int) -> bool:
    if previous in _LINKS and kind == PASSWORD:
        return looks_chosen(word) or _is_stated(found, word, previous)
    if previous == "is" and kind == TOKEN:
        return looks_chosen(word)
    return _looks_like(word, kind) and "id=" not in word.lower()


def _is_stated(found: re.Match[str], word: str, link: str) -> bool:
    """As in `set the password to "open sesame"` or `the password is swordfish.`"""
    if len(word) < 4 or not is_literal(word):
        return False
    text = found.string
    if text[found.start() - 1] in "\"'" or word.isdigit():
        return True
    is_last = found[0][-1] in ".," or text[found.end() : found.end() + 1] in "\n"
    return link == "is" and is_last and word.isalpha() and not word.endswith(_ADJECTIVE_ENDS)


def _word_or_quotation(text: str, start: int, length: int) -> tuple[int, int]:
    quote, end = text[start - 1], start + length
    return start, max(end, text.find(quote, end, end + MAX_JUDGED)) if quote in "\"'`" else end
