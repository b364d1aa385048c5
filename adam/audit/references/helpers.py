"""Skills, slash commands and agents that an instruction calls on."""

import re
from collections.abc import Iterator, Set

from adam.audit.references.passage import PLACEHOLDER, Missing, Passage

SLUG = r"[a-z][a-z0-9]*(?:[-_][a-z0-9]+)"
ADJECTIVE = r"(?:all|read|long|short|top|low|high|non|sub|multi|built|third|well|same|project|user)-"
MARKED = rf"(?:[`\"*]+[/@]?({SLUG}*)[`\"*]+|(?<=the )(?!{ADJECTIVE})({SLUG}+))"
SKILL = re.compile(rf"{MARKED} (?:skill|slash command)\b|\b[Ss]kill:? `/?({SLUG}*)`")
AGENT = re.compile(rf"{MARKED} (?:sub-?)?agent\b|\b(?:sub-?)?agent:? `({SLUG}*)`|(?<!\w)@agent-({SLUG}*)")
# With no verb before it, /health is more likely a route.
SLASH = re.compile(rf"\b(?:[Rr]un|[Uu]se|[Ii]nvoke|[Tt]ype|with|via)(?: the)? `?/({SLUG}*)(?![\w/:-]|\.\w)")
ANY_HELPER = re.compile("kill|slash command|agent")  # Far quicker to look for.
ROUTES = re.compile(r"endpoint|route|URL|\bpath|prefix|page|\bAPI\b|folder|directory|probe|comment")


def named(passage: Passage, known: Set[str]) -> Iterator[Missing]:
    patterns = [("skill", SKILL), ("agent", AGENT)] if ANY_HELPER.search(passage.text) else []
    if "/" in passage.text and not ROUTES.search(passage.text):
        patterns.append(("skill", SLASH))
    for kind, pattern in patterns:
        for found in passage.claims(pattern):
            name = next(filter(None, found.groups()))
            elsewhere = passage.everywhere and any(tree.has(name) for tree in passage.trees)
            a_folder = pattern is SLASH and name in ("tmp", "dev", "opt", "var", "etc", "usr")
            if name not in (*known, kind) and not (elsewhere or a_folder or PLACEHOLDER.search(name)):
                yield Missing(name, f"There is no {kind} {name}.", "helper")
