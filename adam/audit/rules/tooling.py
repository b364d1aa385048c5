"""How a project runs its checks, and what enforces them already. A rule names one spelling of many."""

import contextlib
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import orjson

from adam import paths
from adam.audit.references.tree import text_of
from adam.errors import AdamError
from adam.host import git, settings
from adam.journal import cache
from adam.journal.events import Event
from adam.journal.projects import applies
from adam.signals import steps

# The files, what runs their tasks, and a pattern for a task's name and its body.
TASK_FILES = (
    ("[Mm]akefile GNUmakefile", "make", r"^(\w[\w./-]*) *:(?!=)(.*(?:\n\t.*)*)"),
    ("[Jj]ustfile .justfile", "just", r"^@?(\w[\w-]*)[^:\n]*:(?!=)(.*(?:\n[ \t].*)*)"),
    ("mise.toml .mise.toml", "mise run", r"^\[tasks\.\"?([\w:.-]+)\"?\]((?:\n(?!\[).*)*)"),
    ("Taskfile.y*ml", "task", r"^  ([\w:-]+):$((?:\n   .*)*)"),
)
MANAGERS = {"bun.lock*": "bun", "pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn"}
MISE_FOLDERS = ("mise-tasks", ".mise-tasks", ".mise/tasks")
HOOK_FILES = ".pre-commit-config.y*ml lefthook.y*ml .lefthook.y*ml .lintstagedrc* lint-staged.config.*"
HOOKS_IN_PACKAGE = ("lint-staged", "simple-git-hooks", "husky")
HOOK_NAMES = ("pre-commit", "commit-msg", "pre-push")  # The git hooks that can stop something.
LINTER_FILES = """.eslintrc* eslint.config.* biome.json* .oxlintrc* .prettierrc* prettier.config.*
.markdownlint* commitlint.config.* .commitlintrc* ruff.toml .ruff.toml .flake8 .pylintrc mypy.ini .golangci.*
.rubocop.yml clippy.toml rustfmt.toml .clang-tidy .clang-format .swiftlint.yml .shellcheckrc .stylelintrc*"""
LINTER_IN_PYPROJECT = re.compile(r"^\[tool\.(ruff|mypy|pylint|black|isort|pyright)\b", re.MULTILINE)


def tasks(project: str) -> dict[str, str]:
    """What each script, target or task does, under the command that runs it."""
    found = {}
    manager = next((name for lockfile, name in MANAGERS.items() if _matching(project, lockfile)), "npm")
    if isinstance(scripts := _package(project).get("scripts"), dict):
        found = {f"{manager} run {name}": str(body) for name, body in scripts.items()}
    for patterns, runner, task in TASK_FILES:
        for path in _matching(project, patterns):
            for name, body in re.findall(task, text_of(path), re.MULTILINE):
                found[f"{runner} {name}"] = body
    for folder in (Path(project, each) for each in MISE_FOLDERS):
        for path in sorted(filter(Path.is_file, folder.rglob("*"))):
            name = ":".join(path.relative_to(folder).with_suffix("").parts).removesuffix(":_default")
            found[f"mise run {name}"] = text_of(path)
    return found


def commands_run(project: str | None) -> list[tuple[str, int]]:
    """The tests, linters and builds in a project's history, commonest first."""
    total: Counter[str] = Counter()
    for counts in cache.per_session("checks run", "", _checks_run):
        for (folder, command), times in counts.items():
            if applies(project, folder):
                total[command] += times
    return total.most_common()


def _checks_run(events: list[Event]) -> Counter[tuple[str, str]]:
    counts: Counter[tuple[str, str]] = Counter()
    for event in events:
        for step in steps.steps(event):
            if step.kind == "check":
                counts[event.project, step.head] += 1
    return counts


def enforcers(project: str | None) -> dict[str, str]:
    """The user's git hooks, linters and Claude Code hooks by name, with what each runs if that is known."""
    found = dict(_claude_hooks(project))
    if project:
        for path in [*_git_hooks(project), *_matching(project, HOOK_FILES)]:
            name = path.relative_to(project).as_posix() if path.is_relative_to(project) else paths.short(path)
            found[name] = re.sub(r"(?m)^\s*#.*", "", text_of(path))
        package = _package(project)
        found |= {key: orjson.dumps(package[key]).decode() for key in HOOKS_IN_PACKAGE if key in package}
        found |= dict.fromkeys((path.name for path in _matching(project, LINTER_FILES)), "")
        found |= dict.fromkeys(LINTER_IN_PYPROJECT.findall(text_of(Path(project, "pyproject.toml"))), "")
    return found


def _git_hooks(project: str) -> list[Path]:
    folders = [Path(project, ".husky"), Path(project, ".githooks")]
    with contextlib.suppress(AdamError):
        named = git.output(Path(project), "rev-parse", "--git-path", "hooks")
        folders.append(Path(project, named.decode(errors="replace").strip()))
    hooks = (folder / name for folder in dict.fromkeys(folders) if folder.name != "_" for name in HOOK_NAMES)
    return list(filter(Path.is_file, hooks))  # husky's `_` holds only stubs.


def _claude_hooks(project: str | None) -> Iterator[tuple[str, str]]:
    number = 0
    for file in settings.files_for(project) if project else [settings.path()]:
        with contextlib.suppress(AdamError):
            for event, group in settings.hook_groups(settings.read(file)):
                for hook in (each for each in group["hooks"] if isinstance(each, dict)):
                    number += 1
                    does = hook.get("command") or hook.get("prompt") or hook.get("type")
                    yield f"{event} hook {number}", f"{group.get('matcher') or '*'}: {does}"


def _package(project: str) -> dict[str, object]:
    with contextlib.suppress(ValueError, TypeError):
        return dict(orjson.loads(text_of(Path(project, "package.json"))))
    return {}


def _matching(project: str, patterns: str) -> list[Path]:
    return [path for pattern in patterns.split() for path in sorted(Path(project).glob(pattern))]
