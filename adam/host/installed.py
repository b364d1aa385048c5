"""The names by which Claude can call a skill, a command or an agent."""

from collections.abc import Iterable

from adam import paths
from adam.host.documents import CALLED, Document

# Claude Code's own commands, skills and agents.
HOSTS_OWN = frozenset(
    """
    add-dir agents batch bug clear code-review compact config context cost debug diff doctor effort exit
    explore export fast general-purpose help hooks ide init login logout loop mcp memory model permissions
    plan plugin pr-comments reflect release-notes rename resume review rewind sandbox schedule security-review
    simplify skills status statusline tasks todos usage verify vim claude-code-guide
    """.split()
)


def names(documents: Iterable[Document]) -> set[str]:
    """Those of plugins too, without the plugin's own name."""
    found = set(HOSTS_OWN)
    for document in documents:
        if document.kind in CALLED:
            found |= {document.name, str(document.header.get("name"))}
    for plugins in (paths.config("plugins", "cache"), paths.config("skills")):
        found.update(path.parent.name for path in plugins.glob("**/SKILL.md"))
        found.update(path.stem for kind in ("agents", "commands") for path in plugins.glob(f"**/{kind}/*.md"))
    return found
