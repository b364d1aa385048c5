"""The text that a command gives to a commit, a tag, a pull request, an issue or a release."""

from __future__ import annotations

from adam.capture.shell import layers, programs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from adam.capture.shell.grammar import Command
    from adam.capture.shell.usage import Usage

# A line that writes a message holds one of these.
MARKS = ("git", "gh", "glab", "jj", "hg", "svn")

# program: its subcommands that write a message
_WRITERS = {
    "git": "commit,merge,tag,notes",
    "gh": "pr create,pr edit,pr comment,pr review,pr merge,pr close,pr reopen,issue create,issue edit,"
    "issue comment,issue close,issue reopen,release create,release edit,api",
    "glab": "mr create,mr update,mr note,mr comment,mr merge,issue create,issue update,issue note,"
    "issue comment,release create",
    "jj": "commit,describe,new,squash,split",
    "hg": "commit,ci,tag",
    "svn": "commit,ci",
}
_TEXT_OPTIONS = "--message --trailer --title --subject --body --description --notes --comment --name".split()
_API_FIELDS = ("body", "title", "message", "commit_message", "commit_title")
_STDIN = ("-", "/dev/stdin")


class Message:
    """`text` is what the line shows of it. The rest is in `files`, which are as typed."""

    __slots__ = ("files", "text")

    def __init__(self, text: str, files: list[str]) -> None:
        self.text = text
        self.files = files

    def __repr__(self) -> str:
        return f"Message({self.text!r}, {self.files})"


def of(command: Command) -> Message | None:
    """None too for one that is given no message, such as `git commit --amend --no-edit`."""
    usage = layers.innermost(command.words).usage
    writes_one = usage.name.partition(" ")[2] in _WRITERS.get(usage.program, "-").split(",")
    if not writes_one or usage.only_describes() or usage.is_dry_run():
        return None
    texts, sources = _fields(usage) if usage.name == "gh api" else _options(usage)
    given = "\n".join([*texts, *sources])
    files = [source for source in sources if source not in _STDIN]
    if usage.has("--stdin") or any(source in _STDIN for source in sources):
        texts.append(command.input)
        files += command.stdin.files[:8] if command.stdin else []
    for stream in command.substitutions[:8]:
        if stream.typed in given:
            files += stream.files
            if not stream.texts and "<<" not in stream.typed:  # Its words are a command's, not the message's.
                texts = [text.replace(stream.typed, "") for text in texts]
    texts += [text for file, text in command.contents.items() if file in files]
    files = [file for file in files if file not in command.contents and not file.startswith("<(")]
    if not texts and not files:
        return None
    return Message("\n\n".join(text.rstrip("\n") for text in texts if text), files)


def text_of(command: Command) -> str:
    """All of any command's arguments but what it searches for, and its standard input."""
    searched = layers.innermost(command.words).usage.values("--search", "--grep")
    words = [word for word in command.words[1:] if word not in searched]
    return "\n".join(filter(None, [" ".join(words), command.input]))


def _options(usage: Usage) -> tuple[list[str], list[str]]:
    texts = []
    for each in usage.arguments:
        if each.option == "--trailer" and ":" not in each.text.partition("=")[0]:
            texts.append(each.text.replace("=", ": ", 1))  # As git will write it.
        elif each.option in _TEXT_OPTIONS:
            texts.append(each.text)
    return texts, usage.values(*programs.FILE_OPTIONS)


def _fields(usage: Usage) -> tuple[list[str], list[str]]:
    texts, sources = [], usage.values("--input")
    for field in usage.values("--field", "--raw-field"):
        name, _, value = field.partition("=")
        if name in _API_FIELDS and value.startswith("@") and " " not in value:
            sources.append(value[1:])
        elif name in _API_FIELDS:
            texts.append(value)
    return texts, sources
