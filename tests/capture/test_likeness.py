from adam.capture.repeats import likeness as repeats
from adam.capture.repeats.sentences import Sentence
from adam.capture.repeats.vocabulary import EVERYDAY
from adam.language.words import content_words


def likeness(said, earlier, **how):
    return repeats.likeness(content_words(said), content_words(earlier), **how)


def test_everyday_words_make_a_repeat_only_if_there_is_little_else():
    assert likeness("update the file parser", "update the file icons") == 0
    assert likeness("update the file", "please update that file") == 1
    assert likeness("update the changelog first", "update the changelog") > 0.5


def test_a_short_prompt_repeats_a_long_instruction_that_holds_it():
    rule = "Sort imports with isort before a commit, because the nightly pipeline rejects unsorted modules."
    assert likeness("sort the imports", rule, written=True) == 1
    assert likeness("sort the imports", rule) < 0.5
    assert likeness("sort it", rule, written=True) < 0.5


def test_two_wordings_of_a_rule_say_much_the_same():
    assert repeats.much_the_same(
        "Update the changelog before a release", "Always update changelogs when releasing"
    )
    assert repeats.much_the_same("Use pnpm.", "use pnpm")
    assert not repeats.much_the_same("Update the changelog", "Update the lock file")


def test_asking_for_what_a_lesson_bans_is_no_repeat_of_it():
    ban = repeats.Gist(repeats.gist("Never edit the changelog by hand."))
    assert ban.is_said_by(Sentence("don't hand-edit the changelog"))
    assert not ban.is_said_by(Sentence("No, edit the changelog by hand"))


def test_everyday_words_are_known_by_either_stemmer():
    assert not repeats.has_subject(content_words(EVERYDAY))
