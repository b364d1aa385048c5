"""What the person keeps having to say: for the month's tally, and as findings."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from adam import clock, files
from adam.capture.digest import digest
from adam.capture.repeats import likeness, sentences
from adam.capture.repeats.sentences import Sentence
from adam.config import Config
from adam.effects import confirmations, grouping
from adam.effects.grouping import Group
from adam.findings import ranking, scoring
from adam.findings.duplicates import Batch
from adam.findings.finding import Finding
from adam.findings.windows import Windows
from adam.journal import cache, importing, sayings, tally
from adam.journal.sayings import Prompt
from adam.language import negation
from adam.language.cues import Cues
from adam.language.wording import Wording
from adam.proposals import store
from adam.signals import settings
from adam.signals.signal import Signal
from adam.text import line

TYPE = "repeated_request"
LOOK_BACK = 90  # Days in which a thing's first saying is looked for.
SHORT_PROMPT, QUOTED = 120, 240  # Characters. A short prompt is quoted whole, with the rule's reason.
COMPARED = 50  # Of the standing instructions, the best, which keeps the time linear.
# With a link, a full path or a number, a sentence hands over the next task. With "what", it wants an answer.
_OF_THE_MOMENT = re.compile(
    r"://|(?<!\S)[/~][\w.-]*/|(?<![\w.])#?\d+\b|^(?:(?:ok|so|and)\W+)*(?:whats?|how|where|which|who)\b", re.I
)


def count(config: Config, project: str | None = None) -> tally.Tally:
    """What the person repeated this month. It is also stored for `adam status`."""
    with files.lock("journal"):  # Or `adam forget` could come between reading a quote and storing it.
        things = grouping.things(_groups(config, _recently()), tally.since())
        tally.save(things, config.capture.redact, importing.exclusions(config))
    return tally.of(things, project)


def _recently() -> str:
    return clock.iso((clock.now() // clock.DAY - LOOK_BACK) * clock.DAY)


def _groups(config: Config, start: str) -> list[Group]:
    proposals, now = store.load_all(), clock.stamp()

    def compute() -> list[Group]:
        return grouping.groups([x for x in sayings.quotable(config) if start <= x.ts <= now], proposals)

    cited = [(each.id, each.title, each.status, each.evidence) for each in proposals]
    stamp = repr((cache.journal_stamp(), start, now[:13], cited, config.capture, confirmations.stamp()))
    return cache.remember("repeated", stamp, compute, "recent" if start == _recently() else "older")


def added_to(found: Sequence[Finding], config: Config, windows: Windows) -> list[Finding]:
    """With a finding for each sentence that is said again, in place of those that say the same."""
    if TYPE in config.signals and not config.signals[TYPE].enabled:
        return list(found)
    with files.lock("journal"):
        groups = _groups(config, min(windows.starts[TYPE], _recently()))
    spoken = _by_their_rules([each for each in found if each.type in ranking.SPOKEN], config)
    others = [each for each in found if each.type not in ranking.SPOKEN]
    for repeated in _findings(groups, config, windows):
        if any(_is_within(repeated, each) for each in spoken):
            continue
        same = [each for each in spoken if not each.repeats and _is_part_of(each, repeated)]
        spoken = [each for each in spoken if each not in same]
        spoken.append(_joined(repeated, same))
    return spoken + others


def _by_their_rules(spoken: list[Finding], config: Config) -> list[Finding]:
    """A standing instruction is one sentence of a prompt. It is quoted by that, and shown once for it."""
    if not any(each.type == "directive" for each in spoken):
        return spoken
    with files.lock("journal"):
        texts = {id: saying.text for saying in sayings.quotable(config) for id in saying.ids}
    cues = Cues(config.cues)
    rules: list[Finding] = []
    for finding in (each for each in spoken if each.type == "directive"):
        signals = tuple(_with_its_rule(x, texts.get(x.events[0], ""), cues) for x in finding.signals)
        for at, rule in enumerate(rules[:COMPARED]):
            if rule.project == finding.project and _say_the_same(rule.signals[0], signals[0]):
                rules[at] = replace(rule, signals=rule.signals + signals, last=max(rule.last, finding.last))
                break
        else:
            rules.append(replace(finding, signals=signals))
    return rules + [each for each in spoken if each.type != "directive"]


def _with_its_rule(signal: Signal, prompt: str, cues: Cues) -> Signal:
    every = [each.text for each in sentences.split(prompt)]
    rule = line(" ".join(each for each in every if Wording(each, cues).states("directive")), QUOTED)
    if not rule or len(prompt) <= SHORT_PROMPT:
        return signal
    return replace(signal, summary=rule, facts=signal.facts | {"said": rule})


def _say_the_same(signal: Signal, other: Signal) -> bool:
    first, second = Sentence(signal.summary), Sentence(other.summary)
    alike = likeness.likeness(first.words, second.words) >= likeness.NEARLY_ALL
    return alike and not negation.are_opposite(signal.summary, other.summary)


def _findings(groups: Sequence[Group], config: Config, windows: Windows) -> Iterator[Finding]:
    detector = settings.tuned(config)[TYPE]
    for group in sorted(groups, key=lambda each: -len(each.said)):
        said = sorted(set(group.said), key=lambda each: each.ts)
        every = [_signal(each, _sentence_in(each, group.text)) for each in said]
        current = [signal for signal in every if signal in windows]
        text = group.text if group.lesson else _most_typical([signal.summary for signal in every])
        is_habit = len({each.session for each in said}) >= (2 if group.lesson else detector.threshold)
        if is_habit and len({each.session for each in current}) > 1 and _asks_for_a_way(text):
            id = digest(TYPE, said[0].project, *sorted(Sentence(group.text).words))[:8]
            finding = scoring.finding(Batch(id, detector, current, merged_in=[]), (), {})
            yield replace(finding, title=f"{detector.label}: {text}", repeats=text, lesson=group.lesson)


def _asks_for_a_way(text: str) -> bool:
    """A skill's name with nothing more is only how one starts it."""
    return not _OF_THE_MOMENT.search(text) and bool(Sentence(re.sub(r"(?<!\S)/\S+", "", text)).words)


def _signal(saying: Prompt, sentence: str) -> Signal:
    id, *aliases = saying.ids
    place = saying.session, saying.project, saying.ts
    return Signal(TYPE, *place, (id,), 0.6, sentence, facts={"said": sentence}, aliases=tuple(aliases))


def _sentence_in(saying: Prompt, like: str) -> str:
    words = Sentence(like).words
    every = sentences.split(saying.text) or [Sentence(saying.text)]
    return max(every, key=lambda each: likeness.likeness(each.words, words)).text


def _most_typical(texts: Sequence[str]) -> str:
    latest = [Sentence(text) for text in texts[-grouping.RECENT :]]
    return max(latest, key=lambda one: sum(likeness.likeness(one.words, x.words) for x in latest)).text


def _is_within(repeated: Finding, other: Finding) -> bool:
    """It is the same sentence as another, with something added or left out."""
    if not other.repeats or repeated.project != other.project:
        return False
    first, second = Sentence(repeated.repeats), Sentence(other.repeats)
    alike = likeness.likeness(first.words, second.words, written=True) >= likeness.NEARLY_ALL
    return alike and first.negated == second.negated


def _is_part_of(finding: Finding, repeated: Finding) -> bool:
    """A prompt can say several things, so its being cited is not enough."""
    shared = set(finding.evidence) & set(repeated.evidence)
    if not shared:
        return False
    if finding.type == TYPE:
        return 2 * len(shared) >= len(finding.evidence)
    return any(likeness.much_the_same(x.facts.get("said", ""), repeated.repeats) for x in finding.signals)


def _joined(repeated: Finding, same: Sequence[Finding]) -> Finding:
    """Under the name that the detectors gave it, which is the one that the analyst and proposals know."""
    if not same:
        return repeated
    first = max(same, key=lambda each: (each.type != TYPE, each.count))
    if first.type == TYPE or first.count < repeated.count:
        return replace(repeated, id=first.id, type=first.type, score=max(first.score, repeated.score))
    return replace(first, repeats=repeated.repeats, lesson=repeated.lesson)
