import pytest

from adam import clock, config, findings
from adam.findings import compressed
from adam.findings.scoring import KEPT
from adam.findings.shortlist import Shortlist
from adam.journal import cache, store
from adam.signals import Signal, analysis
from adam.signals.analysis import SessionAnalysis
from tests.story import Story

NOT_FOUND = "bash: pytest: command not found"


def find(settings=None, **limits):
    return findings.find(config.load(settings or {}), **limits)


def fixed(**where):
    return Story(**where).says("Go").runs("pytest", error=NOT_FOUND).runs("uv run pytest").save()


def corrected(words, **where):
    return Story(**where).says("Go").edits("a.py").replies("Done.").says(words).save()


def task(story):
    return story.reads("a.py").reads("b.py").reads("c.py").edits("a.py").runs("make test").replies("Done.")


def test_one_correction_is_a_remark_and_two_sessions_make_a_finding():
    first = corrected("no, use pnpm here")
    assert find() == []
    assert findings.survey(config.load()).remarks[0].events == (first.ids[-1],)
    second = corrected("No, we install with pnpm", cwd="/srv/blog")
    (finding,) = find()
    assert (finding.type, finding.project, set(finding.evidence)) == (
        "correction",
        "",
        {first.ids[-1], second.ids[-1]},
    )
    assert findings.survey(config.load()).remarks == []


@pytest.mark.parametrize(
    "pair",
    [
        ("no, use pnpm here", "no, the header is blue"),
        ("That's wrong", "That's wrong"),
        ("still doesn't work", "it still doesn't work"),
        ("no, add the tax test file", "no, add the login test file first, then docs"),
    ],
)
def test_corrections_about_different_things_or_nothing_do_not_batch(pair):
    for words in pair:
        corrected(words)
    assert find() == []


@pytest.mark.parametrize(
    ("type", "story"),
    [
        ("directive", lambda: Story().says("Never push to main")),
        ("rejection", lambda: Story().says("Go").runs("make ship", rejected="Ship from the staging branch")),
        ("knowledge_gap", lambda: Story().says("FYI, dist is ignored on purpose")),
        ("fix", fixed),
    ],
)
def test_some_things_need_no_repeat(type, story):
    story().save()
    assert [finding.type for finding in find()] == [type]


def test_normal_work_makes_no_finding_however_often():
    for _ in range(4):
        story = Story().says("Go")
        for number in range(6):
            story.reads("a.py", offset=number)
        for number in range(5):
            story.edits("a.py").runs("pytest", error=f"{number + 1} failed")
        story.edits("a.py").runs("pytest").replies("Done.").says("commit and push")
        story.runs("git add -A && git commit -m x && git push && gh pr create").save()
    assert {"dead_end", "edit_churn", "build_loop"} <= {
        each.type for each in findings.signals_in(config.load())
    }
    assert find() == []
    assert findings.survey(config.load()).loose_failures == []


def test_a_long_turn_adds_weight_to_a_failure_in_it():
    fixed(cwd="/srv/short")
    story = fixed(cwd="/srv/long")
    for number in range(8):
        story.reads(f"{number}.py")
    story.save()
    long, short = find()
    assert (long.project, {each.type for each in long.support}) == ("/srv/long", {"dead_end", "silent_drift"})
    assert long.score > short.score


@pytest.mark.parametrize(("tasks", "dampener"), [(1, 0.75), (2, 0.75), (3, 0.5)])
def test_completed_tasks_dampen_the_score(tasks, dampener):
    story = fixed()
    (before,) = find()
    for number in range(tasks):
        task(story.says(f"Page {number}"))
    story.save()
    (after,) = find()
    assert (before.dampener, after.dampener) == (1, dampener)
    assert after.score == pytest.approx(before.score * dampener, abs=0.01)


def test_one_cause_is_one_finding_across_sessions_worktrees_and_detectors(project):
    worktree = project.parent / "shop-tax"
    (project / ".git/worktrees/tax").mkdir(parents=True)
    (project / ".git/worktrees/tax/commondir").write_text("../..\n")
    worktree.mkdir()
    (worktree / ".git").write_text(f"gitdir: {project}/.git/worktrees/tax\n")
    fixed(cwd=project)
    (first,) = find()
    fixed(cwd=worktree)
    Story(project).says("Go").runs("pytest -x", error=NOT_FOUND).save()
    (grown,) = find()
    assert (grown.id, grown.project, grown.count, len(grown.sessions)) == (first.id, str(project), 3, 3)
    assert grown.score > first.score


@pytest.mark.parametrize("days_ago", [50, 200])
def test_a_topic_keeps_its_id_when_its_first_evidence_is_decided_or_too_old(days_ago):
    first = Story(days_ago=days_ago).says("Never push to main").save()
    (original,) = find(everything=True)
    second = Story().says("From now on, do not push straight to main").save()
    for limits in ({}, {"everything": True, "decided": frozenset(first.ids)}):
        assert [(each.id, each.evidence) for each in find(**limits)] == [(original.id, second.ids)]


def test_evidence_decided_under_an_alias_stays_out(hook, project):
    hook("record", "UserPromptSubmit", prompt="Never push to main")
    story = Story(project, session="live", days_ago=0).says("Never push to main").save()
    assert find()[0].evidence != story.ids
    assert find(decided=frozenset(story.ids)) == []
    assert findings.survey(config.load(), decided=frozenset(story.ids)).remarks == []


def test_windows_projects_and_keys_follow_the_settings():
    fixed(days_ago=40)
    fixed(days_ago=40, cwd="/srv/blog")
    assert find() == []
    assert len(find(everything=True)) == len(find(since=clock.now() - 41 * clock.DAY)) == 2
    assert len(find({"signals": {"fix": {"days": 45}}}, project="/srv/blog")) == 1
    assert [each.count for each in find({"signals": {"fix": {"key": ["command"]}}}, everything=True)] == [2]
    assert find({"signals": {"fix": {"enabled": False}}}, everything=True) == []


def test_a_copied_session_does_not_recur():
    first = Story().says("Go").runs("docker ps", error="docker: command not found").save()
    copy = Story()
    copy.rows = [row | {"sessionId": copy.session} for row in first.rows]
    copy.save()
    assert find() == []
    assert len(findings.survey(config.load()).loose_failures) == 1
    Story().says("Go").runs("docker images", error="docker: command not found").save()
    assert [(each.type, each.count) for each in find()] == [("recurring_failure", 2)]


@pytest.mark.parametrize(
    ("type", "acts"),
    [
        ("repeated_request", [lambda s, w=w: s.says(w) for w in ("Update the changelog and docs",) * 3]),
        (
            "repeated_request",
            [
                lambda s, w=w: s.says(f"{w}, with strict keyboard navigation")
                for w in (
                    "Build the cart page and its totals",
                    "A modal for deleting users",
                    "Redo tabs in settings",
                )
            ],
        ),
        ("workflow", [lambda s: s.runs("docker build . && docker push a").runs("kubectl apply -f a")] * 3),
        ("workflow", [lambda s: s.runs(f"python3 -c 'import json; {'print(json.load(report)); ' * 5}'")] * 3),
    ],
)
def test_a_pattern_needs_three_sessions(type, acts):
    for act in acts:
        assert find() == []
        act(Story()).save()
    assert [(each.type, len(each.sessions)) for each in find()] == [(type, 3)]


def test_wins_are_a_finding_only_for_a_skill():
    for _ in range(3):
        task(Story().says("Go")).save()
        task(Story().types_skill("tidy")).says("Perfect").save()
    (finding,) = find()
    assert (finding.type, finding.skill, finding.support[0].type) == ("task_completed", "tidy", "praise")
    assert len([each for each in findings.survey(config.load()).latest if each.skill]) == 3


def test_a_large_finding_keeps_its_totals():
    stories = [fixed() for _ in range(KEPT + 2)]
    (finding,) = find()
    assert (len(finding.signals), finding.count, finding.calls) == (KEPT, KEPT + 2, KEPT + 2)
    assert set(finding.evidence) == {id for story in stories for id in story.ids[1:]}


def test_remarks_put_what_may_teach_first_and_leave_out_what_cannot():
    story = Story().says("Add a cart page").replies("Done.").says("yes, continue").replies("Done.")
    story.says("I prefer small commits").interrupts().says("I prefer small commits, one for each idea").save()
    assert [each.summary for each in findings.survey(config.load()).remarks] == [
        "I prefer small commits, one for each idea",
        "Add a cart page",
    ]


def test_only_what_changed_is_read_again(monkeypatch):
    fixed()
    find()
    read, original = [], analysis.analyse
    monkeypatch.setattr(
        analysis, "analyse", lambda events, config: read.append(events[0].session) or original(events, config)
    )
    new = fixed()
    cached = find()
    assert read == [new.session]
    monkeypatch.setattr(store, "read", None)
    monkeypatch.setattr(cache, "per_session", None)
    assert find() == cached


def test_sessions_behind_every_window_are_not_loaded_again(monkeypatch):
    old = Story(days_ago=200).says("Never push to main").save()
    find()
    new, loaded, take = fixed(), [], SessionAnalysis.__new__
    monkeypatch.setattr(
        SessionAnalysis, "__new__", lambda *parts: loaded.append(parts[4].session) or take(*parts)
    )
    assert [each.sessions for each in find()] == [[new.session]]
    assert set(loaded) == {new.session}
    find(everything=True)
    assert old.session in loaded


def test_packing_signals_changes_no_finding(monkeypatch):
    for _ in range(KEPT + 2):
        fixed()
    (loose,) = find()
    assert all(signal.summary and signal.facts for signal in loose.signals)
    cache.clear()
    monkeypatch.setattr(compressed, "CHUNK_SIZE", 3)
    assert find() == [loose]


def test_deleting_the_cache_changes_nothing():
    fixed()
    corrected("no, use pnpm")
    before = findings.survey(config.load())
    cache.clear()
    assert findings.survey(config.load()) == before


def test_a_shortlist_keeps_the_best_of_each_group_however_many_come():
    shortlist = Shortlist(2, lambda signal: (signal.score, signal.ts))
    for number in (3, 9, 1, 4, 8, 2, 7, 5):
        shortlist.add("many", Signal("remark", "", "", "", (str(number),), number, ""))
    shortlist.add("few", Signal("remark", "", "", "", ("0",), 0, ""))
    assert [signal.score for signal in shortlist.best()] == [9, 8, 0]
