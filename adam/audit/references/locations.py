"""Files and folders that an instruction imports, links to or names."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from adam import paths
from adam.audit.references.passage import PLACEHOLDER, Missing, Passage
from adam.audit.references.tree import text_of
from adam.language.words import CODE

ENDINGS = "|".join(
    """md mdx rst txt adoc pdf py pyi ipynb js jsx mjs cjs ts tsx vue svelte go rs rb java kt kts swift php cs
    c h cpp ex exs dart lua sh bash zsh ps1 sql json jsonc yaml yml toml ini cfg conf xml csv html css scss
    proto graphql prisma tf tfvars lock mk j2 tmpl tpl example sample template png svg gradle
    erb rake plist xcconfig properties hcl csproj sln scala hpp cc nix bats avsc""".split()
)
FILE = re.compile(rf"[^/]\.(?:{ENDINGS})$|(?:^|/)(?:\.\w+rc|Dockerfile(?:\.\w+)?|Makefile|CODEOWNERS)$")
DOTFILE = re.compile(r"\.\w+rc(?:\.\w+)?|\.env\.\w+|\.[\w-]{6,}\.\w+")
WORD = re.compile(r"(?<![\w@:/.~$*<>{}\\-])`?(?!-)[\w.~/*$<{-][\w.~/*$<>{}\[\]@+-]*`?(?!\w*://)")
IMPORT = re.compile(r"(?<!\S)@((?:~|\.{1,2})?[\w./-]*\w)")
LINK = re.compile(r"\[[^\]]*\]\(<?(?![a-z][\w+.-]*:|//)((?:[^()\s>]|\([^()\s]*\))+)>?(?: \"[^\"]*\")?\)")
ANY_LINK = re.compile(r"\[[^\]]*\]\((?:[^()]|\([^()]*\))*\)")
WIKI_LINK = re.compile(r"\[\[([\w -]+)\]\]")
PRODUCT = re.compile(r"[A-Z]\w*\.js|(?:node|next|vue|nuxt|three|d3|chart|express|nest)\.js")
HOST = re.compile(r"[\w.-]+\.(?:com|org|io|net|dev|in|ai|internal)/")
USUAL_FOLDERS = """src lib app apps docs test tests spec scripts script bin hack tools config packages crates
    internal cmd infra .github""".split()
IMPORTING = ("claude_md", "agents_md", "rule")
SKILL_FOLDERS = ("scripts", "references", "reference", "assets", "templates", "examples")
# Any project might have one, or Claude Code itself gives it a meaning.
GENERIC = re.compile(r"(?:CLAUDE|AGENTS|MEMORY|SKILL|settings)(?:\.local)?\.(?:md|json)|__init__\.py")


def imports(passage: Passage) -> Iterator[Missing]:
    """Only a CLAUDE.md or a rule imports. One under `~` in a team's file is for whoever has it."""
    follows = passage.document is not None and passage.document.kind in IMPORTING
    for found in IMPORT.finditer(_prose(passage)):
        name = found[1]
        stands_alone = f"@{name}" in passage.text.split("\n")
        is_path = FILE.search(name) or name.startswith(("~/", "./", "../"))
        if not is_path or _from_own_folder(name, passage) or PLACEHOLDER.search(name):
            continue
        if (follows and stands_alone) or not _in_a_root(name, passage):
            path = _in_project(name, passage)
            meant = stands_alone or (name.endswith(".md") and passage.takes_to_exist(found))
            certain = follows and meant and bool(path or passage.everywhere)
            fault = f"It imports {name}, which does not exist."
            yield Missing(name, fault, "import", certain, path, _similar(name, passage))


def links(passage: Passage) -> Iterator[Missing]:
    prose = _prose(passage)
    for found in LINK.finditer(prose):
        yield from _link(found, passage)
    if passage.document and passage.document.kind == "memory":
        for name in WIKI_LINK.findall(prose):
            if not _is_memory(name, passage.document.path.parent):
                yield Missing(name, f"It links to the memory {name}, which does not exist.", "helper")


def _prose(passage: Passage) -> str:
    """Positions stay as they are."""
    return CODE.sub(lambda span: " " * len(span[0]), passage.text)


def _link(link: re.Match[str], passage: Passage) -> Iterator[Missing]:
    written = re.split(r"[#?]", link[1])[0]
    name, anchor = unquote(written).replace("\\", ""), unquote(link[1].partition("#")[2])
    if not name:  # It links within its own file.
        return
    name = re.sub(r":\d+(?:-\d+)?$", "", name)
    found = _from_own_folder(name, passage) or _in_a_root(name.lstrip("/"), passage)
    if found and anchor and found.suffix == ".md" and not _has_anchor(found, anchor):
        yield Missing(link[1], f"It links to #{anchor}, which is no heading in {name}.", "path")
    elif not found and re.search(r"[./]", name) and not PLACEHOLDER.search(name):
        path = _in_project(name, passage)
        certain = _must_be_there(name, path, passage) and passage.takes_to_exist(link)
        fault = f"It links to {name}, which does not exist."
        yield Missing(written, fault, "link", certain, path, _similar(name, passage))


def _must_be_there(name: str, path: str, passage: Passage) -> bool:
    """Other links may be to a web page, to another checkout, or part of a template."""
    if not passage.document or not FILE.search(name) or HOST.match(name):
        return False
    if passage.is_called:
        return passage.document.kind == "skill" and name.removeprefix("./").split("/")[0] in SKILL_FOLDERS
    return bool(path) or passage.document.kind == "memory_index"


def _in_project(name: str, passage: Passage) -> str:
    """Where a link or an import leads, from the project's root. Empty if it leads outside."""
    if passage.everywhere or not passage.document or name.startswith(("/", "~")):
        return ""
    path, root = Path(os.path.normpath(passage.document.folder / name)), passage.trees[0].root
    return path.relative_to(root).as_posix() if path.is_relative_to(root) else ""


def named(passage: Passage) -> Iterator[Missing]:
    linked = " ".join(ANY_LINK.findall(passage.text))
    spans = " ".join(CODE.findall(passage.text))
    for found in WORD.finditer(passage.text):
        name = found[0].strip("`").rstrip(".")
        if not ("/" in name or FILE.search(name)) or name in linked:
            continue
        path = _as_path(name)
        if PLACEHOLDER.search(path) or not _is_missing(path, passage, in_code=name in spans):
            continue
        if passage.takes_to_exist(found):
            relative = "" if path.startswith(("~/", "/")) else path
            yield Missing(name, f"There is no {name}.", "path", False, relative, _similar(name, passage))


def _as_path(name: str) -> str:
    """Of a pattern, only the folder before the first wildcard has to exist."""
    name = re.sub(r"^\$\{?(?:CLAUDE_SKILL_DIR|CLAUDE_PROJECT_DIR)\}?/", "./", name)
    name = re.sub(r"^\$\{?HOME\}?/", "~/", name)
    return re.sub(r"[^/]*\*.*", "", name)


def _is_missing(name: str, passage: Passage, *, in_code: bool) -> bool:
    if name.startswith("~/"):
        return not os.path.exists(_expanded(name)) and not re.search(r"cache|tmp|\.log$", name)
    if name.startswith("/"):
        return _is_local(Path(name), passage) and not os.path.exists(name)
    if name.startswith("../") or not _is_path(name, passage, in_code=in_code) or _exists(name, passage):
        return False
    return not passage.everywhere or _can_be_judged(name, passage)


def _is_local(path: Path, passage: Passage) -> bool:
    """Most absolute paths are routes, or paths on a server."""
    return path.is_relative_to(Path.home()) or any(path.is_relative_to(tree.root) for tree in passage.trees)


def _exists(name: str, passage: Passage) -> bool:
    return bool(_from_own_folder(name, passage)) or any(tree.has(name) for tree in passage.trees)


def _can_be_judged(name: str, passage: Passage) -> bool:
    """The user's own instructions may be about any project, so only a file with its folder is judged."""
    folder, slash, _ = name.removeprefix("./").partition("/")
    in_skill = passage.document is not None and passage.document.kind == "skill"
    can_be_looked_up = passage.trees or (in_skill and folder in SKILL_FOLDERS)
    return bool(slash and FILE.search(name) and can_be_looked_up) and not paths.config(name).exists()


def _is_path(name: str, passage: Passage, *, in_code: bool) -> bool:
    if HOST.match(name) or PRODUCT.fullmatch(name) or GENERIC.fullmatch(name.rpartition("/")[2]):
        return False
    if "/" not in name:
        return _is_file_name(name, passage)
    if FILE.search(name):
        first, slash, _ = name.removeprefix("./").partition("/")
        return not (slash and FILE.search(first))  # package.json/tsconfig.json is a list.
    return _is_folder(name, passage, in_code=in_code)


def _is_file_name(name: str, passage: Passage) -> bool:
    """A bare ending, such as .test.ts, names a sort of file; `res.json` is code."""
    sort = re.match(r"[._-]", name) and not DOTFILE.fullmatch(name)
    code = f"{name}(" in passage.text or re.search(r"\.[ch]$|case\.", name, re.I)
    return bool(FILE.search(name)) and not (sort or code)


def _is_folder(name: str, passage: Passage, *, in_code: bool) -> bool:
    """Branches, such as feature/login, and pairs of words, such as and/or, have a slash too."""
    first, *rest = name.removeprefix("./").split("/")
    known = first in USUAL_FOLDERS or any((tree.root / first).is_dir() for tree in passage.trees)
    if name.endswith("/"):
        return known or (in_code and not re.search(r"branch|prefix", passage.text, re.I))
    return name.startswith("./") or (known and (in_code or len(rest) > 1) and "branch" not in passage.text)


def _expanded(name: str) -> Path:
    """People write ~/.claude for Claude Code's folder, wherever that is."""
    moved = paths.config(name.removeprefix("~/.claude/"))
    if name.startswith("~/.claude/") and os.path.exists(moved):
        return moved
    return Path(os.path.expanduser(name))


def _from_own_folder(name: str, passage: Passage) -> Path | None:
    path = (passage.document.path.parent if passage.document else Path.home()) / _expanded(name)
    return path if os.path.exists(path) else None


def _in_a_root(name: str, passage: Passage) -> Path | None:
    return next((tree.root / name for tree in passage.trees if os.path.exists(tree.root / name)), None)


def _similar(name: str, passage: Passage) -> tuple[str, ...]:
    """The files of that name elsewhere in the project, or beside it with another ending, if they are few."""
    if passage.everywhere or not FILE.search(name):
        return ()
    found = [path for tree in passage.trees for path in tree.called(name.rpartition("/")[2])]
    stem = name.removeprefix("./").rpartition(".")[0]
    if stem and not found:
        beside = (path for tree in passage.trees for path in tree.matching(f"{stem.rpartition('/')[2]}.*"))
        found = [path for path in beside if path.rpartition(".")[0] == stem]
    return tuple(found) if len(found) <= 3 else ()


def _has_anchor(path: Path, anchor: str) -> bool:
    text = text_of(path)
    headings = {re.sub(r"[\W_]", "", each).lower() for each in re.findall(r"^#+ (.*)", text, re.MULTILINE)}
    if not headings:
        return True
    is_heading = re.sub(r"-\d$|[\W_]", "", anchor).lower() in headings
    is_line_number = re.fullmatch(r"L\d.*", anchor) is not None
    return is_heading or is_line_number or f'"{anchor}"' in text or f"\n{anchor}\n" in text.lower()


def _is_memory(name: str, folder: Path) -> bool:
    return any(path.stem == name or f"name: {name}\n" in text_of(path) for path in folder.glob("*.md"))
