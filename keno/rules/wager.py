"""Bets on where the balls fall, rather than on numbers. They are made on the standard board only."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Self

from keno.rules.board import (
    STANDARD_BOARD,
    USUAL_MAX_SPOTS,
    Catch,
    Numbers,
    chance,
    format_numbers,
    luck,
    parse_numbers,
)
from keno.rules.draw import WHEEL_MEAN, Draw
from keno.rules.money import MILLICENTS_PER_CENT, Cents, Millicents, part_of
from keno.rules.paytable import JACKPOT_SHARE, PayTable

_HALF = STANDARD_BOARD.balls // 2
_EVEN_SHARE = STANDARD_BOARD.drawn // 2


class SideBet(StrEnum):
    """The values are stored, and are part of a ticket's line."""

    TOP = auto()
    BOTTOM = auto()
    ODD = auto()
    EVEN = auto()
    SPLIT = auto()  # ten in the top half, and so ten in the bottom

    @property
    def half(self) -> range:
        """The numbers that count as its hits."""
        numbers = STANDARD_BOARD.numbers
        match self:
            case SideBet.TOP | SideBet.SPLIT:
                return numbers[:_HALF]
            case SideBet.BOTTOM:
                return numbers[_HALF:]
            case SideBet.ODD:
                return numbers[::2]
            case SideBet.EVEN:
                return numbers[1::2]

    @property
    def pay(self) -> Fraction:
        """Rounds on record are audited against these, so a new pay needs a new kind of bet."""
        return Fraction("4.7") if self is SideBet.SPLIT else Fraction("2.4")

    def wins_with(self, hits: int) -> bool:
        return hits == _EVEN_SHARE if self is SideBet.SPLIT else hits > _EVEN_SHARE

    @property
    def chance(self) -> Fraction:
        winning = filter(self.wins_with, range(STANDARD_BOARD.drawn + 1))
        return sum((chance(STANDARD_BOARD, len(self.half), hits) for hits in winning), Fraction())


MAX_WAYS = 2_000
MAX_NUMBERS = 20  # on a way ticket


@dataclass(frozen=True, kw_only=True)
class Ways:
    groups: tuple[Numbers, ...]  # a group of one number is called a king
    spots: tuple[int, ...]  # the sizes of way that are played, ascending

    @cached_property
    def numbers(self) -> Numbers:
        return tuple(sorted(number for group in self.groups for number in group))

    @cached_property
    def counts(self) -> Mapping[int, int]:
        """How many ways are played of each size."""
        possible = possible_ways(self.groups)
        return {spots: possible.get(spots, 0) for spots in self.spots}

    @cached_property
    def count(self) -> int:
        return sum(self.counts.values())

    @property
    def has_groups(self) -> bool:
        """Rather than only kings."""
        return len(self.groups) < len(self.numbers)

    def catches(self, balls: Collection[int]) -> Mapping[Catch, int]:
        """How many of the played ways have each catch."""
        drawn = set(balls)
        groups = sorted((len(group), len(drawn.intersection(group))) for group in self.groups)
        return _count_catches(tuple(groups), self.spots)


def kings(numbers: Iterable[int]) -> tuple[Numbers, ...]:
    return tuple((number,) for number in numbers)


def playable_ways(groups: Iterable[Numbers], allowed: Collection[int]) -> dict[int, int]:
    """The possible ways whose size is `allowed`, and that are not too many by themselves."""
    possible = possible_ways(groups).items()
    return {spots: count for spots, count in possible if spots in allowed and count <= MAX_WAYS}


def possible_ways(groups: Iterable[Numbers]) -> dict[int, int]:
    """How many ways these groups make of each size, smallest first."""
    sizes = sorted(len(group) for group in groups)
    found = _count_catches(tuple((size, 0) for size in sizes), tuple(range(1, sum(sizes) + 1)))
    return {catch.spots: count for catch, count in found.items()}


@lru_cache(maxsize=4096)
def _count_catches(groups: tuple[tuple[int, int], ...], spots: tuple[int, ...]) -> Mapping[Catch, int]:
    """Takes each group's size and hits. It counts group by group, so the ways are never listed."""
    counts, largest = Counter({(0, 0): 1}), max(spots, default=0)  # by size and hits
    for group_size, group_hits in groups:
        for (size, hits), count in list(counts.items()):
            if size + group_size <= largest:
                counts[size + group_size, hits + group_hits] += count
    return {
        Catch(spots=size, hits=hits): count for (size, hits), count in sorted(counts.items()) if size in spots
    }


BIG_WIN = 20  # times what the wager cost


@dataclass(frozen=True, kw_only=True)
class Extras:
    """What makes a wager more than a straight ticket. It has ways or a side bet, never both."""

    ways: Ways | None = None
    side_bet: SideBet | None = None
    multiplier: bool = False

    @property
    def stakes(self) -> int:
        """How many times the stake is paid in one draw. It is 0 until a way ticket's sizes are chosen."""
        ways = self.ways.count if self.ways else 1
        return ways * WHEEL_MEAN if self.multiplier else ways

    @cached_property
    def text(self) -> str:
        """As it is stored, and written in a ticket's line: `groups=1 2/3 4:ways=2 4:multiplier`."""
        parts = [f"side={self.side_bet}"] if self.side_bet else []
        if self.ways:
            groups = "/".join(map(format_numbers, self.ways.groups))
            parts += f"groups={groups}", f"ways={format_numbers(self.ways.spots)}"
        return ":".join([*parts, "multiplier"] if self.multiplier else parts)

    @classmethod
    def from_text(cls, text: str) -> Self:
        parts = {name: value for name, _, value in (part.partition("=") for part in text.split(":"))}
        ways = None
        if "groups" in parts:
            groups = tuple(map(parse_numbers, parts["groups"].split("/")))
            ways = Ways(groups=groups, spots=parse_numbers(parts.get("ways", "")))
        side_bet = SideBet(parts["side"]) if "side" in parts else None
        return cls(ways=ways, side_bet=side_bet, multiplier="multiplier" in parts)


NO_EXTRAS = Extras()


@dataclass(frozen=True, kw_only=True)
class Wager:
    numbers: Numbers  # those of all its groups on a way ticket, and none on a side bet
    stake: Cents  # on each way, before the multiplier doubles it
    table: PayTable
    extras: Extras = NO_EXTRAS

    @property
    def spots(self) -> int:
        return len(self.numbers)

    @cached_property
    def total(self) -> Cents:
        """What it costs in one draw."""
        return self.stake * self.extras.stakes

    @property
    def is_ranked_by_luck(self) -> bool:
        """For the jackpot and the luckiest ticket. Otherwise many ways would buy many chances at both."""
        is_straight = not (self.extras.ways or self.extras.side_bet)
        return is_straight and self.table.board == STANDARD_BOARD and self.spots <= USUAL_MAX_SPOTS

    def luck_of(self, hits: int) -> int:
        return luck(STANDARD_BOARD, self.spots, hits) if self.is_ranked_by_luck else 0

    def prize_for(self, hits: int, spots: int | None = None) -> Cents:
        """Before any multiplier. On a way ticket, it is for one way of so many `spots`."""
        if side_bet := self.extras.side_bet:
            return part_of(self.stake, side_bet.pay) if side_bet.wins_with(hits) else 0
        return part_of(self.stake, self.table.pays[spots or self.spots].get(hits, 0))

    def _pays_and_chances(self) -> Iterator[tuple[Fraction, Fraction]]:
        """Each pay, with how often it comes for each stake. The multiplier's price and mean cancel out."""
        if side_bet := self.extras.side_bet:
            yield side_bet.pay, side_bet.chance
            return
        counts = self.extras.ways.counts if self.extras.ways else {self.spots: 1}
        for spots, count in counts.items():
            share = Fraction(count, sum(counts.values()))
            yield from (
                (pay, share * self.table.chance(spots, hits)) for hits, pay in self.table.prizes(spots)
            )

    @property
    def exact_return(self) -> Fraction:
        """The share of its total that comes back on average, with each prize rounded down to the cent."""
        prizes = (part_of(self.stake, pay) * chance for pay, chance in self._pays_and_chances())
        return sum(prizes, Fraction()) / self.stake

    @cached_property
    def _return_before_rounding(self) -> Fraction:
        if not (self.extras.ways or self.extras.side_bet):
            return self.table.returns[self.spots]  # which the table has already worked out
        return sum((pay * chance for pay, chance in self._pays_and_chances()), Fraction())

    @cached_property
    def expected_prize(self) -> Millicents:
        return part_of(self.total * MILLICENTS_PER_CENT, self._return_before_rounding)

    @cached_property
    def jackpot_share(self) -> Millicents:
        """What the house adds to the jackpot when it is drawn. No return passes 100% with it."""
        total = self.total * MILLICENTS_PER_CENT
        return min(part_of(total, JACKPOT_SHARE), total + part_of(-total, self._return_before_rounding))

    def ticket_line(self, serial: int) -> str:
        """How it enters a live draw's client seed."""
        line = f"{serial}:{format_numbers(self.numbers)}:{self.total}"
        return f"{line}:{self.extras.text}" if self.extras.text else line


@dataclass(frozen=True, kw_only=True, slots=True)
class Outcome:
    hits: int  # among all its numbers, or in a side bet's half
    prize: Cents


def settle(wager: Wager, draw: Draw) -> Outcome:
    """Play, proofs and the audit all score with this."""
    extras = wager.extras
    hits = len(set(draw.balls).intersection(extras.side_bet.half if extras.side_bet else wager.numbers))
    if extras.ways:
        catches = extras.ways.catches(draw.balls).items()
        prize = sum(count * wager.prize_for(catch.hits, catch.spots) for catch, count in catches)
    else:
        prize = wager.prize_for(hits)
    return Outcome(hits=hits, prize=prize * draw.wheel if extras.multiplier else prize)


def is_big_win(cost: Cents, prize: Cents) -> bool:
    return prize >= BIG_WIN * cost
