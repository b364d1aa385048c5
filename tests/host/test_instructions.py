"""The files that adam reads, against those whose words reach the model. Each file holds one marker."""

import json
import re

import pytest

from adam.host import instructions, memory
from tests.host.realhost import tool

MARKER = re.compile(r"MARK[a-zA-Z0-9]+")
APP = "work/org/app"


def called(marker, name="one"):
    return f"---\nname: {name}\ndescription: {marker}\n---\nText.\n"


@pytest.fixture
def compare(host, home):
    """Writes the files, where `-> path` is a link. Returns the markers seen at the start, and those later."""

    def compare(files, reads=""):
        host.cwd = home / APP
        (host.cwd / ".git").mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            path = home / name[2:] if name.startswith("~/") else (host.cwd / name).resolve()
            path.parent.mkdir(parents=True, exist_ok=True)
            path.symlink_to(home / text[3:]) if text.startswith("-> ") else path.write_text(text)
        script = [tool("Read", file_path=str(host.cwd / reads)), "Done."] if reads else ["Done."]
        requests = host.run("go", script).lane()
        first, last = (set(MARKER.findall(json.dumps(requests[at]))) for at in (0, -1))
        documents = instructions.in_force(str(host.cwd), map(instructions.subfolder_of, files))
        assert {x for each in documents for x in MARKER.findall(each.standing_text)} == first
        if reads:
            assert {x for each in documents for x in MARKER.findall(each.text)} == last
        return {each[4:] for each in first}, {each[4:] for each in last - first}

    return compare


def test_parent_folders_count_but_not_their_skills(compare):
    seen, _ = compare(
        {
            "~/.claude/CLAUDE.md": "MARKuser",
            "~/CLAUDE.md": "MARKhome",
            "../../CLAUDE.local.md": "MARKlocal",
            "../.claude/CLAUDE.md": "MARKdot",
            "../.claude/rules/a.md": "MARKrule",
            "../.claude/skills/a/SKILL.md": called("MARKskill"),
            "AGENTS.md": "MARKagents",
        }
    )
    assert seen == {"user", "home", "local", "dot", "rule"}


def test_imports_go_four_hops_to_files_that_hold_text(compare):
    endings = [*sorted(instructions.IMPORTED), "MD", "mdx", "png", "jsonc", "tf"]
    seen, _ = compare(
        {
            "CLAUDE.md": "@README\n\n@h1.md\n\n<!-- MARKcomment -->\n\n"
            + " ".join(f"@f.{x}" for x in endings),
            "README": "MARKreadme",
            **{f"h{hop}.md": f"MARKhop{hop}\n\n@h{hop + 1}.md" for hop in range(1, 7)},
            **{f"f.{ending}": f"MARK{ending}" for ending in endings},
            ".claude/rules/a.md": "---\npaths: [src]\n---\nMARKwaits\n\n@../../for-rule.md",
            "for-rule.md": "MARKforRule",
            "CLAUDE.local.md": f"-> {APP}/docs/mine.md",
            "docs/mine.md": "@beside.md",
            "docs/beside.md": "MARKbesideTarget",
            "beside.md": "MARKbesideLink",
        }
    )
    assert seen - instructions.IMPORTED == {*"readme hop1 hop2 hop3 hop4 MD forRule besideTarget".split()}


@pytest.mark.parametrize("allowed", [False, True])
def test_a_project_reaches_outside_its_folder_only_if_allowed(compare, home, allowed):
    state = home / ".claude/.claude.json"
    approval = {"projects": {str(home / APP): {"hasClaudeMdExternalIncludesApproved": allowed}}}
    state.write_text(json.dumps(approval))
    seen, _ = compare(
        {
            "~/.claude/CLAUDE.md": "@~/mine.txt",
            "~/mine.txt": "MARKmine",
            "~/.claude/rules/linked": "-> dotfiles",
            "~/dotfiles/a.md": "MARKdotfiles",
            "CLAUDE.md": "@~/outside.md",
            "~/outside.md": "MARKoutside",
            ".claude/rules/team": "-> team",
            "~/team/a.md": "MARKteam",
            ".claude/rules/inside": f"-> {APP}/docs",
            "docs/a.md": "MARKinside",
            "docs/loop": f"-> {APP}/docs",
        }
    )
    assert seen == {"mine", "dotfiles", "inside", *(("outside", "team") if allowed else ())}


def test_excluded_files_are_left_out(compare, home):
    mine = [f"{home}/work/CLAUDE.md", "**/{one,two}.md", "relative.md", "**/app/CLAUDE.md"]
    seen, _ = compare(
        {
            "~/.claude/settings.json": json.dumps({"claudeMdExcludes": mine}),
            ".claude/settings.local.json": json.dumps({"claudeMdExcludes": ["**/rules/old/**"]}),
            "../../CLAUDE.md": "MARKparent",
            "CLAUDE.md": "MARKproject",
            "AGENTS.md": "MARKagents",
            "~/.claude/rules/two.md": "MARKtwo",
            ".claude/rules/old/a.md": "MARKold",
            ".claude/rules/relative.md": "MARKrelative @../../one.md",
            "one.md": "MARKone",
        }
    )
    assert seen - {"agents"} == {"relative"}


@pytest.mark.parametrize("name", ["CLAUDE.md", "AGENTS.md"])
def test_a_subfolders_files_and_a_rule_with_paths_wait_for_a_read(compare, name):
    seen, later = compare(
        {
            "~/.claude/CLAUDE.md": "MARKuser",
            name: "MARKroot",
            ".claude/rules/all.md": "---\npaths: ['**']\n---\nMARKall",
            ".claude/rules/web.md": "---\npaths: ['web/**']\n---\nMARKpaths",
            "web/AGENTS.md": "MARKagents",
            "web/.claude/rules/a.md": "MARKrule",
            "web/.claude/skills/a/SKILL.md": called("MARKskill"),
            "web/ui/CLAUDE.md": "MARKui",
            "web/ui/AGENTS.md": "MARKsecond",
            "web/ui/a.ts": "",
        },
        reads="web/ui/a.ts",
    )
    assert seen == {"user", "root", "all"}
    assert later == {"paths", "rule", "skill", "ui", *(["agents"] if name == "AGENTS.md" else [])}


def test_skills_commands_and_agents_put_in_their_descriptions(compare):
    seen, _ = compare(
        {
            "~/.claude/skills/one/SKILL.md": called("MARKuserSkill"),
            ".claude/skills/one/SKILL.md": called("MARKprojectSkill"),
            "~/.claude/agents/one.md": called("MARKuserAgent"),
            ".claude/agents/deep/other.md": called("MARKprojectAgent"),
            ".claude/agents/nameless.md": "---\ndescription: MARKnameless\n---\n",
            ".claude/agents/colon.md": called("Use when: MARKcolon", "colon"),
            ".claude/skills/bare/SKILL.md": "MARKfirstLine\n\nMARKsecondLine",
            ".claude/skills/too/deep/SKILL.md": called("MARKdeep", "deep"),
            ".claude/commands/git/ship.md": called("MARKcommand", "ship"),
        }
    )
    assert seen == {"userSkill", "projectAgent", "colon", "firstLine", "command"}


@pytest.mark.parametrize("enabled", [False, True])
def test_the_memory_index_counts_unless_memory_is_off(compare, home, enabled):
    folder = memory.folder(str(home / APP))
    files = {str(folder / "MEMORY.md"): "- [MARKindex](a.md)", str(folder / "a.md"): "MARKmemory"}
    seen, _ = compare({**files, ".claude/settings.json": json.dumps({"autoMemoryEnabled": enabled})})
    assert seen == ({"index"} if enabled else set())


def test_a_lesson_in_the_identity_file_reaches_the_model(host, adam, lesson):
    adam("config", "identity_file", "~/my notes/SOUL.md")
    for text in ("Sign as MARKone.", "Answer in the manner of MARKtwo."):
        lesson(text, "--kind", "identity_edit")
    assert MARKER.findall(json.dumps(host.run("go", ["Done."]).lane()[0])) == ["MARKone", "MARKtwo"]
