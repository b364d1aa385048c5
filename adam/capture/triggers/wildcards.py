"""`*`, `?` and `[abc]` in a word of a trigger."""


def fits(pattern: str, text: str) -> bool:
    if pattern == text or not is_wild(pattern):
        return pattern == text
    if "?" in pattern or "[" in pattern:
        from fnmatch import fnmatchcase  # It imports `re`, which most patterns can do without.

        return fnmatchcase(text, pattern)
    first, *middle, last = pattern.split("*")
    at, end = len(first), len(text) - len(last)
    if at > end or not text.startswith(first) or not text.endswith(last):
        return False
    for piece in middle:
        at = text.find(piece, at, end)
        if at < 0:
            return False
        at += len(piece)
    return True


def is_wild(word: str) -> bool:
    return "*" in word or "?" in word or "[" in word
