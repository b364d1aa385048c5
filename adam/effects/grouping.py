"""The things that the person said in several sessions. No model checks them, so a doubtful one stays out."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from adam.capture.repeats import likeness, sentences, vocabulary
from adam.capture.repeats.sentences import Sentence
from adam.effects.confirmations import Confirmations
from adam.journal.sayings import Prompt
from adam.journal.tally import Thing
from adam.proposals import kinds
from adam.proposals.model import Proposal
from adam.signals import WINS
from adam.signals.conversation.quoting import MARKUP, TYPED_LINES

SESSIONS = 3  # Twice may be one task, started again.
RECENT = 40  # Of the groups that share a word, only the latest are compared, which keeps the time linear.
SMALL_TALK = Sentence(vocabulary.SMALL_TALK).words
REPORTING = ("i", "im", "ive", "here", "heres")  # How a sentence starts that tells, and does not ask.
LASTING = frozenset(["always", "prefer", "want", "told", "said"])


@dataclass
class Group:
    text: str
    project: str | None
    lesson: str = ""
    said: list[Prompt] = field(default_factory=list)

    def repeats(self) -> list[Prompt]:
        """Its first saying in each session but the first."""
        firsts: dict[str, Prompt] = {}
        for saying in sorted(self.said, key=lambda each: each.ts):
            firsts.setdefault(saying.session, saying)
        return list(firsts.values())[1:]


def groups(said: Sequence[Prompt], proposals: Iterable[Proposal]) -> list[Group]:
    """Those that the analyst vouches for, and those in nearly the same words."""
    found = _by_analyst(said, proposals)
    for group in sorted(_by_wording(said), key=lambda each: -len(each.said)):
        here = (each for each in found if each.project in (None, group.project))
        if same := next((each for each in here if _is_same(group, each)), None):
            same.said += group.said
        else:
            found.append(group)
    return found


def things(found: Sequence[Group], since: str) -> list[Thing]:
    """Most repeated first. A prompt that says several things counts once, for the most repeated of them."""
    left = [(group, [each for each in group.repeats() if each.ts >= since]) for group in found]
    counted = []
    while left := [(group, repeats) for group, repeats in left if repeats]:
        group, repeats = max(left, key=lambda pair: len(pair[1]))
        counted.append(Thing(group.text, group.lesson, [(x.ts, x.project, x.ids[0]) for x in repeats]))
        taken = set(repeats)
        left = [(other, [each for each in theirs if each not in taken]) for other, theirs in left]
    return counted


def _is_same(group: Group, other: Group) -> bool:
    """Both are known to be repeated, so less will do: one thing must not be listed in two wordings."""
    first, second = Sentence(group.text), Sentence(other.text)
    subjects = likeness.likeness(
        first.words - likeness.EVERYDAY, second.words - likeness.EVERYDAY, written=True
    )
    if subjects >= likeness.MUCH_THE_SAME and first.negated == second.negated:
        return len(first.words & second.words) >= 2
    return likeness.Gist(likeness.gist(other.text)).is_said_by(first)


def _by_analyst(said: Sequence[Prompt], proposals: Iterable[Proposal]) -> list[Group]:
    found, citing, analyst = {}, defaultdict(set), Confirmations()
    for proposal in proposals:
        if proposal.kind not in kinds.TEMPLATES and not proposal.turned_down:
            found[proposal.id] = Group(proposal.title, proposal.project, proposal.id)
            is_analysts = proposal.source in ("analyst", "deep") and proposal.signal not in WINS
            for id in proposal.evidence if is_analysts else ():
                citing[id].add(proposal.id)
    for saying in said:
        lessons = analyst.confirmed(saying).union(*(citing.get(id, ()) for id in saying.ids))
        for id in lessons & found.keys():
            found[id].said.append(saying)
    return [group for group in found.values() if group.said]


def _by_wording(said: Sequence[Prompt]) -> list[Group]:
    found: list[tuple[Sentence, Group]] = []
    by_word: dict[tuple[str, str], list[tuple[Sentence, Group]]] = defaultdict(list)
    for saying in filter(_looks_typed, said):
        for sentence in filter(_asks_for_something, sentences.split(saying.text)):
            keys = [(saying.project, word) for word in sorted(sentence.words - likeness.EVERYDAY)]
            near = (pair for key in keys for pair in by_word[key][-RECENT:])
            group = next((group for first, group in near if _is_nearly(sentence, first)), None)
            if group is None:
                group = Group(sentence.text, saying.project)
                found.append((sentence, group))
                for key in keys:
                    by_word[key].append(found[-1])
            group.said.append(saying)
    return [group for first, group in found if _is_habit(first, group)]


def _looks_typed(saying: Prompt) -> bool:
    lines = [line.strip() for line in saying.text.splitlines() if line.strip()]
    return len(lines) <= TYPED_LINES and not any(line.startswith(MARKUP) for line in lines)


def _asks_for_something(sentence: Sentence) -> bool:
    if len(sentence.words) < 2 or sentence.words <= likeness.EVERYDAY | SMALL_TALK:
        return False
    if sentence.text.istitle():  # A heading in something pasted.
        return False
    return sentence.tokens[0] not in REPORTING or _sounds_lasting(sentence)


def _sounds_lasting(sentence: Sentence) -> bool:
    return sentence.negated or not LASTING.isdisjoint(sentence.tokens)


def _is_nearly(sentence: Sentence, other: Sentence) -> bool:
    alike = likeness.likeness(sentence.words, other.words) >= likeness.NEARLY_ALL
    return alike and sentence.negated == other.negated


def _is_habit(first: Sentence, group: Group) -> bool:
    """Many sessions on one day may be a script's, or one task shared out."""
    sessions, days = {each.session for each in group.said}, {each.ts[:10] for each in group.said}
    return len(sessions) >= SESSIONS and (len(days) > 1 or _sounds_lasting(first))
