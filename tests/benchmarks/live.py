"""Shared draws at their largest: many tickets, many channels, a rush on one lobby, and a day's end."""

import argparse
import asyncio
import statistics
import tempfile
import time
from pathlib import Path

from keno.casino.contests import joining, planning
from keno.casino.contests.planning import NightInput
from keno.casino.core.casino import Casino
from keno.casino.core.limits import MOST_DRAWS
from keno.casino.live import sales, settlement
from keno.casino.live.channels import LOBBY_EDIT_DELAY
from keno.rules.calendar import HOUR
from keno.rules.draw import ROLL_SECONDS
from keno.store import live
from tests.benchmarks import days_end
from tests.benchmarks.bystanders import MOST_MB, betting
from tests.benchmarks.report import Target, figure, progress, table, verdict
from tests.benchmarks.stock import Clock, bot_in, caller, casino_in, ticket
from tests.rig import GUILD, KENO_BOT, OWNER, Route, StandIn, player
from tests.rig.exchange import DEADLINE

SETTLING = Target(15, at_most=True)
TICKETS_A_CHANNEL = 5
RUSH_SECONDS = 10
A_HANDFUL = 5
LATENESS = 20  # seconds by which a result may follow the end of its animation


async def run(options: argparse.Namespace) -> str:
    # After a restart a shard learns the names of 100 servers a minute, so more of those only take longer.
    sizes = (max(1, round(full * options.scale)) for full in (1000, 1000, 500, 300))
    tickets, channels, joins, after_restart = sizes
    with tempfile.TemporaryDirectory() as folder:
        rows = [
            await settling(Path(folder), tickets, min(options.repeats, MOST_DRAWS)),
            *await closing_together(Path(folder, "channels"), channels),
            await nights_ending_together(Path(folder, "nights"), channels),
            await rush(Path(folder), joins),
            *await watching(Path(folder, "watching"), joins),
            await days_end.large_draw(Path(folder, "large"), 10 * tickets),
            *await days_end.ending_together(Path(folder, "days"), channels, is_restarted=False),
            *await days_end.ending_together(Path(folder, "restarted"), after_restart, is_restarted=True),
        ]
    return table(["Measure", "Detail", "Result", "Target", "Verdict"], rows)


async def settling(folder: Path, tickets: int, repeats: int) -> list[str]:
    """Each ticket is another player's, and is kept for `repeats` draws."""
    progress(f"selling {tickets:,} and {10 * tickets:,} tickets")
    clock = Clock(time.time())
    async with casino_in(folder / "few", clock) as few, casino_in(folder / "many", clock) as many:
        times: dict[Casino, list[float]] = {few: [], many: []}
        for casino, count in (few, tickets), (many, 10 * tickets):
            for n in range(count):
                await sales.buy(casino, caller(player(n)), ticket(repeats))
        for number in range(1, repeats + 1):
            clock.now += HOUR
            for casino, samples in times.items():
                (draw,) = await live.draws_between(casino.reader, GUILD, GUILD + 1, number, number)
                began = time.perf_counter()
                await settlement.close_draw(casino, draw)
                samples.append(time.perf_counter() - began)
        for casino in times:
            if await casino.reader.number("SELECT count(*) FROM tickets WHERE hits IS NULL"):
                raise RuntimeError("a draw that was timed left tickets unplayed")
    small, large = map(statistics.median, times.values())
    return [
        f"Settling {10 * tickets:,} tickets against {tickets:,}",
        f"{figure(large * 1e3)} ms against {figure(small * 1e3)} ms",
        *SETTLING.judge(large, small),
    ]


async def closing_together(folder: Path, channels: int) -> list[list[str]]:
    progress(f"closing {channels} channels")
    async with casino_in(folder, Clock(time.time())) as casino:
        for server in StandIn(channels).guilds:
            for n in range(TICKETS_A_CHANNEL):
                await sales.buy(casino, caller(player(n), server), ticket())
        closes_at = int(time.time()) + 30  # time enough to start the bot and post the lobbies
        async with casino.database.transaction() as sql:
            await sql.run("UPDATE draws SET closes_at = $1 WHERE closes_at IS NOT NULL", closes_at)
    async with bot_in(folder, channels) as discord:
        if time.time() > closes_at:
            raise RuntimeError("the draws closed before the bot had started")
        await asyncio.sleep(closes_at - time.time() - 1)
        async with betting(discord) as waits, asyncio.timeout(300):
            finished, read, memory = set(), 0, 0.0
            while len(finished) < channels:
                await asyncio.sleep(0.1)
                memory = max(memory, discord.usage()[1])
                new, read = discord.posts[read:], len(discord.posts)
                finished |= {post.message["channel_id"] for post in new if "the result" in post.text}
            took = time.time() - closes_at
    allowed = ROLL_SECONDS + LATENESS
    return [
        [
            f"The last result of {channels:,} servers",
            "",
            f"{figure(took)} s",
            f"≤ {allowed} s",
            verdict(took <= allowed),
        ],
        ["Most memory meanwhile", "", f"{figure(memory)} MB", f"≤ {MOST_MB} MB", verdict(memory <= MOST_MB)],
        ["Slowest bet meanwhile", "", *waits.judge()],
    ]


async def nights_ending_together(folder: Path, servers: int) -> list[str]:
    """Stops at the hundredth podium, since Discord tells a shard who is a member of 100 servers a minute."""
    progress(f"ending a night in {servers} servers")
    async with casino_in(folder, Clock(time.time())) as casino:
        for server in StandIn(servers).guilds:
            await planning.plan(casino, caller(OWNER, server), NightInput(start="now", draws=1))
            await asyncio.gather(*(joining.join(casino, caller(player(n), server), 1) for n in range(5)))
        async with casino.database.transaction() as sql:
            await sql.run("UPDATE contests SET due_at = $1", int(time.time()) + 30)
    async with bot_in(folder, servers) as discord, asyncio.timeout(300):
        read, ended, memory = 0, 0, 0.0
        while ended < min(servers, 100):
            await asyncio.sleep(0.1)
            memory = max(memory, discord.usage()[1])
            new, read = discord.posts[read:], len(discord.posts)
            ended += sum("podium" in post.text for post in new)
    title = f"Most memory while {servers:,} nights end"
    return [title, "", f"{figure(memory)} MB", f"≤ {MOST_MB} MB", verdict(memory <= MOST_MB)]


async def rush(folder: Path, joins: int) -> list[str]:
    progress(f"joining one lobby {joins} times")
    async with StandIn() as discord:
        await discord.launch(KENO_BOT, folder, settle=2.5)
        await discord.slash(player(0), "keno live", {"amount": 1, "numbers": "quick"})
        await discord.until(lambda: discord.posts)
        lobby, pressed = discord.posts[0], []
        for n in range(1, joins + 1):
            pressed.append(await discord.deliver(discord.press(player(n), lobby, lobby.button("Join"))))
            await asyncio.sleep(RUSH_SECONDS / joins)
        for exchange in pressed:
            if "You're in" not in (receipt := await exchange.first()).text:
                raise RuntimeError(f"a join was refused: {receipt.text}")
        await discord.until(lambda: f"{joins + 1:,} tickets" in discord.posts[-1].text)
        await asyncio.sleep(LOBBY_EDIT_DELAY + 1)  # an edit too many would come by now
        calls = discord.calls[Route.CHANNEL_POST] + discord.calls[Route.CHANNEL_EDIT]
    title = f"Lobby calls for {joins} joins in {RUSH_SECONDS} s"
    return [title, "its first post included", str(calls), f"≤ {A_HANDFUL}", verdict(calls <= A_HANDFUL)]


async def watching(folder: Path, presses: int) -> list[list[str]]:
    progress(f"pressing Watch my ticket {presses} times at once")
    async with casino_in(folder, Clock(time.time())) as casino:
        for n in range(presses):
            await sales.buy(casino, caller(player(100 + n)), ticket())
        async with casino.database.transaction() as sql:
            await sql.run("UPDATE draws SET closes_at = $1 WHERE closes_at IS NOT NULL", int(time.time()))
    async with bot_in(folder, 1) as discord:
        await discord.until(lambda: discord.posts)
        rolling = discord.posts[0]
        async with betting(discord) as waits:
            pressed = [
                await discord.deliver(discord.press(player(100 + n), rolling, rolling.button("Watch")))
                for n in range(presses)
            ]
            replies = [
                await exchange.until(lambda reply: "Your ticket" in reply.text) for exchange in pressed
            ]
    slowest = max(exchange.acknowledged_after or 0 for exchange in pressed)
    boards = sum(bool(reply.picture) for reply in replies)
    kinds = f"{presses - boards} animations and {boards} still boards"
    return [
        [
            f"Slowest first answer to {presses} watchers",
            kinds,
            f"{figure(slowest)} s",
            f"≤ {DEADLINE:g} s",
            verdict(slowest <= DEADLINE),
        ],
        ["Slowest bet meanwhile", "", *waits.judge()],
    ]
