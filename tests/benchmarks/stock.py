"""Databases with a past, played through the casino and audited before any bot is timed on them."""

import asyncio
import itertools
import random
import time
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from keno.casino import due
from keno.casino.admin import configuration
from keno.casino.core.caller import Caller
from keno.casino.core.casino import MOST_WAITING, Casino
from keno.casino.core.limits import MOST_ROUNDS
from keno.casino.instant import play
from keno.casino.live import sales, settlement
from keno.casino.players import gifts
from keno.casino.tickets.typed import BetInput
from keno.maintenance import locations
from keno.maintenance.audit import audit_database
from keno.parsing.paytable_files import load_tables
from keno.rules.calendar import DAY, HOUR
from keno.rules.records import Leaderboard, month_of, week_of
from keno.store import live, ranks
from tests.rig import GUILD, KENO_BOT, OWNER, StandIn, player

REGULAR = player(0)  # who has played a tenth of all the rounds
_keys = map(str, itertools.count(1))


@dataclass
class Clock:
    now: float

    def __call__(self) -> float:
        return self.now


@dataclass(frozen=True)
class Stock:
    folder: Path
    players: int
    rounds: int
    last: dict[Leaderboard, int]  # the player at the foot of each board


def caller(who: int, server: int = GUILD) -> Caller:
    return Caller(server=server, player=who, key=next(_keys), channel=server + 1)


def ticket(rounds: int = 1) -> BetInput:
    return BetInput(amount="1", numbers=" ".join(map(str, random.sample(range(1, 81), 7))), rounds=rounds)


def location(folder: Path) -> str:
    return str(folder / "keno.db")


@asynccontextmanager
async def casino_in(folder: Path, clock: Clock) -> AsyncIterator[Casino]:
    """On leaving, the database must pass the audit."""
    folder.mkdir(exist_ok=True)
    async with locations.opened(location(folder)) as database:
        yield await Casino.open(database, load_tables(), clock=clock)
        if faults := (await audit_database(database)).faults:
            raise RuntimeError(f"the benchmark's database fails the audit: {faults}")


@asynccontextmanager
async def bot_in(folder: Path, guilds: int = 1) -> AsyncIterator[StandIn]:
    """Waits out the backup that a bot makes when it starts, which would be timed with the first samples."""
    async with StandIn(guilds) as discord:
        await discord.launch(KENO_BOT, folder, settle=2.5, KENO_DATABASE=location(folder))
        await discord.until(lambda: "Backed up" in discord.process.log, timeout=300)
        yield discord


async def build(folder: Path, players: int) -> Stock:
    """Ten rounds for each player. A quarter are ranked by net winnings, and a tenth were in a daily draw."""
    clock = Clock(time.time() - 2 * HOUR - DAY)
    async with casino_in(folder, clock) as casino:
        # Nobody runs out of money, and no draw closes while commands are being timed.
        await configuration.change(
            casino, caller(OWNER), {"start": "1000000", "lobby_seconds": str(HOUR), "gift_rule": "prizes"}
        )
        await claim_dailies(casino, (caller(player(n)) for n in range(players // 10)))
        clock.now += DAY
        await due.settle(casino)
        await _play(casino, ((player(n), 2 if n % 4 else 30) for n in range(players)))
        await _play(casino, [(REGULAR, MOST_ROUNDS)] * (players // MOST_ROUNDS))
        await sales.buy(casino, caller(REGULAR), ticket())
        clock.now += HOUR
        (draw,) = await live.draws_between(casino.reader, GUILD, GUILD + 1, 1, 1)
        await settlement.close_draw(casino, draw)
        boards = {}
        for board in Leaderboard:
            period = (month_of if board is Leaderboard.CROWNS else week_of)(casino.now(), "UTC")
            boards[board] = await ranks.leaders(casino.reader, GUILD, board, 0, players, period=period)
        rounds = await casino.reader.number("SELECT count(*) FROM rounds WHERE channel IS NULL")
    last = {board: scores[-1].player if scores else REGULAR for board, scores in boards.items()}
    return Stock(folder, players, rounds, last)


async def claim_dailies(casino: Casino, callers: Iterable[Caller]) -> None:
    callers = iter(callers)
    while some := list(itertools.islice(callers, MOST_WAITING)):
        await asyncio.gather(*(gifts.claim_daily(casino, each) for each in some))


async def _play(casino: Casino, runs: Iterable[tuple[int, int]]) -> None:
    runs = iter(runs)
    while some := list(itertools.islice(runs, MOST_WAITING)):
        await asyncio.gather(*(play.bet(casino, caller(who), ticket(rounds)) for who, rounds in some))
