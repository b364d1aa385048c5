"""The options typed after /reflect. The host would paste them into a shell unquoted, so a hook notes them.

The note holds only the options that adam knows, and only until `adam prepare` takes them or the turn ends.
"""

from __future__ import annotations

from adam.capture import markers
from adam.capture.codec import Json

SWITCHES = ("--all", "--audit", "--explain")
WITH_VALUE = ("--project", "--since", "--skill")
KNOWN = ("--deep", *SWITCHES, *WITH_VALUE)  # The skill itself acts on --deep.
LONGEST = 500


def note(session: str, skill: str, typed: str, state: Json) -> str:
    """Returns a line for the person if an option is unknown."""
    import shlex

    from adam.capture.secrets import Previews

    text = Previews(state["redact"]).head(typed[f" {typed}".index(" -") :], LONGEST)
    if options := parse(text):
        known = shlex.join(f"{name}={value}" for name, value in options.items())
        markers.write(session, markers.OPTIONS, {**markers.read(session, markers.OPTIONS), skill: known})
    names = dict.fromkeys(word.partition("=")[0].rstrip(".,;:!?") for word in _words(text))
    unknown = ", ".join(name for name in names if _is_option(name) and name not in KNOWN)
    return unknown and f"adam: /reflect has no option {unknown}. It takes {', '.join(KNOWN)}."


def _is_option(word: str) -> bool:
    name = word.lstrip("-")
    return name != word and name[:1].isalpha() and name.replace("-", "").replace("_", "").isalnum()


def _words(text: str) -> list[str]:
    import shlex

    try:
        return shlex.split(text)
    except ValueError:
        return text.split()


def parse(text: str) -> dict[str, str]:
    """Each known option with its value, or with "" if it has none."""
    words, options = _words(text), {}
    for word, following in zip(words, [*words[1:], ""]):
        name, equals, value = word.partition("=")
        if name in SWITCHES:
            options[name] = ""
        elif name in WITH_VALUE:
            options[name] = value if equals or following.startswith("--") else following
    return options
