"""A pay table says what each catch pays. A pay is the whole amount handed back for each 1 staked."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, field
from fractions import Fraction
from functools import cached_property, lru_cache

from keno import Value
from keno.rules.board import MAX_BALLS, MAX_SPOTS, STANDARD_BOARD, Board, chance
from keno.rules.money import MAX_PAY

JACKPOT_SHARE = Fraction(2, 100)


class BadTable(ValueError):
    """A pay table can't be used. The message names the row and the cause."""


class PayTable(Value):
    name: str
    pays: Mapping[int, Mapping[int, Fraction]]  # by spots, then by hits
    board: Board = STANDARD_BOARD
    description: str = field(default="", compare=False)  # it is not stored with the table
    in_points: bool = False  # a contest's table pays no money, and so may return over 100%

    def __post_init__(self) -> None:
        if not 1 <= self.board.drawn < self.board.balls <= MAX_BALLS:
            raise BadTable(f"a board has up to {MAX_BALLS} balls, and draws at least one and not all")
        if not self.pays:
            raise BadTable("[pays] has no rows")
        if faults := [f"row {spots}: {fault}" for spots in self.spots for fault in self._faults(spots)]:
            raise BadTable("; ".join(faults))

    def _faults(self, spots: int) -> list[str]:
        if not 1 <= spots <= (most := min(MAX_SPOTS, self.board.balls)):
            return [f"a ticket has 1 to {most} spots"]
        faults = []
        for hits, pay in self.pays[spots].items():
            if not 0 <= hits <= spots or not self.chance(spots, hits):
                faults.append(f"{hits} hits can't happen on {spots} spots")
            elif pay < 0:
                faults.append(f"the pay for {hits} hits is negative")
            elif pay > MAX_PAY:
                faults.append(f"the pay for {hits} hits is over the limit of {MAX_PAY:,}")
        if faults:
            return faults
        if (returned := self._return(spots)) > 1 and not self.in_points:
            return [f"it returns {float(returned):.3%} of what is staked, which is over 100%"]
        return [] if returned else ["it pays nothing"]

    def _return(self, spots: int) -> Fraction:
        return sum((pay * self.chance(spots, hits) for hits, pay in self.pays[spots].items()), Fraction())

    @cached_property
    def spots(self) -> tuple[int, ...]:
        return tuple(sorted(self.pays))

    @cached_property
    def returns(self) -> Mapping[int, Fraction]:
        """A return is the share of a stake that comes back on average. There is one for each row."""
        return {spots: self._return(spots) for spots in self.spots}

    def prizes(self, spots: int) -> list[tuple[int, Fraction]]:
        """Returns the hit counts that pay, most hits first, each with its pay."""
        return sorted(((hits, pay) for hits, pay in self.pays[spots].items() if pay), reverse=True)

    def chance(self, spots: int, hits: int) -> Fraction:
        return chance(self.board, spots, hits)

    def chance_of_a_prize(self, spots: int) -> Fraction:
        return sum((self.chance(spots, hits) for hits, _ in self.prizes(spots)), Fraction())

    @cached_property
    def content(self) -> str:
        """The content is the table as it is stored, so that editing its file changes no history."""
        pays = {spots: {hits: str(pay) for hits, pay in self.prizes(spots)} for spots in self.spots}
        # The standard board is left out, since rounds on record name their tables by a hash without it.
        board = {} if self.board == STANDARD_BOARD else {"board": asdict(self.board)}
        points = {"in_points": True} if self.in_points else {}
        return json.dumps({"name": self.name, "pays": pays, **board, **points})

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.content.encode()).hexdigest()[:16]

    @staticmethod
    @lru_cache(maxsize=256)
    def from_content(content: str) -> "PayTable":
        stored = json.loads(content)
        pays = {
            int(spots): {int(hits): Fraction(pay) for hits, pay in row.items()}
            for spots, row in stored["pays"].items()
        }
        board = Board(**stored["board"]) if "board" in stored else STANDARD_BOARD
        return PayTable(name=stored["name"], pays=pays, board=board, in_points="in_points" in stored)
