"""The demo is started, kept going and stopped here."""

import asyncio
import logging
import signal
import tempfile
import time
import webbrowser
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random

import discord

from bot.client import KenoBot
from bot.demo.members import SimulatedMembers
from bot.demo.server import Server, create_server, post_welcome
from bot.demo.simcord_internals import Page, simulate_discord
from keno.casino.core.casino import Casino
from keno.parsing.paytable_files import load_tables
from keno.rules.settings import ServerSettings
from keno.store import schema

log = logging.getLogger(__name__)

SETTINGS = ServerSettings(lobby_seconds=25)
_TICK_SECONDS = 0.5
_LONGEST_STEP = 300  # seconds; after the computer has slept, the bot catches up in steps between taps
_STARTED = """\
Keno is running in a stand-in for Discord, on this computer only:

    {url}

Nothing is kept. Press Ctrl-C to stop."""


@dataclass(frozen=True, kw_only=True)
class Demo:
    server: Server
    page: Page
    members: SimulatedMembers
    clock: Callable[[], float]

    async def tick(self) -> None:
        """Brings SimCord's clock, which moves only when told to, up to ours, and lets the members play."""
        env = self.server.env
        async with self.page.turn():
            behind = self.clock() - env.now().timestamp()
            await env.advance_time(min(max(behind, 0), _LONGEST_STEP))
            await self.members.take_turn(self.page.visit)


@asynccontextmanager
async def open_demo(folder: Path, clock: Callable[[], float] = time.time) -> AsyncIterator[Demo]:
    casino = await Casino.open(
        await schema.connect(str(folder / "keno.db")),
        load_tables(),
        clock=lambda: discord.utils.utcnow().timestamp(),  # which follows SimCord's
        defaults=SETTINGS,
    )
    try:
        async with simulate_discord(KenoBot(casino, shard_count=1), starts_at=clock()) as env:
            server = await create_server(env)
            members = SimulatedMembers(server, Random())
            await members.fill_leaderboards()
            page = Page(server)
            async with page:
                await post_welcome(server)
                yield Demo(server=server, page=page, members=members, clock=clock)
    finally:
        await casino.close()


def run(open_browser: bool) -> None:
    logging.getLogger("discord").setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory() as folder, suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(_serve(Path(folder), open_browser))


async def _serve(folder: Path, open_browser: bool) -> None:
    serving = asyncio.current_task()
    assert serving
    loop = asyncio.get_running_loop()
    # A `kill` stops it as Ctrl-C does, so that the database is deleted.
    signal.signal(signal.SIGTERM, lambda number, frame: loop.call_soon_threadsafe(serving.cancel))
    async with open_demo(folder) as demo:
        print(_STARTED.format(url=demo.page.url), flush=True)
        if open_browser:
            webbrowser.open(demo.page.url)
        while True:
            try:
                await demo.tick()
            except Exception:
                log.exception("The demo met an error, and carries on")
            await asyncio.sleep(_TICK_SECONDS)
