"""What a backtest says is what the hook does."""

import itertools
import json
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adam import config
from adam.capture import compiled, hook, markers
from adam.capture.respond import delivery
from adam.capture.triggers import needles
from adam.journal import importing, store
from adam.proposals import replay
from adam.proposals.model import Trigger
from tests.story import Story

LINES = (
    "pytest -x",
    "uv run pytest | tail",
    "git commit -m 'pytest'",
    "pytest && git commit",
    "git commit -F - <<'EOF'\npytest\nEOF",
    "cd api; sudo make",
    "echo TODO >> a.py && git commit -m TODO",
    "cat > /tmp/b.py <<EOF\nTODO\nEOF\ngit switch -c topic; git commit",
)
ERRORS = ("Exit code 1\nmake: not found", "Exit code 2\n1 failed")
TRIGGERS = [
    Trigger(command="git commit"),
    Trigger(command="git commit", unless="pytest"),
    Trigger(command="pytest", error="failed"),
    Trigger(command="make", skill="ship"),
    Trigger(error="not found", unless="make"),
    Trigger(tool="mcp__*", command="pytest"),
    Trigger(tool="Edit|Skill"),
    Trigger(path="api/*.py", unless="pytest"),
    Trigger(path="*.py", error="to replace"),
    Trigger(prompt="deploy"),
    Trigger(prompt="deploy", skill="ship"),
    Trigger(prompt="ship", unless="make"),
    Trigger(skill="ship"),
    Trigger(command=["make", "git"], except_command="git commit"),
    Trigger(path="*.py", except_path="api"),
    Trigger(writes="TODO"),
    Trigger(command="git commit", writes="pytest"),
    Trigger(command="git commit", branch="main"),
    Trigger(command="git commit", needs=["pytest && make", "git switch"]),
    Trigger(prompt="go", needs="pytest", after_editing="*.py"),
]
SESSIONS = itertools.count()


class Both:
    """Plays one session to the hooks, as the host would, and writes its transcript."""

    def __init__(self):
        self.story = Story(os.getcwd(), f"both{next(SESSIONS)}")
        self.fired = set()

    def fire(self, event, job="respond", **fields):
        payload = {"session_id": self.story.session, "cwd": self.story.cwd, "hook_event_name": event}
        answer = hook.run(job, json.dumps(payload | fields).encode()) or {}
        for line in answer.get("hookSpecificOutput", {}).get("additionalContext", "").splitlines():
            self.fired.add((int(line.split()[-1]), self.story.ids[-1]))

    def says(self, text):
        self.story.says(text)
        self.fire("UserPromptSubmit", prompt=text)

    def types_skill(self, name, arguments):
        self.story.types_skill(name, arguments)
        self.fire("UserPromptExpansion", command_name=name, command_args=arguments)
        self.fire("UserPromptSubmit", prompt=f"/{name} {arguments}")

    def calls(self, tool, arguments, outcome, text=""):
        result = {"ok": {"output": text}, "rejected": {"rejected": ""}}.get(outcome, {"error": text})
        self.story.calls(tool, **result, **arguments)
        call = {"tool_name": tool, "tool_input": arguments, "tool_use_id": self.story.ids[-1]}
        self.fire("PreToolUse", **call)
        if outcome == "ok":
            self.fire("PostToolUse", "record", tool_response={"stdout": text}, **call)
        elif outcome == "error":
            self.fire("PostToolUseFailure", error=text, **call)
        elif outcome == "refused":
            self.fire("PostToolBatch", "record", tool_calls=[{**call, "tool_response": text}])


RESULTS = st.sampled_from(
    [
        ("ok", ""),
        ("ok", "2 failed"),
        ("rejected", ""),
        ("refused", "Permission to use Bash has been denied."),
        *(("error", text) for text in ERRORS),
    ]
)
EDITS = st.sampled_from(
    [("ok", ""), ("refused", "<tool_use_error>String to replace not found</tool_use_error>")]
)
STEPS = st.one_of(
    st.builds(lambda text: ("says", text), st.sampled_from(["deploy it", "ship the deployment", "go on"])),
    st.builds(
        lambda *typed: ("types_skill", *typed), *map(st.sampled_from, (["ship", "review"], ["deploy", ""]))
    ),
    st.builds(
        lambda name: ("calls", "Skill", {"skill": name}, "ok"), st.sampled_from(["kit:ship", "review"])
    ),
    st.builds(
        lambda tool, line, result: ("calls", tool, {"command": line}, *result),
        st.sampled_from(["Bash", "Bash", "mcp__box__run"]),
        st.sampled_from(LINES),
        RESULTS,
    ),
    st.builds(
        lambda path, result: ("calls", "Edit", {"file_path": path, "new_string": "TODO"}, *result),
        st.sampled_from(["/srv/api/a.py", "/srv/b.py", "/srv/api/c.md", "api/d.py", "e.md"]),
        EDITS,
    ),
)


@pytest.fixture
def every_match_shows(project, monkeypatch):
    """A hint for each trigger, without the limits on how often hints are given."""
    triggers = [each.parts() for each in TRIGGERS]
    lessons = [{"id": str(n), "kind": "hint", "text": str(n), "trigger": x} for n, x in enumerate(triggers)]
    state = {
        "lessons": lessons,
        "needles": [words for x in triggers for words in needles.for_hooks(x)],
        "paused": True,
    }
    claim = markers.claim
    (project / ".git/HEAD").write_text("ref: refs/heads/main\n")
    monkeypatch.setattr(compiled, "current", lambda: compiled.DEFAULTS | state)
    monkeypatch.setattr(
        markers, "claim", lambda id, name, times=1: name.startswith("hint") or claim(id, name)
    )
    monkeypatch.setattr(delivery, "HINTS_AT_ONCE", len(lessons))


@settings(max_examples=150)
@given(st.lists(STEPS, min_size=1, max_size=12))
def test_the_hook_and_the_replay_agree_on_any_session(every_match_shows, steps):
    both = Both()
    for method, *arguments in steps:
        getattr(both, method)(*arguments)
    for row in both.story.rows:
        row["gitBranch"] = "main"
    importing.run(importing.find([both.story.write()]), config.Config())
    events = store.events_of(both.story.session)
    replayed = {(n, event.id) for n, each in enumerate(TRIGGERS) for event in replay.matching(each, events)}
    assert replayed == both.fired


def backtest(adam, *options):
    id = adam("teach", "Take care.", "--json", *options).json["id"]
    return adam("show", id, "--json").json["backtest"]["matches"]


def test_a_denied_command_lifts_no_guard(adam, project):
    Story(project).runs("pytest", error="Permission to use Bash has been denied.").runs("git commit").save()
    assert backtest(adam, "--kind", "guard", "--command", "git commit", "--unless", "pytest") == 1


def test_a_backtest_sees_the_command_of_an_mcp_tool(adam, project):
    Story(project).calls("mcp__box__run", command="cd api && git push --force").save()
    assert backtest(adam, "--kind", "guard", "--command", "git push --force") == 1


@pytest.mark.parametrize(
    ("skill", "prompt", "fires"),
    [("", "/ship to prod", True), ("ship", "to prod", True), ("review", "to prod", False)],
)
def test_a_prompt_hint_fires_for_words_typed_with_its_skill_or_in_answer_to_it(
    lesson, hook, project, skill, prompt, fires
):
    lesson("Check the migrations.", "--prompt", "prod", "--skill", "ship")
    if skill:
        hook("respond", "UserPromptExpansion", command_name=skill)
    assert ("migrations" in str(hook("respond", "UserPromptSubmit", prompt=prompt))) == fires
