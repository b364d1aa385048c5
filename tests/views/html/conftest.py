from html.parser import HTMLParser
from pathlib import Path

import pytest

from adam import clock
from adam.reflect import runs
from tests.reflect.deep.helpers import TOOLS, Analyst, week
from tests.story import Story


class Page(HTMLParser):
    """A report as a browser would parse it. `page["lessons"]` is that section's text."""

    def __init__(self, path):
        super().__init__()
        self.path = Path(path)
        self.source = self.path.read_text(encoding="utf-8")
        self.tags, self.texts, self.section = [], {}, ""
        self.feed(self.source)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))
        self.section = dict(attributes).get("id", self.section)

    def handle_data(self, text):
        self.texts[self.section] = self.texts.get(self.section, "") + text

    def __getitem__(self, section):
        return " ".join(self.texts[section].split())


@pytest.fixture(autouse=True)
def later(home, monkeypatch):
    monkeypatch.setenv("ADAM_NOW", "2026-03-15T12:00:00Z")  # A Sunday.
    return lambda days: monkeypatch.setenv("ADAM_NOW", clock.iso(clock.now() + days * clock.DAY))


@pytest.fixture
def report(adam):
    return lambda *options: Page(adam("report", *options, "--json").json["path"])


@pytest.fixture
def busy(adam, lesson, project, later):
    """Something for each section: a lesson that worked, three reviews of which one was undone, ratings."""
    (project / "CLAUDE.md").write_text("Prices are in cents. " * 200)
    week(project, sessions=6, tools=TOOLS[:4])
    lesson("Use ./tools/blip.", "--command", "blip", "--error", "command not found")
    analyst = Analyst(adam)
    for tool, commands in (("frob", ["approve"]), ("zork", ["approve", "rollback"]), ("quux", [])):
        id = analyst.proposes(tool)
        for command in commands:
            assert adam(command, id, *["--yes"] * (command == "approve")).code == 0
        later(1)
    runs.save(runs.Run(keypoints={"tool_selection": 2, "scope_discipline": 1, "first_attempt": 0}))
    later(3)
    for _ in range(6):
        story = Story(project).types_skill("ship").runs("blip build").edits("app.py").runs("pytest")
        story.replies("Shipped.").says("perfect, thanks").save()


@pytest.fixture
def hostile(adam, lesson, home, monkeypatch, later):
    """Fills every field that comes from outside with markup and control codes. Returns what must show."""
    markup = "\"'><img src=x onerror=alert(1)><!--{{7*7}}&amp;"
    text = f"{markup}\x1b[31m\x07\u202e\x9b</style><script>alert(1)</script>{'W' * 60}\x1b["
    project = home / markup
    (project / ".git").mkdir(parents=True)
    (project / ".claude/rules").mkdir(parents=True)
    (project / ".claude/rules" / f"{markup}\x1b[").with_suffix(".md").write_text("Be brief.")
    monkeypatch.chdir(project)
    for days_ago in (1, 2, 9):
        story = Story(project, days_ago=days_ago).types_skill(markup.replace("<", "").replace(" ", ""))
        story.calls(text, error=text).runs(f"make {text}", error=text).runs("rm a", rejected=f"Never {text}")
        story.edits("a.py").runs("pytest").replies("Done.").says(f"no, never use {text}").save()
    week(project)
    Analyst(adam).proposes(title=text)
    lesson(text)
    runs.save(runs.Run(keypoints={text: 1, "first_attempt": 7}))
    return markup
