"""Secrets that give themselves away by looking random."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_LETTERS = b"abcdefghijklmnopqrstuvwxyz"
ALPHANUMERIC = _LETTERS + _LETTERS.upper() + b"0123456789"

# Each letter, then those that commonly follow it in words and names: about four pairs in ten.
_FOLLOWERS = (
    "abcdgiklmnprstuvwxy baeiloruy cacehiklortu dadeiorsu eacdeflmnpqrstvwxy faefilortu gaeghinorsu "
    "haeiotu iabcdefglmnoprstvxz jaeosu kaeis ladeilostuy mabeilmopu nacdefgiknostuv "
    "oabcdfgiklmnoprstuvw paehiloprtu qu racdegikmnorstuvy sacehikopstuy taceihloprstuy "
    "uabcdeilmnprst vaeio waehinors xeipt ylmnps zaeo"
)
_COMMON = {row[0]: row[1:] for row in _FOLLOWERS.split()}

# Random, but public: ids of calls, messages and GitHub nodes, and digests.
_PUBLIC_STARTS = (
    *("toolu_", "srvtoolu_", "mcptoolu_", "msg_", "req_", "call_", "resp_", "chatcmpl-"),
    *("cus_", "price_", "prod_", "sub_", "evt_", "acct_", "dpl_", "prj_", "org-", "org_", "user_"),
    *("sha1-", "sha256-", "sha384-", "sha512-", "sha256=", "AAAAB3Nza", "AAAAC3Nza"),
)
_PUBLIC_AFTER = ("h1:", "sha256:", "sha256: ", "base64,")
_ID_NAMES = (" id", "_id", "-id", '"id', "Id", "ID", "hash", "Hash", "digest", "checksum", "etag", "ETag")


def mask_table(characters: bytes) -> bytes:
    """For `bytes.translate`: these characters become x, and all others a space."""
    table = bytearray(b" " * 256)
    for character in characters:
        table[character] = ord("x")
    return bytes(table)


_RUN = mask_table(ALPHANUMERIC)
_TOKEN = mask_table(ALPHANUMERIC + b"+/_-")
_CASE = bytes.maketrans(_LETTERS + _LETTERS.upper(), b"a" * 26 + b"A" * 26)
_LONG_RUN = b"x" * 11


class _Surprise(dict):  # type: ignore[type-arg]
    """How unlike a word, a name or a number each pair of neighbours is; filled as pairs are met."""

    def __missing__(self, pair: tuple[str, str]) -> int:
        first, second = pair
        if not (first.isalnum() and second.isalnum()):
            score = 0
        elif first.isdigit():
            score = 0 if second.isdigit() else 2
        elif ord(second) == ord(first) + 1:  # An alphabet, written out.
            score = 0
        elif second.isdigit() or (first.islower() and second.isupper()):
            score = 1
        elif second.lower() in _COMMON[first.lower()]:
            score = -1
        else:
            score = 2
        self[pair] = score
        return score


_SURPRISE = _Surprise()


def looks_random(text: str, above: float = 0.2) -> bool:
    """By the mean surprise of its pairs: names score below 0, and random text about 1."""
    if len(text) < 10 or not text.isascii():
        return False
    sample = text[:256]
    score: int = sum(map(_SURPRISE.__getitem__, zip(sample, sample[1:])))
    return score > above * len(sample)


def is_hex(text: str) -> bool:
    return not text.removeprefix("0x").strip("0123456789abcdefABCDEF")


def is_public(token: str) -> bool:
    """Whether a random-looking string is an id or a digest."""
    last = token.rpartition("_")[2]
    is_sortable_id = last.startswith("01") and len(last) in (24, 26) and last.isalnum()
    is_github_node = token[:5].partition("_")[0].isupper() and "_kw" in token[:8]
    return (
        token.startswith(_PUBLIC_STARTS)
        or is_github_node
        or (is_sortable_id and (last != token or last.isupper()))
    )


def random_strings(text: str, narrow: bytes) -> list[tuple[int, int]]:
    """`narrow` is the text with one byte for each character."""
    suspects = _suspects(text, narrow)
    if not suspects:
        return []
    tokens = narrow.translate(_TOKEN) + b" "
    spans: list[tuple[int, int]] = []
    end = 0
    for at in sorted(suspects):
        if at >= end:
            start, end = tokens.rfind(b" ", 0, at) + 1, tokens.find(b" ", at)
            if end - start >= 16:
                spans += _secret_parts(text, start, end)
    return spans


def _suspects(text: str, narrow: bytes) -> list[int]:
    """Places worth a closer look: a long run that is no word, or a lone small letter between capitals."""
    runs, cases = narrow.translate(_RUN) + b" ", narrow.translate(_CASE)
    suspects = []
    start = runs.find(_LONG_RUN)
    while start >= 0:
        end = runs.find(b" ", start)
        run = text[start:end]
        if not (run.isalpha() and run[1:].islower()) and not is_hex(run) and looks_random(run, 0.15):
            suspects.append(start)
        start = runs.find(_LONG_RUN, end)
    start = cases.find(b"AaA")
    while start >= 0:
        suspects.append(start)
        start = cases.find(b"AaA", start + 2)
    return suspects


def _secret_parts(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    token = text[start:end]
    if _is_announced_as_public(text[max(start - 24, 0) : start]):
        return
    segments = token.split("/")
    in_url = token.startswith("//") or "://" in text[max(start - 100, 0) : start].rpartition(" ")[2]
    if len(segments) == 1 or (not in_url and _is_base64(token, segments)):
        if _is_secret(token) and not _has_extension(text[end : end + 7]):
            yield start, end + 2 - len(text[end : end + 2].ljust(2).lstrip("="))
    elif in_url:  # An address can be a secret in itself, as a webhook's is. A file's path never is.
        for segment in segments:
            if _is_secret(segment) and not segment.islower():
                yield start, start + len(segment)
            start += len(segment) + 1


def _is_announced_as_public(before: str) -> bool:
    name = (" " + before).removesuffix('W/"').rstrip("\\\"':= ")
    if name.endswith(_ID_NAMES):
        return not any(word in name.lower() for word in ("sess", "sid", "key", "secret"))
    return before.lower().endswith(_PUBLIC_AFTER)


def _is_base64(token: str, segments: list[str]) -> bool:
    """Tells one string with slashes in it from a path."""
    if token.islower() or (("_" in token[12:] or "-" in token[12:]) and not looks_random(token, 0.8)):
        return False
    in_words = sum(len(name) for name in segments if name.isalpha() and name[1:].islower())
    return in_words < 7 + len(token) // 16


def _has_extension(after: str) -> bool:
    return after[:1] == "." and after[1:3].isalpha() and after[1:5].islower()


def _is_secret(token: str) -> bool:
    longest = max(token.replace("_", "-").split("-"), key=len)
    if is_public(token):
        return False
    if len(token) >= 20 and looks_random(token):
        return not is_hex(longest) and (len(longest) >= 16 or not token.islower())
    return len(longest) >= 16 and not is_hex(longest) and looks_random(longest, 0.5)
