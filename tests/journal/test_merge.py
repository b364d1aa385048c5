import json
from collections import Counter
from pathlib import Path

import pytest

from adam.capture import hook as hooks
from adam.journal import store, totals
from tests.journal.helpers import calls, events, prompts, read_in
from tests.story import Story

RECORDED = Path(__file__).parents[1] / "host/recorded/transcripts"
RUNS = sorted(path.name for path in RECORDED.iterdir() if path.is_dir())


def payloads(run):
    text = (RECORDED / f"{run}.hooks.jsonl").read_text("utf-8")
    while text := text.lstrip():
        payload, end = json.JSONDecoder().raw_decode(text)
        text = text[end:]
        yield payload


def replay(run):
    for payload in payloads(run):
        hooks.run("record", json.dumps(payload).encode())


def counted():
    spoken = [event for event in events() if event.kind in ("prompt", "skill")]
    return Counter((each.id, each.outcome) for each in events("call")), Counter(
        each.digest for each in spoken
    )


@pytest.mark.parametrize("run", RUNS)
@pytest.mark.parametrize("hooks_first", [True, False])
def test_hooks_and_the_transcript_count_every_call_and_prompt_once(run, hooks_first, home, monkeypatch):
    read_in(RECORDED / run)
    alone = counted()
    called = {each["tool_use_id"] for each in payloads(run) if each["hook_event_name"] == "PreToolUse"}
    assert called <= {id for id, _ in alone[0]}
    assert alone[1]
    if hooks_first:
        monkeypatch.setenv("ADAM_HOME", str(home / "second"))
    replay(run)
    read_in(RECORDED / run)
    assert counted() == alone


def test_failures_that_no_hook_saw_count_and_one_seen_twice_counts_once(hook):
    told = Story(session="live").says("Mend it")
    for _ in range(3):
        told.edits("a.py", error="<tool_use_error>String to replace not found in file.</tool_use_error>")
    told.runs("make", error="Exit code 2")
    call = {"tool_name": "Bash", "tool_input": {"command": "make"}, "tool_use_id": told.ids[-1]}
    hook("record", "PostToolUseFailure", error="Exit code 2", **call)
    told.save()
    assert totals.totals()["tool_errors"] == len(calls()) == 4


def test_a_prompt_typed_twice_counts_twice_and_its_first_id_keeps_resolving(hook):
    for _ in range(2):
        hook("record", "UserPromptSubmit", prompt="Go on")
    cited = [event.id for event in events()]
    told = Story(session="live").says("Go on").says("Go on").save()
    assert prompts() == ["Go on", "Go on"]
    assert [event.id for event in store.lookup(["live"], told.ids)] == cited


def test_a_scheduled_prompt_that_a_hook_saw_is_not_the_persons(hook):
    hook("record", "UserPromptSubmit", prompt="Never deploy on Friday")
    Story(session="live").says("Hello").says("Never deploy on Friday", isMeta=True, promptId="p").save()
    assert prompts() == ["Hello"]
