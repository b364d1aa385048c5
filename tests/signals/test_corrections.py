import pytest

from tests.story import Story


def after_work(reply="Done."):
    return Story().says("Add a lock file").edits("lock.json").replies(reply)


def test_only_the_third_prompt_is_a_correction(found):
    story = after_work()
    for prompt in ("no errors this time", "no rush on this", "no, use pnpm here"):
        story.says(prompt).replies("OK.")
    assert [each.events for each in found(story, "correction")] == [(story.ids[-1],)]


@pytest.mark.parametrize(
    "prompt",
    [
        "no, use pnpm here",
        "不对，应该用 uv",
        "違います、タブではなくスペースです",
        "No, usa pnpm en vez de npm",
        "Eso está mal, te dije que usaras tabuladores",
        "Nein, nimm bitte pnpm",
        "Das ist falsch",
        "Нет, используй pnpm",
        "Я же просил не трогать тесты",
        "That’s not what I asked for",
        "Don't use npm, use pnpm",
        "why did you delete the fixtures?",
        "ok, stop editing the lock file",
        "You forgot the migration",
        "undo that",
        "That's outdated, v3 dropped it",
        "You never ran the tests",
        "I reverted your commit",
    ],
)
def test_a_plain_correction_needs_no_conversation(found, prompt):
    assert found(Story().says(prompt), "correction")


@pytest.mark.parametrize(
    "prompt",
    [
        "no worries, 続けて",
        "这样不对吗？",
        "没问题，继续",
        "No te preocupes, sigue",
        "Kein Problem, weiter",
        "Нет проблем, продолжай",
        "Now the invoice page",
        "No, thanks",
        "No, that's all",
        "Stop the dev server and commit",
        "wait for the build, then deploy",
        "Is that wrong?",
        "What's wrong with the old one?",
        'Show "that is wrong" when the password does not match',
        "Add a --no-cache flag",
        "Don't forget the changelog",
        "Nothing is broken, thanks",
        "Can you also export it as CSV?",
        "Why is the sky map in that folder?",
        "Remove the old banner too",
        "Push it if you haven't yet",
        "No, that is fine",
    ],
)
def test_reassurance_questions_and_quotes_are_not_corrections(found, prompt):
    assert not found(after_work().says(prompt).replies("OK."), "correction")


def test_an_expanded_skill_is_not_the_person(found):
    story = after_work().row("user", "No, that's wrong. Never edit generated files", isMeta=True)
    assert not found(story, "correction") + found(story, "directive")


def test_what_is_said_to_adam_is_not_friction(found):
    story = Story().types_skill("reflect").runs("adam list", error="boom").says("No, that's wrong")
    assert not found(story.runs("adam reject 1"), "correction")


def test_an_admission_makes_a_correction_of_a_prompt_with_no_keyword(found):
    def story(answer):
        return after_work().says("The totals come from the ledger table").replies(answer)

    assert found(story("You're right, I read the orders table."), "correction")
    assert not found(story("I will add that to the report."), "correction")


@pytest.mark.parametrize(
    "prompt",
    ["Actually, use tabs", "please don't add comments", "不要用 npm，用 pnpm", "npmではなくpnpmを使って"],
)
def test_a_curt_redirection_of_work_just_done_is_a_correction(found, prompt):
    assert found(after_work().says(prompt), "correction")


@pytest.mark.parametrize(
    ("prompt", "answer"),
    [
        ("the upload hangs at 90%", "Let me look."),
        ("two tests fail", "Let me look."),
        ("I expected three rows here", "Let me look."),
        ("The total is blank when I reload, it isn't saved", "The issue is that the form resets."),
        ("Let's go back to a single file", "Reverting the split."),
        ("Do we really need a second lock?", "Good point, one is enough."),
        ("Staging doesn't have a queue, it should use cron", "Switching to cron."),
    ],
)
def test_a_symptom_a_turn_back_a_doubt_or_a_counter_fact_corrects_only_work_done(found, prompt, answer):
    assert found(after_work().says(prompt).replies(answer), "correction")
    assert not found(Story().says(prompt).replies(answer), "correction")


def test_asking_for_a_routine_step_too_is_no_wish(found):
    assert not found(after_work().says("Can you also commit and push?"), "feature_gap")


def test_a_stop_and_an_undo_make_one_too(found):
    story = Story().says("Tidy up").edits("a.py").interrupts().says("the helpers stay where they were")
    assert not found(story, "correction")
    assert found(story.runs("git restore a.py"), "correction")


def test_a_failing_check_is_a_correction_only_after_done(found):
    paste = "FAILED tests/test_tax.py::test_rate - AssertionError\n1 failed in 0.2s"
    assert found(after_work().says(paste), "correction")
    assert not found(Story().says(paste), "correction")


def test_a_bare_no_to_a_question_is_an_answer(found):
    asked = Story().says("Look at the cart").replies("Shall I commit?")
    assert not found(asked.says("no"), "correction")


def test_a_prompt_sent_again_is_one_correction(found):
    story = after_work().says("No, use pnpm").interrupts().says("No, use pnpm, and pin it")
    assert [each.events for each in found(story, "correction")] == [(story.ids[-1],)]


def test_a_correction_belongs_to_the_skill_whose_work_it_answers(found):
    story = Story().types_skill("deploy").runs("make ship").replies("Done.").says("No, staging first")
    assert found(story, "correction")[0].skill == "deploy"


def test_hooks_alone_are_enough(adam, hook, project):
    hook("record", "UserPromptSubmit", prompt="no, use pnpm here")
    assert [each["type"] for each in adam("signals", "--json").lines] == ["correction"]


@pytest.mark.parametrize(
    ("type", "prompt"),
    [
        ("directive", "Always run the linter before you commit"),
        ("directive", "never push to main"),
        ("directive", "Looks fine. From now on, write commit messages in English."),
        ("directive", "Remember that we deploy on Tuesdays"),
        ("directive", "Can you always add a test?"),
        ("directive", "以后都用 uv 运行测试"),
        ("directive", "今後は必ずテストを書いてください"),
        ("directive", "A partir de ahora usa pnpm"),
        ("directive", "Nunca hagas push a main"),
        ("directive", "Verwende immer pnpm"),
        ("directive", "Всегда используй pnpm"),
        ("directive", "<user-memory-input>tabs in Makefiles</user-memory-input>"),
        ("directive", "Don't ever force-push"),
        ("directive", "Never do that again"),
        ("directive", "Run the linter and never skip the hooks"),
        ("directive", "Commit messages should always be in English"),
        ("directive", "We never commit generated files"),
        ("directive", "Whenever you change the schema, regenerate the client"),
        ("directive", "Going forward, squash before merging"),
        ("feature_gap", "Can you also export it as CSV?"),
        ("feature_gap", "Is there a way to preview this?"),
        ("feature_gap", "Would it be possible to get a dry run?"),
        ("knowledge_gap", "That's outdated, v3 dropped it"),
        ("knowledge_gap", "That flag is deprecated"),
        ("knowledge_gap", "The endpoint was removed in 2.0"),
        ("praise", "Perfect, thanks!"),
        ("praise", "完璧です"),
        ("feature_gap", "It would be great if you could see the browser console"),
        ("knowledge_gap", "The docs are outdated: the flag is --out now"),
        ("knowledge_gap", "Actually, we use Postgres 16"),
    ],
)
def test_what_else_a_prompt_can_be(found, type, prompt):
    story = after_work().says(prompt)
    assert [each.events for each in found(story, type)] == [(story.ids[-1],)]


@pytest.mark.parametrize(
    "prompt",
    [
        "never mind",
        "It always fails on CI",
        "I don't think this test has ever passed",
        "After a restart the worker never picks up jobs again",
        "The workers hang and never pick up a job",
        "I'm not sure that we will ever need it",
        "It seems to always return an empty list",
        "You never ran the tests",
        "We always get a timeout there",
        "Never saw that before",
        "Always the same error",
        "Can you note the timings for future reference?",
        "This should never happen",
        "Commit whenever you are ready",
        "Every time you save, the page reloads",
        "In the future, we may add a second region",
        "The model seems to memorize the training set",
        "I have never seen that, and never used it",
        "Do you remember the port?",
        "Es geht immer noch nicht",
        "```\nAlways quote your variables\n```",
        "Build the importer. " + "It reads one row at a time. " * 8 + "Never load it all. " + "More. " * 90,
    ],
)
def test_not_every_always_is_a_directive(found, prompt):
    assert not found(after_work().says(prompt), "directive")


def test_a_rejection_keeps_the_words_said_with_it_or_just_after(found):
    story = Story().says("Ship it").runs("git push", rejected="Don't push to main")
    story.runs("rm -r data", rejected="").interrupts().says("don't delete the fixtures")
    story.runs("make", rejected="").interrupts().says("continue")
    assert [(each.facts["said"], len(each.events), each.score) for each in found(story, "rejection")] == [
        ("Don't push to main", 1, 0.9),
        ("don't delete the fixtures", 2, 0.7),
        ("", 1, 0.4),
    ]


@pytest.mark.parametrize("text", ["Going forward with option B", "Always happy to help, thanks!"])
def test_a_turn_of_phrase_is_no_standing_instruction(found, text):
    assert found(Story().says(text), "directive") == []
