"""A wager is what a player agreed to, and `settle` is the one function that scores it."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any, Self

from keno import Value
from keno.rules import board
from keno.rules.board import STANDARD_BOARD, Catch, Numbers, chance, format_numbers, luck, parse_groups
from keno.rules.draw import WHEEL_MEAN, Draw
from keno.rules.money import MILLICENTS_PER_CENT, Cents, Millicents, part_of
from keno.rules.paytable import JACKPOT_SHARE, PayTable

MAX_WAYS = 2_000
BIG_WIN = 20  # times what the wager cost

_HALF_THE_BOARD = STANDARD_BOARD.balls // 2
_HALF_THE_BALLS = STANDARD_BOARD.drawn // 2


class Selection:
    """A selection is what a ticket bets on: `Straight` numbers, `Ways` or a `SideBet`.

    The answers here are those of a straight ticket, and the other two override what differs. So only the code
    that puts a selection into words or pictures needs to ask which kind it has.
    """

    numbers: Numbers = ()
    needs_confirming = False  # a player can't tell the price from what they typed, and so must see it first

    @property
    def marked(self) -> Collection[int]:
        """The marked numbers count as hits when they are drawn."""
        return self.numbers

    @property
    def shown_groups(self) -> tuple[Numbers, ...]:
        """The numbers are written in these groups, with a slash between them."""
        return (self.numbers,)

    @property
    def counts(self) -> Mapping[int, int]:
        """Returns how many bets it holds, by their spots. Each bet costs one stake."""
        return {len(self.marked): 1}

    @property
    def stored(self) -> str:
        """Returns the text stored beside its numbers. Live draws hash it, so it must never change."""
        return ""

    @property
    def uses_pay_table(self) -> bool:
        """A selection that has pays of its own is played on the standard board, under any table's name."""
        return True

    def catches(self, balls: Collection[int]) -> Mapping[Catch, int]:
        """Returns how many of its bets have each catch."""
        return {Catch(spots=len(self.marked), hits=len(set(balls).intersection(self.marked))): 1}

    def pays(self, table: PayTable, spots: int) -> Mapping[int, Fraction]:
        """Returns how many stakes each count of hits wins on one of its bets."""
        return table.pays[spots]

    def fits(self, table: PayTable) -> bool:
        """Says whether its numbers are on the table's board, once each, and the table pays all its bets."""
        on_board = set(self.numbers).intersection(table.board.numbers)
        is_paid = all(count and spots in table.pays for spots, count in self.counts.items())
        return len(on_board) == len(self.numbers) and is_paid

    def with_numbers(self, numbers: Collection[int], table: PayTable) -> "Selection":
        """Returns the selection after a player has added numbers or taken some off."""
        return Straight(tuple(sorted(numbers)))

    def renumbered(self, new_for: Mapping[int, int]) -> "Selection":
        """Returns the same bet, with some of its numbers swapped for others."""
        return Straight(tuple(sorted(new_for.get(number, number) for number in self.numbers)))


@dataclass(frozen=True)
class Straight(Selection):
    """A straight ticket is one set of numbers, which is paid by its row of the pay table."""

    numbers: Numbers = ()


@dataclass(frozen=True, kw_only=True)
class Ways(Selection):
    """A way ticket has numbers in groups, and each combination of whole groups is a bet of its own."""

    groups: tuple[Numbers, ...]  # a group of one number is called a king
    spots: tuple[int, ...] = ()  # the sizes of way that are played, ascending
    needs_confirming = True

    def __post_init__(self) -> None:
        object.__setattr__(self, "numbers", tuple(sorted(chain(*self.groups))))

    @staticmethod
    def of(selection: Selection) -> "Ways":
        """Returns a way ticket as it is. Any other has its numbers made kings, with no size chosen yet."""
        kings = tuple((number,) for number in selection.numbers)
        return selection if isinstance(selection, Ways) else Ways(groups=kings)

    @property
    def has_groups(self) -> bool:
        """Says whether any number is in a group with others."""
        return len(self.groups) < len(self.numbers)

    @property
    def shown_groups(self) -> tuple[Numbers, ...]:
        return self.groups if self.has_groups else (self.numbers,)

    @cached_property
    def possible(self) -> Mapping[int, int]:
        """Returns how many ways the groups make of each size, smallest first."""
        with_no_hits = tuple(sorted((len(group), 0) for group in self.groups))
        found = _count_catches(with_no_hits, tuple(range(1, len(self.numbers) + 1)))
        return {catch.spots: count for catch, count in found.items()}

    def playable(self, table: PayTable) -> dict[int, int]:
        """Returns the possible ways whose size the table pays, and that are not too many by themselves."""
        possible = self.possible.items()
        return {spots: count for spots, count in possible if spots in table.pays and count <= MAX_WAYS}

    @cached_property
    def counts(self) -> Mapping[int, int]:
        return {spots: self.possible.get(spots, 0) for spots in self.spots}

    @property
    def count(self) -> int:
        return sum(self.counts.values())

    @property
    def stored(self) -> str:
        return f"groups={'/'.join(map(format_numbers, self.groups))}:ways={format_numbers(self.spots)}"

    def catches(self, balls: Collection[int]) -> Mapping[Catch, int]:
        drawn = set(balls)
        groups = sorted((len(group), len(drawn.intersection(group))) for group in self.groups)
        return _count_catches(tuple(groups), self.spots)

    def with_numbers(self, numbers: Collection[int], table: PayTable) -> Selection:
        """The groups keep what is left of them, and each new number is a king."""
        kept = (set(group).intersection(numbers) for group in self.groups)
        kings = ({number} for number in numbers if number not in self.numbers)
        return self._regrouped([*kept, *kings], table) if numbers else Straight()

    def with_group(self, numbers: Collection[int], table: PayTable) -> "Ways":
        """Takes these of its numbers out of their groups, and makes one group of them."""
        joined = set(self.numbers).intersection(numbers)
        return self._regrouped([*(set(group) - joined for group in self.groups), joined], table)

    def _regrouped(self, groups: Iterable[Collection[int]], table: PayTable) -> "Ways":
        """Keeps the sizes of way that can still be played, or none if they now make too many."""
        unsized = Ways(groups=_in_order(groups))
        ways = replace(unsized, spots=tuple(size for size in unsized.playable(table) if size in self.spots))
        return ways if ways.count <= MAX_WAYS else unsized

    def renumbered(self, new_for: Mapping[int, int]) -> Selection:
        return replace(self, groups=_in_order([new_for.get(n, n) for n in group] for group in self.groups))


def _in_order(groups: Iterable[Collection[int]]) -> tuple[Numbers, ...]:
    return tuple(sorted(tuple(sorted(group)) for group in groups if group))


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


class SideBet(Selection, StrEnum):
    """A side bet is on where the balls fall, and has no numbers. Its value is stored, and can be typed.

    A new one needs its rule here (`marked`, and `winning_hits` and `pay` if they differ), and its words in
    `SIDE_BET_WORDS` of `keno/messages.py`. The readers and the pictures take it from those.
    """

    TOP = auto()
    BOTTOM = auto()
    ODD = auto()
    EVEN = auto()
    SPLIT = auto()  # ten in the top half, and so ten in the bottom

    @property
    def marked(self) -> range:
        numbers = STANDARD_BOARD.numbers
        match self:
            case SideBet.TOP | SideBet.SPLIT:
                return numbers[:_HALF_THE_BOARD]
            case SideBet.BOTTOM:
                return numbers[_HALF_THE_BOARD:]
            case SideBet.ODD:
                return numbers[::2]
            case SideBet.EVEN:
                return numbers[1::2]

    @property
    def pay(self) -> Fraction:
        """Rounds on record are audited against these, so a new pay needs a new kind of bet."""
        return Fraction("4.7") if self is SideBet.SPLIT else Fraction("2.4")

    @property
    def winning_hits(self) -> range:
        if self is SideBet.SPLIT:
            return range(_HALF_THE_BALLS, _HALF_THE_BALLS + 1)
        return range(_HALF_THE_BALLS + 1, STANDARD_BOARD.drawn + 1)

    @property
    def chance(self) -> Fraction:
        return sum((chance(STANDARD_BOARD, len(self.marked), hits) for hits in self.winning_hits), Fraction())

    @property
    def stored(self) -> str:
        return f"side={self}"

    @property
    def uses_pay_table(self) -> bool:
        return False

    def pays(self, table: PayTable, spots: int) -> Mapping[int, Fraction]:
        return dict.fromkeys(self.winning_hits, self.pay)

    def fits(self, table: PayTable) -> bool:
        return table.board == STANDARD_BOARD

    def renumbered(self, new_for: Mapping[int, int]) -> Selection:
        return self


class Bet(Value):
    """A bet is a stake on a selection, which is enough to price one draw. Wagers and drafts are both bets."""

    selection: Selection = Straight()
    stake: Cents  # on each way, before the multiplier doubles it
    multiplier: bool = False

    @classmethod
    def from_stored(cls, numbers: Iterable[int], extras: str = "", **fields: Any) -> Self:
        """Undoes `numbers` and `extras`."""
        parts = {name: value for name, _, value in (part.partition("=") for part in extras.split(":"))}
        selection: Selection = Straight(tuple(numbers))
        if "side" in parts:
            selection = SideBet(parts["side"])
        elif "groups" in parts:
            groups = parse_groups(parts["groups"])
            selection = Ways(groups=groups, spots=board.parse_numbers(parts.get("ways", "")))
        return cls(selection=selection, multiplier="multiplier" in parts, **fields)

    @property
    def numbers(self) -> Numbers:
        return self.selection.numbers

    @property
    def spots(self) -> int:
        return len(self.selection.numbers)

    @property
    def extras(self) -> str:
        """The extras store what makes it more than a straight ticket: `groups=1 2/3:ways=2:multiplier`."""
        return ":".join(filter(None, (self.selection.stored, "multiplier" if self.multiplier else "")))

    @property
    def stakes(self) -> int:
        """Returns how often the stake is paid in one draw. It is 0 until a way ticket's sizes are chosen."""
        return sum(self.selection.counts.values()) * (WHEEL_MEAN if self.multiplier else 1)

    @cached_property
    def total(self) -> Cents:
        """The total is what it costs in one draw."""
        return self.stake * self.stakes


class Wager(Bet):
    """A wager is a bet on a pay table, as the player agreed to it."""

    table: PayTable

    @property
    def is_ranked_by_luck(self) -> bool:
        """Only these compete for the jackpot and the luckiest ticket, or many ways would buy many chances."""
        is_straight = isinstance(self.selection, Straight)
        return is_straight and self.table.board == STANDARD_BOARD and self.spots <= board.USUAL_MAX_SPOTS

    def luck_of(self, hits: int) -> int:
        return luck(STANDARD_BOARD, self.spots, hits) if self.is_ranked_by_luck else 0

    def prize_for(self, hits: int, spots: int | None = None) -> Cents:
        """Returns a prize before any multiplier. On a way ticket, it is for one way of so many `spots`."""
        return part_of(self.stake, self.selection.pays(self.table, spots or self.spots).get(hits, 0))

    def _pays_and_chances(self) -> Iterator[tuple[Fraction, Fraction]]:
        """Yields each pay with its chance for each stake. The multiplier's price and mean cancel out."""
        counts = self.selection.counts
        for spots, count in counts.items():
            for hits, pay in self.selection.pays(self.table, spots).items():
                yield pay, Fraction(count, sum(counts.values())) * self.table.chance(spots, hits)

    @property
    def exact_return(self) -> Fraction:
        """Returns the share of its total that comes back on average, with prizes rounded down to the cent."""
        prizes = (part_of(self.stake, pay) * chance for pay, chance in self._pays_and_chances())
        return sum(prizes, Fraction()) / self.stake

    @cached_property
    def _return_before_rounding(self) -> Fraction:
        if isinstance(self.selection, Straight):
            return self.table.returns[self.spots]  # which the table has already worked out
        return sum((pay * chance for pay, chance in self._pays_and_chances()), Fraction())

    @cached_property
    def expected_prize(self) -> Millicents:
        return part_of(self.total * MILLICENTS_PER_CENT, self._return_before_rounding)

    @cached_property
    def jackpot_share(self) -> Millicents:
        """The house adds this to the jackpot when the wager is drawn. No return passes 100% with it."""
        total = self.total * MILLICENTS_PER_CENT
        return min(part_of(total, JACKPOT_SHARE), total + part_of(-total, self._return_before_rounding))

    def ticket_line(self, serial: int) -> str:
        """Returns the line by which it enters a live draw's client seed."""
        line = f"{serial}:{format_numbers(self.numbers)}:{self.total}"
        return f"{line}:{self.extras}" if self.extras else line


class Outcome(Value):
    hits: int  # among all its marked numbers
    prize: Cents


def settle(wager: Wager, draw: Draw) -> Outcome:
    """Scores a wager. Play, proofs and the audit all use this."""
    catches = wager.selection.catches(draw.balls).items()
    prize = sum(count * wager.prize_for(catch.hits, catch.spots) for catch, count in catches)
    hits = len(set(draw.balls).intersection(wager.selection.marked))
    return Outcome(hits=hits, prize=prize * draw.wheel if wager.multiplier else prize)


def is_big_win(cost: Cents, prize: Cents) -> bool:
    return prize >= BIG_WIN * cost
