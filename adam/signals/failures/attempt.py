"""A failure and a later call that worked, which may or may not be its repair."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from adam.journal.events import Event
from adam.signals.failures.causes import INCIDENTAL
from adam.signals.failures.failure import Failure
from adam.signals.steps import Step, steps

# How sure it is that a repair will be needed again.
CERTAIN, PROBABLE, POSSIBLE = 0.9, 0.7, 0.5
_INSTALL = re.compile(r"\b(?:install|i|add|ci|sync|init|login|tidy|get|venv)\b(?![/.])")


class Repair(NamedTuple):
    how: str
    worked: str
    score: float
    cure: str = ""  # The general lesson in it, if code can tell.


class Attempt(NamedTuple):
    failure: Failure
    call: Event
    between: Sequence[Event]
    edited: bool

    @property
    def left_sandbox(self) -> bool:
        return "no_sandbox" in self.call.flags and "no_sandbox" not in self.failure.call.flags

    def error_suggests(self, *remedies: str) -> bool:
        error = self.failure.call.error
        return any(re.search(rf"(?<![\w-]){re.escape(each)}(?![\w-])", error) for each in remedies)

    def score(self, *remedies: str) -> float:
        """Of a repair that has no general cure."""
        is_incidental = self.failure.cause in INCIDENTAL and not self.error_suggests(*remedies)
        return POSSIBLE if is_incidental else PROBABLE

    def candidates(self) -> list[Step]:
        """A step that only looks repairs no action. After `a || b`, it is not known which of them worked."""
        if self.failure.step and self.failure.step.kind == "look":
            return list(steps(self.call))
        return [] if "||" in self.call.command else [x for x in steps(self.call) if x.kind != "look"]

    def new_steps_before(self, step: Step) -> list[Step]:
        """The steps that worked since the failure and before this one, but for the failed call's own."""
        earlier: list[Step] = []
        for call in self.between:
            if call.worked:
                earlier += steps(call)
        own = steps(self.call)
        earlier += own[: own.index(step)]
        tried = {each.words for each in steps(self.failure.call)}
        return [each for each in earlier if each.words not in tried]

    def preparations(self, step: Step) -> list[Step]:
        """The new steps that this one may have needed first."""
        return [each for each in self.new_steps_before(step) if each.prepares and each.head != step.head]

    def moved(self, step: Step) -> bool:
        """It ran in another folder than the step that failed, which may be all that it took."""
        failed = self.failure.step
        return failed is not None and failed.folder(self.failure.call) != step.folder(self.call)

    def is_alone(self, step: Step) -> bool:
        """No other step since the failure can be why this one worked."""
        return not any(each.prepares for each in self.new_steps_before(step))

    def _exports(self, step: Step) -> list[Step]:
        return [each for each in self.new_steps_before(step) if each.program == "export"]

    def with_exports(self, step: Step) -> str:
        return " && ".join(each.text for each in (*self._exports(step), step))

    def new_variables(self, failed: Step, step: Step) -> dict[str, str]:
        words = [word for each in (*self._exports(step), step) for word in (*each.env, *each.words)]
        new = (word.partition("=") for word in words if word not in (*failed.env, *failed.words))
        return {name: value for name, sign, value in new if sign and re.fullmatch(r"[A-Z_][A-Z\d_]*", name)}

    def in_project(self, text: str) -> str:
        """With paths from the project's root, which are the same in every checkout."""
        return text.replace(f"{self.call.root}/", "./") if self.call.root else text


def is_install(words: Sequence[str]) -> bool:
    """An install, a login or the like. It is needed only once, so it makes no lesson."""
    return bool(_INSTALL.search(" ".join(words)))


def same_file(one: str, other: str) -> bool:
    """Whether one path ends with the other, as when a file is named from two different folders."""
    shorter, longer = sorted((one.removeprefix("./"), other.removeprefix("./")), key=len)
    return bool(shorter) and longer.endswith("/" + shorter)
