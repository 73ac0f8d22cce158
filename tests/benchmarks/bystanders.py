"""Players who go on betting while the bot does something heavy."""

import asyncio
import itertools
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from tests.benchmarks.report import figure
from tests.rig import StandIn, player

RATE = 20  # bets a second, whether or not the last was answered
LONGEST_WAIT = 1  # second
MOST_MB = 250  # of the bot's memory meanwhile
_GIVE_UP = 30


@dataclass
class Waits:
    seconds: list[float] = field(default_factory=list)  # until each result was in the channel
    unshown: int = 0

    def __str__(self) -> str:
        slowest = f"{figure(max(self.seconds, default=0))} s, of {len(self.seconds):,} bets"
        return f"{slowest}; {self.unshown:,} more showed no result" if self.unshown else slowest

    def judge(self) -> list[str]:
        """The cells for the slowest bet, the target and the verdict."""
        met = not self.unshown and max(self.seconds) <= LONGEST_WAIT
        return [str(self), f"≤ {LONGEST_WAIT} s", "met" if met else "missed"]


@asynccontextmanager
async def betting(discord: StandIn) -> AsyncIterator[Waits]:
    """They play in the last server, since a reset or an import pauses play in its own."""
    waits = Waits()

    async def bet(who: int) -> None:
        exchange = await discord.begin(
            who, "keno bet", {"amount": 1, "numbers": "quick"}, guild=discord.guilds[-1]
        )
        try:
            await exchange.until(lambda reply: reply.picture, _GIVE_UP)
            waits.seconds.append(time.monotonic() - exchange.sent)
        except TimeoutError:
            waits.unshown += 1
        discord.forget(exchange)

    async def arrive() -> None:
        for n in itertools.cycle(range(1, 100)):
            group.create_task(bet(player(n)))
            await asyncio.sleep(1 / RATE)

    async with asyncio.TaskGroup() as group:
        arrivals = group.create_task(arrive())
        await asyncio.sleep(2 / RATE)
        yield waits
        arrivals.cancel()
