"""How often the person had to say each lesson, before it and after."""

from collections.abc import Collection, Mapping, Sequence

from adam.journal.events import Event


def note_review(
    lessons: Collection[str], read: Sequence[Event], confirmed: Mapping[str, Sequence[Event]]
) -> None:
    """The analyst read these prompts beside these lessons, and found that the `confirmed` say a lesson again."""
