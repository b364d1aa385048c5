"""Why calls fail, as far as their output says. The first cause that matches is used."""

import re


class Cause:
    def __init__(self, sample: str, *patterns: str) -> None:
        self.sample = sample  # A made-up error that the patterns match.
        self.pattern = re.compile("|".join(patterns), re.IGNORECASE | re.MULTILINE)


CAUSES = {
    "protocol": Cause(  # The host's own tool rules, whose errors already say what to do.
        "File has not been read yet. Read it first before writing to it.",
        r"\Afile has (?:not been read|been (?:unexpectedly )?modified)|\Astring to replace not found",
        r"\Aeisdir|\Afound \d+ matches of the string|\Ano changes to make|\Ainputvalidationerror",
        r"\Amcp error -32602|\A(?:error: )?no such tool available|\Afile content .{0,30}exceeds maximum",
        r"\Ano (?:shell|task) found|\Ashell \w+ is not running|\Ayou are not in plan mode",
    ),
    "refusal": Cause(
        "Blocked: deploys are not allowed from here",
        r"\Ablocked\b|was blocked\. for security",
        r"(?:blocked|denied|forbidden|not allowed) by\b.{0,30}(?:hook|policy|rule)|requires approval",
        r"doesn't want to proceed|\A(?:\[.*/hooks/.*\]: )|\bhook (?:blocked|denied)\b",
    ),
    "program": Cause(
        "bash: line 1: tox: command not found",
        r"command not found|is not recognized as (?:an internal|the name|a name)",
        r"^\S*sh: (?:\d+: )?\S+: not found|executable file not found|failed to spawn: `",
        r"^env: \S+: no such file",
        r"未找到命令|コマンドが見つかりません|befehl nicht gefunden|orden no encontrada|команда не найдена",
    ),
    "glob": Cause("zsh: no matches found: *.log", r"no matches found(?=:)"),
    "ignored": Cause(
        "The following paths are ignored by one of your .gitignore files:", r"paths are ignored by"
    ),
    "environment": Cause(  # Before work, because it makes tests fail too.
        "Error: DATABASE_URL is not set",
        r"(?-i:\b[A-Z][A-Z\d]*_[A-Z\d_]+)\W{0,2} (?:is |must be )?(?:not set|required|missing|unset|set)",
        r"(?:missing|required|undefined|unset|set the)\b.{0,40}environment variable",
        r"environment variables?\b.{0,60}(?:not (?:set|found|defined)|missing|required|must be|undefined)",
        r"keyerror: '(?-i:[A-Z_]{4,})'|cannot connect to the docker|econnrefused",
        r"connection refused|could not connect to server|heap out of memory|dubious ownership",
        r"certificate verify failed",
    ),
    "work": Cause(  # A failing test or build, which is a normal part of writing code.
        "FAILED tests/test_cart.py::test_total - AssertionError",
        r"assertionerror|^\s*--- fail|(?<![\w.])[1-9]\d* (?:tests? |specs? )?fail(?:ed|ing|ures?)?\b",
        r"^(?-i:FAILED) \S+::|merge conflict|syntaxerror|error ts\d+|error\[e\d+\]",
        r"failed to compile|^\W*failed: [1-9]",
    ),
    "usage": Cause(
        "error: unrecognized arguments: --fast",
        r"(?:unrecogni[sz]ed|unknown|invalid|illegal|unexpected|unsupported|no such|bad) (?:\w+ )?"
        r"(?:options?|arguments?|flags?|(?:sub)?command|field|switch|choice|task)\b|missing script",
        r"no rule to make target|is not a \w+ command|flag provided but not defined",
        r"(?:command|script|task) \S+ not found|script not found|does not contain recipe|no task \S+ found",
    ),
    "permission": Cause(
        "mkdir: /opt/app: Permission denied",
        r"operation not permitted|permission denied|eacces|eperm\b|read-only file system",
        r"access (?:is )?denied",
    ),
    "folder": Cause(
        "fatal: not a git repository (or any of the parent directories): .git",
        r"not a git repository|cannot find main module|go\.mod file not found|could not find .?cargo\.toml",
        r"no configuration file provided|no makefile found|could not read package\.json|no_importer_manifest",
        r"(?:no|n't find an?|not find an?) .?(?:package\.json|pyproject\.toml)|enoent(?=.*package\.json)",
    ),
    "package": Cause(
        "ModuleNotFoundError: No module named 'yaml'",
        r"no module named|cannot find (?:module|package)|externally.managed.environment|eresolve|ebadengine",
        r"unsupported (?:engine|url type)|eunsupportedprotocol|requires (?:node|python|go|java|ruby)\b",
    ),
    "hook": Cause(
        "husky - pre-commit script failed (code 1)",
        r"(?:pre-commit|pre-push|commit-msg)\b.{0,20}(?:failed|exited)|^- hook id:|hook declined",
    ),
    "transient": Cause(
        "Request failed with status code 503",
        r"has no upstream branch",  # True of a branch only until its first push.
        r"timed? ?out|etimedout|econnreset|rate limit|(?:status|code|http|error):? (?:429|5\d\d)",
        r"temporary failure|temporarily unavailable|index\.lock|already (?:running|exists|in use)",
        r"non-fast-forward|fetch first|could not resolve host",
    ),
    "missing": Cause(
        "cat: notes.txt: No such file or directory",
        r"no such file or directory|(?:file|path|directory) does not exist|enoent|did not match any file",
        r"file or directory not found|not in the working tree|cannot find (?:the )?path|unknown skill",
        r"agent type \S+ not found",
    ),
}
# Facts about a machine, a repository or a command, which will still hold in the next session.
LASTING = frozenset(("program", "glob", "ignored", "usage", "permission", "folder", "environment", "package"))
# The command itself was fine, so a change to it is unlikely to be why it worked later.
INCIDENTAL = frozenset(("work", "transient", "probe"))
# Nothing is to be learned from these.
EXPECTED = frozenset(("protocol", "refusal", "work"))
