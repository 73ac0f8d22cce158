"""Markdown tables of figures beside their targets."""

import sys
from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Target(NamedTuple):
    """A bound on ours divided by theirs."""

    ratio: float
    at_most: bool = False

    def judge(self, ours: float, theirs: float) -> list[str]:
        """The cells for the ratio, the target and the verdict."""
        ratio = ours / theirs
        met = ratio <= self.ratio if self.at_most else ratio >= self.ratio
        return [f"{ratio:.2f}x", f"{'≤' if self.at_most else '≥'} {self.ratio:g}x", verdict(met)]


def verdict(is_met: bool) -> str:
    return "met" if is_met else "missed"


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))


def progress(text: str) -> None:
    """Goes to stderr, so that stdout can be pasted into the docs."""
    print(text, file=sys.stderr, flush=True)
