"""Programs, make targets and package scripts that an instruction says to run."""

import difflib
import os
import re
import shutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

import orjson

from adam.audit.references.passage import PLACEHOLDER, Missing, Passage
from adam.audit.references.programs import BUILT_IN, KEYWORDS, PACKAGE_OF, USUAL_TASKS, WELL_KNOWN
from adam.audit.references.tree import Tree, text_of
from adam.capture import shell
from adam.capture.repeats.vocabulary import COMMON
from adam.language.words import CODE

IN_PROSE = re.compile(
    r"(?<![`\w])(?:(?:npm|pnpm|yarn|bun) run [\w:-]*\w|(?<=[Rr]un )make [\w-]*\w|(?<=with )make [\w-]*\w)"
)
RUNS = re.compile(r"\b(?:run|runs|running|execute|invoke|launch)\W+$", re.IGNORECASE)
TOOL_BEFORE = re.compile(r"\b(?:with|using|via|through|use|call)\W+$", re.IGNORECASE)
TOOL_AFTER = re.compile(r" (?:CLI|command|tool|binary|program|utility)\b")
# A lone word after "with" is more often a library, unless it is named as programs are.
LOOKS_RUNNABLE = re.compile(r"[a-z-]+(?: -*[a-z][\w./-]*)+|[a-z-]+(?:ctl|cli|lint|fmt|gen|check(?:er)?|tool)")
NAME = re.compile(r"[a-z][\w:.-]*")
PROGRAM = re.compile(r"[a-z][a-z0-9_-]+")
# With one of these, the task is looked up somewhere else.
ELSEWHERE = ("-C", "-f", "--file", "--directory", "--justfile", "--if-present")
TAKES_A_VALUE = ("--filter", "-F", "--prefix", "--workspace", "-w", "--cwd", "--dir", "-j", "workspace")
MANIFESTS = "package.json *.toml requirements*.txt setup.* Gemfile go.mod Makefile Brewfile .tool-versions"
OPEN = "…"  # Among the tasks of a manifest that takes more from elsewhere.
ANY_RUNNER = re.compile(r"\b(?:make|just|p?npm|yarn|bun) | -m ")
MAY_BE_ELSEWHERE = re.compile(
    r"\bcd (?:\.\.|[~/$])|(?<!this )(?<!the )\brepo(?:sitory)?\b|\bif\b[^,.]*\b(?:has|have|exists?|there)\b",
    re.I,
)
SHELL_FILES = (".bashrc", ".zshrc", ".bash_aliases", ".aliases", ".profile", ".config/fish/config.fish")


def make_targets(tree: Tree) -> set[str]:
    text = "\n".join(tree.texts("[Mm]akefile", "GNUmakefile", "*.mk"))
    rules = re.findall(r"^([^\s#:=.][^#:=\n]*):(?!=)", text, re.MULTILINE)
    generated = ["%"] if tree.called("CMakeLists.txt") or tree.called("Makefile.am") else []
    included = re.findall(r"^[-s]?include\s+(.*)", text, re.MULTILINE)
    unread = [OPEN for name in included if not (name.endswith(".mk") and tree.has(name))]
    return {target for rule in rules for target in rule.split()}.union(generated, unread)


def just_recipes(tree: Tree) -> set[str]:
    text = "\n".join(tree.texts("[Jj]ustfile", ".justfile", "*.just"))
    unread = [OPEN] if re.search(r"^(?:import|mod|set fallback)\b", text, re.MULTILINE) else []
    return set(re.findall(r"^(?:alias |mod |@)?([\w-]+)(?=.*:|$)", text, re.MULTILINE)).union(unread)


def package_scripts(tree: Tree) -> set[str]:
    found: set[str] = set()
    for text in tree.texts("package.json"):
        with suppress(ValueError, TypeError, AttributeError):
            found.update(orjson.loads(text).get("scripts", {}))
    return found


# runner: what it calls a task, and how to list them
RUNNERS: dict[str, tuple[str, Callable[[Tree], set[str]]]] = {
    "make": ("make target", make_targets),
    "just": ("just recipe", just_recipes),
    **dict.fromkeys(("npm", "pnpm", "yarn", "bun"), ("package.json script", package_scripts)),
}


def named(passage: Passage) -> Iterator[Missing]:
    for found in CODE.finditer(passage.text):
        before, after = passage.text[max(0, found.start() - 30) : found.start()], passage.text[found.end() :]
        as_a_tool = TOOL_BEFORE.search(before) and LOOKS_RUNNABLE.fullmatch(found[1])
        is_run = RUNS.search(before) or TOOL_AFTER.match(after) or as_a_tool or " --" in found[1]
        if (is_run or ANY_RUNNER.search(found[1])) and passage.takes_to_exist(found):
            yield from _commands(found[1].removeprefix("$ "), passage, is_run=bool(is_run))
    for found in passage.claims(IN_PROSE):
        if passage.text.count("`", 0, found.start()) % 2 == 0:  # "Run make sure" is English.
            yield from (each._replace(certain=False) for each in _task(found[0].split(), passage))


def _commands(line: str, passage: Passage, *, is_run: bool) -> Iterator[Missing]:
    for command in shell.parse(line):
        if words := shell.unwrap(command.words):
            yield from _task(words, passage)
            yield from _module(words, passage)
            if is_run and "/" not in command.words[0]:
                yield from _program(words[0], passage)


def _task(words: list[str], passage: Passage) -> Iterator[Missing]:
    runner, *rest = words
    if runner not in RUNNERS or not passage.trees or set(rest) & set(ELSEWHERE):
        return
    what, lister = RUNNERS[runner]
    for task in _tasks(runner, rest):
        if not _is_specific(task, passage):
            continue
        known = set().union(*(tree.once(lister) for tree in passage.trees))
        if _may_be_defined(task, known, passage):
            continue
        only_a_task = runner in ("make", "just", "npm") or ":" in task
        if only_a_task or not _runs_anyway(task, passage):
            near = difflib.get_close_matches(task, sorted(known), n=3, cutoff=0.6)
            certain = only_a_task and bool(known) and _is_this_projects(passage) and OPEN not in known
            yield Missing(task, f"There is no {what} {task}.", "task", certain, similar=tuple(near))


def _is_this_projects(passage: Passage) -> bool:
    """A skill may be written for any project, and `cd` may lead to another."""
    return not (passage.everywhere or passage.is_called or MAY_BE_ELSEWHERE.search(passage.text))


def _is_specific(task: str, passage: Passage) -> bool:
    usual = passage.everywhere and task in USUAL_TASKS
    return bool(NAME.fullmatch(task)) and not (usual or PLACEHOLDER.search(task))


def _may_be_defined(task: str, known: set[str], passage: Passage) -> bool:
    if not known:  # The user's own instruction is then about a project that adam has not seen.
        return passage.everywhere
    patterns = (re.sub(r"%|\\\$.*", ".*", re.escape(each)) for each in known if "%" in each or "$" in each)
    return task in known or any(re.fullmatch(pattern, task) for pattern in patterns)


def _runs_anyway(name: str, passage: Passage) -> bool:
    """pnpm and yarn also run the programs of a project's dependencies."""
    if passage.everywhere:
        return _is_installed(name, passage)
    return any(_is_declared(each, passage) for each in (name, PACKAGE_OF.get(name, name)))


def _tasks(runner: str, rest: list[str]) -> list[str]:
    operands = []
    for before, word in pairwise(["", *rest]):
        if not (word.startswith("-") or "=" in word or before in TAKES_A_VALUE or word in TAKES_A_VALUE):
            operands.append(word)
    if runner == "make":
        return operands
    if runner == "just":
        return operands[:1]
    if operands[:1] in (["run"], ["run-script"]):
        return [task for task in operands[1:2] if "." not in task]  # Bun also runs a file.
    return [] if runner in ("npm", "bun") else [task for task in operands[:1] if task not in BUILT_IN]


def _module(words: list[str], passage: Passage) -> Iterator[Missing]:
    """`python -m shop.tools.seed`, where shop is the project's own package."""
    module = words[words.index("-m") + 1] if "-m" in words[:-1] and "python" in " ".join(words) else ""
    ours = [tree for tree in passage.trees if "." in module and tree.called(module.partition(".")[0])]
    if ours and not any(tree.has(module.replace(".", "/")) for tree in ours):
        yield Missing(module, f"There is no module {module}.", "path")


def _program(name: str, passage: Passage) -> Iterator[Missing]:
    """A well-known one may live in a container, in CI or on a PATH that this shell lacks."""
    if not PROGRAM.fullmatch(name) or name in WELL_KNOWN | KEYWORDS | COMMON or PLACEHOLDER.search(name):
        return
    tasks = (task for tree in passage.trees for _, lister in RUNNERS.values() for task in tree.once(lister))
    if not _is_installed(name, passage) and name not in tasks:
        yield Missing(name, f"There is no program {name} on your PATH or in the project.", "program")


def _is_installed(name: str, passage: Passage) -> bool:
    aliases = (text_of(Path.home() / each) for each in SHELL_FILES)
    on_this_machine = shutil.which(name) is not None or _mentioned_in(name, aliases)
    return name in WELL_KNOWN or on_this_machine or _is_declared(name, passage)


def _is_declared(name: str, passage: Passage) -> bool:
    for tree in passage.trees:
        folders = (tree.root / each for each in ("node_modules/.bin", ".venv/bin", "venv/bin"))
        if tree.has(name) or any(os.path.exists(folder / name) for folder in folders):
            return True
    return any(name in tree.once(_words_of_manifests) for tree in passage.trees)


def _words_of_manifests(tree: Tree) -> set[str]:
    text = "\n".join(tree.texts(*MANIFESTS.split()))
    return set(re.findall(r"[\w-]+", text) + re.findall(r"@[\w-]+/[\w-]+", text))


def _mentioned_in(name: str, texts: Iterable[str]) -> bool:
    return any(re.search(rf"(?<![\w-]){re.escape(name)}(?![\w-])", text) for text in texts)
