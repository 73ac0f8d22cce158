"""Who is ahead after four weeks of a server's life, on the real casino with its default settings."""

import argparse
import asyncio
from calendar import FRIDAY
from collections import defaultdict
from datetime import UTC, datetime
from itertools import count
from statistics import mean, median, stdev

from keno.casino.instant import play
from keno.casino.live import sales
from keno.casino.players import gifts
from keno.casino.tickets.typed import BetInput
from keno.rules.calendar import DAY, HOUR
from tests.benchmarks import contest_odds, small_servers
from tests.benchmarks.report import progress, table, verdict
from tests.benchmarks.seeded import SERVER, SeededServer, played_through

MONTHS, DAYS, FRIDAY_DRAWS = 30, 28, 5
FIRST_MONDAY = int(datetime(2026, 3, 2, tzinfo=UTC).timestamp())

CASUAL, ALL_IN, LIVE = "Casual", "All-in", "Live draws and nights"
DAILY, NIGHTS = "Daily only", "Daily and nights"
LONE, OWNER, FARMER = "Lone player", "Owner of three spares", "Determined farmer"
SPARE, FARMED = "Owner's spare", "Farmer's spare"
MEMBERS = {
    CASUAL: 10,
    ALL_IN: 3,
    LIVE: 12,
    DAILY: 1,
    NIGHTS: 3,
    LONE: 2,
    OWNER: 2,
    FARMER: 2,
    SPARE: 6,
    FARMED: 6,
}
JOIN_DRAWS, COME_TO_NIGHTS = (CASUAL, ALL_IN, LIVE), (CASUAL, LIVE, NIGHTS)


class Month(SeededServer):
    def __init__(self, seed):
        super().__init__(seed, FIRST_MONDAY)
        self._draws, ids = count(1), count(100)
        self.members = {habit: [next(ids) for _ in range(many)] for habit, many in MEMBERS.items()}
        self.bankrolls = {}  # at the end, in dollars, by habit
        self.draws_had_profit = []  # of those that had 25 tickets

    def with_habits(self, *habits):
        return [player for habit in habits for player in self.members[habit]]

    async def live(self):
        for day in range(DAYS):
            await self._day(FIRST_MONDAY + day * DAY, is_friday=day % 7 == FRIDAY)
        await self._farm()
        await self.wait_until(FIRST_MONDAY + DAYS * DAY)
        for habit, players in self.members.items():
            self.bankrolls[habit] = [await self.dollars_of(player) for player in players]
        query = "SELECT max(prize - stake) FROM tickets GROUP BY draw HAVING count(*) = 25"
        self.draws_had_profit = [best > 0 for best in await self.casino.reader.all(int, query)]

    async def _day(self, midnight, *, is_friday):
        await self.wait_until(midnight + 19 * HOUR)
        away = {player for player in self.members[CASUAL] if not is_friday and self.random.random() < 0.5}
        present = [
            (habit, each) for habit, players in self.members.items() for each in players if each not in away
        ]
        claims = await asyncio.gather(
            *(gifts.claim_daily(self.casino, self.caller(each)) for _, each in present)
        )
        if is_friday:
            await self._live_draws()
            await self.night(midnight, self.with_habits(*COME_TO_NIGHTS))
        bets = [(each, _bet(habit, claim)) for (habit, each), claim in zip(present, claims, strict=True)]
        await asyncio.gather(*(play.bet(self.casino, self.caller(each), bet) for each, bet in bets if bet))
        for number, spare in enumerate(self.members[SPARE]):
            await self.give_all(spare, self.members[OWNER][number // 3])

    async def _farm(self):
        """A spare that has only saved has no losses to win back, so a prize is all profit but its stake."""
        all_in = BetInput(amount="all", numbers="quick 1", table="party")
        for number, spare in enumerate(self.members[FARMED]):
            while (await play.bet(self.casino, self.caller(spare), all_in)).won:
                await self.give_all(spare, self.members[FARMER][number // 3])

    async def _live_draws(self):
        settings = await self.casino.settings(SERVER)
        for _ in range(FRIDAY_DRAWS):
            draw, callers = next(self._draws), map(self.caller, self.with_habits(*JOIN_DRAWS))
            await asyncio.gather(
                *(sales.join(self.casino, each, draw, settings.min_stake) for each in callers)
            )
            await self.wait_until(self.now + settings.lobby_seconds)


def _bet(habit, claim):
    if habit == CASUAL:
        return BetInput(amount="5", numbers="quick 7", rounds=10)
    if habit == ALL_IN:
        return BetInput(amount="all", numbers="quick 7")
    if habit in (LONE, OWNER, SPARE):
        return played_through(claim)
    return None


async def run(options: argparse.Namespace) -> str:
    parts = await large_server(options), await small_servers.run(options), contest_odds.run(options)
    return "\n\n".join(parts)


async def large_server(options: argparse.Namespace) -> str:
    bankrolls, draws = defaultdict(list), []
    months = max(2, round(MONTHS * options.scale))
    for seed in range(months):
        progress(f"economy: month {seed + 1} of {months}")
        await (month := Month(seed)).run()
        draws += month.draws_had_profit
        for habit, ended_with in month.bankrolls.items():
            bankrolls[habit] += ended_with

    habits = [
        [
            habit,
            str(len(ends)),
            f"${median(ends):,.0f}",
            f"${mean(ends):,.0f} ± {stdev(ends) / len(ends) ** 0.5:,.0f}",
        ]
        for habit, ends in bankrolls.items()
        if habit not in (SPARE, FARMED)
    ]
    owner = mean(bankrolls[OWNER]) / mean(bankrolls[LONE])
    farmer = mean(bankrolls[FARMER]) / mean(bankrolls[DAILY])
    lead = median(bankrolls[NIGHTS]) - median(bankrolls[DAILY])  # a daily draw can win the jackpot
    targets = [
        ("Draws of 25 Joins with a profit", f"{sum(draws)} of {len(draws)}", "≥ 99%", mean(draws) >= 0.99),
        ("Owner of three spares, to a lone player", f"{owner:.2f}x", "< 1.5x", owner < 1.5),
        ("Lead of nights over the daily alone, by medians", f"${lead:,.0f}", "> $0", lead > 0),
    ]
    return "\n\n".join(
        [
            table([f"After {DAYS} days", "Players", "Median", "Mean ± its standard error"], habits),
            table(
                ["", "Measured", "Target", ""],
                [[*cells, verdict(met)] for *cells, met in targets],
            ),
            f"A determined farmer ends with {farmer:.2f}x what the daily alone gives.",
            f"The months have the seeds 0 to {months - 1}.",
        ]
    )
