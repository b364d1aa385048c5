"""The lenses, as one table. Each fills a pack of its own, under the prompt of the same name."""

from collections.abc import Callable
from typing import NamedTuple

from adam.config import Config
from adam.reflect import runs
from adam.reflect.deep import briefs, reviews
from adam.reflect.deep.lenses import efficiency, failures, meta, retrospective, satisfaction, tools
from adam.reflect.deep.lenses.builder import LensBuilder
from adam.reflect.pack import Pack


class Lens(NamedTuple):
    fill: Callable[[LensBuilder], None]
    cites_records: bool = False  # Its ideas may cite lessons, reviews and problems in place of events.


LENSES = {
    "failures": Lens(failures.fill),
    "efficiency": Lens(efficiency.fill),
    "satisfaction": Lens(satisfaction.fill),
    "retrospective": Lens(retrospective.fill, cites_records=True),
    "tools": Lens(tools.fill),
    "meta": Lens(meta.fill, cites_records=True),
}


def build(name: str, run: runs.Run, review: reviews.Review, config: Config) -> LensBuilder:
    lens = LensBuilder(run, review, config)
    briefs.open_with(lens.pack, name, config)
    start = review.now.start[:10] if review.before else "the start"
    lens.pack.add(f"\n# Evidence, from {start} to {review.now.end[:10]}")
    LENSES[name].fill(lens)
    return lens


def prepare(name: str, run: runs.Run, config: Config) -> Pack:
    review = reviews.of(run)
    lens = build(name, run, review, config)
    run.shown |= lens.pack.quoted
    review.read = sorted(set(run.shown.values()))
    review.records |= lens.records
    reviews.save(review)
    notes = [] if lens.pack.quoted or lens.records else ["There is no evidence. Reply with no ideas."]
    return lens.pack.close(run.begin(name), *notes)
