import shutil

import pytest

from adam import paths
from adam.capture import secrets
from adam.capture.record import append
from adam.capture.secrets import MARK
from adam.journal import redacting
from adam.journal import store as journal
from adam.proposals import store
from adam.proposals.model import Diagnosis, Proposal
from adam.reflect import runs
from tests import faults
from tests.journal.helpers import configure, events, holding, prompts, record
from tests.story import Story

LOGIN = "login with admin@shop.test / Zebra91x!"


@pytest.fixture
def old_history():
    """As an earlier redactor left it."""
    call = record("b", kind="call", words=[["env", "SMTP_PASS=[redacted]", "efgh", "ijkl", "mnop"]])
    journal.add("s1", [record("a", text=LOGIN), call])
    diagnosis = Diagnosis(trigger="t", action="a", mismatch="m", outcome="o", quote="Zebra91x!")
    store.save(
        Proposal(kind="rule", title="t", name="ask", text="Ask.", source="analyst", diagnosis=diagnosis)
    )
    runs.save(runs.Run(notes=[LOGIN]))
    paths.data("reports").mkdir()
    paths.data("reports/report.html").write_text(f"<q>{LOGIN}</q><p>Kept &amp; whole</p>")
    paths.data("reports/review.md").write_text(f"> {LOGIN}\n")


def test_an_old_journal_and_all_that_quotes_it_are_redacted_again(adam, old_history):
    assert adam("scan", "--all").code == 0
    assert holding("Zebra91x", "ijkl") == []
    clean = LOGIN.replace("Zebra91x!", MARK)
    assert (prompts(), runs.latest().notes, store.load_all()[0].diagnosis.quote) == ([clean], [clean], MARK)
    assert paths.data("reports/report.html").read_text() == f"<q>{clean}</q><p>Kept &amp; whole</p>"


def test_it_is_done_once_for_each_version_and_new_pattern_and_never_by_status(adam, monkeypatch):
    Story().says("See ACME-1234").save()
    passes, missed = [], redacting.missed
    monkeypatch.setattr(redacting, "missed", lambda previews: passes.append(1) or missed(previews))

    def passes_of(*commands):
        passes.clear()
        assert all(adam(command).code == 0 for command in commands)
        return len(passes)

    assert (passes_of("status"), passes_of("events", "events")) == (0, 1)
    configure("[capture]\nredact = ['ACME-\\d+']\n")
    assert (passes_of("status"), passes_of("import", "events"), prompts()) == (0, 1, [f"See {MARK}"])
    assert holding("ACME-1234") == []
    configure("")
    assert passes_of("events") == 0
    monkeypatch.setattr(secrets, "VERSION", secrets.VERSION + 1)
    assert passes_of("events", "events") == 1


def test_what_a_hook_writes_meanwhile_is_kept(hook, old_history):
    def clean(text):
        if text == LOGIN and len(events()) == 2:
            hook("record", "UserPromptSubmit", session_id="s1", prompt="Meanwhile")
        return secrets.redact(text)

    assert redacting.rewrite([append.path_of("s1")], clean) == (2, 1)
    assert prompts()[1:] == ["Meanwhile"]


def test_a_pass_that_is_cut_short_is_finished_by_the_next_command(adam, home, old_history):
    shutil.copytree(paths.data(), home / "start")
    for fault in faults.each("kill"):
        shutil.rmtree(paths.data())
        shutil.copytree(home / "start", paths.data())
        with fault:
            adam("events")
        assert (len(adam("events", "--json").lines), holding("Zebra91x")) == (2, []), fault
