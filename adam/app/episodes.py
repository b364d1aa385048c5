"""An episode with what became known of it afterwards: its rating, and what the analyst made of it."""

from collections import defaultdict
from typing import NamedTuple

from adam import findings
from adam.config import Config
from adam.effects import ratings
from adam.proposals import store
from adam.signals.episodes.episode import Episode


class Diagnosed(NamedTuple):
    cause: str
    cure: str
    lesson: str  # The proposal's id.
    status: str


class Reviewed(NamedTuple):
    episode: Episode
    rating: ratings.Rating | None
    diagnoses: list[Diagnosed]

    @property
    def words(self) -> str:
        episode, comment = self.episode, self.rating.comment if self.rating else ""
        diagnosed = [part for each in self.diagnoses for part in (each.cause, each.cure, each.lesson)]
        return " ".join((episode.title, episode.task, *episode.tags, *episode.skills, comment, *diagnosed))


def reviewed(config: Config, project: str | None = None, since: float | None = None) -> list[Reviewed]:
    latest = {each.target: each for each in ratings.load() if each.kind == "session"}
    diagnoses: defaultdict[str, list[Diagnosed]] = defaultdict(list)
    for each in store.load_all():
        if each.diagnosis:
            for session in each.sessions:
                diagnoses[session].append(Diagnosed(each.diagnosis.mismatch, each.text, each.id, each.status))
    return [
        Reviewed(episode, latest.get(episode.session), diagnoses[episode.session])
        for episode in findings.episodes(config, project=project, since=since)
    ]
