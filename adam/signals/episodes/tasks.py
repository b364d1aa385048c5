"""What kind of work a session was."""

import re
from collections import Counter
from collections.abc import Sequence

from adam.journal.events import Event
from adam.signals.steps import steps

# The kind whose word comes first in the prompt is the one.
KINDS = {
    "bugfix": "fix bug broken crash fail error arregl corrig beheb fehler исправ почин ошибк 修复 修正",
    "review": "review audit revis prüf ревью 审查 レビュー",
    "refactor": "refactor renam cleanup simplif restructur migrat рефактор 重构 リファクタ",
    "test": "test coverage prueba тест 测试 テスト",
    "docs": "docs document readme changelog doku документ 文档 ドキュメント",
    "release": "deploy release publish commit push merge despleg депло релиз 部署 发布 リリース デプロイ",
    "plan": "plan design brainstorm план 设计 設計 計画",
    "feature": "add implement creat build añad agreg füge erstell добав созда 添加 实现 新增 追加 実装",
}
# In "add a test" and "update the docs", the noun says more than the verb.
_VAGUE_VERB = re.compile(r"\b(?:add|create|build)\b(?=.{0,12}\b(?:test|doc|readme|changelog))")
LANGUAGES = {
    extension: name
    for name, extensions in {
        "python": "py pyi ipynb",
        "javascript": "js jsx mjs cjs",
        "typescript": "ts tsx",
        "go": "go",
        "rust": "rs",
        "java": "java kt",
        "c": "c h cc cpp hpp",
        "csharp": "cs",
        "ruby": "rb",
        "php": "php",
        "swift": "swift",
        "shell": "sh bash zsh ps1",
        "sql": "sql",
        "web": "html css scss vue svelte",
        "docs": "md mdx rst txt",
        "config": "json yaml yml toml ini tf",
    }.items()
    for extension in extensions.split()
}
PROGRAMS = {"git": "git", "gh": "github", "docker": "docker", "kubectl": "kubernetes", "ssh": "ssh"}
MOST_TAGS = 6


def kind(first_prompt: str, edited: bool) -> str:
    text = _VAGUE_VERB.sub("", first_prompt.lower())
    places = {name: found.start() for name, stems in KINDS.items() if (found := _search(stems, text))}
    if places:
        return min(places, key=places.__getitem__)
    return "change" if edited else "question"


def _search(stems: str, text: str) -> re.Match[str] | None:
    return re.search(f"(?<![a-zа-я])(?:{stems.replace(' ', '|')})", text)


def tags(calls: Sequence[Event], edited: Sequence[str]) -> tuple[str, ...]:
    """The languages that were edited, then the services that were used, each by how often."""
    languages = Counter(LANGUAGES.get(path.rpartition(".")[2].lower()) for path in edited)
    services = Counter(PROGRAMS.get(step.program) for call in calls for step in steps(call))
    services.update(call.tool.split("__")[1] for call in calls if call.tool.startswith("mcp__"))
    return tuple(name for name, _ in (*languages.most_common(), *services.most_common()) if name)[:MOST_TAGS]
