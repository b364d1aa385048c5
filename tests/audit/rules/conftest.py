import json
import os
import re

import pytest

from adam import clock
from tests.story import Story

RULE = "Never use `git stash`: commit to a branch instead."
ANSWER = {
    "quote": RULE,
    "title": "Never stash",
    "text": "Commit your work to a branch instead of stashing it.",
    "trigger": {"command": "git stash"},
}


class Auditor:
    """Plays the user, who writes rules, and the analyst, who answers through the commands."""

    def __init__(self, adam, project):
        self.adam = adam
        self.project = project

    def writes(self, text=f"# Git\n\n- {RULE}\n", name="CLAUDE.md", days_ago=10):
        path = self.project / os.path.expanduser(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        os.utime(path, (clock.now() - days_ago * clock.DAY,) * 2)
        return path

    def sessions(self, count=2, command="git stash", days_ago=1, said="Tidy up", **result):
        """Each has the command once, among other work. Returns its ids."""
        ids = []
        for _ in range(count):
            story = Story(self.project, days_ago=days_ago).says(said).runs("git status").runs("git diff")
            ids.append(story.runs(command, **result).save().ids[-1])
        return ids

    def prepare(self):
        self.pack = self.adam("prepare", "audit", "--json").json
        return self.pack["text"]

    def reply(self, *rules):
        """Each rule is put down to the passage that shows the start of its quote."""
        text, answers = self.pack["text"], []
        for rule in rules:
            answer = ANSWER | rule
            before = text[: text.rfind(answer["quote"][:12])]
            answers.append({"passage": re.findall(r"^\[(s\w+)\]", before, re.MULTILINE)[-1]} | answer)
        code = re.search(r"Pack code: (\w+)\n$", text)[1]
        reply = {"pack": code, "problems": [], "rules": answers}
        return self.adam("submit", "audit", "--json", input=json.dumps(reply)).json

    def checks(self, **changes):
        self.prepare()
        return self.reply(changes)

    def rules(self):
        return self.adam("audit", "--json").json["rules"]

    def guards(self):
        return [each for each in self.adam("list", "--json").json["proposals"] if each["kind"] == "guard"]


@pytest.fixture
def auditor(adam, project):
    return Auditor(adam, project)
