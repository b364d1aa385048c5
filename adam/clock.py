"""Time as seconds since the epoch, and as the sortable UTC text that adam stores."""

import os
import time

HOUR = 3600
DAY = 24 * HOUR
LAST = 253_402_300_799  # The end of the year 9999.


def now() -> float:
    """The present, or `$ADAM_NOW`."""
    fixed = os.environ.get("ADAM_NOW")
    return parse(fixed) if fixed else time.time()


def stamp() -> str:
    """The present as stored text."""
    return iso(now())


def iso(seconds: float) -> str:
    """For example `2026-03-02T09:15:04.120Z`. A time that is out of range counts as the first or the last."""
    seconds = min(max(seconds, 0), LAST)
    whole, millis = divmod(round(seconds * 1000), 1000)
    return f"{time.strftime('%Y-%m-%dT%H:%M:%S', time.gmtime(whole))}.{millis:03d}Z"


def parse(text: str) -> float:
    """Read ISO 8601, as UTC if it names no zone. Raises ValueError."""
    import datetime  # Only here: most hooks never need it.

    moment = datetime.datetime.fromisoformat(text.replace("Z", "+00:00"))
    return (moment if moment.tzinfo else moment.replace(tzinfo=datetime.timezone.utc)).timestamp()
