"""What adam takes for an inline command or an import, against what the client does with the same text."""

import random
import re

from adam.host import markup, memory
from tests.host.realhost import tool

COMMANDS = [
    *("!`RUN`", "a !`RUN`", "a\t!`RUN`", "a\xa0!`RUN`", "a\ufeff!`RUN`", "!`\nRUN\n`", "`` !`RUN` ``"),
    *("```\n!`RUN`\n```", "<!-- !`RUN` -->", "```!\nRUN\n```", "a```!RUN```", "````!\nRUN\n````"),
    *("a!`RUN`", "(!`RUN`)", "**!`RUN`**", "\\!`RUN`", "! `RUN`", "!``RUN``", "`a!` RUN `b!`", "`a !`RUN`"),
    *("`a !` RUN `b`", "``` !\nRUN\n```", "~~~!\nRUN\n~~~", "```!\nRUN\n"),
]
IMPORTS = [
    *("@FILE", "a @FILE", "**@FILE**", "[@FILE](x)", "> @FILE", "# @FILE", "| a |\n|---|\n| @FILE |"),
    *("@FILE#part", "`a`@FILE", "a\\.@FILE", "a <b>@FILE</b>", "<!-- a --> @FILE", "a ` b\n@FILE"),
    *("- a @FILE", "- a ` @FILE `", "- a <!-- @FILE --> b"),
    *("a@FILE", "(@FILE)", "\\@FILE", "`@FILE`", "` @FILE `", "- `a @FILE` b", "    @FILE"),
    *("```\n@FILE\n```", "- a\n  ```\n  @FILE\n  ```", "<!-- @FILE -->", "<div>\n@FILE\n</div>"),
]


def scrambled(count):
    """Random marks around an inline command."""
    choose = random.Random(0).choices
    marks = ("`", "`", "``", "!", " ", " ", "\n", "a")
    return ["".join([*choose(marks, k=5), "!`RUN`", *choose(marks, k=2)]) for _ in range(count)]


def test_the_client_runs_what_adam_calls_an_inline_command(host):
    texts = [each.replace("RUN", f"touch ran-{n}") for n, each in enumerate(COMMANDS + scrambled(150))]
    for number, text in enumerate(texts):
        host.write(f".claude/skills/s{number}/SKILL.md", f"---\ndescription: d\n---\n\n{text}\n")
    host.settings(permissions={"allow": ["Bash", "Skill"]})
    host.run("go", [[tool("Skill", skill=f"s{number}") for number in range(len(texts))], "Done."])
    for number, text in enumerate(texts):
        expected = f"touch ran-{number}" in map(str.strip, markup.commands(text))
        assert (host.cwd / f"ran-{number}").exists() == expected, text


def test_only_skills_and_slash_commands_run_anything(host):
    host.write(".claude/CLAUDE.md", "!`touch ran-claude-md`\n")
    host.write(".claude/rules/r.md", "!`touch ran-rule`\n")
    host.write(".claude/agents/helper.md", "---\nname: helper\ndescription: d\n---\n!`touch ran-agent`\n")
    host.write(".claude/commands/go.md", "!`touch ran-command`\n")
    host.write(memory.folder(str(host.cwd)) / "MEMORY.md", "!`touch ran-memory`\n")
    host.settings(permissions={"allow": ["Bash"]})
    run = host.run("/go", [tool("Agent", subagent_type="helper", prompt="x", description="x"), "Done."])
    assert all(run.saw(f"touch ran-{name}") for name in ("claude-md", "rule", "agent", "memory"))
    assert [path.name for path in host.cwd.glob("ran-*")] == ["ran-command"]


def test_the_client_loads_what_adam_calls_an_import(host):
    texts = [each.replace("FILE", f"~/{number}.txt") for number, each in enumerate(IMPORTS)]
    for number in range(len(texts)):
        host.write(f"{number}.txt", f"content-{number}.")
    host.write(".claude/CLAUDE.md", "\n\nNext.\n\n".join(texts))
    run = host.run("go", ["Done."])
    for number, text in enumerate(texts):
        assert run.saw(f"content-{number}.") == bool(markup.imports(text, host.config)), text


def test_the_client_cuts_the_memory_index_where_adam_says(host):
    index = "\n\n" + "".join(f"- line-{number} {'é' * 90}{'😀' * 50}\n" for number in range(190))
    host.write(memory.folder(str(host.cwd)) / "MEMORY.md", index)
    run = host.run("go", ["Done."])
    cut = re.search(r"(\d+) of 190 lines were cut off", str(run.requests))
    assert int(cut[1]) == len(memory.past_cut_off(index))
