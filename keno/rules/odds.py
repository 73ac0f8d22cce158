"""Exact chances for a game that draws 20 of 80."""

from fractions import Fraction
from functools import cache
from math import comb

from keno.rules.picks import BALLS, DRAWN, MAX_SPOTS


@cache
def chance(spots: int, hits: int) -> Fraction:
    """Of exactly `hits` on a ticket of `spots` numbers."""
    return Fraction(comb(DRAWN, hits) * comb(BALLS - DRAWN, spots - hits), comb(BALLS, spots))


def chance_at_least(spots: int, hits: int) -> Fraction:
    return sum((chance(spots, more) for more in range(hits, spots + 1)), Fraction())


@cache
def luck(spots: int, hits: int) -> int:
    """How rare a catch is, as a whole number that a database can sort.

    It is N in "1 in N to do at least this well", in millionths, which tells any two catches apart.
    """
    return int(1_000_000 / chance_at_least(spots, hits)) if hits else 0


@cache
def catch_of(rarity: int) -> tuple[int, int]:
    """The spots and hits that have this `luck`."""
    catches = ((spots, hits) for spots in range(1, MAX_SPOTS + 1) for hits in range(spots + 1))
    return next(catch for catch in catches if luck(*catch) == rarity)
