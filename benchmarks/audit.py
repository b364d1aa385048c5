"""How many planted faults `adam audit` finds: `python benchmarks/audit.py [-v] [SET.json...]`.

Each set in planted/ is 100 made-up instructions, written by a model that had not seen the audit's code,
with 10 duplicate pairs, 10 contradicting pairs and 10 dead references among them. A fault counts as found
if a problem of the right type quotes all its instructions; any other problem of these types is a false alarm.
The code was tuned on seen/, and never on blind/. A set that you tune on moves to seen/.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from adam.host.keys import project_key

TYPES = ("duplicate", "contradiction", "dead_reference")


def audit(files):
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch).resolve()
        project, config = home / "project", home / ".claude"
        places = {
            "user": config,
            "project": project,
            "memory": config / "projects" / project_key(str(project)) / "memory",
        }
        (project / ".git").mkdir(parents=True)
        for name, text in files.items():
            place, _, rest = name.partition("/")
            path = places[place] / rest
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        env = {"HOME": str(home), "CLAUDE_CONFIG_DIR": str(config), "PATH": os.defpath}
        env["PYTHONPATH"] = str(Path(__file__).parents[1])  # This checkout, whichever is installed.
        command = [sys.executable, "-m", "adam", "audit", "--json"]
        done = subprocess.run(command, cwd=project, env=env, check=True, stdout=subprocess.PIPE)
    return [problem for problem in json.loads(done.stdout)["problems"] if problem["type"] in TYPES]


def reports(problem, fault):
    def quoted(text):
        return any(flat(text) in flat(quote) or flat(quote) in flat(text) for quote in problem["quotes"])

    return problem["type"] == fault["type"] and all(map(quoted, fault["quotes"]))


def flat(text):
    return " ".join(text.split())


def main(arguments):
    named = [Path(each) for each in arguments if each != "-v"]
    for path in named or sorted(Path(__file__).with_name("planted").glob("*/*.json")):
        planted = json.loads(path.read_text(encoding="utf-8"))
        problems, faults = audit(planted["files"]), planted["planted"]
        missed = [fault for fault in faults if not any(reports(problem, fault) for problem in problems)]
        false = [problem for problem in problems if not any(reports(problem, fault) for fault in faults)]
        by_type = ", ".join(f"{sum(each['type'] == type for each in missed)} {type}" for type in TYPES)
        found = f"found {len(faults) - len(missed)} of {len(faults)}"
        print(f"{path.parent.name}/{path.stem}: {found} (missed {by_type}); {len(false)} false alarms")
        for label, each in [*(("missed", x) for x in missed), *(("false", x) for x in false)] * (
            "-v" in arguments
        ):
            print(f"  {label} {each['type']}: {each['quotes']}")


if __name__ == "__main__":
    main(sys.argv[1:])
