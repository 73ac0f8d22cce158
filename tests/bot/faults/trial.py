"""A trial is a bot's process, its database, and a crowd whose every bet is remembered."""

import asyncio
import contextlib
import itertools
import json
import random
import sqlite3
import time

from keno.maintenance import locations
from keno.store import schema, servers
from tests.bot.faults import bets
from tests.rig import KENO_BOT, player

PLAYERS = 1000
# No setting allows so short a lobby. With it, draws close in the middle of even a short fault.
HOUSE = {"start": 1_000_000_00, "lobby_seconds": 2}


class Trial:
    def __init__(self, discord, folder):
        self.discord, self.folder = discord, folder
        self.location = str(folder / "keno.db")
        self.live_share = 0.1
        self.house = HOUSE
        self.random = random.Random(0)
        self.bets = []
        self.open = []  # exchanges that have yet to be read into `bets`
        self._turns = itertools.cycle(range(PLAYERS))

    async def start(self):
        if not self.discord.processes:
            await self.set_house()
        await self.discord.launch(KENO_BOT, self.folder, KENO_DATABASE=self.location)
        await self.discord.until(lambda: self.discord.commands)

    async def set_house(self):
        async with locations.opened(self.location) as database:
            await schema.migrate(database)
            async with database.transaction() as sql:
                await servers.lock(sql, self.discord.guilds)
                await sql.run("UPDATE servers SET settings = $1", json.dumps(self.house))

    def query(self, statement):
        with contextlib.closing(sqlite3.connect(self.location, isolation_level=None, timeout=30)) as other:
            return other.execute(statement).fetchall()

    @contextlib.contextmanager
    def database_locked(self):
        with contextlib.closing(sqlite3.connect(self.location, isolation_level=None, timeout=30)) as other:
            other.execute("BEGIN IMMEDIATE")
            yield

    async def bet(self, who=None):
        """Sends a bet, or now and then buys a live ticket, and does not wait for the answer."""
        path = "keno live" if self.random.random() < self.live_share else "keno bet"
        typed = {"amount": 1, "numbers": " ".join(map(str, self.random.sample(range(1, 81), 4)))}
        who, guild = who or player(next(self._turns)), self.random.choice(self.discord.guilds)
        self.open.append(exchange := await self.discord.begin(who, path, typed, guild=guild))
        return exchange

    async def stream(self, rate, seconds, who=None):
        """Open loop: bets come at `rate` a second, however the bot is coping."""
        began = time.monotonic()
        for sent in range(round(rate * seconds)):
            wait = began + sent / rate - time.monotonic()
            if wait > 0 or sent % 16 == 0:  # even when it is behind, the stand-in has replies to take
                await asyncio.sleep(max(wait, 0))
            await self.bet(who)

    @contextlib.asynccontextmanager
    async def crowded(self, in_flight=64):
        """Closed loop: each caller bets again as soon as it is answered."""

        async def caller():
            while True:
                with contextlib.suppress(TimeoutError):
                    await (await self.bet()).first()

        async with asyncio.TaskGroup() as group:
            callers = [group.create_task(caller()) for _ in range(in_flight)]
            yield
            for task in callers:
                task.cancel()

    async def answered(self, patience=20):
        """Waits for the open bets, and returns what became of them."""
        give_up = time.monotonic() + patience
        for exchange in self.open:
            while not (exchange.expired or bets.answers(exchange)) and time.monotonic() < give_up:
                await asyncio.sleep(0.02)
        return self.collect()

    def collect(self):
        """Reads the open bets as they stand."""
        read = [bets.read(exchange) for exchange in self.open]
        for exchange in self.open:
            self.discord.forget(exchange)
        self.bets += read
        self.open = []
        return read

    async def serves_everyone(self):
        await self.stream(40, 0.5)
        told = {bet.told for bet in await self.answered()}
        assert told <= {bets.Told.ROUND, bets.Told.TICKET}, told
