"""Whether a month is a contest in a server of two or five members, who do not all come every day."""

import argparse
import asyncio
import random
from calendar import FRIDAY
from datetime import UTC, datetime
from itertools import pairwise
from statistics import mean, stdev
from typing import NamedTuple

from keno.casino.admin import configuration
from keno.casino.instant import play
from keno.casino.players import gifts
from keno.rules.calendar import DAY, HOUR, as_datetime, next_month
from keno.rules.records import Leaderboard, month_of
from keno.rules.rewards import Theme, price_of
from keno.rules.settings import ServerSettings
from keno.store import ranks
from tests.benchmarks.report import progress, table, verdict
from tests.benchmarks.seeded import ADMIN, SERVER, SeededServer, played_through

MONTHS, SEED = 40, 0
FIRST_DAY = int(datetime(2026, 3, 1, tzinfo=UTC).timestamp())
# Each member's chance of coming on any day. Whoever comes on a Friday is at its night.
TWO, FIVE = (1, 1 / 3), (1, 5 / 6, 2 / 3, 1 / 2, 1 / 3)
KEENEST, SPARES = 100, (200, 201, 202)  # the spares belong to the member who comes every day


class Month(NamedTuple):
    crowns: list[dict[int, int]]  # by player, after each day
    champion: int | None
    dollars: list[dict[int, float]]  # by player, on each evening

    def could_afford(self, player: int, *themes: Theme, days: int = 31) -> bool:
        """No stake here depends on a bankroll, so what a purchase would leave makes no difference."""
        price = sum(price_of(theme, ServerSettings()) for theme in themes) / 100
        return any(evening[player] >= price for evening in self.dollars[:days])

    @property
    def has_late_overtaking(self) -> bool:
        """Says whether somebody took the lead from another in the second half. Drawing level is not that."""
        sole_leaders = [(day, ahead) for day, ahead in enumerate(self._leaders) if len(ahead) == 1]
        half = len(self.crowns) // 2
        return any(day >= half and ahead != before for (_, before), (day, ahead) in pairwise(sole_leaders))

    @property
    def has_late_challenge(self) -> bool:
        """Says whether somebody took the lead in the second half, or drew level."""
        late = self._leaders[len(self.crowns) // 2 - 1 :]
        return any(ahead - before for before, ahead in pairwise(late))

    @property
    def _leaders(self) -> list[set[int]]:
        return [{each for each in day if day[each] == max(day.values())} for day in self.crowns]


class SmallServer(SeededServer):
    """Its seasons are monthly. Whoever comes claims the daily and plays it through."""

    def __init__(self, attendance, months, spares=()):
        super().__init__(SEED, FIRST_DAY)
        self.chances, self.spares = dict(enumerate(attendance, KEENEST)), spares
        self.months, self._length = [], months
        self._comings = random.Random(f"comings {SEED}")  # so that they are the same with and without spares

    async def live(self):
        await configuration.change(self.casino, self.caller(ADMIN), {"monthly_seasons": True})
        for season in range(1, self._length + 1):
            month, crowns, dollars = month_of(self.now, "UTC"), [], []
            for midnight in range(self.now, next_month(self.now, "UTC"), DAY):
                await self._evening(midnight)
                dollars.append({each: await self.dollars_of(each) for each in self.chances})
                await self.wait_until(midnight + DAY)
                board = await ranks.leaders(
                    self.casino.reader, SERVER, Leaderboard.CROWNS, 0, 10, period=month
                )
                crowns.append(dict(board))
            latest = await ranks.season_places(self.casino.reader, SERVER, 0, 1)
            champion = next((each.player for each in latest if each.season == season), None)
            if champion and crowns[-1].get(champion) != max(crowns[-1].values()):
                raise RuntimeError(f"the champion of season {season} does not have the most crowns")
            self.months.append(Month(crowns, champion, dollars))

    async def _evening(self, midnight):
        await self.wait_until(midnight + 19 * HOUR)
        present = [each for each, chance in self.chances.items() if self._comings.random() < chance]
        present += self.spares
        claims = await asyncio.gather(
            *(gifts.claim_daily(self.casino, self.caller(each)) for each in present)
        )
        if as_datetime(midnight).weekday() == FRIDAY:
            await self.night(midnight, present)
        bets = zip(present, map(played_through, claims), strict=True)
        await asyncio.gather(*(play.bet(self.casino, self.caller(each), bet) for each, bet in bets))
        for spare in self.spares:
            await self.give_all(spare, KEENEST)


class Figure(NamedTuple):
    text: str
    target: str = ""
    is_met: bool = True


async def measure(attendance: tuple[float, ...], length: int) -> dict[str, Figure]:
    progress(f"economy: {length} months of {len(attendance)} members, without spares and then with them")
    await (server := SmallServer(attendance, length)).run()
    await (with_spares := SmallServer(attendance, length, SPARES)).run()
    months = server.months
    champions = sum(bool(each.champion) for each in months)
    crowned = mean(len(each.crowns[-1]) / len(attendance) for each in months)
    overtaken = sum(each.has_late_overtaking for each in months)
    alone, helped = ([each.dollars[-1][KEENEST] for each in run.months] for run in (server, with_spares))
    gain = mean(helped) / mean(alone)
    error = gain * (sum((stdev(ends) / mean(ends)) ** 2 for ends in (alone, helped)) / length) ** 0.5
    few, many = (
        mean(each.crowns[-1].get(KEENEST, 0) for each in run.months) for run in (server, with_spares)
    )
    casual = max(server.chances)  # who comes on one day in three
    first_theme = sum(each.could_afford(casual, Theme.FELT, days=7) for each in months)
    all_themes = mean(each.could_afford(player, *Theme) for each in months for player in server.chances)
    return {
        "Months with a champion": Figure(str(champions), "all", champions == length),
        "Members who win a crown in a month": Figure(f"{crowned:.0%}", "≥ 90%", crowned >= 0.9),
        "Months whose leader is overtaken in the second half": Figure(
            str(overtaken), "most", 2 * overtaken > length
        ),
        "Or is at least caught": Figure(str(sum(each.has_late_challenge for each in months))),
        "Months won by the member who comes every day": Figure(
            str(sum(each.champion == KEENEST for each in months))
        ),
        "That member's bankroll with three spares, ± its standard error": Figure(
            f"{gain:.2f}x ± {error:.2f}", "< 1.5x", gain < 1.5
        ),
        "That member's crowns with three spares": Figure(f"{many / few:.2f}x"),
        "Months in whose first week the most casual member can afford a theme": Figure(
            str(first_theme), "most", 2 * first_theme > length
        ),
        "Members who can afford all six in a month": Figure(f"{all_themes:.1%}", "< 5%", all_themes < 0.05),
    }


async def run(options: argparse.Namespace) -> str:
    length = max(2, round(MONTHS * options.scale))
    two, five = await measure(TWO, length), await measure(FIVE, length)
    rows = []
    for title, figure in five.items():
        is_met = figure.is_met and (two[title].is_met or "spares" not in title)
        rows.append([title, two[title].text, figure.text, figure.target, figure.target and verdict(is_met)])
    head = [f"In {length} months", "Two members", "Five members", "Target", ""]
    return f"{table(head, rows)}\n\nThe target for spares is for both, and the others are for five."
