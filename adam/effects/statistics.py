"""Telling a change from chance, in samples that are small and that are looked at again and again."""

from collections import Counter
from collections.abc import Sequence
from math import exp, lgamma, log, sqrt
from statistics import NormalDist
from typing import NamedTuple

Z = 1.96  # For a 95% interval.


class Share(NamedTuple):
    hits: int
    of: int

    @property
    def rate(self) -> float | None:
        return self.hits / self.of if self.of else None

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, which stays sound for few cases and for rates near 0 or 1."""
        if not self.of:
            return 0, 1
        middle = self.hits + Z**2 / 2
        spread = Z * sqrt(self.hits * (self.of - self.hits) / self.of + Z**2 / 4)
        return max(0, (middle - spread) / (self.of + Z**2)), min(1, (middle + spread) / (self.of + Z**2))


def chance_higher(share: Share, than: Share) -> float:
    """That the true rate behind one share is above another's, if any rate was as likely beforehand.

    Each rate then follows a beta distribution, and with whole counts the integral is a finite sum.
    """
    a, b = share.hits + 1, share.of - share.hits + 1
    c, d = than.hits + 1, than.of - than.hits + 1
    terms = (_log_beta(a + i, b + d) - log(d + i) - _log_beta(1 + i, d) - _log_beta(a, b) for i in range(c))
    return min(1, max(0, 1 - sum(map(exp, terms))))


def ratio_interval(share: Share, to: Share) -> tuple[float, float]:
    """Of one rate over another. Half a hit is added to each, so that none is zero."""
    both = [(each.hits + 0.5, each.of + 0.5) for each in (share, to)]
    over, under = (log(hits / of) for hits, of in both)
    middle = over - under
    spread = Z * sqrt(sum(1 / hits - 1 / of for hits, of in both))
    return exp(middle - spread), exp(middle + spread)


def chance_larger(values: Sequence[float], than: Sequence[float]) -> float:
    """That one sample tends to be the larger: Mann and Whitney's test, which one long session cannot sway."""
    ours, theirs, size = Counter(values), Counter(than), len(values) + len(than)
    if len(ours + theirs) < 2:
        return 0.5
    lead = sum(m * n * ((x > y) - (x < y)) for x, m in ours.items() for y, n in theirs.items()) / 2
    ties = sum(count**3 - count for count in (ours + theirs).values()) / (size * (size - 1))
    return NormalDist().cdf(lead / sqrt(len(values) * len(than) * (size + 1 - ties) / 12))


def _log_beta(a: int, b: int) -> float:
    return lgamma(a) + lgamma(b) - lgamma(a + b)
