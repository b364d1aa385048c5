"""A lesson follows its repository."""

import json
import shutil

import pytest

from adam import paths
from adam.capture.checkout import remote_name
from adam.host.keys import project_key
from tests.repositories import clone, git, repository
from tests.story import Story

SSH, HTTPS = "git@code.test:acme/shop.git", "https://dev:made-up-token@code.test/Acme/shop"
PUSH = "git push --force"
GUARD = ("No force pushes.", "--kind", "guard", "--command", PUSH)


@pytest.fixture
def shop(home, monkeypatch):
    monkeypatch.chdir(repository(home / "shop", SSH))
    return home / "shop"


@pytest.fixture
def stops(hook):
    def call(cwd, command=PUSH, tool="Bash", **arguments):
        given = arguments or {"command": command}
        return "permissionDecision" in str(
            hook("respond", "PreToolUse", cwd=str(cwd), tool_name=tool, tool_input=given)
        )

    return call


@pytest.fixture
def told(hook):
    return lambda cwd, **more: str(hook("respond", "SessionStart", cwd=str(cwd), **more))


@pytest.mark.parametrize(
    "url",
    [SSH, HTTPS, "ssh://git@ssh.code.test:443/acme/shop.git/", "code.test:acme/shop", f"{HTTPS}?token=a@b"],
)
def test_a_remote_has_one_name_and_no_credentials(url):
    assert remote_name(url) == "code.test/acme/shop"


def test_azures_two_addresses_are_one():
    https, ssh = "https://acme@dev.azure.com/acme/web/_git/shop", "git@ssh.dev.azure.com:v3/acme/web/shop"
    assert remote_name(https) == remote_name(ssh) == "dev.azure.com/acme/web/shop"


@pytest.mark.parametrize("remote", [SSH, None])
def test_lessons_act_in_a_clone_a_worktree_and_after_a_move(
    home, lesson, stops, told, adam, monkeypatch, remote
):
    shop = repository(home / "shop", remote)
    lesson(*GUARD, "--project", shop)
    lesson("Use tabs.", "--project", shop)
    git(shop, "worktree", "add", home / "fix")
    assert stops(home / "fix")
    again = clone(shop, home / "again", remote and HTTPS)
    moved = shop.rename(home / "storefront")
    assert [stops(again), stops(moved), "tabs" in told(again), "tabs" in told(moved)] == [True] * 4
    assert not stops(repository(home / "shop", remote and "git@code.test:acme/other.git"))
    monkeypatch.chdir(moved)
    assert {each["project"] for each in adam("list", "--json").json["proposals"]} == {str(moved)}
    assert not any("made-up-token" in x.read_text("latin-1") for x in paths.data().rglob("*") if x.is_file())


def test_a_renamed_remote_and_an_ssh_alias_are_the_same_project_and_a_template_copy_is_not(
    home, shop, lesson, stops, adam
):
    lesson(*GUARD)
    assert stops(clone(shop, home / "alias", "git@work:acme/shop.git"))
    assert not stops(clone(shop, home / "blog", "git@code.test:acme/blog.git"))
    git(shop, "remote", "set-url", "origin", "git@code.test:acme/store.git")
    assert stops(shop)
    adam("list")
    assert stops(clone(shop, home / "store", "https://code.test/acme/store"))


def test_lessons_act_in_a_submodule_but_not_in_an_unrelated_repository_inside(home, shop, lesson, stops):
    lesson(*GUARD)
    git(shop, "submodule", "add", repository(home / "lib"), "vendor/lib")
    assert [stops(shop / "vendor/lib"), stops(repository(shop / "other")), stops(home / "lib")] == [
        True,
        False,
        False,
    ]


def test_a_project_without_git_covers_all_that_is_below_it(home, lesson, stops):
    (home / "work/notes").mkdir(parents=True)
    lesson(*GUARD, "--project", home / "work")
    assert [stops(home / "work/notes"), stops(repository(home / "work/api")), stops(home)] == [
        True,
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("start", "line", "stopped"),
    [
        ("", f"cd shop && {PUSH}", True),
        ("", "git -C shop push --force", True),
        ("other", f"cd $HOME/shop; {PUSH}", True),
        ("other", f"pushd ~/shop && {PUSH} && popd", True),
        ("other", f"(cd ../shop && ls); {PUSH}", False),
        ("other", f"cd ../shop && cd - && {PUSH}", False),
        ("shop", f"cd ../other && {PUSH}", False),
        ("shop", "git -c a=b -C ../other push --force", False),
        ("shop", f"(cd ../other && ls) && {PUSH}", True),
        ("shop", f"echo $(cd ../other; pwd); {PUSH}", True),
        ("shop", f"cd ../nowhere; {PUSH}", True),
        ("shop", f'cd "$SOMEWHERE" && {PUSH}', True),
        ("shop", f"{PUSH}; cd ../other", True),
    ],
)
def test_a_call_is_judged_where_it_runs_by_hook_and_backtest(
    home, shop, lesson, stops, adam, start, line, stopped
):
    repository(home / "other")
    id = lesson(*GUARD)
    Story(home / start).runs(line).save()
    assert stops(home / start, line) == stopped == adam("show", id, "--json").json["backtest"]["matches"]


@pytest.mark.parametrize(
    "glob",
    [
        "db/*.sql",
        "./db/",
        "db",
        "/db/**",
        "~/shop/db/*",
        "{shop}/db/a.sql",
        "db\\*.sql",
        "*.{sql,csv}",
        "../shop/db",
    ],
)
def test_a_path_may_be_written_as_people_do_and_holds_in_every_checkout(home, shop, lesson, stops, glob):
    (shop / "db").mkdir()
    lesson("Add a migration.", "--kind", "guard", "--path", glob.replace("{shop}", str(shop)))
    git(shop, "worktree", "add", home / "db/fix")
    files = ("shop/db/a.sql", "db/fix/db/a.sql", "db/fix/README.md", "other/db/a.sql")
    repository(home / "other")
    assert [stops(shop, tool="Edit", file_path=str(home / x)) for x in files] == [True, True, False, False]


def test_a_lesson_can_keep_to_a_subfolder(home, shop, lesson, stops, told, hook, monkeypatch):
    again = clone(shop, home / "again", HTTPS)
    for folder in (shop / "packages/web", again / "packages/web/src", again / "packages/api"):
        folder.mkdir(parents=True)
    monkeypatch.chdir(shop / "packages/web")
    lesson(*GUARD, "--project", ".")
    lesson("Use tabs.", "--project", ".")
    assert [stops(again / x) for x in ("packages/web/src", "packages/api", "")] == [True, False, False]
    assert stops(again, f"cd packages/web && {PUSH}")
    assert "In packages/web/: Use tabs." in told(again / "packages/web", session_id="inside")
    assert "tabs" not in told(again, session_id="top")
    read = {
        "tool_name": "Read",
        "tool_input": {"file_path": str(again / "packages/web/a.ts")},
        "session_id": "top",
    }
    assert ["tabs" in str(hook("respond", "PreToolUse", cwd=str(again), **read)) for _ in "12"] == [
        True,
        False,
    ]


def test_a_shared_rule_about_some_files_is_loaded_only_with_them(shop, lesson):
    lesson("Use tabs.", "--kind", "rule", "--shared", "--path", "src/**/*.ts", "--name", "tabs")
    assert (
        shop / ".claude/rules/adam/tabs.md"
    ).read_text() == "---\npaths:\n- src/**/*.ts\n---\n\nUse tabs.\n"


def test_hooks_deliver_a_memory_where_claude_code_would_not_load_it(home, shop, lesson, told):
    lesson("The port is 4100.", "--kind", "memory")
    assert ["4100" in told(folder) for folder in (shop, clone(shop, home / "again", HTTPS))] == [False, True]


def test_a_memory_goes_where_the_client_reads_it_beside_a_bare_repository(home, shop, lesson):
    git(home, "clone", "--bare", shop, home / "repo/.bare")
    git(home / "repo/.bare", "worktree", "add", home / "repo/main")
    lesson("The port is 4100.", "--kind", "memory", "--project", home / "repo/main")
    assert paths.config("projects", project_key(str(home / "repo/.bare")), "memory/MEMORY.md").exists()


def test_an_edit_of_a_skill_of_the_users_own_is_for_everywhere(shop, adam, lesson):
    lesson("Tag it.", "--kind", "skill_new", "--name", "ship")
    assert (
        adam("teach", "Sign it.", "--kind", "skill_edit", "--name", "ship", "--json").json["project"] is None
    )


def test_each_projects_lessons_find_it_on_a_second_machine(home, shop, adam, lesson, stops, monkeypatch):
    blog, notes = repository(home / "blog"), home / "notes"
    notes.mkdir()
    for name, folder in (("push", shop), ("pull", blog), ("tag", notes)):
        lesson(f"No {name}.", "--kind", "guard", "--command", f"git {name}", "--project", folder)
    adam("export", home / "out")
    second = home / "second"
    (second / "notes").mkdir(parents=True)
    monkeypatch.setenv("HOME", str(second))
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(second / ".claude"))
    monkeypatch.chdir(second)
    ids = [each["id"] for each in adam("import", home / "out", "--json").json["proposals"]]
    assert adam("approve", *ids, "--yes").code == 0
    folders = (clone(shop, second / "a", HTTPS), clone(blog, second / "b"), second / "notes", second)
    stopped = [[name for name in ("push", "pull", "tag") if stops(x, f"git {name}")] for x in folders]
    assert stopped == [["push"], ["pull"], ["tag"], []]
    monkeypatch.chdir(folders[0])
    assert adam("show", ids[1], "--json").json["project"] == str(folders[0])
    assert adam("import", home / "out", "--json").json["proposals"] == []


def test_a_plain_export_keeps_the_users_own_rules_out_of_the_repository(shop, adam, lesson):
    lesson("Call me captain.", "--user")
    lesson("Use tabs.", "--name", "tabs")
    assert adam("export", "--json").json["files"] == [str(shop / ".claude/lessons/tabs.md")]


def projects_of_sessions(adam):
    return [each["project"] for each in adam("sessions", "--json").json["sessions"]]


def test_the_history_of_clones_is_one_project_until_the_user_splits_it(home, shop, adam, lesson, stops):
    Story(shop, days_ago=2).says("Hello").save()
    lesson(*GUARD)
    again = clone(shop, home / "again", HTTPS)
    Story(again).says("Hello").save()
    assert projects_of_sessions(adam) == [str(shop)] * 2
    assert "the same remote" in adam("projects").out
    adam("projects", "split", again)
    assert (projects_of_sessions(adam), stops(again)) == ([str(shop), str(again)], False)
    adam("projects", "join", again, shop)
    assert (projects_of_sessions(adam), stops(again)) == ([str(shop)] * 2, True)


def test_a_clone_that_only_a_hook_saw_stays_in_its_project_once_it_is_gone(home, shop, adam, hook):
    Story(shop).says("Hello").save()
    hook("record", "UserPromptSubmit", prompt="Hello", cwd=str(clone(shop, home / "again", HTTPS)))
    shutil.rmtree(home / "again")
    assert projects_of_sessions(adam) == [str(shop)] * 2


def test_a_lesson_whose_folder_moved_without_git_is_reported_until_it_is_joined(
    home, adam, lesson, stops, told
):
    (home / "notes").mkdir()
    id = lesson(*GUARD, "--project", home / "notes")
    moved = (home / "notes").rename(home / "diary")
    assert (id in told(moved), stops(moved)) == (True, False)
    assert any(id in x["detail"] for x in adam_doctor(adam) if x["status"] == "fail")
    adam("projects", "join", home / "notes", moved)
    assert (id in told(moved), stops(moved)) == (False, True)


def test_a_damaged_list_of_projects_is_kept_and_reported_until_it_is_deleted(home, shop, adam, told):
    Story(shop).says("Hello").save()
    (home / "notes").mkdir()
    adam("projects", "join", home / "notes", shop)
    cut_short = paths.data("projects.json").read_text().rstrip()[:-1]
    paths.data("projects.json").write_text(cut_short)
    assert adam("projects").code == 0
    assert paths.data("projects.json.damaged").read_text() == cut_short
    assert "The list of projects was damaged" in told(shop)
    paths.data("projects.json.damaged").unlink()
    assert "damaged" not in told(shop)


def adam_doctor(adam):
    return json.loads(adam("doctor", "--json").out)["checks"]


def test_forgetting_a_project_covers_its_other_folders(home, shop, adam):
    for folder in (shop, clone(shop, home / "again", HTTPS)):
        Story(folder).says("Hello").save()
    assert adam("forget", "--project", shop, "--yes", "--json").json["sessions"] == 2
    assert "again" not in paths.data("projects.json").read_text()


def test_a_file_lesson_is_rolled_back_where_its_project_is_now(home, shop, adam, lesson, monkeypatch):
    (shop / "CLAUDE.md").write_text("- Be brief.\n")
    ids = [
        lesson("Use tabs.", "--shared"),
        lesson("Use pnpm.", "--kind", "claude_md_edit", "--project", shop),
    ]
    moved = shop.rename(home / "storefront")
    monkeypatch.chdir(moved)
    assert [adam("rollback", id).code for id in ids] == [0, 0]
    assert ((moved / "CLAUDE.md").read_text(), list(moved.glob(".claude/**/*.md"))) == ("- Be brief.\n", [])
