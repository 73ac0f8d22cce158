"""Who is ahead after four weeks of a server's life, on the real casino with its default settings."""

import argparse
import asyncio
import hashlib
import random
import tempfile
from collections import defaultdict
from contextlib import suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from statistics import mean, median, stdev
from unittest.mock import patch

from keno.casino import due
from keno.casino.contests import joining, planning
from keno.casino.core.caller import Caller
from keno.casino.core.casino import Casino
from keno.casino.instant import play
from keno.casino.live import sales
from keno.casino.players import gifts
from keno.casino.tickets.typed import BetInput
from keno.maintenance import locations
from keno.maintenance.audit import audit_database
from keno.parsing.paytable_files import load_tables
from keno.refusals import Refused
from keno.rules.board import Board
from keno.rules.calendar import DAY, HOUR, MINUTE
from keno.rules.contest import ContestState
from keno.store.contests import latest
from tests.benchmarks.report import progress, table

MONTHS, DAYS, FRIDAY, FRIDAY_DRAWS = 30, 28, 4, 5
FIRST_MONDAY = int(datetime(2026, 3, 2, tzinfo=UTC).timestamp())
SERVER, CHANNEL, ADMIN = 1, 2, 3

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


class Month:
    def __init__(self, seed):
        self.random, self.now, self._keys = random.Random(seed), FIRST_MONDAY, count(1)
        self._seeds = (hashlib.sha256(f"{seed} {number}".encode()).hexdigest() for number in count())
        self._draws, ids = count(1), count(100)
        self.members = {habit: [next(ids) for _ in range(many)] for habit, many in MEMBERS.items()}
        self.bankrolls = {}  # at the end, in dollars, by habit
        self.draws_had_profit = []  # of those that had 25 tickets

    def caller(self, player):
        return Caller(server=SERVER, player=player, channel=CHANNEL, key=str(next(self._keys)))

    def with_habits(self, *habits):
        return [player for habit in habits for player in self.members[habit]]

    def quick_pick(self, board, spots):
        return tuple(sorted(self.random.sample(board.numbers, spots)))

    async def run(self, folder):
        with patch.object(Board, "quick_pick", lambda board, spots: self.quick_pick(board, spots)):
            async with locations.opened(str(folder / "keno.db")) as database:
                self.casino = await Casino.open(
                    database, load_tables(), seeds=self._seeds.__next__, clock=lambda: self.now
                )
                await planning.plan(
                    self.casino, self.caller(ADMIN), planning.NightInput(start="Fridays at 8pm")
                )
                for day in range(DAYS):
                    await self._day(FIRST_MONDAY + day * DAY, is_friday=day % 7 == FRIDAY)
                await self._farm()
                await self._wait_until(FIRST_MONDAY + DAYS * DAY)
                for habit, players in self.members.items():
                    accounts = [await self.casino.read(self.caller(player)) for player in players]
                    self.bankrolls[habit] = [account.wallet.bankroll / 100 for account in accounts]
                query = "SELECT max(prize - stake) FROM tickets GROUP BY draw HAVING count(*) = 25"
                self.draws_had_profit = [best > 0 for best in await database.reader.all(int, query)]
                if faults := (await audit_database(database)).faults:
                    raise RuntimeError(f"the month's database fails the audit: {faults}")

    async def _wait_until(self, moment):
        self.now = moment
        await due.settle(self.casino)

    async def _day(self, midnight, *, is_friday):
        await self._wait_until(midnight + 19 * HOUR)
        away = {player for player in self.members[CASUAL] if not is_friday and self.random.random() < 0.5}
        present = [
            (habit, each) for habit, players in self.members.items() for each in players if each not in away
        ]
        claims = await asyncio.gather(
            *(gifts.claim_daily(self.casino, self.caller(each)) for _, each in present)
        )
        if is_friday:
            await self._live_draws()
            await self._night(midnight + 20 * HOUR)
        bets = [(each, _bet(habit, claim)) for (habit, each), claim in zip(present, claims, strict=True)]
        await asyncio.gather(*(play.bet(self.casino, self.caller(each), bet) for each, bet in bets if bet))
        for number, spare in enumerate(self.members[SPARE]):
            await self._give_all(spare, self.members[OWNER][number // 3])

    async def _give_all(self, spare, owner):
        with suppress(Refused):  # it has nothing that it may give
            await gifts.give(self.casino, self.caller(spare), owner, "all")

    async def _farm(self):
        """A spare that has only saved has no losses to win back, so a prize is all profit but its stake."""
        all_in = BetInput(amount="all", numbers="quick 1", table="party")
        for number, spare in enumerate(self.members[FARMED]):
            while (await play.bet(self.casino, self.caller(spare), all_in)).won:
                await self._give_all(spare, self.members[FARMER][number // 3])

    async def _live_draws(self):
        settings = await self.casino.settings(SERVER)
        for _ in range(FRIDAY_DRAWS):
            draw, callers = next(self._draws), map(self.caller, self.with_habits(*JOIN_DRAWS))
            await asyncio.gather(
                *(sales.join(self.casino, each, draw, settings.min_stake) for each in callers)
            )
            await self._wait_until(self.now + settings.lobby_seconds)

    async def _night(self, starts_at):
        await self._wait_until(starts_at - 5 * MINUTE)
        night = await latest(self.casino.reader, SERVER, ContestState.OPEN)
        entrants = self.with_habits(*COME_TO_NIGHTS)
        await asyncio.gather(
            *(joining.join(self.casino, self.caller(each), night.number) for each in entrants)
        )
        while night:
            await self._wait_until(night.due_at)
            night = await latest(self.casino.reader, SERVER, ContestState.OPEN)


def _bet(habit, account):
    if habit == CASUAL:
        return BetInput(amount="5", numbers="quick 7", rounds=10)
    if habit == ALL_IN:
        return BetInput(amount="all", numbers="quick 7")
    if habit in (LONE, OWNER, SPARE):  # the day's money, played through once
        claimed = gifts.daily_amount(account.settings, account.wallet.streak)
        return BetInput(amount=str(claimed / 1000), numbers="quick 8", table="party", rounds=10)
    return None


async def run(options: argparse.Namespace) -> str:
    bankrolls, draws = defaultdict(list), []
    months = max(2, round(MONTHS * options.scale))
    for seed in range(months):
        progress(f"economy: month {seed + 1} of {months}")
        with tempfile.TemporaryDirectory() as folder:
            await (month := Month(seed)).run(Path(folder))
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
    lead = min(bankrolls[NIGHTS]) - max(bankrolls[DAILY])
    targets = [
        ("Draws of 25 Joins with a profit", f"{sum(draws)} of {len(draws)}", "≥ 99%", mean(draws) >= 0.99),
        ("Owner of three spares, to a lone player", f"{owner:.2f}x", "< 1.5x", owner < 1.5),
        ("Least lead of nights over the daily alone", f"${lead:,.0f}", "> $0", lead > 0),
    ]
    return "\n\n".join(
        [
            table([f"After {DAYS} days", "Players", "Median", "Mean ± its standard error"], habits),
            table(
                ["", "Measured", "Target", ""],
                [[*cells, "met" if met else "missed"] for *cells, met in targets],
            ),
            f"A determined farmer ends with {farmer:.2f}x what the daily alone gives.",
            f"The months have the seeds 0 to {months - 1}.",
        ]
    )
