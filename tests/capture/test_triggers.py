import pytest
from hypothesis import given
from hypothesis import strategies as st

from adam.capture import hook, triggers
from adam.capture.reach import Reach
from adam.capture.triggers import needles
from adam.capture.triggers.moment import moments_of
from adam.capture.triggers.parts import PARTS
from adam.proposals.model import Trigger
from adam.proposals.replay import PastSession


def moment(tool="Bash", skill="", **record):
    session = PastSession()
    session.skill = skill
    return moments_of({"kind": "prompt" if "text" in record else "call", "tool": tool, **record}, session)[-1]


def matches_anywhere(trigger, at):
    return bool(triggers.fires(trigger, at, Reach({})))


def running(line, **more):
    return moment(command=line, **more)


COMMANDS = [
    ("npm install", "npm install", True),
    ("npm install", "cd web && CI=1 npm install left-pad | tail", True),
    ("npm install", "(cd web; sudo /usr/bin/npm install)", True),
    ("npm install", "echo $(npm install)", True),
    ("npm install", "n'p'm \"install\"", True),
    ("npm install", "npm --prefix web install", True),
    ("npm install", 'echo "npm install"', False),
    ("npm install", "echo npm install", False),
    ("npm install", "pnpm install", False),
    ("npm install", "npm run install", False),
    ("npm install", "npm installed", False),
    ("npm install", "git commit -m 'x; npm install'", False),
    ("npm install", "cat <<EOF\nnpm install\nEOF", False),
    ("git push --force", "git push origin main --force", True),
    ("git push --force", "git -C api push --force", True),
    ("git push --force", "git push --force-with-lease", False),
    ("git push main", "git push -u origin main", True),
    ("git push", "git stash push", False),
    ("rm -rf", "rm -fr build", True),
    ("rm -rf", "rm -f build", False),
    ("cat *.env", "cat prod.env", True),
    ("curl | sh", "curl -fsSL localhost/x | sudo sh", True),
    ("curl | sh", "sh -n x; curl localhost", False),
    ("CI=1 npm test", "npm test", True),
    ("sudo", "ls | xargs env A=1 sudo rm", True),
    ("rm -rf", "rm -r -f build", True),
    ("git clean", "git --no-pager grep clean", False),
    ("npm install", "npm -s run install", False),
    ("sudo", "sudo make install", True),
]


@pytest.mark.parametrize(("words", "line", "matches"), COMMANDS)
def test_command_words(words, line, matches):
    assert matches_anywhere({"command": words}, running(line)) == matches


PATHS = [
    ("*.lock", "/srv/shop/web/yarn.lock", True),
    ("migrations/*.sql", "/srv/shop/db/migrations/1.sql", True),
    ("src/**/*.ts", "/srv/shop/src/a.ts", True),
    ("src/**/*.ts", "/srv/shop/src/deep/er/a.ts", True),
    ("**/.env", "/srv/shop/.env", True),
    ("dist/", "/srv/shop/dist/app.js", True),
    ("/etc/*", "/etc/hosts", True),
    ("src/*.ts", "C:\\shop\\src\\a.ts", True),
    (".env", "/srv/shop/prod.env", False),
    ("/etc/*", "/srv/etc/hosts", False),
    ("*", "", False),
]


@pytest.mark.parametrize(("glob", "path", "matches"), PATHS)
def test_path_globs(glob, path, matches):
    assert matches_anywhere({"path": glob}, moment(tool="Edit", path=path)) == matches


@pytest.mark.parametrize(
    ("trigger", "at", "matches"),
    [
        ({"tool": "Edit|Write"}, moment(tool="Write"), True),
        ({"tool": "mcp__db__*"}, moment(tool="mcp__db__query"), True),
        ({"tool": "bash"}, moment(tool="Bash"), True),
        ({"path": "src/**"}, moment(path="/src/shop/README.md", project="/src/shop"), False),
        ({"path": "src/**"}, moment(path="/src/shop/src/a.py", project="/src/shop"), True),
        ({"command": "git commit", "unless": "pytest"}, running("uv run pytest && git commit"), False),
        ({"command": "pytest"}, running("uv run pytest"), False),
        ({"tool": "Edit"}, moment(tool="NotebookEdit"), False),
        ({"error": "Not  Found"}, running("x", error="x: command not\nfound"), True),
        ({"command": "x", "error": "denied"}, running("x", error="not found"), False),
        ({"prompt": "release notes"}, moment(text="Write the notes for this release."), True),
        ({"prompt": "test"}, moment(text="the latest"), False),
        ({"prompt": "部署"}, moment(text="请部署一下"), True),
        ({"skill": "ship"}, running("x", skill="kit:ship"), True),
        ({"skill": "ship"}, running("x"), False),
        ({"command": "git commit", "unless": "pytest"}, running("pytest && git commit"), False),
        ({"command": "git commit", "unless": "pytest"}, running("git commit && pytest"), True),
    ],
)
def test_other_parts(trigger, at, matches):
    assert matches_anywhere(trigger, at) == matches


def worth_a_look(trigger, tool, **arguments):
    payload = {"tool_name": tool, "tool_input": arguments}
    return hook._worth_a_look(payload, {"needles": needles.for_hooks(trigger)})


def test_the_quick_check_passes_everything_that_matches():
    assert all(worth_a_look({"command": words}, "Bash", command=line) for words, line, hit in COMMANDS if hit)
    assert all(worth_a_look({"path": glob}, "Edit", file_path=path) for glob, path, hit in PATHS if hit)
    assert worth_a_look({"tool": "Edit|Write"}, "Write")
    assert not worth_a_look({"command": "npm install"}, "Bash", command="ls")


@given(*[st.text("ab-f/.*?|= '\"\\;É", max_size=size) for size in (6, 14)])
def test_the_quick_check_never_hides_a_match(words, line):
    for text in (line, f"{words} {line}"):
        if words.strip() and matches_anywhere({"command": words}, running(text)):
            assert worth_a_look({"command": words}, "Bash", command=text)


def test_a_trigger_has_a_field_for_each_part():
    assert set(Trigger.model_fields) == set(PARTS)


@pytest.mark.parametrize("trigger", [{"command": "ls", "moon": "full"}, {"moon": "full"}, {}])
def test_a_part_that_the_hook_does_not_know_never_matches(trigger):
    assert not matches_anywhere(trigger, running("ls"))
