import json
import shlex

import pytest
import tree_sitter
import tree_sitter_bash
from hypothesis import given
from hypothesis import strategies as st

from adam.capture.shell import parse, unwrap, without_heredocs

ORACLE = tree_sitter.Parser(tree_sitter.Language(tree_sitter_bash.language()))

# line: its commands, with ; between them
CASES = {
    "cd x && A=1 npm install | tail": "cd x; npm install; tail",
    "(npm install)": "npm install",
    'echo "npm install; ls"': "echo 'npm install; ls'",
    "echo '$(npm install)'": "echo '$(npm install)'",
    'echo "a $(npm "in stall") b"': """echo 'a $(npm "in stall") b'; npm 'in stall'""",
    "echo `date` && ls": "echo '`date`'; date; ls",
    "a || b & c\nd |& e": "a; b; c; d; e",
    "ls # && rm x\npwd": "ls; pwd",
    "echo a#b $# ${#x}": "echo a#b $# ${#x}",
    "make 2>&1 >out <in all": "make all",
    "echo 2 >x": "echo 2",
    "a &>/dev/null; b <<< 'c; d'": "a; b",
    "npm \\\n  install": "npm install",
    "n\"p\"m in\\ st'all'": "npm 'in stall'",
    "echo '' \"\"": "echo '' ''",
    'echo "a\\"b\\n"': "echo 'a\"b\\n'",
    "echo $'it\\'s'; ls": 'echo "it\'s"; ls',
    "if ! a; then b; elif c; then d; else e; fi": "a; b; c; d; e",
    "for f in a $(ls); do rm $f; done": "ls; rm $f",
    "for ((i=0; i<3; i++)); do a; done": "a",
    "while read x; do b; done < list": "read x; b",
    "case $x in a|b) c;; (d) e;; *) f;; esac; g": "c; e; f; g",
    "x=$(case a in b) c;; esac); d": "c; d",
    "f() { a; }; function g { b; }; f": "a; b; f",
    "[[ -f a && ( b < c ) ]] && d": "d",
    "echo $((1 << 2)); ((i++)); a": "echo '$((1 << 2))'; a",
    "x=$(( $(date) - 1 ))": "date",
    "x=(a b); c": "c",
    "diff <(a) <(b)": "diff '<(a)' '<(b)'; a; b",
    "echo if done A=1 }": "echo if done A=1 }",
    "find . -exec rm {} \\; -print": "find . -exec rm {} ';' -print",
    "cat <<EOF | a\nnpm install\nEOF\nb": "cat; a; b",
    "cat <<-'X'\n\tit's (\n\tX\nb": "cat; b",
    "echo 日本語 && ls": "echo 日本語; ls",
}
# Lines that the oracle misreads or refuses.
ODD_CASES = {
    "echo ${x:-a; b} ${y:-$(c)}": "echo '${x:-a; b}' '${y:-$(c)}'; c",
    "x=$(c <<E<<E\n)\nE); y=$(d <<E<<E\n)\nE); b": "c; d; b",
    "time -p make": "make",
    "((cd a; b) || c)": "cd a; b; c",
    "a\r\nb \\\r\n c\r\n": "a; b c",
    "cat <<A <<B\n1\nA\n2\nB\nc": "cat; c",
    "x=$(cat <<E\n)\nE); b": "cat; b",
    "'if' a; 'A=1' b": "if a; A=1 b",
    'a && echo "cut; off': "a; echo 'cut; off'",
    "a $(b 'c": 'a "$(b \'c"; b c',
    "a <<EOF\nb": "a",
    ") a ;; } && | b >": "a; b",
    "A=1": "",
    "": "",
}


def expected(commands):
    lexer = shlex.shlex(commands.replace("';'", "SEMICOLON"), posix=True, punctuation_chars=";")
    lexer.whitespace_split, lexer.commenters = True, ""
    result = [[]]
    for word in lexer:
        if word == ";":
            result.append([])
        else:
            result[-1].append(word.replace("SEMICOLON", ";"))
    return [words for words in result if words]


def oracle_programs(line):
    """The program of each command as tree-sitter sees it, or None if it finds an error."""
    root = ORACLE.parse(line.encode()).root_node
    programs, stack = [], [root]
    while stack:
        node = stack.pop()
        if node.type == "command":
            programs.append(node.child_by_field_name("name").text.decode())
        elif node.type in ("declaration_command", "unset_command", "test_command"):
            programs.append(node.children[0].text.decode())
        if node.type != "heredoc_body":
            stack += reversed(node.children)
    return None if root.has_error else [unquoted(name) for name in programs if name not in ("[[", "((")]


def unquoted(word):
    return word.replace('"', "").replace("'", "").replace("\\", "")


def programs(line):
    return [unquoted(command.words[0]) for command in parse(line)]


@pytest.mark.parametrize(("line", "commands"), [*CASES.items(), *ODD_CASES.items()])
def test_finds_each_simple_command(line, commands):
    assert [command.words for command in parse(line)] == expected(commands)


@pytest.mark.parametrize("line", CASES)
def test_the_oracle_agrees_on_the_cases(line):
    assert programs(line) == oracle_programs(line)


def test_leading_assignments_are_kept_apart():
    [command] = parse("A=1 B='x y' PATH+=:bin make C=2")
    assert (command.env, command.words) == (["A=1", "B=x y", "PATH+=:bin"], ["make", "C=2"])


@pytest.mark.parametrize(
    ("line", "piped"),
    [
        ("a; b | c |& d || e", "bc"),
        ("a $(b) | c", "a"),
        ("a $(b | c)", "b"),
        ("a; (b; c) 2>&1 | d", "bc"),
        ("a; { b; } | c", "b"),
        ("a; for x in 1; do b; done | c", "b"),
        ("(a; b | c)", "b"),
    ],
)
def test_knows_whose_output_feeds_a_pipe(line, piped):
    assert "".join(command.words[0] for command in parse(line) if command.piped) == piped


@pytest.mark.parametrize(
    ("line", "kept"),
    [
        ("cat <<EOF > f\none\ntwo\nEOF\nls", "cat <<EOF > f\nEOF\nls"),
        ('git commit -m "$(cat <<\'E\'\nIt\'s "done" :)\nE\n)"', "git commit -m \"$(cat <<'E'\nE\n)\""),
        ("cat <<EOF\r\nEOF2\r\nEOF\r\nls", "cat <<EOF\r\nEOF\r\nls"),
        ("sudo bash <<A\ncat > f <<B\none\nB\nls\nA", "sudo bash <<A\ncat > f <<B\nB\nls\nA"),
        ("bash run.sh <<A\none\nA", "bash run.sh <<A\nA"),
        ("ssh host tee f <<A\none\nA", "ssh host tee f <<A\nA"),
        ("cat <<EOF\ncut off", "cat <<EOF\n"),
        ("echo '<<EOF'\nls", "echo '<<EOF'\nls"),
        ("cat <<< a\necho $((1<<2))\nls", "cat <<< a\necho $((1<<2))\nls"),
    ],
)
def test_heredoc_bodies_are_removed_unless_a_shell_runs_them(line, kept):
    assert without_heredocs(line) == kept


@pytest.mark.parametrize(
    ("line", "runs"),
    [
        ("/usr/bin/git status", "git status"),
        ("sudo -Eu deploy -- ./bin/npm i", "npm i"),
        ("sudo -uroot npm i", "npm i"),
        ("env -i -u X A=1 timeout -k 5 --signal=INT 30s nice -n 5 nohup make -j", "make -j"),
        ("xargs -0 -I {} -n1 rm {}", "rm {}"),
        ("exec command -p ls", "ls"),
        ("command -v npm", "command -v npm"),
        ("sudo env", "env"),
        ("timeout 5", "timeout 5"),
        ("", ""),
    ],
)
def test_unwrap_gives_the_command_that_runs(line, runs):
    assert unwrap(line.split()) == runs.split()


@pytest.mark.parametrize("opener", ["(", "$(", '"$(', "${x:-$(", "{ "])
def test_deep_nesting_is_no_trouble(opener):
    assert ["npm", "install"] in [command.words for command in parse(opener * 5000 + "npm install")]


FORMS = (
    *("{} && {}", "{} || {}", "{}; {}", "{}\n{}", "( {} ) | {}", "{{ {}; }} && {}"),
    *('echo "x $( {} ) y"; {}', "V=$( {} ); {}", "if {}; then {}; fi", "while {}; do {}; done"),
    *("for x in a b; do {}; {}; done", "case $x in a) {};; *) {};; esac", "{} # c; d\n{}"),
)
ARGUMENTS = ("-x", "a/b", "'c; d'", '"e | f"', "g\\;", "$H", "${I:-j}", '"it\'s"', "done", "K=1", "l#m")
simple_lines = st.builds(
    lambda env, program, arguments, redirection: " ".join([env + program, *arguments]) + redirection,
    st.sampled_from(["", "A=1 ", "B='x y' "]),
    st.sampled_from(["npm", "git", "./run.sh", '"make"']),
    st.lists(st.sampled_from(ARGUMENTS), max_size=3),
    st.sampled_from(["", " 2>&1", " > out"]),
)
valid_lines = st.recursive(
    simple_lines, lambda line: st.builds(str.format, st.sampled_from(FORMS), line, line)
)
any_lines = st.lists(
    st.sampled_from([*" \n;&|()<>{}`'\"\\$#=E\ud83e", "$(", "<<E", "<<-", "case ", "in ", "[[ ", "a"]),
    max_size=30,
).map("".join)


@given(valid_lines)
def test_the_oracle_agrees_on_generated_lines(line):
    assert programs(line) == oracle_programs(line)


@given(st.lists(st.text(), max_size=5))
def test_quoted_words_come_back_as_they_were(words):
    assert [command.words for command in parse(shlex.join(["run", *words]))] == [["run", *words]]


@given(any_lines)
def test_any_text_parses_and_keeps_its_commands_without_heredocs(line):
    assert all(unwrap(command.words) for command in parse(line))
    assert len(parse(without_heredocs(line))) == len(parse(line))


def test_the_oracle_agrees_on_real_commands(corpus):
    rows = (row for path in corpus.glob("projects/**/*.jsonl") for row in path.read_bytes().splitlines())
    records = (json.loads(row) for row in rows if b'"name":"Bash"' in row.replace(b'": "', b'":"'))
    blocks = (
        block for record in records if record["type"] == "assistant" for block in record["message"]["content"]
    )
    lines = {block["input"]["command"] for block in blocks if block.get("name") == "Bash"}
    agrees = [programs(line) == seen for line in lines if (seen := oracle_programs(line)) is not None]
    assert len(agrees) > 1000
    assert sum(agrees) / len(agrees) > 0.995
