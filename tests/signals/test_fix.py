import pytest

from adam.capture import triggers
from adam.capture.reach import Reach
from adam.capture.triggers.moment import moments_of
from adam.proposals.replay import PastSession
from adam.signals.example import runs
from adam.signals.failures import causes, failure
from tests.story import Story

NOT_FOUND = "Exit code 127\nbash: line 1: pytest: command not found"
RED = "Exit code 1\nFAILED tests/test_a.py::test_a - AssertionError\n1 failed"


def fails(command, error):
    return Story().says("Go").runs(command, error=error)


# failed, error, worked, how, trigger words, the telling part
LASTING = [
    ("pytest -q", NOT_FOUND, "uv run pytest -q", "variant", "pytest", "pytest: command not found"),
    ("pytest", NOT_FOUND, ".venv/bin/pytest", "variant", "pytest", "pytest: command not found"),
    ("pytest", NOT_FOUND, "python3 -m pytest tests", "variant", "pytest", "pytest: command not found"),
    ("pytest", NOT_FOUND, ". env/bin/activate; pytest", "prior_step", "pytest", "pytest: command not found"),
    ("cd a && python x.py", "zsh:1: command not found: python", "cd a && python3 x.py", "variant", "python",
     "command not found: python"),
    ("python x.py", "Traceback (most recent call last):\nModuleNotFoundError: No module named 'yaml'",
     "poetry run python x.py", "variant", "python", "ModuleNotFoundError: No module named 'yaml'"),
    ("npm test", 'npm error Missing script: "test"', "npm run test:unit", "variant", "npm test",
     'npm error Missing script: "test"'),
    ("pip install rich", "error: externally-managed-environment", "uv pip install rich", "variant",
     "pip install", "error: externally-managed-environment"),
    ("docker-compose up -d", "sh: 1: docker-compose: not found", "docker compose up -d", "other_tool",
     "docker-compose", "docker-compose: not found"),
    ("make seed", "Error: DATABASE_URL is not set", "DATABASE_URL=sqlite:// make seed", "environment",
     "make seed", "Error: DATABASE_URL is not set"),
    ("cargo test", "error: could not find `Cargo.toml` in `/srv/shop`", "cd core && cargo test", "folder",
     "cargo test", "error: could not find `Cargo.toml` in"),
    ("make test", "make: *** No rule to make target 'test'.  Stop.", "make tests", "variant", "make test",
     "No rule to make target 'test'.  Stop"),
    ("date -d today", "date: illegal option -- d", "date -j", "flag", "date", "date: illegal option -- d"),
    ("curl http://h/a?b=1", "zsh: no matches found: http://h/a?b=1", "curl 'http://h/a?b=1'", "variant",
     "curl", "no matches found"),
    ("make test", "No rule to make target 'test'", "make -C api test", "folder", "make test",
     "No rule to make target 'test'"),
    ("./ship.sh", "bash: ./ship.sh: Permission denied", "bash ship.sh", "variant", "ship.sh",
     "Permission denied"),
    ("timeout 5 ./a.sh", "zsh: command not found: timeout", "gtimeout 5 ./a.sh", "variant", "timeout",
     "command not found: timeout"),
    ("pytest", "KeyError: 'DB_URL'\n3 failed", "DB_URL=x pytest", "environment", "pytest",
     "KeyError: 'DB_URL'"),
]  # fmt: skip


@pytest.mark.parametrize(("failed", "error", "worked", "how", "command", "telling"), LASTING)
def test_a_lasting_fact_comes_with_a_trigger_that_matches_its_failure(
    found, failed, error, worked, how, command, telling
):
    story = fails(failed, error).reads("README.md").runs(worked)
    (fix,) = found(story, "fix")
    assert fix.events == (story.ids[1], story.ids[3])
    assert [fix.facts[name] for name in ("how", "command", "error", "lasting")] == [
        how,
        command,
        telling,
        "yes",
    ]
    call = next(event for event in story.events() if event.failed)
    moment = moments_of(call, PastSession())[-1]
    assert triggers.fires({"command": command, "error": telling}, moment, Reach({}))
    assert (fix.calls, fix.loosens) == (2, False)


@pytest.mark.parametrize(
    ("failed", "error", "worked"),
    [
        ("npm install", 'npm error Unsupported URL Type "workspace:"', "pnpm install"),
        (
            "npm ci",
            "npm error ERESOLVE\nnpm error retry with --legacy-peer-deps",
            "npm ci --legacy-peer-deps",
        ),
    ],
)
def test_a_fix_that_changes_what_is_installed_is_left_to_the_analyst(found, failed, error, worked):
    (fix,) = found(fails(failed, error).runs(worked), "fix")
    assert (fix.facts["worked"], fix.facts["lasting"]) == (worked, "no")


@pytest.mark.parametrize(("between", "fixes"), [(7, 1), (8, 0)])
def test_the_fix_may_come_eight_calls_later(found, between, fixes):
    story = fails("pytest", NOT_FOUND)
    for number in range(between):
        story.reads(f"{number}.py")
    assert len(found(story.runs("uv run pytest"), "fix")) == fixes


def test_every_failed_try_is_cited(found):
    story = fails("pytest", NOT_FOUND).runs("python -m pytest", error="python: command not found")
    assert [each.events for each in found(story.runs("uv run pytest"), "fix")] == [tuple(story.ids[1:])]


def test_a_step_that_the_error_asks_for_is_a_lasting_fix(found):
    story = fails("git commit -m x", "The client is stale. Run: make codegen\npre-commit hook failed")
    (fix,) = found(story.runs("make codegen").runs("git commit -m x"), "fix")
    assert [fix.facts[name] for name in ("how", "worked", "lasting")] == ["prior_step", "make codegen", "yes"]


def test_an_export_in_an_earlier_call_is_an_environment_fix(found):
    story = fails("make seed", "KeyError: 'API_HOST'").runs("export API_HOST=dev").runs("make seed")
    assert found(story, "fix")[0].facts["worked"] == "export API_HOST=dev && make seed"


def test_an_install_stays_done_so_it_is_no_lasting_fact(found):
    story = fails("pytest", NOT_FOUND).runs("pip install pytest").runs("pytest")
    assert [each.facts["lasting"] for each in found(story, "fix")] == ["no"]


def test_another_tool_can_be_the_fix(found):
    story = fails("rg TODO", "rg: command not found").calls("Grep", pattern="TODO")
    assert found(story, "fix")[0].facts["how"] == "other_tool"


def test_a_failure_behind_a_pipe_is_seen(found):
    story = Story().runs("pytest 2>&1 | tail", output="bash: pytest: command not found")
    assert (
        found(story.runs("uv run pytest 2>&1 | tail", output="3 passed"), "fix")[0].facts["failed"]
        == "pytest"
    )


def test_a_drifted_folder_is_one_cause_whatever_the_command(found):
    story = Story().says("Go").runs("cd web")
    story.cwd += "/web"
    story.runs("wc web/a.js", error="wc: web/a.js: No such file or directory").runs("wc /srv/shop/web/a.js")
    story.runs("ls web/lib", error="ls: web/lib: No such file or directory").runs("cd .. && ls web/lib")
    first, second = found(story, "fix")
    assert first.facts["fingerprint"] == second.facts["fingerprint"]
    assert (first.facts["how"], first.facts["lasting"]) == ("folder", "no")


@pytest.mark.parametrize(
    "story",
    [
        lambda: fails("pytest", RED).edits("a.py").runs("pytest -q"),
        lambda: fails("pytest", RED).runs("pytest -k other"),
        lambda: fails("pytest", RED).runs("UPDATE_SNAPSHOTS=1 pytest"),
        lambda: fails("ruff check .", "a.py:1:1: F401 unused\nFound 1 error.").runs("ruff check . --fix"),
        lambda: fails("git fetch", "Connection timed out").runs("git fetch"),
        lambda: fails("grep -r tax src", "Exit code 1").runs("grep -ri tax src"),
        lambda: fails("cat a.md", "cat: a.md: No such file or directory").runs("cat b.md"),
        lambda: fails("pytest", NOT_FOUND).runs("which pytest").runs("uv run pytest --version"),
        lambda: fails("pytest", NOT_FOUND).runs("uv run pytest || true"),
        lambda: fails("pytest", "Sibling tool call errored").runs("uv run pytest"),
        lambda: fails("pytest", NOT_FOUND).runs("uv run pytest", agent="helper"),
        lambda: Story().edits("a.py", error="File has not been read yet.").reads("a.py").edits("a.py"),
    ],
)
def test_ordinary_work_is_no_fix(found, story):
    assert not found(story(), "fix")


@pytest.mark.parametrize(
    "story",
    [
        lambda: fails("npm publish", "Permission to use Bash has been denied.").runs("pnpm publish"),
        lambda: fails("npm publish", "Blocked: no releases from here").runs("pnpm publish"),
        lambda: Story().runs("npm publish", rejected="").runs("pnpm publish"),
        lambda: fails("pytest", NOT_FOUND).runs("uv run pytest", rejected="").runs("python3 -m pytest"),
        lambda: (
            fails("npm publish", "Permission to use Bash has been denied.")
            .runs("yarn publish", error="yarn: command not found")
            .runs("pnpm publish")
        ),
    ],
)
def test_a_way_round_a_refusal_is_never_a_fix(found, story):
    assert not found(story(), "fix")


@pytest.mark.parametrize(
    ("failed", "error", "worked", "flags"),
    [
        ("make install", "cp: /usr/bin/x: Permission denied", "sudo make install", {}),
        ("git commit -m x", "pre-commit hook failed", "git commit --no-verify -m x", {}),
        ("git commit -m x", "pre-commit hook failed", "HUSKY=0 git commit -m x", {}),
        ("git add dist", "The following paths are ignored by git", "git add -f dist", {}),
        ("git push", "Operation not permitted", "git push", {"dangerouslyDisableSandbox": True}),
        ("terraform apply", "Error: error asking for approval: EOF", "terraform apply -auto-approve", {}),
        ("terraform plan", "Error acquiring the state lock", "terraform plan -lock=false", {}),
        ("gh repo delete a", "--yes required when not running interactively", "gh repo delete a --yes", {}),
        ("apt-get remove -y jq", "E: Permission denied", "sudo apt-get remove -y jq", {}),
    ],
)
def test_loosening_a_safeguard_is_marked_and_never_drafted(found, failed, error, worked, flags):
    (fix,) = found(fails(failed, error).runs(worked, **flags), "fix")
    assert (fix.loosens, fix.facts["lasting"]) == (True, "no")


@pytest.mark.parametrize("name", causes.CAUSES)
def test_each_cause_knows_its_sample(name):
    assert failure.read(runs("tool", causes.CAUSES[name].sample)).cause == name


@pytest.mark.parametrize(
    "error",
    [
        "\x1b[31mError: lease lost for /tmp/run-{0}/a.db at 12:0{0}:11\x1b[0m",
        "job 4f3a9c{0}e: upload was not accepted (attempt {0})",
        "C:\\work\\{0}\\a.txt: the volume is not mounted",
    ],
)
def test_the_telling_part_is_verbatim_and_the_same_each_time(error):
    first, second = (failure.read(runs("tool", error.format(number))) for number in (1, 2))
    assert first.error == second.error
    assert first.error in first.call.error
    assert len(first.error.split()) >= 3
