"""The names that announce a secret: DB_PASSWORD, --api-key, accessToken, Passwort."""

from __future__ import annotations

from adam.capture.secrets.shapes import ALPHANUMERIC, mask_table

# What a name says of its value.
NOTHING = 0
HINT = 1  # "key", "signature": a secret only if it looks generated.
TOKEN = 2
PIN = 3
MAYBE_PASSWORD = 4  # "pass" is also what tests do.
PASSWORD = 5  # Any word can be one.

# What the field is called that holds a value apart from its name.
VALUE_LABELS = ("value", "val", "content", "default")

# How a name ends: in a whole word, or in these letters.
_LAST_WORDS = {
    word: kind
    for kind, words in (
        (HINT, "keys tokens secrets pat sig signature salt bearer jwt"),
        (TOKEN, "auth authorization"),
        (PIN, "pin otp totp"),
        (MAYBE_PASSWORD, "clave parola"),
        (PASSWORD, "psk passe kennwort wachtwoord senha salasana heslo sandi haslo contrasena"),
    )
    for word in words.split()
}
_PASSWORD_ENDS = (
    *("password", "passwd", "passphrase", "passcode", "passwort", "passord", "pwd", "secret", "pw"),
    *("dbpass", "pgpass", "sshpass", "storepass", "keypass", "requirepass", "masterauth"),
)
_KEY_KINDS = (
    *("api", "access", "secret", "private", "account", "app", "auth", "client", "consumer", "encryption"),
    *("license", "master", "service", "shared", "signing", "subscription", "admin", "role", "deploy"),
)
_TOKEN_ENDS = ("token", "credential", "credentials", "creds", *(kind + "key" for kind in _KEY_KINDS))
_QUALIFIERS = {"value", "base", "data", "string", "str", "hex", "b", "plain", "prod", "dev", "confirmation"}
_DESCRIPTIONS = {"id", "ids", "name", "file", "path", "dir", "url", "uri", "type", "hash", "sha", "env"}
_NEVER = {"public", "page", "cache", "idempotency"}

_STEMS = ("pass", "pw", "secret", "token", "key", "auth", "cred")
_STEMLESS = {word.encode() for word in _LAST_WORDS if not any(stem in word for stem in _STEMS)}
# Without a first letter that may be a capital, since lowering all of a text is slow.
_BEYOND_ASCII = {
    **dict.fromkeys(("ontraseña", "asło", "ösenord", "Şifre", "şifre", "ật khẩu"), PASSWORD),
    **dict.fromkeys(
        ("ароль", "密码", "密碼", "口令", "パスワード", "비밀번호", "المرور", "पासवर्ड"), PASSWORD
    ),
    **dict.fromkeys(("chlüssel", "окен", "ключ", "密钥", "令牌", "トークン", "キー", "토큰"), HINT),
}

_NAME = mask_table(ALPHANUMERIC + b"_-")
_MAX_NAME = 64
_MAX_REMEMBERED = 4096
_kinds: dict[str, int] = {}


def secret_names(text: str, narrow: bytes, low: str, words: set[bytes]) -> list[tuple[int, int, int]]:
    """The start, end and kind of each. `narrow` and `low` are the text in ASCII, at the same length."""
    stems = [stem for stem in _STEMS if stem in low]
    if not _STEMLESS.isdisjoint(words):
        stems += [word.decode() for word in _STEMLESS & words]
    names = _names_with(stems, text, narrow, low) if stems else []
    if not text.isascii():
        names += _names_beyond_ascii(text)
    return names


def _names_with(stems: list[str], text: str, narrow: bytes, low: str) -> list[tuple[int, int, int]]:
    mask, names = narrow.translate(_NAME) + b" ", []
    for stem in stems:
        at = low.find(stem)
        while at >= 0:
            end = mask.find(b" ", at)
            start = max(mask.rfind(b" ", 0, at) + 1, end - _MAX_NAME)
            kind = kind_of(text[start:end])
            if kind == HINT and low.endswith(("api key", "access key", "secret key"), 0, end):
                kind = TOKEN
            if kind and _may_have_value(text[end : end + 80], kind):
                names.append((start, end, kind))
            at = low.find(stem, end)
    return names


def _names_beyond_ascii(text: str) -> list[tuple[int, int, int]]:
    names = []
    for word in filter(text.__contains__, _BEYOND_ASCII):
        at = text.find(word)
        while at >= 0:
            names.append((at, at + len(word), _BEYOND_ASCII[word]))
            at = text.find(word, at + 1)
    return names


def _may_have_value(after: str, kind: int) -> bool:
    """Spares the usual "key" or "pass" in a sentence or a path the cost of importing `re`."""
    if after[:1] in "/.":
        return False
    if kind == PASSWORD or after.lstrip("\\\"'`*], ").startswith(("=", ":", ">", "</", "value")):
        return True
    words = [word.strip(".,:;()*`") for word in after.split(None, 8)[:8] if len(word) > 3]
    return not all(word.isalpha() and word[1:].islower() for word in words)


def kind_of(name: str) -> int:
    if name not in _kinds:
        if len(_kinds) > _MAX_REMEMBERED:
            _kinds.clear()
        _kinds[name] = _kind(name)
    return _kinds[name]


def _kind(name: str) -> int:
    parts = parts_of(name)
    if not parts or parts[-1] in _DESCRIPTIONS or parts[-1] == "nopasswd":
        return NOTHING
    joined = "".join(parts)
    if joined.endswith(_PASSWORD_ENDS) or (parts[-1] == "pass" and name.isupper() and len(parts) > 1):
        return PASSWORD
    if joined.endswith(("pass", "passwords")) and not joined.endswith(("bypass", "compass")):
        return MAYBE_PASSWORD
    if not _NEVER.isdisjoint(parts):
        return NOTHING
    if joined.endswith(_TOKEN_ENDS) or (name.isupper() and {"password", "secret", "token"} & {*parts}):
        return TOKEN
    if joined.endswith("key"):
        return TOKEN if name.startswith(("x-", "X-")) else HINT
    return _LAST_WORDS.get(parts[-1], NOTHING)


def parts_of(name: str) -> list[str]:
    """`dbPassword2` and `DB_PASSWORD_PROD` are both db and password."""
    if not (name.islower() or name.isupper() or name.istitle()):
        name = "".join("_" + b if a.islower() and b.isupper() else b for a, b in zip("_" + name, name))
    words = (word.strip("0123456789") for word in name.lower().replace("-", "_").split("_"))
    parts = [word for word in words if word]
    while parts and parts[-1] in _QUALIFIERS:
        parts.pop()
    return parts
