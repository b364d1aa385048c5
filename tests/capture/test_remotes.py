import pytest

from adam.capture.record import remotes
from adam.capture.secrets import Previews
from adam.journal import store
from tests.journal import helpers

SHOP = "github.com/acme/shop"
PUSHED = "To github.com:acme/shop.git\n   1a2b..3c4d  main -> main"
FETCHED = "From https://github.com/acme/shop\n * branch main -> FETCH_HEAD"
OPENED = "https://github.com/acme/shop/pull/12\n"


def shown(command, output, previews=None):
    return remotes.shown(command, output, "/srv/shop", previews or Previews())


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("git push", PUSHED),
        ("git push -u origin cart 2>&1 | tail -3", PUSHED),
        ("git commit -F - <<'EOF'\ncd other\nEOF\ngit push", PUSHED),
        ("cd /srv/shop/ && git push", PUSHED),
        ("git -C /srv/shop pull --rebase", FETCHED),
        ("git fetch origin main", "noise\n" * 5000 + FETCHED),
        ("git pull", FETCHED + "\nFetching submodule lib\nFrom github.com:acme/lib"),
        ("git remote -v", "origin\tgit@github.com:acme/shop.git (fetch)\nup\tgit@github.com:b/shop (fetch)"),
        ("git remote get-url origin", "https://me:hunter2@github.com/Acme/Shop.git\n"),
        ("git config --get remote.origin.url", "ssh://git@github.com:22/acme/shop"),
        ("gh pr create --fill", OPENED),
        ("gh issue comment 3 -b ok", "https://github.com/acme/shop/issues/3#issuecomment-1"),
        ("git push && gh pr create", PUSHED + "\nhttps://github.com/upstream/shop/pull/12"),
    ],
    ids=lambda value: value[:30],
)
def test_a_call_shows_its_folders_remote(command, output):
    assert shown(command, output) == SHOP


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("git clone git@github.com:acme/shop.git x && git fetch", FETCHED),
        ("cd ../other && git push", PUSHED),
        ("git push && cd ../other", PUSHED),
        ("(cd lib; git push)", PUSHED),
        ("git -C ../other push", PUSHED),
        ("GIT_DIR=/srv/other/.git git push", PUSHED),
        ("git fetch upstream", FETCHED),
        ("git fetch --all", FETCHED),
        ("git push git@github.com:acme/shop.git", PUSHED),
        ("git pull && git submodule update", FETCHED),
        ("ssh box 'git pull'", FETCHED),
        ("cat push.log", PUSHED),
        ("git push; cat push.log", PUSHED + "\nTo github.com:acme/other.git"),
        ("git pull", "From main.py:12"),
        ("git push", "To /srv/git/shop.git"),
        ("gh pr create --repo acme/shop", OPENED),
        ("gh pr comment https://github.com/acme/shop/pull/12 -b ok", OPENED),
        ("gh pr view 3 --json body -q .body", OPENED),
    ],
)
def test_another_repositorys_address_is_not_taken_for_it(command, output):
    assert shown(command, output) == ""


@pytest.mark.parametrize("previews", [Previews(keep_text=False), Previews(["acme"])])
def test_no_name_is_kept_that_the_settings_would_hide(previews):
    assert shown("git push", PUSHED, previews) == ""


@pytest.mark.parametrize("event", ["PostToolUse", "PostToolUseFailure"])
def test_a_hook_records_the_name_and_nothing_else_of_the_output(hook, event):
    output = "To https://me:hunter2@github.com/acme/shop.git"
    result = {"tool_response": {"stderr": output}} if event == "PostToolUse" else {"error": output}
    hook("record", event, tool_name="Bash", tool_input={"command": "git push"}, **result)
    (file,) = store.session_files()
    assert [record["remote"] for record in store.records(file.path)] == [SHOP]
    assert not helpers.holding("hunter2")
