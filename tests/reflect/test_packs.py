"""What a pack shows of a prompt, a reply and a call."""

import pytest

from adam.journal import store
from adam.reflect.pack import describe
from tests.story import Story

QUESTION = {"questions": [{"question": "Which runner?"}]}
ANSWERED = (
    'Your questions have been answered: "Which runner?"="tox" user notes: always, "Push?"="No, "never"". '
    "You can now continue with these answers in mind."
)


@pytest.mark.parametrize("words", [120, 2000])
def test_a_long_prompt_keeps_its_end_and_can_be_quoted_there(analyst, project, words):
    story = Story(project).says("Here is the log: " + "noise " * words + "and always use pnpm").save()
    assert analyst.diagnose(story.ids)["kept"] == 1
    assert 'and always use pnpm"' in analyst.pack["text"]


def test_claudes_last_words_start_at_a_word(project):
    reply = Story(project).says("Go").replies("unbelievable " * 99).events()[-1]
    assert all(describe(reply, limit).startswith('Claude: "…unbelievable ') for limit in range(100, 115))


@pytest.mark.parametrize("lines", [8, 200])
def test_an_error_keeps_a_cause_that_is_in_its_middle(project, lines):
    noise = "compiling one more module\n" * lines
    call = Story(project).runs("make", error=f"{noise}fatal: no licence key\n{noise}").events()[-1]
    assert "fatal: no licence key" in describe(call, 90)


def test_the_persons_answers_and_reasons_are_items(adam, project):
    story = Story(project).calls("AskUserQuestion", **QUESTION, output=ANSWERED)
    story.runs("git push", rejected="Not before the review").save()
    text = adam("prepare", "diagnose").out
    assert (
        f'[{story.ids[0]}] user answers: "Which runner? => tox (always) | Push? => No, \\"never\\""' in text
    )
    assert 'user says: "Not before the review"' in text


def test_a_hook_records_the_same_answers(hook):
    response = {"answers": {"Which runner?": "tox"}, "annotations": {"Which runner?": {"notes": "always"}}}
    hook("record", "PostToolUse", tool_name="AskUserQuestion", tool_input=QUESTION, tool_response=response)
    assert store.events_of("live")[0].answers == "Which runner? => tox (always)"


@pytest.mark.parametrize(
    ("tool", "arguments", "shown"),
    [
        ("AskUserQuestion", QUESTION, '"Which runner?"'),
        ("SendMessage", {"to": "tester", "message": "Run it"}, '"message=Run it to=tester"'),
        (
            "mcp__db__put",
            {"table": "users", "content": "a file", "rows": "1\n2"},
            '"content rows table=users"',
        ),
    ],
)
def test_a_call_shows_what_it_is_about_but_no_contents(project, tool, arguments, shown):
    assert describe(Story(project).calls(tool, **arguments).events()[-1]) == f"{tool} {shown} ok"


def test_what_a_remark_answers_can_be_cited(analyst, project):
    story = Story(project).says("Add dayjs").runs("npm install dayjs").says("no, never do that").save()
    assert analyst.diagnose([story.ids[1]], "npm install")["kept"] == 1
    assert f"in answer to [{story.ids[1]}]" in analyst.pack["text"]


def test_both_packs_say_that_claude_wrote_the_rule_down(analyst, project):
    story = Story(project).says("always use pnpm").edits("CLAUDE.md").save()
    analyst.diagnose(story.ids[:1])
    assert 'then Claude wrote to "CLAUDE.md"' in analyst.pack["text"]
    analyst.draft()
    assert 'Claude wrote to "~/shop/CLAUDE.md"' in analyst.pack["text"]


def test_the_draft_pack_has_all_that_was_cited_and_the_cure_of_a_later_case(analyst, project):
    ids = [Story(project).says(f"always use pnpm {number}").save().ids[0] for number in range(8)]
    cured = Story(project).says("pnpm is broken").runs("corepack enable").save()
    analyst.diagnose([ids[0], cured.ids[0], *ids[1:]])
    analyst.draft()
    assert set(ids) <= set(analyst.pack["evidence"])
    assert "corepack enable" in analyst.pack["text"]
