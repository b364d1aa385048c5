"""From the journal's signals to what is worth learning from.

`project` keeps to one project, `everything` lifts the windows, `since` takes their place, and signals that
hold an event in `decided` stay out. Answers are cached until the journal, the settings or the day changes.
"""

from collections.abc import Iterator
from functools import partial
from typing import TypedDict, Unpack

from adam import clock
from adam.config import Config
from adam.findings.finding import Finding
from adam.findings.surveyor import Past, Survey, Surveyor
from adam.findings.windows import Windows, window_starts
from adam.journal import cache, store, totals
from adam.journal.store import SessionFile
from adam.signals import batching, reading, settings
from adam.signals.episodes.episode import Episode
from adam.signals.reading import Reading
from adam.signals.signal import Signal

__all__ = ["Episode", "Finding", "Survey", "episodes", "find", "ids_by_event", "signals_in", "survey"]


class Limits(TypedDict, total=False):
    decided: frozenset[str]
    project: str | None
    everything: bool
    since: float | None


def find(config: Config, **limits: Unpack[Limits]) -> list[Finding]:
    """The findings, best first."""
    return survey(config, **limits).findings


def survey(config: Config, **limits: Unpack[Limits]) -> Survey:
    """Findings, remarks, loose failures and more, for the price of one."""
    scope, files = _scope(config, limits), store.session_files()

    def compute() -> Survey:
        earlier, later = _either_side_of(scope.horizon, files)
        past = _past(config, earlier, scope.horizon, slot="since" if limits.get("since") else "windows")
        surveyor = Surveyor(settings.tuned(config), scope, past)
        for each in _readings(config, later):
            surveyor.take(each)
        return surveyor.survey()

    # A slot of its own, so that asking about one project does not evict the answer for another.
    slot = repr((scope.project, limits.get("everything", False), bool(scope.decided)))
    return cache.remember(
        "survey", _settings(config) + scope.stamp + cache.journal_stamp(files), compute, slot
    )


def signals_in(config: Config, **limits: Unpack[Limits]) -> list[Signal]:
    """Every signal in its window, oldest first."""
    scope = _scope(config, limits)
    _, later = _either_side_of(scope.horizon, store.session_files())
    found = [signal for each in _readings(config, later) for signal in each.in_context() if signal in scope]
    return batching.without_candidates(settings.tuned(config), found)


def ids_by_event(config: Config, type: str) -> dict[str, str]:
    """For each event behind a signal of this type, however old, the id that a finding of it would have."""

    def compute() -> dict[str, str]:
        found = (signal for each in _readings(config) for signal in each.signals if signal.type == type)
        ids: dict[str, str] = {}
        for id, batch in batching.batches(settings.tuned(config)[type], found).items():
            for signal in batch:
                ids.update(dict.fromkeys((*signal.events, *signal.aliases), id))
        return ids

    return cache.remember("ids", _settings(config) + cache.journal_stamp(), compute, type)


def episodes(config: Config, *, project: str | None = None, since: float | None = None) -> list[Episode]:
    """Oldest first. With `since`, those that were still going then or began later."""

    def compute() -> list[Episode]:
        found = (each.episode for each in _readings(config) if each.episode)
        return sorted(found, key=lambda episode: (episode.start, episode.session))

    every = cache.remember("episodes", _settings(config) + cache.journal_stamp(), compute)
    start = clock.iso(since or 0)
    return [episode for episode in every if project in (None, episode.project) and episode.end >= start]


def _readings(config: Config, only: list[SessionFile] | None = None) -> Iterator[Reading]:
    return cache.per_session("readings", _settings(config), partial(reading.read, config=config), only)


def _either_side_of(moment: str, files: list[SessionFile]) -> tuple[list[SessionFile], list[SessionFile]]:
    """The sessions with an event before it, and those with one from then on."""
    spans = list(zip(files, totals.outlines(files), strict=True))
    earlier = [file for file, (first, _, _) in spans if first and first < moment]
    return earlier, [file for file, (_, last, _) in spans if last >= moment]


def _past(config: Config, sessions: list[SessionFile], until: str, slot: str) -> Past:
    def compute() -> Past:
        return Past.of(_readings(config, sessions), settings.tuned(config), until)

    stamp = _settings(config) + until + cache.journal_stamp(sessions)
    return cache.remember("past", stamp, compute, slot) if sessions else Past(until, {})


def _settings(config: Config) -> str:
    """Those that a reading depends on."""
    settings.check(config)
    return repr((config.signals, config.cues))


def _scope(config: Config, limits: Limits) -> Windows:
    starts = window_starts(settings.tuned(config), limits.get("everything", False), limits.get("since"))
    return Windows(starts, limits.get("project"), limits.get("decided", frozenset()))
