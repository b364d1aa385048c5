from adam.language import repeats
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
