"""The doctor's checks on how adam sits in Claude Code."""

import fnmatch
import os
from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from adam import __version__, files, paths
from adam.capture import project
from adam.capture.respond import consent
from adam.host import client, settings
from adam.install import installation, interpreter, permissions, plugin, proof, receipt, wiring

OLDEST_CLIENT = (2, 1, 157)  # The first to load a plugin from the skills folder.
TESTED_CLIENT = (2, 1, 358)
REINSTALL = "Run: adam install"


class Result(NamedTuple):
    status: Literal["ok", "warn", "fail"]
    detail: str
    remedy: str = ""


def installed() -> Result:
    root, markets = wiring.active_plugin(), client.marketplace_installs()
    for id in markets:
        if _setting("enabledPlugins", id) is False:
            return Result(
                "fail",
                f"The marketplace install {id} is disabled, and still hides any other.",
                f"Run: claude plugin enable {id}, or: claude plugin uninstall {id}",
            )
        if (plugin.folder() / plugin.MANIFEST).exists():
            return Result(
                "warn",
                f"The marketplace install {id} hides the one in {paths.short(plugin.folder())}.",
                f"Keep one. Run: claude plugin uninstall {id}, or: adam install --uninstall",
            )
    if root is None:
        return Result("fail", f"The plugin is not in {paths.short(paths.config())}.", REINSTALL)
    if not markets and _setting("enabledPlugins", "adam@skills-dir") is False:
        return Result("fail", "The plugin is disabled.", "Run: claude plugin enable adam@skills-dir")
    if (version := files.read_document(root / plugin.MANIFEST).get("version")) != __version__:
        remedy = "Upgrade the older of the two." if markets else REINSTALL
        return Result("warn", f"The plugin is version {version}, but this command is {__version__}.", remedy)
    if waiting := sorted(root.rglob("*" + installation.NEW)):
        remedy = "Merge it into the file beside it, then delete it."
        return Result("warn", f"A new version of a file you edited waits: {paths.short(waiting[0])}", remedy)
    return Result("ok", f"adam {__version__} is in {paths.short(root)}.")


def hooks() -> Result:
    wiring.check_switches(_layers())
    if (root := wiring.active_plugin()) is None:
        return Result("fail", "No hook is registered.", REINSTALL)
    proofs = proof.prove(root)
    if faults := proof.faults(proofs):
        market = "Put Python 3.9 or later on PATH as python3."
        return Result("fail", f"{faults}.", market if client.marketplace_installs() else REINSTALL)
    return Result("ok", f"Each of {len(proofs)} hooks took a test event.")


def python() -> Result:
    found = receipt.load()
    pinned = found.python if found and found.digests and not client.marketplace_installs() else None
    if pinned and not interpreter.probe(pinned, interpreter.FOR_HOOKS):
        return Result("warn", f"{pinned} no longer runs, so hooks depend on the python3 on PATH.", REINSTALL)
    return Result("ok", f"Hooks run {pinned or 'the python3 on PATH'}.")


def claude_code() -> Result:
    found = client.version()
    if found is None:
        remedy = "Put it on PATH if you want to run `adam reflect` in a terminal."
        return Result("warn", "No working claude command is on PATH.", remedy)
    detail = f"Version {_dotted(found)}; adam was tested on {_dotted(TESTED_CLIENT)}."
    if found >= TESTED_CLIENT:
        return Result("ok", detail)
    return Result("fail" if found < OLDEST_CLIENT else "warn", detail, "Run: claude update")


def permission_rules() -> Result:
    for rule, file in _rules("deny"):
        if _covered(rule, consent.ALLOWED):
            return Result("fail", f"The deny rule {rule} stops /reflect.", f"Narrow it in {file}")
    if policy := _only_managed_rules_in():
        if not any(_covered(rule, ["prepare"]) for rule, _ in _rules("allow")):
            return Result(
                "fail",
                "allowManagedPermissionRulesOnly is on, so adam's rules are ignored and /reflect is stopped.",
                f"Have Bash(adam prepare *) allowed in {policy}, or run `adam reflect` in a terminal.",
            )
        return Result("ok", "Only managed rules count, and they let /reflect read.")
    present = {kind: [rule for rule, _ in _rules(kind)] for kind in ("allow", "ask")}
    asked = {name for rule in present["ask"] for name in _covered(rule, consent.ASKED)}
    unasked = [name for name in consent.ASKED if name not in asked]
    for rule, file in _rules("allow"):
        if names := _covered(rule, unasked):
            detail = f"With the allow rule {rule}, only a hook makes Claude ask before `adam {names[0]}`."
            return Result("warn", detail, f"Narrow it in {file}, or run: adam install")
    if missing := permissions.missing({"permissions": present}):
        detail = (
            f"{len(missing)} of adam's rules are missing, such as {missing[0]}, so /reflect may ask more."
        )
        return Result("warn", detail, REINSTALL)
    return Result("ok", "/reflect can read and queue freely, and approving asks you.")


def skills() -> Result:
    if file := wiring.switched_on_in(_layers(), "disableSkillShellExecution"):
        return Result(
            "fail",
            "disableSkillShellExecution is on, so /reflect cannot fetch its evidence.",
            f"Take it out of {file}, or run `adam reflect` in a terminal.",
        )
    return Result("ok", "They may run adam's commands.")


def sandbox() -> Result:
    if not _setting("sandbox", "enabled"):
        return Result("ok", "It is off.")
    excluded = [
        each for _, layer in _layers() for each in wiring.within(layer, "sandbox", "excludedCommands") or []
    ]
    if any(_covered(f"Bash({each})", ["prepare"]) for each in excluded):
        return Result("ok", "It is on, and adam runs outside it.")
    return Result(
        "fail",
        "It is on, so adam cannot write its data when Claude runs it.",
        f'Add "adam *" to sandbox.excludedCommands in {paths.short(settings.path())}',
    )


def neighbours() -> Result:
    if settings.node_hooks():
        detail = "The hooks of claude-adam (Node) are on too, and record every session a second time."
        return Result("warn", detail, "To switch them off, run: adam install")
    for rival in (paths.config("commands", "reflect.md"), paths.config("skills", "reflect", "SKILL.md")):
        if rival.exists():
            detail = f"{paths.short(rival)} takes the name /reflect."
            return Result("warn", detail, "Type /adam:reflect, or move that file away.")
    return Result("ok", "Nothing else claims /reflect.")


CHECKS: dict[str, Callable[[], Result]] = {
    "plugin": installed,
    "hooks": hooks,
    "interpreter": python,
    "client": claude_code,
    "permissions": permission_rules,
    "skills": skills,
    "sandbox": sandbox,
    "neighbours": neighbours,
}


def _layers() -> wiring.Layers:
    """The settings in force in the current folder."""
    return wiring.layers([*client.managed_layers(), *settings.files_for(project.of(os.getcwd()))])


def _setting(*keys: str) -> Any:
    return wiring.setting(_layers(), *keys)


def _only_managed_rules_in() -> str | None:
    """The file in which an organisation has switched off everyone else's permission rules."""
    return wiring.switched_on_in(wiring.layers(client.managed_layers()), "allowManagedPermissionRulesOnly")


def _rules(kind: str) -> list[tuple[str, str]]:
    layers = wiring.layers(client.managed_layers()) if _only_managed_rules_in() else _layers()
    return [
        (str(rule), file)
        for file, layer in layers
        for rule in wiring.within(layer, "permissions", kind) or []
    ]


def _covered(rule: str, commands: list[str]) -> list[str]:
    """Those of adam's commands that a rule matches. `Bash(adam:*)` is an older form of `Bash(adam *)`."""
    pattern = "Bash(*)" if rule == "Bash" else rule.replace(":*)", " *)")
    return [name for name in commands if fnmatch.fnmatchcase(f"Bash(adam {name} x)", pattern)]


def _dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))
