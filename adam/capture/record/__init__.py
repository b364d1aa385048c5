"""From what the host reports to journal records. Hooks and transcripts share this."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    class Excerpts(Protocol):
        """How text enters a record: as `Previews` for the journal, or `Verbatim` for the matcher."""

        stored: bool

        def head(self, text: str, limit: int) -> str: ...

        def tail(self, text: str, limit: int) -> str: ...

        def ends(self, text: str, limit: int) -> str: ...
