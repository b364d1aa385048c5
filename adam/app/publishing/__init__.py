"""CloudEvents for other programs, sent through a command of the user's choice.

Nothing heavy is imported here, because every command that changes something ends in `after_command`.
"""

import sys

from adam import data_files, files, paths
from adam.errors import AdamError
from adam.text import printable

# Commands after which something may be due. `hook` is not one: most of its jobs are waited for.
COMMANDS = frozenset(
    "approve audit edit import keep rate reflect reject review rollback scan submit teach trial".split()
)
SECONDS = 5  # A person is waiting. The rest goes after the next command, or when a session ends.


def after_command(name: str | None) -> None:
    """Send what is due. Trouble is a line on standard error, and never fails the command."""
    try:
        if name not in COMMANDS or "publish" not in files.read_text(paths.data(data_files.CONFIG)):
            return
        from adam import config
        from adam.app.publishing import outbox

        trouble = outbox.flush(config.load(), SECONDS)
    except (AdamError, OSError) as error:
        trouble = f"Nothing was published. {error}"
    if trouble:
        print(printable(f"adam: {trouble}"), file=sys.stderr)
