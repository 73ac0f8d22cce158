"""A board has the numbers that players choose and balls are drawn from. The odds of a catch are here too."""

import secrets
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from math import comb
from typing import TypeAlias

from keno import Value

MAX_BALLS = 80
MAX_SPOTS = 20  # on any ticket, with or without ways
ANY_SPOTS = range(1, MAX_SPOTS + 1)
USUAL_MAX_SPOTS = 10  # that of the shipped tables
USUAL_SPOTS = 7

Numbers: TypeAlias = tuple[int, ...]  # on a ticket: all different, and ascending


class Board(Value):
    balls: int
    drawn: int

    @property
    def numbers(self) -> range:
        return range(1, self.balls + 1)

    def random_numbers(self, count: int, taken: Numbers) -> list[int]:
        """Returns numbers from the system's randomness, since ones made from a secret seed would leak it."""
        return secrets.SystemRandom().sample([n for n in self.numbers if n not in taken], count)

    def quick_pick(self, spots: int, kept: Numbers = ()) -> Numbers:
        return tuple(sorted([*kept, *self.random_numbers(spots - len(kept), kept)]))


STANDARD_BOARD = Board(balls=80, drawn=20)


class Catch(Value):
    """A catch is so many hits on a ticket of so many spots."""

    spots: int
    hits: int


def format_numbers(numbers: Iterable[int]) -> str:
    return " ".join(map(str, numbers))


def parse_numbers(text: str) -> tuple[int, ...]:
    """Returns the numbers that `format_numbers` wrote. `keno.parsing.numbers` reads what players type."""
    return tuple(map(int, text.split()))


def parse_groups(text: str) -> tuple[Numbers, ...]:
    """Returns the stored numbers of each group, which have a slash between them."""
    return tuple(map(parse_numbers, text.split("/")))


def usual_spots(allowed: Sequence[int]) -> int:
    return min(allowed, key=lambda spots: abs(spots - USUAL_SPOTS))


@cache
def chance(board: Board, spots: int, hits: int) -> Fraction:
    """Returns the chance of exactly `hits` on a ticket of `spots` numbers."""
    if hits > board.drawn:
        return Fraction()
    ways = comb(board.drawn, hits) * comb(board.balls - board.drawn, spots - hits)
    return Fraction(ways, comb(board.balls, spots))


def chance_at_least(board: Board, spots: int, hits: int) -> Fraction:
    return sum((chance(board, spots, more) for more in range(hits, spots + 1)), Fraction())


@cache
def luck(board: Board, spots: int, hits: int) -> int:
    """Returns how rare a catch is, as a whole number that a database can sort.

    It is N in "1 in N to do at least this well", in millionths, which tells any two catches apart.
    """
    return int(1_000_000 / chance_at_least(board, spots, hits)) if hits else 0


@cache
def catch_with_luck(rarity: int) -> Catch:
    catches = (
        Catch(spots=spots, hits=hits) for spots in range(1, USUAL_MAX_SPOTS + 1) for hits in range(spots + 1)
    )
    return next(catch for catch in catches if luck(STANDARD_BOARD, catch.spots, catch.hits) == rarity)
