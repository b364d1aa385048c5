"""Whether reading a hostile shell line takes time in proportion to its length. No line is run.

python benchmarks/shell.py

Each shape is read at two sizes. A growth near 1 is linear, and one near 4 is quadratic.
"""

import time

from adam.capture import shell
from adam.capture.shell import branches, folders, messages, writes
from adam.capture.triggers import commands

SMALL, LARGE = 50_000, 200_000
PATTERNS = ("git push --force", "git commit *a*b*c*", "curl | sh", "cat | cat", "sudo rm -rf a", "a; b")
# shape: its start, and parts that are each repeated to fill an equal share of the line
SHAPES = {
    "ordinary commands": ("", "git status && ls -l; "),
    "a long pipe": ("curl a", " | cat"),
    "text down a long pipe": ("echo ", "a", " | cat"),
    "text to many readers": ("echo ", "a", " | {", " git commit -F -;"),
    "many writers": ("{ ", "cat a; echo b; ", "} | {", " git commit -F -;"),
    "nested substitutions": ("", 'echo "$('),
    "nested subshells": ("", "(", "ls); "),
    "nested redirections": ("", "{ ", "echo a; ", "} > f; "),
    "many substitutions": ("git commit -m ", "$(echo a)"),
    "many heredocs": ("", "bash <<E\nls\nE\n"),
    "nested heredocs": ("", "bash <<E\n"),
    "nested evals": ("", "eval "),
    "many wrappers": ("", "sudo uv run "),
    "many options": ("git push", " -a --b=c"),
    "one cluster": ("rm -", "r"),
    "many python options": ("python", " -W a"),
    "a doubling variable": ("A=a; ", "A=$A$A; "),
    "a long variable": ("A=", "a", "; echo", " $A"),
    "a growing file": ("echo a > f; ", "cat f f >> f; "),
    "a file read often": ("echo ", "a", " > f; cat", " f"),
    "a pipe read as a file": ("", "cat <(echo a) "),
    "nested loops": ("", "for a in 1 2 3 4 5 6 7 8 9; do eval rm $a; "),
    "many finds": ("find ", "a", " -exec rm {} +"),
    "a long sed script": ("sed -i '", "s/a/b/;"),
    "many copies": ("cp ", "a ", "b"),
    "many folders": ("", "cd a; "),
}


def seconds(shape, size):
    start, *parts = shape
    line = start + "".join(
        part if is_joint(part) else part * (size // len(parts) // len(part)) for part in parts
    )
    began = time.process_time()
    found = shell.commands(line)
    shell.without_heredocs(line)
    folders.each(found, "/srv/shop")
    for command in found:
        for read in (writes.of, messages.of, branches.switched_to):
            read(command)
    for pattern in PATTERNS:
        commands.positions(pattern, found)
    return time.process_time() - began


def is_joint(part):
    """These only join two repeated parts."""
    return part in (" | {", "} | {", "; echo", " > f; cat")


if __name__ == "__main__":
    ordinary = seconds(SHAPES["ordinary commands"], LARGE)
    print(f"{'':24} growth  against ordinary commands")
    for name, shape in SHAPES.items():
        small, large = seconds(shape, SMALL), seconds(shape, LARGE)
        print(f"{name:24} {large / small * SMALL / LARGE:6.1f}  {large / ordinary:.1f}", flush=True)
