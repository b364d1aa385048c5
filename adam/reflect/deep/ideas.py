"""A lens's reply: each idea is checked against the journal, or against the records in its pack."""

from typing import Any, Literal

from pydantic import Field

from adam.config import Config
from adam.errors import AdamError
from adam.journal import store as journal
from adam.journal.events import Event
from adam.proposals import kinds, planning
from adam.proposals.model import Diagnosis, Line, Proposal
from adam.reflect import diagnose, replies, runs
from adam.reflect.deep import lenses, reviews
from adam.reflect.deep.reviews import ADVICE, Idea, Review
from adam.reflect.pack import unquote
from adam.reflect.replies import Outcome
from adam.text import line

MOST = 3  # For each lens.
NOTE = 600


class Item(diagnose.Item):
    change: Line = Field(max_length=600)
    settings: dict[str, Any] = {}
    effort: Literal["small", "medium", "large"] | None = None


def submit(lens: str, run: runs.Run, reply: dict[str, Any], config: Config) -> Outcome:
    if "ideas" not in reply:
        raise replies.InvalidReply('The reply has no "ideas" list.', hint="Give one, even if it is empty.")
    outcome, review = Outcome(), reviews.of(run)
    kept: list[Idea] = []
    for label, item in replies.items(reply, "ideas", Item, outcome):
        ids = [id.strip("[] ") for id in item.evidence]
        records = [id for id in ids if id in review.records and lenses.LENSES[lens].rests_on_records]
        events = journal.lookup([run.shown[id] for id in ids if id in run.shown], ids)
        if len(kept) == MOST:
            outcome.drop(label, f"a lens gives at most {MOST} ideas", mendable=False)
        elif fault := _unfounded(item, ids, events, records, run, review) or _unfit(item, lens):
            outcome.drop(label, fault)
        else:
            kept.append(_idea(f"{lens}-{len(kept) + 1}", lens, item, events, records, review))
    first_try = [idea for idea in review.ideas if idea.lens == lens]
    kept = max(kept, first_try, key=len)  # A retry that does worse loses nothing.
    review.ideas = [idea for idea in review.ideas if idea.lens != lens] + kept
    review.summaries[lens] = _note(reply, "summary") or review.summaries.get(lens, "")
    if lens == "meta":
        review.strategy = _note(reply, "strategy") or review.strategy
    reviews.save(review)
    outcome.kept = [idea.id for idea in kept]
    return outcome


def _note(reply: dict[str, Any], key: str) -> str:
    return line(note, NOTE) if isinstance(note := reply.get(key), str) else ""


def _unfounded(
    item: Item, ids: list[str], events: list[Event], records: list[str], run: runs.Run, review: Review
) -> str | None:
    for id in ids:
        if id not in records and not (id in run.shown and any(event.known_as([id]) for event in events)):
            return f"the evidence id {id[:80]} is not in the pack"
    words = unquote(item.quote).strip(' "`…')
    in_a_record = bool(words) and any(words in unquote(review.records[id].text) for id in records)
    if not (in_a_record or diagnose.is_real(item.quote, events)):
        return "the quote is not in the cited evidence; copy a few words exactly from one piece of it"
    return None


def _unfit(item: Item, lens: str) -> str | None:
    if item.kind not in (*kinds.PROPOSABLE, ADVICE):
        return f"there is no kind {item.kind[:40]}"
    if lens == "tools" and not item.effort:
        return 'it needs an "effort": small, medium or large'
    if item.kind == "harness_edit":
        tuning = Proposal(
            kind=item.kind, title="", text="-", name="idea", source="deep", settings=item.settings
        )
        try:
            planning.check_shape(tuning)
        except AdamError as error:
            return error.message
    return None


def _idea(id: str, lens: str, item: Item, events: list[Event], records: list[str], review: Review) -> Idea:
    projects = {event.project for event in events} | {review.records[id].project for id in records}
    return Idea(
        id=id,
        lens=lens,
        kind=item.kind,
        change=item.change,
        diagnosis=Diagnosis(**item.model_dump(include=set(Diagnosis.model_fields))),
        events={event.id: event.session for event in events},
        records=records,
        project=(projects.pop() or None) if len(projects) == 1 else None,
        skills=sorted({event.skill for event in events} - {""}),
        settings=item.settings if item.kind == "harness_edit" else {},
        effort=item.effort or "",
    )
