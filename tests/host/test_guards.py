"""Each guard in the manual, on the real client."""

import json
import subprocess

import pytest

from tests import manual
from tests.host import analyst
from tests.host.realhost import tool

STOPPED = "guard stopped this call"
COMMIT = "git add -A && git commit --allow-empty -q -m"


@pytest.fixture(autouse=True)
def repository(project):
    for arguments in ("init -q -b main", "config user.name Dev", "config user.email dev@example.com"):
        subprocess.run(["git", *arguments.split()], check=True)
    subprocess.run(["git", "symbolic-ref", "HEAD", "refs/heads/main"], check=True)


def bash(command):
    return tool("Bash", command=command)


def write(host, name, content):
    return tool("Write", file_path=str(host.cwd / name), content=content)


def stopped(host, *calls):
    run = host.run("Go", [*calls, "Done."], answer=lambda _: True)
    return [STOPPED in result for result in analyst.results(run)]


def subjects():
    return subprocess.run(["git", "log", "--format=%s"], capture_output=True, text=True).stdout.split()


def test_format_and_lint_must_pass_between_a_go_edit_and_a_commit(installed, adam):
    adam(*manual.guard("Format and lint"))
    installed.write("shop/tools/gofmt", "#!/bin/sh\n", 0o755)
    installed.write("shop/tools/golangci-lint", '#!/bin/sh\ntest "$2" != broken\n', 0o755)
    steps = [
        (write(installed, "notes.md", "Notes"), False),
        (bash(f"{COMMIT} notes"), False),
        (write(installed, "main.go", "package main"), False),
        (bash(f"{COMMIT} unchecked"), True),
        (bash("tools/gofmt -w ."), False),
        (bash("tools/golangci-lint run broken"), False),
        (bash(f"{COMMIT} failing"), True),
        (bash("tools/golangci-lint run"), False),
        (bash(f"{COMMIT} checked"), False),
        (bash("echo '// more' >> main.go"), False),
        (bash(f"{COMMIT} again"), True),
    ]
    assert stopped(installed, *(call for call, _ in steps)) == [expected for _, expected in steps]
    assert subjects() == ["checked", "notes"]


def test_no_commit_on_main(installed, adam):
    adam(*manual.guard("Never commit on main"))
    lines = [f"{COMMIT} one", f"git checkout -q -b topic && {COMMIT} two", f"{COMMIT} three"]
    assert stopped(installed, *map(bash, lines)) == [True, False, False]
    assert subjects() == ["three", "two"]


def test_no_co_author_in_a_commit_or_a_pull_request(installed, adam):
    adam(*manual.guard("Leave out"))
    signed = "\"$(cat <<'EOF'\nFix\n\nCo-Authored-By: Claude <noreply@example.com>\nEOF\n)\""
    lines = [f"{COMMIT} {signed}", f"gh pr create --title Fix --body {signed}", f"{COMMIT} plain"]
    assert stopped(installed, *map(bash, lines)) == [True, True, False]
    assert subjects() == ["plain"]


def test_no_new_verify_false_outside_tests(installed, adam):
    adam(*manual.guard("Keep TLS"))
    code = "get(url, verify=False)\n"
    old = installed.write("shop/old.py", code)
    calls = [
        write(installed, "api.py", code),
        bash(f"cat > client.py <<'EOF'\n{code}EOF"),
        write(installed, "tests/test_api.py", code),
        tool("Read", file_path=str(old)),
        write(installed, "old.py", f"import os\n{code}"),
    ]
    assert stopped(installed, *calls) == [True, True, False, False, False]
    assert sorted(path.name for path in installed.cwd.rglob("*.py")) == ["old.py", "test_api.py"]


def test_no_stash_but_its_list_and_the_second_try_goes_to_the_person(installed, adam):
    adam(*manual.guard("Never stash"))
    asked = []
    script = [*map(bash, ["git stash list", "git stash", "git stash"]), "Done."]
    run = installed.run("Go", script, answer=lambda question: asked.append(question))
    assert [STOPPED in result for result in analyst.results(run)] == [False, True, False]
    assert "Commit to a branch instead" in analyst.results(run)[1]
    assert [each["input"]["command"] for each in asked] == ["git stash"]
    assert "Never stash" in json.dumps(asked)


def sent_back(run):
    return json.dumps(run.lane()[-1]["messages"]).count("guard, before you finish")


def test_the_tests_run_before_the_end_of_a_turn(installed, adam):
    adam(*manual.guard("Run the tests"))
    installed.write("shop/tools/pytest", "#!/bin/sh\n", 0o755)
    script = ["Hello.", write(installed, "a.py", "x = 1"), "Done.", bash("tools/pytest"), "Tested.", "Bye."]
    run = installed.run(["Hi", "Write it", "Thanks"], script, answer=lambda _: True)
    assert len(run.lane()) == len(script)
    assert sent_back(run) == 1
    assert not run.saw("adam rollback")


def test_a_guard_on_a_reply_speaks_once_a_turn_and_cannot_loop(installed, adam):
    adam(*manual.guard("Do not flatter"))
    flattery = "You’re absolutely right! " + "So I changed it. " * 100
    run = installed.run(["That is wrong", "So is that"], [flattery] * 9, answer=lambda _: True)
    assert len(run.lane()) == 4
    assert sent_back(run) == 2
