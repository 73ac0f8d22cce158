"""Themes and badges are what a player has to show for playing. Neither changes any odds."""

from enum import IntEnum, StrEnum, auto
from fractions import Fraction

from keno.rules.money import Cents, part_of
from keno.rules.settings import ServerSettings
from keno.rules.wager import Outcome, Wager, is_big_win


class Theme(StrEnum):
    """A theme colours a player's own boards and their card. Everyone has the first. The values are stored."""

    MIDNIGHT = auto()
    FELT = auto()
    OCEAN = auto()
    EMBER = auto()
    BLOSSOM = auto()
    NEON = auto()
    GOLD = auto()


_STARTING_BANKROLLS = dict(zip(Theme, map(Fraction, (0, 1.5, 4, 10, 25, 60, 150)), strict=True))


def price_of(theme: Theme, settings: ServerSettings) -> Cents:
    """A price follows the starting bankroll or, in a server that gives none, the usual one."""
    return part_of(settings.start or ServerSettings.start, _STARTING_BANKROLLS[theme])


class Badge(IntEnum):
    """A badge marks luck or showing up. Each is a stored bit, and they run from easiest to hardest."""

    FIRST_WIN = 1
    CROWN = 2
    WEEK = 4
    BIG_WIN = 8
    NIGHT = 16
    TEN_CROWNS = 32
    MONTH = 64
    SEASON = 128
    JACKPOT = 256
    SOLID_FIVE = 512
    RARE_CATCH = 1024


DAYS_IN_A_ROW = {Badge.WEEK: 7, Badge.MONTH: 30}
CROWNS = {Badge.CROWN: 1, Badge.TEN_CROWNS: 10}
FROM_ROUNDS = Badge.FIRST_WIN | Badge.BIG_WIN | Badge.SOLID_FIVE | Badge.RARE_CATCH
_RARE_LUCK = 10_000 * 1_000_000


def badges_in(bits: int) -> list[Badge]:
    return [badge for badge in Badge if bits & badge]


def badges_for_count(count: int, needed: dict[Badge, int]) -> int:
    return sum(badge for badge, least in needed.items() if count >= least)


def badges_for_round(wager: Wager, outcome: Outcome) -> int:
    """Returns what a round earns. As on the leaderboard, only a straight ticket's catch counts as luck."""
    luck = wager.luck_of(outcome.hits)
    return (
        Badge.FIRST_WIN * (outcome.prize > wager.total)
        | Badge.BIG_WIN * is_big_win(wager.total, outcome.prize)
        | Badge.SOLID_FIVE * (luck > 0 and outcome.hits == wager.spots >= 5)
        | Badge.RARE_CATCH * (luck >= _RARE_LUCK)
    )
