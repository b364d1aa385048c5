"""Merges the batches of different detectors that saw the same thing, so that it is shown once."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from adam.signals.detector import Detector
from adam.signals.signal import Signal, event_ids


class Batch(NamedTuple):
    id: str
    detector: Detector
    signals: list[Signal]
    merged_in: list[Signal]  # Other detectors' signals of the same problem, about other events.


def merge(batches: Iterable[Batch]) -> list[Batch]:
    """A batch that shares its events with one of higher worth is merged into it, adding its new signals."""
    kept: list[Batch] = []
    owners: dict[str, int] = {}  # For each event, the index in `kept` of the batch that has it.
    for batch in sorted(batches, key=lambda each: (-each.detector.worth, -len(each.signals), each.id)):
        if batch.detector.role == "win":
            kept.append(batch)
            continue
        new = [signal for signal in batch.signals if owners.keys().isdisjoint(signal.events)]
        shared = Counter(owners[id] for id in event_ids(batch.signals) if id in owners)
        owner = shared.most_common(1)[0][0] if shared else len(kept)
        if shared and _is_duplicate(batch, new, kept[owner]):
            kept[owner].merged_in.extend(new)
        else:
            owner = len(kept)
            kept.append(batch)
        owners.update(dict.fromkeys(event_ids(new), owner))
    return kept


def _is_duplicate(batch: Batch, new: list[Signal], owner: Batch) -> bool:
    """It adds no new project, and either half of its signals are shared or it is the same failure."""
    fingerprint, theirs = batch.signals[0].facts.get("fingerprint"), owner.signals[0].facts
    of_any_project = "where" in owner.detector.key and theirs.get("where") == ""
    if not of_any_project and {each.project for each in new} - {each.project for each in owner.signals}:
        return False
    same_failure = fingerprint is not None and fingerprint in (theirs.get("fingerprint"), theirs.get("error"))
    return same_failure or len(new) * 2 <= len(batch.signals)
