"""Text as a hook matches it. None of it is stored, so it is not redacted, and cut only when it is huge."""

LIMIT = 20_000


class Verbatim:
    """Stands in for `Previews`."""

    stored = False

    def head(self, text: str, limit: int) -> str:
        return text[:LIMIT]

    def tail(self, text: str, limit: int) -> str:
        return text[-LIMIT:]

    def ends(self, text: str, limit: int) -> str:
        return text if len(text) < 2 * LIMIT else text[:LIMIT] + text[-LIMIT:]
