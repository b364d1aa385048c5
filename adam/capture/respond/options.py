"""The options typed after /reflect. The host would paste them into a shell unquoted, so a hook notes them.

The note holds only the options that adam knows, and only until `adam prepare` takes them or the turn ends.
"""

from __future__ import annotations

from adam.capture import markers
from adam.capture.codec import Json

SWITCHES = ("--all", "--audit", "--explain")
WITH_VALUE = ("--project", "--since", "--skill")
LONGEST = 500


def note(session: str, skill: str, typed: str, state: Json) -> None:
    import shlex

    from adam.capture.secrets import Previews

    options = parse(Previews(state["redact"]).head(typed[typed.index("--") :], LONGEST))
    if options:
        known = shlex.join(f"{name}={value}" for name, value in options.items())
        markers.write(session, markers.OPTIONS, {**markers.read(session, markers.OPTIONS), skill: known})


def parse(text: str) -> dict[str, str]:
    """Each known option with its value, or with "" if it has none."""
    import shlex

    try:
        words = shlex.split(text)
    except ValueError:
        words = text.split()
    options = {}
    for word, following in zip(words, [*words[1:], ""]):
        name, equals, value = word.partition("=")
        if name in SWITCHES:
            options[name] = ""
        elif name in WITH_VALUE:
            options[name] = value if equals or following.startswith("--") else following
    return options
