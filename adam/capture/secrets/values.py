"""Whether a value could be a secret, judged by its own characters."""

from __future__ import annotations

from adam.capture.secrets.shapes import is_hex, is_public, looks_random

MARK = "[redacted]"

# What stands where a value would, in code, in documentation and in error messages.
_ORDINARY = frozenset(
    """
    a an the is are was be been has have must should can cannot will not no yes on off or and of for to
    in with from your my our this that it if as at by here there same other new old now still also too
    true false null nil none undefined empty blank unset set default auto always never optional
    str string text int integer number bool boolean bytes any object varchar char secretstr self
    await async function lambda return value example sample placeholder todo redacted hidden masked
    required missing invalid valid incorrect correct wrong bad good fine ok okay right weak strong short
    long expired failed denied error unknown unavailable necessary mandatory present absent available
    different secure insecure safe public private visible known sent shown reset gone stale plaintext
    enter please try again prompt ask stdin env file read write include inherit bearer basic digest
    """.split()
)
_SECRET_WORDS = ("password", "passwd", "secret", "token", "key", "jwt", "pass", "pw")
_PLACEHOLDER_STARTS = ("your", "xxxx", "***", "...", "…", "•", "op://", "process.env", "os.environ", "env.")
_PATH_STARTS = ("/", "./", "../", "~/", "http://", "https://", "file:")
_EXTENSIONS = (
    *(".py", ".js", ".ts", ".tsx", ".jsx", ".go", ".rs", ".rb", ".java", ".php", ".sh", ".md", ".txt"),
    *(".json", ".yml", ".yaml", ".toml", ".xml", ".html", ".env", ".pem", ".key", ".log", ".com", ".org"),
)
# Named beside passwords, and like them in having digits.
_TECHNOLOGIES = (
    "sha1",
    "sha2",
    "sha5",
    "sha-",
    "base64",
    "argon2",
    "pbkdf2",
    "oauth",
    "utf-",
    "aes-",
    "1password",
)


def is_literal(value: str) -> bool:
    """False for a reference, a placeholder, a path or a keyword: those say where a secret is, at most."""
    low = value.lower()
    if len(value) < 3 or low in _ORDINARY or MARK in value or low.startswith(_PLACEHOLDER_STARTS):
        return False
    if "@sha256:" in low or "@sha512:" in low:  # An image, pinned.
        return False
    if low.endswith(("...", "***", "xxxx", "_here", "-here")) or not low.strip("*x#-_=.:|>{}[]()\\ "):
        return False
    return not _is_reference(value) and not (value.startswith(_PATH_STARTS) and not looks_random(value))


def _is_reference(value: str) -> bool:
    if value.startswith(("${", "$(", "$env:", "{{", "#{", "%(", "<%", "\\$", "`")):
        return True
    if value[0] == "$":
        name = value[1:].replace("$", "_").replace(":", "_").rstrip(".")
        return name.isidentifier() and (name.isupper() or name.islower() or name.isalpha())
    return value[0] + value[-1] in ("<>", "{}", "[]", "%%")


def is_ordinary(word: str) -> bool:
    return word.lower() in _ORDINARY


def is_code(value: str, name: str) -> bool:
    """Whether an unquoted value is a call, an attribute, a type or a variable named after a secret."""
    if value[0] in "([{":
        return True
    head = value = value.lstrip("&*!:").partition('"')[0].partition("'")[0]
    for bracket in "([<{":
        head = head.partition(bracket)[0]
    path = head.replace("?.", ".").replace("::", ".").replace("->", ".").split(".")
    if not all(map(str.isidentifier, path)) or looks_random(head, 0.5) or any(c in value for c in "#%^@"):
        return False
    if head != value:  # `parts[2]` is code, and `Winter(2024)` is not.
        return not (head.istitle() and value[len(head) + 1 :][:1].isdigit())
    if len(path) > 1:
        return not value[-1].isdigit()
    is_variable = "_" in value or (value[0].islower() and not value.islower())
    return value.lower() == name.lower() or (is_variable and value.lower().endswith(_SECRET_WORDS))


def looks_chosen(value: str) -> bool:
    """Like a password that a person made up: letters, with digits or symbols that no word or name has."""
    if len(value) < 6 or not is_literal(value) or value[0] in "-|" or _is_location(value):
        return False
    letters = sum(map(str.isalpha, value))
    if letters < 3 or value.lower().startswith(_TECHNOLOGIES):
        return False
    if any(char in "!#$%&*@^+" for char in value[1:-1]) or looks_generated(value) or looks_random(value):
        return True
    return any(map(str.isdigit, value)) and sum(map(value.count, "_-.")) < 4


def _is_location(value: str) -> bool:
    """A path, a file and line, a range of commits, a pinned dependency or an email address."""
    if _is_email(value) or (("@" in value or "#" in value) and is_digest(value.rstrip(".,;:)"))):
        return True
    is_path = "://" in value or ("/" in value and not looks_random(value))
    return is_path or ".." in value or value.partition(":")[0].endswith(_EXTENSIONS)


def _is_email(value: str) -> bool:
    host, _, ending = value.partition("@")[2].rstrip(".,;:)").rpartition(".")
    return bool(host) and ending.isalpha() and value.islower()


def is_digest(value: str) -> bool:
    """A commit or a checksum, alone or after what it pins: `actions/checkout@8f4b7f8...`."""
    digits = value.replace("#", "@").replace(":", "@").rpartition("@")[2]
    return len(digits) in (40, 64, 128) and is_hex(digits)


def looks_generated(value: str) -> bool:
    """Like a key that a machine made. Next to a word such as "key", hex and UUIDs count too."""
    if len(value) < 12 or not is_literal(value) or is_public(value) or _is_location(value):
        return False
    digits = value.replace("-", "").lower()
    if len(digits) >= 16 and is_hex(digits):
        return True
    return looks_random(value) or is_hex(value[-24:].rjust(24))
