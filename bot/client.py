"""The Discord client: it wires the commands, the controls and the scheduler to one casino."""

import asyncio
import logging
import time
from concurrent.futures import ThreadPoolExecutor
from email.utils import parsedate_to_datetime
from types import SimpleNamespace

import aiohttp
import discord

from bot import registration
from bot.admin import setup
from bot.core import CasinoClient, dispatch
from bot.core.admission import Verdict
from bot.core.commands import make_tree
from bot.core.permissions import invite_link
from bot.core.scheduler import Scheduler
from keno.casino.core import Casino

log = logging.getLogger(__name__)

PICTURE_THREADS = 4  # more than two cores can run, since each spends part of its time waiting for the GIL
_CLOCK_TOLERANCE = 30  # seconds. A header is read late when the bot is busy
FINISH_SECONDS = 8  # Docker waits ten before it kills


class DiscordClock:
    """Tells the time by the Date header of Discord's answers, so a wrong host clock ends nothing early."""

    def __init__(self) -> None:
        self._ahead_of_monotonic = time.time() - time.monotonic()
        self._last_date = ""
        self.http_trace = aiohttp.TraceConfig()  # for the Discord client
        self.http_trace.on_request_end.append(self._read_date)

    def __call__(self) -> float:
        return time.monotonic() + self._ahead_of_monotonic

    async def _read_date(
        self, session: aiohttp.ClientSession, context: SimpleNamespace, ended: aiohttp.TraceRequestEndParams
    ) -> None:
        headers = ended.response.headers
        date = headers.get("Date")
        if not date or date == self._last_date or "Age" in headers:  # a cached answer may have an old date
            return
        self._last_date = date
        if abs(gap := self() - parsedate_to_datetime(date).timestamp()) > _CLOCK_TOLERANCE:
            log.warning("This machine's clock is %+.0f seconds from Discord's. Keno goes by Discord's.", gap)
            self._ahead_of_monotonic -= gap


class KenoBot(CasinoClient):
    def __init__(
        self,
        casino: Casino,
        *,
        dev_guild: int | None = None,
        shard_count: int | None = None,
        shard_ids: list[int] | None = None,
        http_trace: aiohttp.TraceConfig | None = None,
    ) -> None:
        super().__init__(
            casino,
            ThreadPoolExecutor(PICTURE_THREADS, "pictures"),
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=shard_count,
            shard_ids=shard_ids,
            http_trace=http_trace,
        )
        self.tree = make_tree(self)
        self.tree.error(dispatch.on_command_error)
        self.event(dispatch.on_interaction)
        self.scheduler = Scheduler(self, self.serves)
        self._dev_guild = dev_guild
        self._own_shards = shard_ids

    def serves(self, server: int) -> bool:
        """Says whether Discord sends this server's events to this process. Shard 0 has direct messages."""
        return self._own_shards is None or (server >> 22) % (self.shard_count or 1) in self._own_shards

    async def setup_hook(self) -> None:
        log.info("Invite the bot to a server with this link: %s", invite_link(self))
        if self.serves(0):
            await registration.register(self.tree, self.casino, self._dev_guild)
        self.scheduler.start()

    async def on_ready(self) -> None:
        count = len(self.guilds)
        log.info("Ready as %s, in %d %s", self.user, count, "server" if count == 1 else "servers")

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await setup.greet(self, guild)

    async def on_shard_disconnect(self, shard: int) -> None:
        self.ages.reconnecting.add(shard)

    async def on_shard_connect(self, shard: int) -> None:
        self.ages.reconnecting.discard(shard)

    on_shard_resumed = on_shard_connect  # which Discord sends after the events that it replays

    async def finish(self) -> None:
        """Takes no more work, and waits a short while for what is in progress."""
        self.admission.mildest = Verdict.REFUSE
        self.scheduler.stop()
        for _ in range(FINISH_SECONDS * 20):
            if not self.admission.in_progress[Verdict.SERVE] and self.scheduler.idle:
                self.admission.mildest = Verdict.DROP  # or refusing a steady crowd would go on for ever
                if not self.admission.in_progress.total():
                    break
            await asyncio.sleep(0.05)
        await self.scheduler.cancel()
