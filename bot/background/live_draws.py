"""Shows a live draw in its channel: the lobby, then the animation, then the result."""

import asyncio
from concurrent.futures import Executor, ThreadPoolExecutor

import discord

from bot.background.posts import ChannelPoster
from bot.interactions.replies import draw_pictures
from bot.screens import live
from keno.casino import Casino
from keno.casino.live import display, posting
from keno.rules.draw import ROLL_SECONDS
from keno.store.database import StoreError
from keno.store.rows import DrawState, LiveDraw

# Each is held in memory until it is uploaded. Discord takes only 50 calls a second, so more gain nothing.
MOST_ANIMATIONS_IN_HAND = 100


class LiveDrawPoster:
    def __init__(self, client: discord.Client, casino: Casino, picture_threads: Executor) -> None:
        self._client, self._casino, self._picture_threads = client, casino, picture_threads
        # Many channels draw at once, and their animations must not queue ahead of other pictures.
        self._animation_thread = ThreadPoolExecutor(1, "animations")
        self._animations_in_hand = asyncio.Semaphore(MOST_ANIMATIONS_IN_HAND)

    async def show(self, draw: LiveDraw) -> None:
        """Takes the draw's next step. Its money was settled before any of this, and never waits for it."""
        poster = ChannelPoster(self._client, draw.channel, self._picture_threads)
        try:
            if not draw.is_over:
                await self._show_lobby(poster, draw)
            elif draw.state == DrawState.CALLED_OFF:
                await self._call_off(poster, draw)
            elif draw.has_lobby and not draw.result_message:
                await self._animate(poster, draw)
            else:
                await self._show_results(poster, draw)
        except StoreError:
            raise
        except Exception as error:
            now = self._casino.now()
            failure = poster.failure(error, overdue_by=now - (draw.closed_at or now))
            await posting.failed(self._casino, draw, failure.trouble, failure.retry_in)

    async def _show_lobby(self, poster: ChannelPoster, draw: LiveDraw) -> None:
        lobby = await display.lobby(self._casino, draw)
        if message := draw.lobby_message:
            await poster.edit(message, live.lobby(lobby))
        else:
            message = await poster.send(live.lobby(lobby), f"lobby {draw.seed}")
        await posting.lobby_posted(self._casino, draw, message, lobby.totals.tickets)

    async def _call_off(self, poster: ChannelPoster, draw: LiveDraw) -> None:
        if draw.lobby_message:
            await poster.edit(draw.lobby_message, live.called_off(draw.number))
        await posting.result_posted(self._casino, draw, None)

    async def _animate(self, poster: ChannelPoster, draw: LiveDraw) -> None:
        message = await self._send_animation(poster, draw)
        await posting.result_posted(self._casino, draw, message, ROLL_SECONDS)
        if draw.lobby_message:
            await poster.delete(draw.lobby_message)

    async def _send_animation(self, poster: ChannelPoster, draw: LiveDraw) -> int:
        async with self._animations_in_hand:
            result = await display.result(self._casino, draw)
            screen = live.rolling(result.number, result.balls, result.seed, result.wheel)
            await draw_pictures(screen, self._animation_thread)
            return await poster.send(screen, f"draw {draw.seed}")

    async def _show_results(self, poster: ChannelPoster, draw: LiveDraw) -> None:
        results = await display.results(self._casino, draw)
        screen, message = live.results(results), results.message
        if not (message and await poster.edit(message, screen)):
            message = await poster.send(screen, f"result {draw.seed}")
        await posting.result_posted(self._casino, draw, message)
