"""From the journal's signals to what is worth learning from.

`project` selects one project, `everything` ignores the windows, `since` replaces them, and signals with an
event in `decided` are left out. Answers are cached until the journal, the settings or the day changes.
"""

from collections.abc import Iterator
from functools import partial
from itertools import chain
from typing import TypedDict, Unpack

from adam import clock
from adam.config import Config
from adam.findings.builder import Survey, SurveyBuilder, Topics, topics_before
from adam.findings.finding import Finding
from adam.findings.windows import Windows, window_starts
from adam.journal import cache, projects, store, totals
from adam.journal.projects import applies
from adam.journal.store import SessionFile
from adam.signals import analysis, batching, settings
from adam.signals.analysis import SessionAnalysis
from adam.signals.episodes.episode import Episode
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
    """The findings, and the remarks and failures that are in none, from one pass over the journal."""
    windows, files = windows_for(config, **limits), store.session_files()

    def compute() -> Survey:
        earlier, later = _split_at(windows.cutoff, files)
        old = _old_topics(config, earlier, windows.cutoff, slot="since" if limits.get("since") else "windows")
        builder = SurveyBuilder(settings.tuned(config), windows, old)
        for each in _analyses(config, later):
            builder.add(each)
        return builder.build()

    # A slot of its own, so that asking about one project does not evict the answer for another.
    slot = repr((windows.project, limits.get("everything", False), bool(windows.decided)))
    stamp = _settings(config) + windows.stamp + cache.journal_stamp(files)
    return cache.remember("survey", stamp, compute, slot)


def signals_in(config: Config, **limits: Unpack[Limits]) -> list[Signal]:
    """Every signal in its window, oldest first."""
    windows = windows_for(config, **limits)
    _, later = _split_at(windows.cutoff, store.session_files())
    found = []
    for session in _analyses(config, later):
        found += [signal for signal in session.with_contexts() if signal in windows]
    return batching.without_candidates(settings.tuned(config), found)


def ids_by_event(config: Config, type: str) -> dict[str, str]:
    """For each event behind a signal of this type, however old, the id that a finding of it would have."""

    def compute() -> dict[str, str]:
        found = (signal for each in _analyses(config) for signal in each.signals if signal.type == type)
        ids: dict[str, str] = {}
        for id, batch in batching.batches(settings.tuned(config)[type], found).items():
            for signal in batch:
                ids.update(dict.fromkeys((*signal.events, *signal.aliases), id))
        return ids

    return cache.remember("ids", _settings(config) + cache.journal_stamp(), compute, type)


def episodes(config: Config, *, project: str | None = None, since: float | None = None) -> list[Episode]:
    """Oldest first. With `since`, those that were still going then or began later."""

    def compute() -> list[Episode]:
        found = (each.episode for each in _analyses(config) if each.episode)
        return sorted(found, key=lambda episode: (episode.start, episode.session))

    every = cache.remember("episodes", _settings(config) + cache.journal_stamp(), compute)
    start = clock.iso(since or 0)
    return [episode for episode in every if applies(project, episode.project) and episode.end >= start]


def _analyses(config: Config, only: list[SessionFile] | None = None) -> Iterator[SessionAnalysis]:
    # Under another name, the rows that earlier releases cached would never be replaced or dropped.
    return cache.per_session("readings", _settings(config), partial(analysis.analyse, config=config), only)


def _split_at(moment: str, files: list[SessionFile]) -> tuple[list[SessionFile], list[SessionFile]]:
    """The sessions with an event before it, and those with one from then on."""
    spans = list(zip(files, totals.outlines(files), strict=True))
    earlier = [file for file, (first, _, _) in spans if first and first < moment]
    return earlier, [file for file, (_, last, _) in spans if last >= moment]


def _old_topics(config: Config, sessions: list[SessionFile], cutoff: str, slot: str) -> Topics:
    def compute() -> Topics:
        signals = chain.from_iterable(session.signals for session in _analyses(config, sessions))
        return topics_before(signals, settings.tuned(config), cutoff)

    stamp = _settings(config) + cutoff + cache.journal_stamp(sessions)
    return cache.remember("past", stamp, compute, slot) if sessions else {}


def _settings(config: Config) -> str:
    """The settings that a session's analysis depends on, as part of a cache key."""
    settings.check(config)
    return repr((config.signals, config.cues))


def windows_for(config: Config, **limits: Unpack[Limits]) -> Windows:
    starts = window_starts(settings.tuned(config), limits.get("everything", False), limits.get("since"))
    project = limits.get("project")
    return Windows(starts, project and projects.load().name(project), limits.get("decided", frozenset()))
