"""The prompt hook tells Claude what the person said in other sessions."""

import json
import os
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from adam import paths
from adam.capture.repeats import index, sentences
from adam.capture.respond.said_before import BEST, HEADING, SESSIONS
from adam.journal import cache
from tests.conftest import ROOT

FIRST = "Please update the changelog before releasing."
AGAIN = "you forgot to update the changelog again"


@pytest.fixture
def say(hook, project):
    """Types a prompt, and returns what Claude is told beside it."""

    def type_in(session, prompt, **fields):
        answer = hook("respond", "UserPromptSubmit", session_id=session, prompt=prompt, **fields)
        hook("record", "UserPromptSubmit", session_id=session, prompt=prompt, **fields)
        return answer.get("hookSpecificOutput", {}).get("additionalContext", "")

    return type_in


@pytest.fixture(params=["fed by hooks", "built by a command"])
def settle(request, adam):
    return lambda: request.param == "fed by hooks" or adam("sessions")


def indexed():
    return b"".join(path.read_bytes() for path in paths.data("cache").glob("said-*"))


def clone(folder, remote):
    (folder / ".git").mkdir(parents=True, exist_ok=True)
    (folder / ".git/config").write_text(f'[remote "origin"]\nurl = {remote}\n')
    return str(folder)


def test_an_earlier_sentence_is_quoted_with_its_date_once_a_session(say, settle, monkeypatch):
    monkeypatch.setenv("ADAM_NOW", "2026-03-02T09:00:00Z")
    assert say("one", f"The cart total is wrong. {FIRST}") == ""
    settle()
    assert say("one", AGAIN) == ""
    heading, *quotes, offer = say("two", FIRST).splitlines()
    assert heading == HEADING
    assert f'- 2026-03-02: "{FIRST}"' in quotes
    assert not any("cart" in quote for quote in quotes)
    assert "adam keep 'the rule, in one sentence'" in offer
    assert say("two", FIRST) == ""


def test_at_most_three_sentences_are_quoted(say, hook, settle):
    for number in range(5):
        hook("record", "UserPromptSubmit", session_id=f"s{number}", prompt=FIRST)
    settle()
    assert say("last", AGAIN).count(FIRST) == 3


def test_what_was_raised_in_several_sessions_is_let_go(say):
    told = [bool(say(f"s{number}", FIRST)) for number in range(SESSIONS + 2)]
    assert told == [False, *[True] * SESSIONS, False]


def test_where_many_prompts_match_only_the_closest_are_shown(say):
    say("one", FIRST)
    [past] = paths.data("cache").glob("*.raised")
    loose = "the changelog of the mobile app needs an update about payments, refunds and invoices"
    assert FIRST in say("two", loose)
    cache.clear()
    say("one", FIRST)
    past.write_text(json.dumps({"scores": [0.49] * BEST}))
    assert say("four", loose) == ""
    assert FIRST in say("three", FIRST)


def test_imported_history_is_found(say, adam, home, project):
    row = {"type": "user", "uuid": "u1", "sessionId": "old", "cwd": str(project)}
    row |= {"timestamp": "2026-01-05T10:00:00Z", "message": {"role": "user", "content": FIRST}}
    (home / "old.jsonl").write_text(json.dumps(row) + "\n")
    adam("import", home / "old.jsonl")
    assert f'2026-01-05: "{FIRST}"' in say("new", AGAIN)


def test_a_clone_is_the_same_project_and_another_repository_is_not(say, settle, home, project):
    clone(project, "git@example.com:acme/shop.git")
    say("one", FIRST)
    settle()
    assert say("two", AGAIN, cwd=clone(home / "blog", "git@example.com:acme/blog.git")) == ""
    assert FIRST in say("three", AGAIN, cwd=clone(home / "copy", "https://example.com/acme/shop"))


@pytest.mark.parametrize(
    "prompt", ["commit and push", f"<task-notification>{FIRST}</task-notification>", f"/reflect {FIRST}"]
)
def test_routine_and_what_is_not_said_to_claude_are_left_alone(say, prompt):
    say("one", FIRST)
    say("one", prompt)
    assert say("two", prompt) == ""


def test_a_subagent_and_an_answer_to_the_review_are_told_nothing(say, hook):
    say("one", FIRST)
    assert say("two", AGAIN, agent_id="a1") == ""
    hook("respond", "UserPromptExpansion", session_id="three", command_name="adam:reflect")
    assert say("three", AGAIN) == ""
    assert FIRST in say("three", AGAIN)


def test_nothing_is_quoted_with_offers_off_or_after_a_no(say, adam):
    say("one", FIRST)
    adam("config", "set", "offers.enabled", "false")
    assert say("two", AGAIN) == ""
    adam("config", "set", "offers.enabled", "true")
    id = adam("teach", "Update the changelog with every release.", "--json").json["id"]
    assert adam("reject", id, "--reason", "only this once").code == 0
    assert say("three", FIRST) == ""


@pytest.mark.parametrize("how", [["--kind", "rule"], ["--kind", "rule", "--user"], ["--kind", "memory"]])
def test_a_lesson_that_covers_the_prompt_is_recalled_and_the_repeat_recorded(say, adam, hook, lesson, how):
    say("one", FIRST)
    id = lesson("Update the changelog before a release.", *how)
    for session in ("two", "three"):
        hook("respond", "SessionStart", session_id=session)
    at_start = [each for each in adam("events", "--json").lines if each["kind"] == "delivery"]
    assert HEADING not in say("two", FIRST)
    adam("config", "set", "offers.enabled", "false")
    assert say("three", FIRST).endswith("follow it: Update the changelog before a release.")
    deliveries = [each for each in adam("events", "--json").lines if each["kind"] == "delivery"]
    since = [(each["lesson"], each["action"]) for each in deliveries if each not in at_start]
    assert since == [(id, "repeat")] * 2
    assert adam("effects", "--json").json["lessons"][0]["deliveries"] == len(at_start)


def test_a_session_that_is_only_now_given_the_lesson_is_told_once(say, hook, lesson):
    hook("respond", "SessionStart", session_id="open")
    lesson("Update the changelog before a release.")
    assert say("open", FIRST).count("Update the changelog before a release.") == 1


def test_a_lesson_of_another_project_covers_nothing(say, lesson, home):
    lesson("Update the changelog before a release.", "--kind", "rule")
    assert say("one", FIRST, cwd=clone(home / "blog", "git@example.com:acme/blog.git")) == ""


def test_a_forgotten_session_leaves_the_index_even_if_it_goes_on(say, adam, settle):
    say("one", FIRST)
    say("other", "Indent the templates with tabs.")
    settle()
    assert adam("forget", "--session", "one", "--yes").code == 0
    say("one", FIRST)
    assert b"changelog" not in indexed()
    assert "with tabs" in say("two", "indent templates with tabs")


@pytest.mark.parametrize("setting", [("capture.text", "false"), ("capture.exclude", '["~/shop"]')])
def test_a_privacy_setting_holds_for_what_was_indexed_before_it(say, adam, settle, setting):
    say("one", FIRST)
    settle()
    assert adam("config", "set", *setting).code == 0
    assert say("two", AGAIN) == ""
    adam("sessions")
    assert b"changelog" not in indexed()


def test_an_excluded_clone_is_not_quoted_in_another(say, adam, settle, home, project):
    clone(project, "git@example.com:acme/shop.git")
    say("one", FIRST, cwd=clone(home / "copy", "git@example.com:acme/shop.git"))
    settle()
    adam("config", "set", "capture.exclude", '["~/copy"]')
    assert say("two", AGAIN) == ""


def test_nothing_said_during_a_pause_is_indexed(say, adam):
    adam("pause")
    say("one", FIRST)
    adam("resume")
    assert say("two", AGAIN) == ""


def test_what_expires_leaves_the_index(say, adam, monkeypatch):
    monkeypatch.setenv("ADAM_NOW", "2026-01-01T09:00:00Z")
    say("one", FIRST)
    adam("config", "set", "retention.days", "30")
    monkeypatch.setenv("ADAM_NOW", "2026-03-01T09:00:00Z")
    adam("sessions")
    assert b"changelog" not in indexed()


def test_only_redacted_text_is_indexed(say, settle):
    say("one", "Always deploy the staging site with password=hunter2hunter2 from the vault")
    settle()
    assert b"staging" in indexed()
    assert b"hunter2" not in indexed()


@pytest.mark.parametrize("damage", [b"", b"\0garbage", b"9 9\n{\nchangel 1 0\nupdat 1 0\n"])
def test_a_damaged_index_is_silent_until_the_next_command_mends_it(say, adam, damage):
    say("one", FIRST)
    adam("sessions")
    [built] = paths.data("cache").glob("*.index")
    built.write_bytes(damage)
    assert say("two", AGAIN) == ""
    adam("sessions")
    assert FIRST in say("three", AGAIN)


def test_the_index_goes_with_the_cache(say, adam):
    say("one", FIRST)
    cache.clear()
    assert indexed() == b""
    adam("sessions")
    assert FIRST in say("two", AGAIN)


def test_it_works_on_the_oldest_python(say, adam, python39):
    say("one", FIRST)
    adam("sessions")
    payload = {
        "hook_event_name": "UserPromptSubmit",
        "session_id": "two",
        "cwd": os.getcwd(),
        "prompt": AGAIN,
    }
    command = [python39, "-I", "-S", ROOT / "hooks/run.py", "respond"]
    assert FIRST in subprocess.run(command, input=json.dumps(payload), capture_output=True, text=True).stdout


def test_code_and_output_are_no_sentences():
    text = "Use tabs here! See:\n```\nplain words inside\n```\nsrc/a.py:3: x = f(1)\n不要使用全局变量。好"
    assert [each.text for each in sentences.split(text)] == [
        "Use tabs here!",
        "See:",
        "不要使用全局变量。",
        "好",
    ]


@given(st.lists(st.text("abé中 ", min_size=8, max_size=20), max_size=12))
def test_every_indexed_sentence_is_found_by_its_own_words(home, texts):
    entries = [each for at, text in enumerate(texts) for each in index.entries(text, f"s{at}", "2026")]
    (home / "built").write_bytes(index.dump(entries))
    built = index.Index(str(home / "built"), str(home / "missing"))
    for entry in entries:
        score, best = built.resembling(set(entry["words"].split()))[0]
        assert (score, best["words"]) == (1, entry["words"])
