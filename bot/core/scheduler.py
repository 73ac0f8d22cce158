"""Once a second, the scheduler settles what is due and starts posting it. No channel waits for another."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, TypeVar

import discord
from discord.ext import tasks

from bot.core.context import CasinoClient, for_prizes
from bot.core.layout import server_language
from keno.casino import StoreError, due
from keno.casino.core import Casino
from keno.i18n import speaking
from keno.locales import find_language
from keno.rules import HOUR

log = logging.getLogger(__name__)

PAUSE_AFTER_ERROR = 5  # seconds

Post = TypeVar("Post")  # a stored row with a `server`, and perhaps a `channel` and its opener's `language`
Find = Callable[[Casino], Awaitable[Sequence[Post]]]
Send = Callable[[CasinoClient, Post], Awaitable[None]]
Queue = tuple[Send[Any], int, int | None]  # a feature's posts to one server and channel, which go in order

_kinds_of_post: list[tuple[Find[Any], Send[Any]]] = []


def posts(find: Find[Post]) -> Callable[[Send[Post]], None]:
    """Registers a function that sends each post that `find` returns, and records that it was tried."""
    return lambda send: _kinds_of_post.append((find, send))


class Scheduler:
    def __init__(self, client: CasinoClient, serves: Callable[[int], bool]) -> None:
        self._client, self._serves, self._look_up = client, serves, for_prizes(client)
        self._posting: dict[Queue, asyncio.Task[None]] = {}
        self._stopped = self._working = False
        self._paused_until = float("-inf")
        self._cleaned_up_at = 0

    @property
    def idle(self) -> bool:
        return not self._working and not self._posting

    def start(self) -> None:
        self._loop.start()

    def stop(self) -> None:
        self._stopped = True

    async def cancel(self) -> None:
        """Cuts the work short. It is still due in the database, and is done after the next start."""
        running = [task for task in (self._loop.get_task(), *self._posting.values()) if task]
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)

    @tasks.loop(seconds=1)  # unlike `asyncio.sleep`, SimCord can skip through this for the tests and the demo
    async def _loop(self) -> None:
        if not self._stopped and time.monotonic() >= self._paused_until:
            self._working = True
            await self._logging_errors(self._tick())
            self._working = False
        # The loop plans its turns by the wall clock. If that has been set, it would sleep until the old
        # time came again, or race through every second that was skipped.
        next_turn = self._loop.next_iteration
        if next_turn and abs((next_turn - discord.utils.utcnow()).total_seconds()) > 2:
            self._loop.restart()

    async def _tick(self) -> None:
        casino, now = self._client.casino, self._client.casino.now()
        if now < casino.due_at:
            return
        await due.settle(casino, self._serves, self._look_up)
        # Taken before the reads: what is read about a channel while it is being posted to may be stale.
        busy = set(self._posting)
        for find, send in _kinds_of_post:
            queues: defaultdict[Queue, list[Any]] = defaultdict(list)
            for post in await find(casino):
                if self._serves(post.server) and self._has_arrived(post.server):
                    queues[send, post.server, getattr(post, "channel", None)].append(post)
            for queue, waiting in queues.items():
                if queue not in busy:
                    self._posting[queue] = asyncio.create_task(self._send_in_order(queue, waiting))
        if now >= self._cleaned_up_at + HOUR:
            await due.forget_the_expired(casino)
            self._cleaned_up_at = now
        await due.update_due_at(casino)

    def _has_arrived(self, server: int) -> bool:
        """Returns whether Discord has sent what it will of a server. A post needs its names and language."""
        guild = self._client.get_guild(server)
        return not guild.unavailable if guild else self._client.is_ready()

    async def _send_in_order(self, queue: Queue, waiting: list[Any]) -> None:
        try:
            for post in waiting:
                await self._logging_errors(self._send_in_its_language(queue[0], post))
        finally:
            del self._posting[queue]

    async def _send_in_its_language(self, send: Send[Any], post: Any) -> None:
        """The language is the one that the server chose, or else that of the member who opened the post."""
        client = self._client
        row = await client.casino.server(post.server)
        chosen = server_language(client.casino.config.settings_of(row), client.get_guild(post.server))
        with speaking(chosen or find_language(getattr(post, "language", "") or row.language)):
            await send(client, post)

    async def _logging_errors(self, work: Awaitable[None]) -> None:
        """Logs the work's exception, which would otherwise end the loop for good."""
        try:
            await work
            return
        except StoreError as error:
            log.warning("What is due must wait for the database: %s", error)
        except Exception:
            log.exception("The scheduler met an error, and carries on")
        self._paused_until = time.monotonic() + PAUSE_AFTER_ERROR
