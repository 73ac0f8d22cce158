"""Once a second, settles what has fallen due and starts posting it. No channel waits for another."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

import discord
from discord.ext import tasks

from bot.admin.news import Announcer
from bot.contests.posts import NightPoster
from bot.live.posts import LiveDrawPoster
from keno.casino import due
from keno.casino.contests.display import posts_due
from keno.casino.core import announcements
from keno.casino.core.casino import Casino
from keno.casino.core.members import LookUp
from keno.casino.live import display
from keno.i18n import Language, speaking
from keno.rules.calendar import HOUR
from keno.rules.night import Night
from keno.store.database import StoreError
from keno.store.rows import Announcement, LiveDraw

log = logging.getLogger(__name__)
Post = TypeVar("Post", bound=LiveDraw | Night | Announcement)
QueueKey = tuple[type, int, int | None]  # the kind of post, its server and its channel

PAUSE_AFTER_ERROR = 5  # seconds


class Scheduler:
    def __init__(
        self,
        casino: Casino,
        *,
        draws: LiveDrawPoster,
        nights: NightPoster,
        announcer: Announcer,
        serves: Callable[[int], bool],
        has_arrived: Callable[[int], bool],
        look_up: LookUp,
        language_of: Callable[[int, str], Awaitable[Language]],
    ) -> None:
        self._casino, self._draws, self._announcer, self._serves = casino, draws, announcer, serves
        self._nights, self._language_of = nights, language_of
        self._has_arrived, self._look_up = has_arrived, look_up
        self._posting: dict[QueueKey, asyncio.Task[None]] = {}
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
        """What is cut short here is still due in the database, and is done after the next start."""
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
        casino, now = self._casino, self._casino.now()
        if now < casino.due_at:
            return
        await due.settle(casino, self._serves, self._look_up)
        # Taken before the reads: what is read about a channel while it is being posted to may be stale.
        busy = set(self._posting)
        self._start_posting(await display.posts_due(casino), self._draws.show, busy)
        self._start_posting(await posts_due(casino), self._nights.show, busy)
        self._start_posting(await announcements.due(casino), self._announcer.announce, busy)
        if now >= self._cleaned_up_at + HOUR:
            await due.forget_the_expired(casino)
            self._cleaned_up_at = now
        await due.update_due_at(casino)

    def _start_posting(
        self, posts: Sequence[Post], send: Callable[[Post], Awaitable[None]], busy: set[QueueKey]
    ) -> None:
        queues: defaultdict[QueueKey, list[Post]] = defaultdict(list)
        for post in posts:
            key: QueueKey = type(post), post.server, post.channel
            if key not in busy and self._serves(post.server) and self._has_arrived(post.server):
                queues[key].append(post)

        async def send_in_its_language(post: Post) -> None:
            opened_in = post.language if isinstance(post, LiveDraw | Night) else ""
            with speaking(await self._language_of(post.server, opened_in)):
                await send(post)

        async def send_in_order(key: QueueKey) -> None:
            try:
                for post in queues[key]:
                    await self._logging_errors(send_in_its_language(post))
            finally:
                del self._posting[key]

        for key in queues:
            self._posting[key] = asyncio.create_task(send_in_order(key))

    async def _logging_errors(self, work: Awaitable[None]) -> None:
        """An exception would end the loop for good."""
        try:
            await work
            return
        except StoreError as error:
            log.warning("What is due must wait for the database: %s", error)
        except Exception:
            log.exception("The scheduler met an error, and carries on")
        self._paused_until = time.monotonic() + PAUSE_AFTER_ERROR
