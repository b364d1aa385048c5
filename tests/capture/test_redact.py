import json
import random
import re
import string
import subprocess
import sys
import uuid
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import adam
from adam.capture.secrets import Previews, redact
from adam.capture.secrets.rules import RULES, ruled_secrets
from tests.capture import secret_cases, secret_contexts
from tests.capture.secret_contexts import lines

MARK = "[redacted]"
FILLER = "and then the build went on\n"
PLAIN = ["zovanufo"]
CHOSEN = ["Bakuzemi42", "hunter2x", "tR0ub&dor^3x!", "Pa$$w0rd!"]
GENERATED = [bytes(range(100, 180, 5)).hex(), str(uuid.uuid5(uuid.NAMESPACE_DNS, "example.com"))]
BENIGN = secret_cases.benign() + lines(secret_contexts.BENIGN)


def leaks(secret, text, size=6):
    return any(secret[at : at + size] in text for at in range(len(secret) - size + 1))


@pytest.mark.parametrize("seed", range(10))
def test_every_kind_of_secret_is_redacted(seed):
    leaked = [kind for kind, text, secret in secret_cases.cases(seed) if leaks(secret[-16:], redact(text))]
    assert leaked == []


@pytest.mark.parametrize(
    ("table", "secrets"),
    [
        (secret_contexts.ANY_PASSWORD, PLAIN + CHOSEN + GENERATED),
        (secret_contexts.CHOSEN_PASSWORD, CHOSEN),
        (secret_contexts.GENERATED, GENERATED),
    ],
    ids=["any password", "chosen password", "generated"],
)
def test_context_alone_gives_a_secret_away(table, secrets):
    texts = [(secret, context.replace("<>", secret, 1)) for context in lines(table) for secret in secrets]
    assert [redact(text) for secret, text in texts if leaks(secret, redact(text), 4)] == []


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.sample)
@pytest.mark.parametrize("frame", ["{}", "it failed:\n{}\nexit status 1"])
def test_each_rule_finds_its_own_sample(rule, frame):
    text = frame.format(rule.sample.format(GENERATED[0]))
    words = "".join(char if char.isalpha() else " " for char in text.lower()).encode().split()
    spans = ruled_secrets(text, text.lower(), set(words))
    assert rule.secrets(text)
    assert set(rule.secrets(text)) <= set(spans)
    assert MARK in redact(text)


@pytest.mark.parametrize("symbols", ["", "-_", "+/"])
def test_random_strings_need_no_context(symbols):
    rng = random.Random(symbols)
    tokens = ["".join(rng.choices(string.ascii_letters + string.digits + symbols, k=32)) for _ in range(500)]
    assert sum(leaks(token, redact(f"try {token} now")) for token in tokens) <= 5


def test_benign_text_is_unchanged():
    assert [redact(text) for text in BENIGN if redact(text) != text] == []


@pytest.mark.parametrize(
    "context",
    [
        "PGPASSWORD=<> psql -h db",
        '{"password": "<>", "user": "app"}',
        "curl -H 'Authorization: Bearer <>' https://example.com",
        "postgres://app:<>@db:5432/shop",
        "https://example.com/?token=<>&page=2",
        "connect(password=<>)",
        "no, the password is <>, try again",
        "\x1b[1mpassword:\x1b[0m <>\x1b[0m",
    ],
)
def test_only_the_secret_goes(context):
    assert redact(context.replace("<>", "Bakuzemi42")) == context.replace("<>", MARK)


@pytest.mark.parametrize("context", ['password="<>', "passphrase: <>", "the password is '<>'"])
def test_a_password_of_several_words_goes_whole(context):
    assert redact(context.replace("<>", "horse battery staple")) == context.replace("<>", MARK)


@pytest.mark.parametrize("case", lines(Path(__file__).with_name("secrets_apart.txt").read_text("utf-8")))
def test_exactly_what_is_between_guillemets_goes(case):
    text = case.replace("«", "").replace("»", "")
    assert Previews().whole(text) == redact(text) == re.sub("«.*?»", MARK, case)


def test_a_users_pattern_leaves_the_mark_alone():
    assert Previews(["red|act"]).whole(f"{MARK} in red") == f"{MARK} in {MARK}"


def test_no_cut_shows_part_of_a_secret():
    previews = Previews()
    for kind, case, secret in secret_cases.cases(0):
        text = FILLER * 30 + case + "\n" + FILLER * 30
        start = text.index(secret)
        hidden = secret[12:] if secret[:3] in redact(case) else secret  # A vendor's prefix may stay.
        for cut in range(start - 2, start + len(secret) + 2, 3):
            assert not leaks(hidden, previews.head(text, cut)), kind
            assert not leaks(hidden, previews.tail(text, len(text) - cut)), kind


def test_a_tail_knows_of_a_key_block_that_began_long_before():
    text = "-----BEGIN PRIVATE" + " KEY-----\n" + "abcd\n" * 2000 + "last"
    assert Previews().tail(FILLER * 999 + text, 40) == MARK


def test_a_tail_knows_of_a_name_far_back_on_its_line():
    assert Previews().tail(FILLER * 999 + 'password="' + "horse " * 500 + '" failed', 40) == MARK + '" failed'


def test_shrinking_pulls_no_unexamined_text_into_view():
    text = "password=" + "x9" * 170 + " postgres://app:" + "Bakuzemi42" * 9 + "@db"
    assert Previews().head(text, 120) == "password=" + MARK


@pytest.mark.parametrize("unit", ["auth_token_name_", "password=", "mysql '", "://a:", "eyJ-", "AaA/"])
def test_only_a_bounded_stretch_of_a_huge_text_is_examined(unit, monkeypatch):
    examined = []
    monkeypatch.setattr("adam.capture.secrets.random_strings", lambda text, _: examined.append(text) or [])
    assert len(Previews().ends(unit * (2_000_000 // len(unit)), 200)) <= 403
    assert 0 < sum(map(len, examined)) < 6000


def test_lone_surrogates_are_replaced():
    text = json.loads(r'"bad byte \udce9, half emoji \ud83e, whole \ud83e\udd14"')
    assert Previews().head(text, 100) == "bad byte ?, half emoji ?, whole 🤔"


def test_ends_joins_the_start_and_the_end_of_a_long_text():
    assert Previews().ends("abcdef", 3) == "abcdef"
    assert Previews().ends("abc-def", 3) == "abc … def"


def test_the_users_patterns_apply_and_an_invalid_one_is_skipped():
    previews = Previews(["(", "a{99999999999}", "z*", r"ACME-\d+"])
    assert previews.head("see ACME-1234 now", 100) == f"see {MARK} now"
    assert previews.tail("see ACME-1234 and then retry", 17) == "d] and then retry"


def test_no_text_is_kept_when_the_user_says_so():
    previews = Previews(keep_text=False)
    assert [cut(FILLER, 5) for cut in (previews.head, previews.tail, previews.ends)] == ["", "", ""]


FRAGMENTS = [
    *("password", "token", "--api-key", "Bearer", "mysql -p", "curl -u ", "://", "echo", "| login", "密码"),
    *(
        " is ",
        MARK,
        "\ud83e",
        "İ",
        "x9Qz7LkP2vXw",
        '"name":',
        "value: ",
        "- ",
        "{",
        "}",
        *CHOSEN,
        *GENERATED,
        *" =:\"'\\\n@/<>,",
    ),
]
texts = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=3), max_size=25).map("".join)


@given(texts)
def test_redacting_twice_changes_nothing(text):
    assert redact(redact(text)) == redact(text)


@given(texts, st.integers(0, 60))
def test_a_preview_fits_its_limit_and_encodes(text, limit):
    previews = Previews()
    assert len(previews.head(text, limit).encode().decode()) <= limit
    assert len(previews.tail(text, limit).encode().decode()) <= limit
    assert len(previews.ends(text, limit).encode().decode()) <= 2 * limit + 3


@given(texts, texts)
def test_no_neighbouring_line_shields_a_secret(before, after):
    assert "zovanufo" not in redact(f"{before}\nDB_PASSWORD=zovanufo\n{after}")


def test_ordinary_text_is_cleared_without_a_slow_import():
    script = f"""
import sys
sys.path.insert(0, {str(Path(adam.__file__).parents[1])!r})
from adam.capture import secrets, shell
commands = ("git add -A && npm i @scope/kit", "cat src/auth/token.py")
for text in (*commands, "make the tests pass", "use the default value", "直して"):
    secrets.Previews().head(text, 200), shell.parse(text)
print(*{{"re", "typing", "collections", "functools", "enum"}} & set(sys.modules))
"""
    run = subprocess.run([sys.executable, "-I", "-S", "-c", script], capture_output=True, check=True)
    assert run.stdout.split() == []


def test_real_prompts_are_almost_never_touched(corpus):
    rows = (corpus / "prompts.jsonl").read_bytes().splitlines()
    prompts = [json.loads(row)["text"] for row in rows]
    assert sum(redact(prompt) != prompt for prompt in prompts) < len(prompts) / 100
