"""From what the host reports to journal records. Hooks and transcripts share this."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from adam.capture.secrets import Previews


LIMIT = 20_000


class Verbatim:
    """Stands in for `Previews` when a hook matches a text. That is not stored, so it is not redacted."""

    stored = False

    def head(self, text: str, limit: int) -> str:
        return text[:LIMIT]

    def tail(self, text: str, limit: int) -> str:
        return text[-LIMIT:]

    def ends(self, text: str, limit: int) -> str:
        return text if len(text) < 2 * LIMIT else text[:LIMIT] + text[-LIMIT:]


if TYPE_CHECKING:
    Excerpts = Previews | Verbatim
