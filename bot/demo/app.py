"""The demo is started, kept going and stopped here."""

import asyncio
import logging
import signal
import tempfile
import time
import webbrowser
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from random import Random

import discord

from bot.client import KenoBot
from bot.demo.members import SimulatedMembers
from bot.demo.server import Server, create_server
from bot.demo.simcord_internals import Page, set_members_language, simulate_discord
from keno import Value
from keno.casino.core import Casino
from keno.i18n import _, speaking
from keno.locales import find_language
from keno.parsing.paytable_files import load_tables
from keno.rules import ServerSettings
from keno.store import schema

log = logging.getLogger(__name__)

SETTINGS = ServerSettings(lobby_seconds=25)
_TICK_SECONDS = 0.5
_LONGEST_STEP = 300  # seconds; after the computer has slept, the bot catches up in steps between taps


class Demo(Value):
    server: Server
    page: Page
    members: SimulatedMembers
    clock: Callable[[], float]

    async def tick(self) -> None:
        """Brings SimCord's clock, which moves only when told to, up to ours, and lets the members play."""
        env = self.server.env
        async with self.page.turn():
            behind = self.clock() + self.page.skipped - env.now().timestamp()
            await env.advance_time(min(max(behind, 0), _LONGEST_STEP))
            await self.members.take_turn(self.page)


@asynccontextmanager
async def open_demo(
    folder: Path,
    clock: Callable[[], float] = time.time,
    *,
    locale: discord.Locale = discord.Locale.american_english,
    port: int = 0,
) -> AsyncIterator[Demo]:
    casino = await Casino.open(
        await schema.connect(str(folder / "keno.db")),
        load_tables(),
        clock=lambda: discord.utils.utcnow().timestamp(),  # which follows SimCord's
        defaults=SETTINGS,
    )
    try:
        with speaking(find_language(locale.value)):
            async with simulate_discord(KenoBot(casino, shard_count=1), starts_at=clock()) as env:
                set_members_language(env, locale)
                server = await create_server(env, locale)
                members = SimulatedMembers(server, casino, Random())
                await members.fill_leaderboards()
                await env.advance_time(1)  # for the bot to post its welcome
                page = Page(server, locale, port)
                async with page:
                    yield Demo(server=server, page=page, members=members, clock=clock)
    finally:
        await casino.close()


def run(open_browser: bool, locale: discord.Locale, port: int) -> None:
    logging.getLogger("discord").setLevel(logging.ERROR)
    with tempfile.TemporaryDirectory() as folder, suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(_serve(Path(folder), open_browser, locale, port))


async def _serve(folder: Path, open_browser: bool, locale: discord.Locale, port: int) -> None:
    serving = asyncio.current_task()
    assert serving
    loop = asyncio.get_running_loop()
    # A `kill` stops it as Ctrl-C does, so that the database is deleted.
    signal.signal(signal.SIGTERM, lambda number, frame: loop.call_soon_threadsafe(serving.cancel))
    async with open_demo(folder, locale=locale, port=port) as demo:
        print(_("Keno is running in a stand-in for Discord, on this computer only:"))
        print(f"\n    {demo.page.url}\n")
        print(_("Unlike Discord, this page takes one tap at a time."))
        print(_("Nothing is kept. Press Ctrl-C to stop."), flush=True)
        if open_browser:
            webbrowser.open(demo.page.url)
        while True:
            try:
                await demo.tick()
            except Exception:
                log.exception("The demo met an error, and carries on")
            await asyncio.sleep(_TICK_SECONDS)
