"""A server on the real casino with its default settings, whose clock and chance belong to a simulation."""

import asyncio
import hashlib
import random
import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path
from unittest.mock import patch

from keno.casino import due
from keno.casino.contests import display, joining, planning
from keno.casino.core.caller import Caller
from keno.casino.core.casino import Casino
from keno.casino.players import gifts
from keno.casino.tickets.typed import BetInput
from keno.maintenance import locations
from keno.maintenance.audit import audit_database
from keno.parsing.paytable_files import load_tables
from keno.refusals import Refused
from keno.rules.calendar import HOUR, MINUTE

SERVER, CHANNEL, ADMIN = 1, 2, 3


class SeededServer:
    """It has a night each Friday at 20:00. A subclass says in `live` what its members do."""

    def __init__(self, seed, now):
        self.random, self.now, self._keys = random.Random(seed), now, count(1)
        self._seeds = (hashlib.sha256(f"{seed} {number}".encode()).hexdigest() for number in count())

    async def live(self):
        raise NotImplementedError

    async def run(self):
        with tempfile.TemporaryDirectory() as folder, patch("secrets.SystemRandom", lambda: self.random):
            async with locations.opened(str(Path(folder, "keno.db"))) as database:
                self.casino = await Casino.open(
                    database, load_tables(), seeds=self._seeds.__next__, clock=lambda: self.now
                )
                fridays = planning.NightInput(start="Fridays at 8pm")
                await planning.plan(self.casino, self.caller(ADMIN), fridays)
                await self.live()
                if faults := (await audit_database(database)).faults:
                    raise RuntimeError(f"the simulation's database fails the audit: {faults}")

    def caller(self, player):
        return Caller(server=SERVER, player=player, channel=CHANNEL, key=str(next(self._keys)))

    async def wait_until(self, moment):
        self.now = moment
        await due.settle(self.casino)

    async def dollars_of(self, player):
        return (await self.casino.read(self.caller(player))).wallet.bankroll / 100

    async def give_all(self, spare, owner):
        with suppress(Refused):  # it has nothing that it may give
            await gifts.give(self.casino, self.caller(spare), owner, "all")

    async def night(self, midnight, entrants):
        await self.wait_until(midnight + 20 * HOUR - 5 * MINUTE)
        night = await display.current(self.casino, SERVER)
        await asyncio.gather(
            *(joining.join(self.casino, self.caller(each), night.number) for each in entrants)
        )
        while night:
            await self.wait_until(night.due_at)
            night = await display.current(self.casino, SERVER)


def played_through(claim):
    """Returns the bet that stakes the daily just claimed, once, on `party`."""
    claimed = gifts.daily_amount(claim.account.settings, claim.account.streak)
    return BetInput(amount=str(claimed / 1000), numbers="quick 8", table="party", rounds=10)
