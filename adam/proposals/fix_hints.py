"""The lessons that need no model: a call failed, and a general cure then made it work."""

from adam.findings.finding import Finding
from adam.proposals.model import Proposal, Trigger, headline
from adam.signals.failures.cures import PACKAGES, QUOTING

# Cures for any command, with the part of the error that they all share, if less than the whole.
OF_ANY_COMMAND = {QUOTING: "", PACKAGES: "No module named"}


def from_fix(finding: Finding) -> Proposal | None:
    text = finding.cure
    if not text:
        return None
    facts = finding.example.facts
    by_command = facts["command"] and text not in OF_ANY_COMMAND
    call = {"command": facts["command"]} if by_command else {"tool": facts["tool"]}
    fault = Trigger(**call, error=OF_ANY_COMMAND.get(text) or facts["error"])
    return Proposal(
        kind="hint",
        title=headline(text.removesuffix(".")),
        text=text,
        category="fact",
        project=finding.project or None,
        trigger=fault,
        opportunity=Trigger(**call),
        fault=fault,
        success="The next call after this failure works.",
        source="draft",
        cause=finding.id,
        signal=finding.type,
        evidence=finding.evidence,
        sessions=finding.sessions,
    )
