"""What each catch pays. A pay is the whole amount handed back for each 1 staked."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Self

from keno.rules.money import FINE, MAX_PAY, Cents
from keno.rules.odds import chance
from keno.rules.picks import MAX_SPOTS

BIG_WIN = 20  # times the stake
JACKPOT_SHARE = Fraction(2, 100)


class BadTable(ValueError):
    """A pay table can't be used. The message names the row and the cause."""


def is_big_win(stake: Cents, prize: Cents) -> bool:
    return prize >= BIG_WIN * stake


@dataclass(frozen=True)
class PayTable:
    name: str
    pays: Mapping[int, Mapping[int, Fraction]]  # by spots, then by hits
    description: str = ""

    def __post_init__(self) -> None:
        if not self.pays:
            raise BadTable("[pays] has no rows")
        if faults := [f"row {spots}: {fault}" for spots in self.spots for fault in self._faults(spots)]:
            raise BadTable("; ".join(faults))

    def _faults(self, spots: int) -> list[str]:
        if not 1 <= spots <= MAX_SPOTS:
            return [f"a ticket has 1 to {MAX_SPOTS} spots"]
        faults = []
        for hits, pay in self.pays[spots].items():
            if not 0 <= hits <= spots:
                faults.append(f"{hits} hits can't happen on {spots} spots")
            elif pay < 0:
                faults.append(f"the pay for {hits} hits is negative")
            elif pay > MAX_PAY:
                faults.append(f"the pay for {hits} hits is over the limit of {MAX_PAY:,}")
        if faults:
            return faults
        if (returned := self._return(spots)) > 1:
            return [f"it returns {float(returned):.3%} of what is staked, which is over 100%"]
        return [] if returned else ["it pays nothing"]

    def _return(self, spots: int) -> Fraction:
        return sum((pay * chance(spots, hits) for hits, pay in self.pays[spots].items()), Fraction())

    @cached_property
    def spots(self) -> tuple[int, ...]:
        return tuple(sorted(self.pays))

    @cached_property
    def returns(self) -> Mapping[int, Fraction]:
        """The share of a stake that comes back on average, by spots."""
        return {spots: self._return(spots) for spots in self.spots}

    @cached_property
    def _jackpot_shares(self) -> Mapping[int, Fraction]:
        return {spots: min(JACKPOT_SHARE, 1 - returned) for spots, returned in self.returns.items()}

    def prizes(self, spots: int) -> list[tuple[int, Fraction]]:
        """The hit counts that pay, most hits first, each with its pay."""
        return sorted(((hits, pay) for hits, pay in self.pays[spots].items() if pay), reverse=True)

    def chance_of_a_prize(self, spots: int) -> Fraction:
        return sum((chance(spots, hits) for hits, _ in self.prizes(spots)), Fraction())

    def prize(self, stake: Cents, spots: int, hits: int) -> Cents:
        return _part(stake, self.pays[spots].get(hits, 0))

    def expected(self, stake: Cents, spots: int) -> int:
        """The average prize, in thousandths of a cent."""
        return _part(stake * FINE, self.returns[spots])

    def for_jackpot(self, stake: Cents, spots: int) -> int:
        """What the house adds to the pot, in thousandths of a cent. It never lifts a return over 100%."""
        return _part(stake * FINE, self._jackpot_shares[spots])

    @cached_property
    def content(self) -> str:
        """The form in which a table is stored, so that editing its file changes no history."""
        pays = {spots: {hits: str(pay) for hits, pay in self.prizes(spots)} for spots in self.spots}
        return json.dumps({"name": self.name, "pays": pays})

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.content.encode()).hexdigest()[:16]

    @classmethod
    def from_content(cls, content: str) -> Self:
        stored = json.loads(content)
        rows = stored["pays"].items()
        return cls(stored["name"], {int(s): {int(h): Fraction(p) for h, p in row.items()} for s, row in rows})


def _part(amount: int, share: Fraction | int) -> int:
    """Rounds down. Plain integers are several times faster here than Fraction's own product."""
    return amount * share.numerator // share.denominator
