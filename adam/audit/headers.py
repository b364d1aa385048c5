"""Files that cannot be read, and front matter that keeps a file from working."""

import re
from collections.abc import Iterator

from adam.audit.inputs import Inputs
from adam.audit.problem import Problem, Quote
from adam.host import front_matter
from adam.host.instructions import Document

# kind: the fields it needs. A skill with no name takes its folder's.
NEEDED = {"skill": ("description",), "agent": ("name", "description"), "rule": (), "memory": ()}
OPENS = re.compile(r"\A(\s*)---[ \t]*\n[\w-]+:")


def check(inputs: Inputs) -> Iterator[Problem]:
    for document in inputs.documents:
        if document.unreadable:
            yield Problem("unreadable", document.unreadable, (Quote(document.path),))
        elif document.kind in NEEDED and (fault := _fault(document)):
            yield Problem("invalid_front_matter", fault, (Quote(document.path),))


def _fault(document: Document) -> str:
    what = f"The {document.kind} {document.name}"
    if front_matter.split(document.text)[0] is None and (opens := OPENS.match(document.text)):
        fault = "does not start on the first line" if opens[1] else "has no closing --- line"
        return f"{what} has front matter that {fault}."
    if document.header_fault:
        return document.header_fault
    fields = document.header
    if document.kind == "agent" and document.name.upper() == "README":
        return ""
    missing = " or ".join(name for name in NEEDED[document.kind] if not _is_text(fields.get(name)))
    if missing:
        return f"{what} has no {missing} in its front matter, so Claude cannot tell when to use it."
    if not isinstance(fields.get("paths", ""), str | list):
        return f"{what} has `paths` that is neither a pattern nor a list of them."
    return ""


def _is_text(value: object) -> bool:
    return isinstance(value, str) and bool(value.strip())
