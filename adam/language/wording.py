"""A person's own words, made ready for cues to be looked for in them."""

import re
from functools import cached_property

from adam.capture.repeats.vocabulary import ROUTINE
from adam.language import words
from adam.language.cues import NO_APOSTROPHES, Cues

# Older transcripts do not mark a paste, so it is told by its looks.
_QUOTED = re.compile(
    r"```.*?(?:```|\Z)|`[^`\n]*`|\"[^\"\n]*\"|“[^”\n]*”|「[^」\n]*」|https?://\S+", re.DOTALL
)
_OUTPUT_LINE = re.compile(
    r"^(?:\s*[>$%❯⏺⎿●│|{}<+]|\s*\[(?!image)|\s{4}|\t|(?:\w*error|fatal|warning|remote|hint):|.*\d:\d\d:\d\d"
    r"|.*\.\w+:\d+|.*[=_─-]{5}).*",
    re.MULTILINE,
)
_FAILURE = re.compile(
    r"(?:Error|Exception|ERROR|error)(?::|\[| TS)|Traceback|\bFAIL|\d+ failed|fatal:|panic:"
    r"|npm ERR|[Ee]xit code [1-9]"
)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])|\s*\\?\n\s*")
_FILLER = re.compile(
    r"^(?:[-*¿¡\s]|\d\.|(?:ok(?:ay)?|oh(?! no)|so|hey|thanks|claude|also|h+m+|u+h*m+)\b[,.!\s]+(?=\w))+"
)
_QUESTION = re.compile(r"(?:[?？]|[吗嗎]|[すんの]か)[\W_]*$")
_ASKS = re.compile(
    r"(?:what if|how (?:do|can|about)"
    r"|(?:would|could|can|should|does|did|is|are) (?:i|we|you|it|this|that|there))\b"
)
_TAG = re.compile(r"[,，、]\s*\w+\W*$")  # "..., right?" makes a question of the whole.
_CLAUSE = re.compile(r".*(?:[,;，、]| [-–—] |:-?[()])")  # An emoticon ends one too.
_SCOLDING = "wrong incorrect stop wait told said meant actually remember forgot hmm nah sorry undo revert"


def _stated(sentence: str) -> str:
    """Of "still broken, is it the cache?", the part before the comma."""
    if _ASKS.match(sentence):
        return ""
    if not _QUESTION.search(sentence):
        return sentence
    return "" if _TAG.search(sentence) else "".join(_CLAUSE.findall(sentence))


def shows_failure(text: str) -> bool:
    return bool(_FAILURE.search(text))


class Wording:
    def __init__(self, text: str, cues: Cues) -> None:
        self.text = text
        self._cues = cues
        self._held: dict[tuple[str, str], bool] = {}  # In a short prompt, several parts are the same text.

    @cached_property
    def own(self) -> str:
        """Without what was quoted or pasted, and without reassurance, which sounds like refusal."""
        own = _OUTPUT_LINE.sub("", _QUOTED.sub("‹›", self.text.lower())).translate(NO_APOSTROPHES).strip()
        return self._cues.pattern("reassurance", own).sub("‹›", own)

    @cached_property
    def sentences(self) -> list[str]:
        return list(filter(None, (_FILLER.sub("", each) for each in _SENTENCE_END.split(self.own))))

    @cached_property
    def statements(self) -> str:
        return "\n".join(filter(None, map(_stated, self.sentences)))

    @cached_property
    def topic(self) -> frozenset[str]:
        """What it is about: its content words, without those that only say that something is wrong."""
        text = re.sub(r"https?://\S+", " ", self.text[:240].lower()).translate(NO_APOSTROPHES)
        for name in ("complaint", "persistence"):
            text = self._cues.pattern(name, text).sub(" ", text)
        return words.content_words(text) - words.table(_SCOLDING)

    @cached_property
    def routine(self) -> bool:
        return words.content_words(self.text) <= words.table(ROUTINE) or len(self.text) < 4

    def has(self, cue: str) -> bool:
        return self.holds(cue, "\n".join(self.sentences))

    def states(self, cue: str) -> bool:
        """Outside a question."""
        return self.has(cue) and self.holds(cue, self.statements)

    def leads_with(self, cue: str) -> bool:
        """People put a complaint first; further down, it is more likely part of a description."""
        return self.has(cue) and self.holds(cue, "\n".join(map(_stated, self.sentences[:2])))

    def opens_with(self, cue: str) -> bool:
        first_words = self.own[:60].partition("\n")[0]
        return self.holds(cue, first_words) or self.holds(cue, "".join(self.sentences[:1]))

    def holds(self, cue: str, text: str) -> bool:
        if (cue, text) not in self._held:
            self._held[cue, text] = bool(text and self._cues.pattern(cue, text).search(text))
        return self._held[cue, text]
