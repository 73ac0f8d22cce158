"""The daily draw at its largest: one with many entrants, and many servers whose days end together."""

import asyncio
import time
from bisect import bisect_left
from collections.abc import Sequence
from pathlib import Path

from keno.casino import due
from keno.maintenance import locations
from keno.rules.calendar import DAY, MINUTE
from keno.rules.contest import ContestState
from keno.store import contests
from tests.benchmarks.bystanders import MOST_MB, betting
from tests.benchmarks.report import figure, progress, verdict
from tests.benchmarks.stock import Clock, bot_in, caller, casino_in, claim_dailies, location
from tests.rig import GUILD, StandIn, player

SETTLES_IN = 2  # seconds
ENTRANTS = [player(1000 + n) for n in range(5)]
EARLIER_DAYS = 2  # so that a post also names the month's other leaders
RATE_LIMIT = 50  # calls a second, apart from answers to interactions


async def large_draw(folder: Path, entrants: int) -> list[str]:
    progress(f"entering {entrants:,} in a daily draw")
    async with casino_in(folder, clock := Clock(time.time())) as casino:
        await claim_dailies(casino, (caller(player(n)) for n in range(entrants)))
        clock.now = (await contests.last_day(casino.reader, GUILD)).starts_at
        began = time.perf_counter()
        await due.settle(casino)
        took = time.perf_counter() - began
        if (await contests.last_day(casino.reader, GUILD)).state != ContestState.FINISHED:
            raise RuntimeError("the daily draw that was timed was not paid")
    title = f"Settling a daily draw of {entrants:,}"
    return [title, "", f"{figure(took)} s", f"≤ {SETTLES_IN} s", verdict(took <= SETTLES_IN)]


async def ending_together(folder: Path, servers: int, *, is_restarted: bool) -> list[list[str]]:
    """A bot that `is_restarted` saw none of the day's claims, and so knows nobody's name."""
    progress(f"ending the day in {servers:,} servers")
    await _play_earlier_days(folder, StandIn(servers).guilds, and_today=is_restarted)
    async with bot_in(folder, servers) as discord:
        for server in [] if is_restarted else discord.guilds:
            claims = (discord.slash(who, "keno daily", guild=server) for who in ENTRANTS)
            for reply in await asyncio.gather(*claims):
                discord.forget(reply.exchange)
        ends_at = int(time.time()) + MINUTE + 2  # the bot looks for what others have made due once a minute
        async with locations.opened(location(folder)) as database, database.transaction() as sql:
            await sql.run("UPDATE contests SET starts_at = $1, due_at = $1 WHERE due_at IS NOT NULL", ends_at)
        await asyncio.sleep(ends_at - time.time() - 1)
        discord.limited_calls.clear()
        async with betting(discord) as waits, asyncio.timeout(20 * MINUTE):
            posts, read, memory = [], 0, 0.0
            while len(posts) < servers:
                await asyncio.sleep(0.1)
                memory = max(memory, discord.usage()[1])
                new, read = discord.posts[read:], len(discord.posts)
                posts += [post.text for post in new if post.picture and "Daily draw," in post.text]
            took = time.time() - ends_at
    calls = discord.limited_calls
    busiest = max(bisect_left(calls, at + 1) - index for index, at in enumerate(calls))
    named = sum("A player" not in text for text in posts)  # the picture's alt text has the same names
    when = "after a restart" if is_restarted else "whose claims the bot saw"
    return [
        [f"The last daily post of {servers:,} servers", when, f"{figure(took)} s", "", ""],
        [
            "Most calls in any second",
            f"{len(calls):,} in all",
            str(busiest),
            f"≤ {RATE_LIMIT}",
            verdict(busiest <= RATE_LIMIT),
        ],
        ["Pictures with all their names", "", f"{named:,}", "all", verdict(named == servers)],
        ["Most memory meanwhile", "", f"{figure(memory)} MB", f"≤ {MOST_MB} MB", verdict(memory <= MOST_MB)],
        ["Slowest bet meanwhile", "", *waits.judge()],
    ]


async def _play_earlier_days(folder: Path, servers: Sequence[int], *, and_today: bool) -> None:
    async with casino_in(folder, clock := Clock(time.time() - EARLIER_DAYS * DAY)) as casino:

        async def claim() -> None:
            await claim_dailies(casino, (caller(who, server) for server in servers for who in ENTRANTS))

        for _ in range(EARLIER_DAYS):
            await claim()
            clock.now += DAY
            while await casino.reader.number("SELECT count(*) FROM contests WHERE due_at IS NOT NULL"):
                await due.settle(casino)
        async with casino.database.transaction() as sql:  # as if all that had been posted
            await sql.run("UPDATE contests SET post_due_at = NULL, message = 1")
            await sql.run("DELETE FROM announcements")
        if and_today:
            await claim()
