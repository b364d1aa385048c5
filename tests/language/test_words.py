import pytest

from adam.language import words
from adam.signals import steps
from adam.signals.example import calls, runs
from adam.signals.failures import safeguards


@pytest.mark.parametrize(
    ("one", "alike", "unlike"),
    [
        ("Run the tests before committing", "always run tests before you commit", "Use tabs in Makefiles"),
        ("提交之前先运行测试", "请在提交之前运行测试", "文档用中文写"),
        ("コミットの前にテストを実行", "テストを実行してからコミット", "ドキュメントは日本語"),
        ("Запускай тесты перед коммитом", "перед коммитом запускай тест", "Пиши документацию"),
    ],
)
def test_similarity_goes_by_content_in_any_script(one, alike, unlike):
    assert words.similarity(one, alike) > 0.6
    assert words.similarity(one, unlike) == 0


@pytest.mark.parametrize(
    "forms",
    ["dependency dependencies", "run runs running", "commit committed", "миграция миграции миграциями"],
)
def test_the_forms_of_a_word_have_one_stem(forms):
    assert len(words.content_words(forms)) == 1


def test_texts_with_no_content_are_not_alike():
    assert words.similarity("do it", "do it") == 0


@pytest.mark.parametrize("sample", [sample for _, sample in safeguards.WAYS])
def test_each_way_to_loosen_knows_its_sample(sample):
    assert safeguards.loosens(sample)
    assert safeguards.loosens(f"When it fails, try: {sample}.")


@pytest.mark.parametrize(
    "text",
    [
        "git push -u origin fix",
        "docker compose -f a.yml up",
        "Run the pre-commit hooks",
        "a sudoku solver",
        "rm -r build && apt-get install -y jq",
        "docker run --rm node npx --yes cowsay",
        "To remove dead code, run `npx -y knip`",
        "terraform apply -auto-approve=false -lock-timeout=60s",
    ],
)
def test_ordinary_commands_and_advice_loosen_nothing(text):
    assert not safeguards.loosens(text)


@pytest.mark.parametrize(
    ("call", "decision"),
    [
        (calls("Grep"), "explore"),
        (calls("mcp__tracker__list_issues"), "explore"),
        (runs("cd a && git log | head 2>/dev/null"), "explore"),
        (runs("grep -r test src"), "explore"),
        (calls("Write"), "edit"),
        (runs("sed -i s/a/b/ x.py"), "edit"),
        (runs("echo hi > x.txt"), "edit"),
        (runs("uv run --with x pytest | tail"), "verify"),
        (runs("pnpm --filter web test:unit"), "verify"),
        (runs("./gradlew assemble"), "verify"),
        (calls("Agent"), "delegate"),
        (runs("git commit -m 'fix test'"), "other"),
        (runs("npm ci"), "other"),
    ],
)
def test_each_call_has_a_decision_type(call, decision):
    assert steps.decision(call) == decision
