"""What kind of work a session was."""

import re
from collections import Counter
from collections.abc import Sequence

from adam.journal.events import Event
from adam.signals.steps import steps

# Word stems for each kind of task. The stem that comes earliest in the prompt decides.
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
EXTENSIONS = {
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
}
PROGRAMS = {"git": "git", "gh": "github", "docker": "docker", "kubectl": "kubernetes", "ssh": "ssh"}
MOST_TAGS = 6


def kind(first_prompt: str, edited: bool) -> str:
    text = _VAGUE_VERB.sub("", first_prompt.lower())
    starts = {}
    for name, stems in KINDS.items():
        if found := re.search(f"(?<![a-zа-я])(?:{stems.replace(' ', '|')})", text):
            starts[name] = found.start()
    return min(starts, key=lambda name: starts[name], default="change" if edited else "question")


def _language(path: str) -> str:
    extension = path.rpartition(".")[2].lower()
    for name, extensions in EXTENSIONS.items():
        if extension in extensions.split():
            return name
    return ""


def tags(calls: Sequence[Event], edited: Sequence[str]) -> tuple[str, ...]:
    """The languages that were edited, then the services that were used, the most frequent first."""
    languages = Counter(map(_language, edited))
    services: Counter[str] = Counter()
    for call in calls:
        services.update(PROGRAMS.get(step.program, "") for step in steps(call))
    services.update(call.tool.split("__")[1] for call in calls if call.tool.startswith("mcp__"))
    names = [name for name, _ in languages.most_common() + services.most_common() if name]
    return tuple(names[:MOST_TAGS])
