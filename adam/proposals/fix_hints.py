"""The lessons that need no model: a call failed, and a variant of it then worked."""

from adam.findings.finding import Finding
from adam.proposals.model import Proposal, Trigger, headline

# The error itself stays out of the text: it is tool output, and these may be applied unreviewed.
# By how the fix came about: (title, text).
CHANGED = ("For {call}, {change}", "When {call} fails this way, {change}, as in {worked}.")
WORDING = {
    "prior_step": ("Before {call}, run {worked}", "When {failed} fails this way, run {worked} first."),
    "folder": ("Run {call} from the right folder", "When {failed} fails this way, change folder: {worked}"),
    "environment": CHANGED,
    "flag": CHANGED,
}
USUAL = ("When {call} fails, use {worked}", "When {failed} fails this way, use {worked} instead.")
ANOTHER_WAY = "call it another way"


def from_fix(finding: Finding) -> Proposal | None:
    signal = next((each for each in finding.signals if each.facts.get("lasting") == "yes"), None)
    if finding.type != "fix" or finding.loosens or signal is None:
        return None
    facts = signal.facts
    if not (facts.get("error") and facts.get("failed") and facts.get("worked")):
        return None
    call = {"command": facts["command"]} if facts.get("command") else {"tool": facts["tool"]}
    fault = Trigger(**call, error=facts["error"])
    title, text = (each.format(**_words(facts)) for each in WORDING.get(facts.get("how", ""), USUAL))
    return Proposal(
        kind="hint",
        title=headline(title),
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


def _words(facts: dict[str, str]) -> dict[str, str]:
    """Commands go in code spans. For another tool, what worked is already a phrase."""
    if not facts.get("command"):
        tool = f"`{facts['tool'].rpartition('__')[2]}`"
        return {"call": tool, "failed": tool, "worked": facts["worked"], "change": ANOTHER_WAY}
    call, failed, worked = (f"`{facts[name]}`" for name in ("command", "failed", "worked"))
    return {
        "call": call,
        "failed": failed,
        "worked": worked,
        "change": _change(facts["failed"], facts["worked"]),
    }


def _change(failed: str, worked: str) -> str:
    before, after = failed.split(), worked.split()
    differences = {
        "leave out": [x for x in before if x not in after],
        "add": [x for x in after if x not in before],
    }
    changes = [f"{verb} `{' '.join(words)}`" for verb, words in differences.items() if words]
    return " and ".join(changes) or ANOTHER_WAY
