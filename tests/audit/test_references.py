import subprocess

import pytest

from tests.story import Story

FILES = {
    "Makefile": "test lint: deps\n\ttrue\ndb-migrate:\n\ttrue\nVAR := 1\n",
    "package.json": '{"scripts": {"build": "x", "test:unit": "x"}, "devDependencies": {"knip": "1"}}',
    "web/package.json": '{"devDependencies": {"typescript": "5"}}',
    ".gitignore": ".env*\nreports/\n",
    "docs/setup.md": "# Setup\n## Local database\n",
    ".claude/skills/deploy/SKILL.md": "---\ndescription: Deploys\n---\n",
    ".claude/agents/reviewer.md": "---\nname: reviewer\ndescription: Reviews\n---\n",
    **dict.fromkeys(("src/api/client.ts", "src/shop/seed.py", "scripts/release.sh", "tools/ci/check.sh"), ""),
}
DEAD = """\
See `docs/architecture.md` for the design.
Read docs/onboarding.md before you start.
Run `./scripts/deploy.sh staging` to deploy.
Run `make seed-db` after a reset.
Run make e2e-tests before a release.
Use `npm run test:e2e` for browser tests.
Start storybook with `pnpm storybook:dev`.
Preview it with `yarn cypress`.
Run `schemadiff --check` after changing a model.
Use the `/ship-it` skill for releases.
Hand security questions to the security-auditor agent.
Run /changelog when a release is cut.
@docs/style-guide.md
Follow the [review checklist](docs/review.md).
See [db](docs/setup.md#remote-database).
Shared helpers live in `src/utils/`.
Never edit `src/generated/schema.ts` by hand.
Seed with `python -m shop.tools.reseed`.
Conventions are in CONTRIBUTING.md.
My notes are in ~/notes/style.md.
Before committing run `scripts/check.sh`.
If the build fails, run `bash scripts/clean_all.sh` and retry.
When you add a route, register it in `src/api/routes.ts`.
Create migrations with `scripts/new_migration.py`.
Add new feature flags to `config/flags.yaml`.
Check licences with `licensecheck` before adding a dependency.
Copy `templates/component.tsx` when you create a component.
Use the `dbsnap` CLI to take snapshots.
Regenerate the client with `make codegen`.
All handlers in `src/handlers/*.ts` need tests.
Write tests according to `docs/testing.md`.
Generate reports using `tools/report.py`.
Don't forget to update `docs/CHANGES.md`.
Use the pdf-export skill for invoices.
Run `just bootstrap` on a fresh clone.
""".splitlines()
FINE = """\
Run `make test` and `make lint`.
Run `make db-migrate ENV=dev`.
Use `npm run build`, `yarn test:unit` and `pnpm install`.
Run `knip --production` monthly, and `docker compose up -d`.
The client is `api/client.ts`; import it as `src/api/client`.
Never commit `.env.local` or `dist/bundle.js`.
Write the report to `reports/summary.md`.
Create `docs/adr/0001-title.md` for each decision.
Name tests like `test_orders.py`.
Use kebab-case, e.g. `user-profile.tsx`.
The health check is at `/api/health`, so use `/healthz` endpoint.
Branch from `origin/main` and name it `feature/short-name`.
We use Node.js and Next.js with CI/CD and/or TCP/IP.
Send `application/json`.
Import from `@shop/ui` and `github.com/pkg/errors`.
Tests end in `.test.ts`, in `src/**/*.spec.ts`.
The old `scripts/build.sh` was removed in March.
If `NOTES.md` exists, read it.
Don't create a `utils.py`.
See [setup](docs/setup.md#local-database) and [site](https://x.org/a.md).
Use the `/deploy` skill, then the `reviewer` agent; run /compact when needed.
Email ops@example.com or ping @alice.
Components go in `src/components/<Name>/index.tsx`.
Use `pathlib` and `res.json()`, with `async def` and `import type`.
Make sure to make well-named helpers.
Seed with `python -m shop.seed`.
Config is at `/etc/shop/app.conf` on the server, see https://wiki.example.com/docs/a.md
Use `make test` instead of `scripts/setup.sh`.
Validate with `zod` and log with `structlog`.
Prefix branches with `fix/` or `feat/`.
Run `git status` first.
Run `pnpm knip` and `pnpm tsc`.
See [`.babelrc`](https://x.org/.babelrc), and try `node program.js`.
""".splitlines()


@pytest.fixture
def dead(write, adam):
    """What is asserted or suspected, in the order of its lines."""
    for name, text in FILES.items():
        write(name, text)

    def dead():
        audit = adam("audit", "--json").json
        found = [each for each in audit["problems"] + audit["candidates"] if each["type"] == "dead_reference"]
        return [each["quotes"][0] for each in sorted(found, key=lambda each: each["lines"])]

    return dead


def test_each_sort_of_dead_reference_is_found_and_no_look_alike_is(write, dead):
    write("CLAUDE.md", "".join(f"- {line}\n" for line in DEAD + FINE))
    assert dead() == DEAD


@pytest.mark.usefixtures("dead")
def test_only_a_broken_import_a_broken_link_and_a_missing_task_are_asserted(write, problems):
    write("CLAUDE.md", "".join(f"- {line}\n" for line in DEAD + FINE))
    assert {each["summary"] for each in problems("dead_reference")} == {
        "It imports docs/style-guide.md, which does not exist.",
        "It links to docs/review.md, which does not exist.",
        "There is no make target seed-db.",
        "There is no make target codegen.",
        "There is no package.json script test:e2e.",
        "There is no package.json script storybook:dev.",
    }


def test_a_file_that_git_once_had_is_only_a_candidate(write, commit, problems, candidates):
    write("CLAUDE.md", "Read `docs/api.md` first.\n")
    gone = write("docs/api.md", "The API.\n")
    commit()
    gone.unlink()
    commit()
    [found] = candidates()
    assert "Git shows that docs/api.md was removed on " in found["summary"]
    assert (found["remedy"], problems("dead_reference")) == (None, [])


def test_commands_in_a_shell_block_are_checked(write, dead):
    write("CLAUDE.md", "```bash\nmake test  # all\nmake gone\ncat out.json\n```\n```js\nmake other\n```\n")
    assert dead() == ["make gone"]


def test_a_memory_index_line_needs_its_file(write, dead):
    write("memory/here.md", "Something that is so.")
    write("memory/MEMORY.md", "- [Here](here.md)\n- [Gone](gone.md)\n")
    assert dead() == ["[Gone](gone.md)"]


def test_a_skill_may_name_a_file_of_its_own(write, dead):
    write("~/.claude/skills/pdf/scripts/fill.py")
    write("~/.claude/skills/pdf/SKILL.md", "- Run `scripts/fill.py`.\n- Read `references/forms.md`.\n")
    assert dead() == ["Read `references/forms.md`."]


def test_the_users_own_instruction_may_be_about_another_project(write, dead, home):
    write("~/.claude/CLAUDE.md", "- Run `bin/sync.sh` daily.\n- Run `make check`, and read NOTES.md.\n")
    assert dead() == ["Run `bin/sync.sh` daily."]
    write("~/blog/.git/HEAD")
    write("~/blog/bin/sync.sh")
    Story(home / "blog").says("Hello").save()
    assert dead() == []


@pytest.mark.parametrize("repository", [True, False])
def test_ignore_rules_are_read_as_git_reads_them(write, dead, project, home, repository):
    if repository:
        subprocess.run(["git", "init", "-q"], cwd=project, check=True)
    write(".gitignore", "*.csv\r\n\r\n!prices.csv\r\n/notes.md\r\ndocs/api/\r\n")
    write("web/.gitignore", "local.json\n")
    (project / "linked").symlink_to(home / ".claude")
    missing = ["data/prices.csv", "docs/notes.md", "docs/guides/", "linked/a.md"]
    ignored = ["data/totals.csv", "web/local.json", "docs/api/"]
    write("CLAUDE.md", "".join(f"- Read `{path}` first.\n" for path in missing + ignored))
    assert dead() == [f"Read `{path}` first." for path in missing]


def test_without_git_a_path_is_dead_only_where_no_rule_could_ignore_it(write, dead, project, monkeypatch):
    write("CLAUDE.md", "- Read `docs/notes.md` first.\n")
    monkeypatch.setenv("PATH", "")
    assert dead() == []
    (project / ".gitignore").unlink()
    assert dead() == ["Read `docs/notes.md` first."]


@pytest.mark.parametrize(
    ("text", "new"),
    [
        ("Put your real keys in `conf/old.yml`.", "conf/old.example.yml"),
        ("Do not read `conf/old.yml` directly.", "conf/new.yml"),
        ("Copy `conf/new.yml` to `conf/old.yml`.", "conf/new.yml"),
    ],
)
def test_a_move_is_not_followed_where_the_old_name_may_be_meant(write, commit, problems, text, new):
    write("CLAUDE.md", text)
    old = write("conf/old.yml", "key: value\n")
    commit()
    old.rename(write(new))
    commit()
    assert problems("dead_reference") == []


@pytest.mark.usefixtures("dead")
@pytest.mark.parametrize(
    "text", ["In the docs repository, run `make html`.", "If the project has one, run `npm run typecheck`."]
)
def test_a_task_that_may_be_another_projects_is_not_asserted(write, problems, text):
    write("CLAUDE.md", text)
    assert problems("dead_reference") == []
