import pytest

from adam import config
from adam.capture.record import remotes
from adam.journal import folders, importing, projects
from adam.journal.guessing import distinctive, layouts
from tests.journal import helpers
from tests.journal.formats.samples import rollout
from tests.story import Story

CITIES = "/u/conductor/workspaces/shop"
FILES = [f"src/basket/{name}.py" for name in "coupon voucher refund invoice parcel courier".split()]


def worked(folder, remote="", files=()):
    story = Story(folder).says("Go on")
    if remote:
        story.runs("git push", output=f"To github.com:{remote}.git")
    for file in files:
        story.reads(file)
    story.write()
    return story


def checkout(folder, remote):
    (folder / ".git").mkdir(parents=True)
    (folder / ".git/config").write_text(f'[remote "origin"]\nurl = git@github.com:{remote}.git\n')
    worked(folder)
    return str(folder)


def joins():
    helpers.catch_up()
    folders.update(also=[])
    return projects.load().renamed


def test_a_folder_joins_the_checkout_with_the_remote_that_it_pushed_to(home):
    main = checkout(home / "storefront", "acme/shop")
    worked("/u/old", "acme/shop")
    worked("/u/other", "acme/blog")
    assert joins() == {"/u/old": main}
    assert projects.load().folders["/u/old"].why == "its remote was github.com/acme/shop"


def test_a_push_from_further_down_says_nothing_of_the_folder():
    worked("/u/shop", "acme/shop")
    story = worked("/u/all")
    story.cwd = "/u/all/shop"
    story.runs("git push", output="To github.com:acme/shop.git").write()
    assert joins() == {}


def test_a_fork_is_known_by_where_it_pushed_and_not_by_its_pull_request():
    worked("/u/upstream", "acme/shop")
    worked("/u/a", "me/shop")
    worked("/u/b", "me/shop").runs("gh pr create", output="https://github.com/acme/shop/pull/1").write()
    assert joins() == {"/u/b": "/u/a"}


def test_a_folder_that_had_two_remotes_joins_neither():
    worked("/u/shop", "acme/shop")
    worked("/u/blog", "acme/blog")
    worked("/u/scratch", "acme/shop")
    worked("/u/scratch", "acme/blog")
    assert joins() == {}


def test_a_codex_session_names_its_remote(home):
    main = checkout(home / "shop", "acme/shop")
    git = {"repository_url": "https://me:hunter2@github.com/acme/shop.git"}
    rows = rollout({"type": "user_message", "message": "Go on"}, cwd="/u/old", git=git)
    helpers.read_in(helpers.write_rows(home / "rollout.jsonl", rows))
    assert joins() == {"/u/old": main}
    assert not helpers.holding("hunter2")


@pytest.mark.parametrize(
    "folder",
    [
        *(sample for _, sample in layouts.LAYOUTS),
        "/u/worktrees/shop/feat/cart",
        "/u/shop-worktrees/cart",
        "/u/.claude-worktrees/shop/cart",
        r"C:\Users\me\.windsurf\worktrees\shop\shop-935d",
    ],
)
def test_a_worktree_joins_the_checkout_that_its_place_is_named_for(home, folder):
    main = checkout(home / "shop", "acme/shop")
    worked(folder)
    assert joins() == {folder: main}


@pytest.mark.parametrize(
    "place",
    ["/u/worktrees", "/u/git-worktrees", "/u/worktrees/fix", "/u/.claude-squad/worktrees/me", "/u/code"],
)
def test_neighbours_in_a_place_for_any_repository_stay_apart(place):
    worked(f"{place}/cart")
    worked(f"{place}/login")
    assert joins() == {}


def test_worktrees_point_to_the_main_checkout_even_if_it_is_gone_and_was_used_less():
    for number in range(51):
        worked(f"{CITIES}/city{number}", "acme/shop" if number % 10 == 0 else "")
    worked(f"{CITIES}/city0")
    worked("/u/zz/shop")
    worked("/u/conductor/workspaces/blog/city0")
    assert joins() == {f"{CITIES}/city{number}": "/u/zz/shop" for number in range(51)}


def test_worktrees_join_each_other_but_neither_of_two_namesakes(home):
    checkout(home / "work/shop", "acme/shop")
    checkout(home / "play/shop", "me/shop")
    worked(f"{CITIES}/lisbon")
    worked(f"{CITIES}/oslo")
    assert joins() == {f"{CITIES}/oslo": f"{CITIES}/lisbon"}


def test_a_namesake_with_another_remote_or_other_files_is_not_joined(home):
    checkout(home / "shop", "me/shop")
    worked(f"{CITIES}/lisbon", "acme/shop")
    worked("/u/blog", files=[f"essays/{number}.md" for number in range(10)])
    worked("/u/worktrees/blog/x", files=[f"crates/feed{number}.rs" for number in range(10)])
    assert joins() == {}


def test_two_remotes_do_not_join_through_a_third_folder():
    worked(f"{CITIES}/lisbon", "acme/shop", FILES)
    worked(f"{CITIES}/oslo", "", FILES)
    worked(f"{CITIES}/rome", "me/shop", FILES)
    assert joins() == {}


def test_a_subfolder_joins_its_repository_but_a_clone_inside_it_does_not():
    worked("/u/shop").runs("git status").write()
    worked("/u/shop/web")
    worked("/u/shop/web")
    worked("/u/shop/lib", "acme/lib")
    assert joins() == {"/u/shop/web": "/u/shop"}


def test_a_folder_of_projects_and_a_home_take_in_nothing():
    worked("/u/code").runs("git status", error="fatal: not a git repository").write()
    worked("/u/code/shop")
    worked("/Users/me", "me/dotfiles")
    worked("/Users/me/blog")
    assert joins() == {}


@pytest.mark.parametrize(
    ("folder", "shared", "joined"),
    [("/u/b/Shop-2", 2, True), ("/u/b/shop", 1, False), ("/u/b/till", 6, True), ("/u/b/till", 5, False)],
)
def test_the_same_files_join_and_fewer_are_needed_under_a_like_name(folder, shared, joined):
    worked("/u/a/shop", files=FILES)
    worked(folder, files=FILES[:shared])
    assert joins() == ({folder: "/u/a/shop"} if joined else {})


@pytest.mark.parametrize(
    "path",
    [
        "README.md",
        "src/index.ts",
        "src/components/ui/accordion.tsx",
        "app/api/auth/[...nextauth]/route.ts",
        "app/controllers/application_controller.rb",
        "app/Providers/AppServiceProvider.php",
        ".github/workflows/codeql.yml",
        "node_modules/lodash/debounce.js",
    ],
)
def test_what_any_project_has_is_not_distinctive(path):
    assert not distinctive.is_distinctive(path)


def test_files_that_were_not_there_are_no_evidence():
    worked("/u/a/shop", files=FILES)
    story = worked("/u/b/shop")
    for file in FILES:
        story.reads(file, error="File does not exist.").write()
    assert joins() == {}


def test_a_folder_that_the_user_set_apart_stays_so_and_is_no_bridge():
    worked("/u/store", "acme/shop")
    worked(f"{CITIES}/lisbon", "acme/shop")
    worked(f"{CITIES}/oslo")
    assert len(joins()) == 2
    folders.decide(f"{CITIES}/lisbon", "")
    assert joins() == {}


def test_what_the_user_joined_is_not_carried_to_another_remote(home):
    checkout(home / "shop", "acme/shop")
    blog = checkout(home / "blog", "acme/blog")
    worked(f"{CITIES}/lisbon")
    joins()
    folders.decide(blog, f"{CITIES}/lisbon")
    assert joins() == {f"{CITIES}/lisbon": blog}


def test_what_an_earlier_version_imported_is_read_once_more_and_nothing_counts_twice(monkeypatch):
    worked("/u/a", "acme/shop", FILES[:1])
    worked("/u/b", "acme/shop")
    with monkeypatch.context() as earlier:
        earlier.setattr(importing, "READING", "1")
        earlier.setattr(remotes, "shown", lambda *_: "")
        assert joins() == {}
    before = [event.id for event in helpers.events()]
    assert helpers.catch_up().added == 2
    assert joins() == {"/u/b": "/u/a"}
    assert [event.id for event in helpers.events()] == before


def test_another_machines_remotes_are_left_out_with_text_switched_off(home):
    helpers.configure("[capture]\ntext = false\n")
    row = helpers.record("c1", kind="call", remote="github.com/acme/shop")
    assert helpers.read_in(helpers.write_rows(home / "other.jsonl", [row])).added == 1
    assert not helpers.holding("acme")


def test_real_checkouts_join_only_their_own_repository(corpus):
    importing.run(importing.find([corpus / "projects"]), config.load())
    found = joins()
    assert found
    for folder, main in found.items():
        names = ("agent-swarm", "sync", "skills", "/cli")
        assert any(name in folder and name in main for name in names), (folder, main)


def test_a_fresh_clone_has_its_repositorys_history_before_any_session_runs_there(home, adam, monkeypatch):
    worked("/u/old", "acme/shop")
    for name in ("shop", "blog"):
        (home / name / ".git").mkdir(parents=True)
        (home / name / ".git/config").write_text(f'[remote "origin"]\nurl = git@github.com:acme/{name}.git\n')
    assert "No sessions" not in adam("sessions", "--project", str(home / "shop")).out
    monkeypatch.chdir(home / "blog")
    adam("sessions")
    assert list(projects.load().folders) == ["/u/old"]
