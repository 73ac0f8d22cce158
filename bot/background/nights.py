"""Shows a night in its channel: the announcement, then one message for each draw."""

from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import suppress

from bot.background.posts import POST_ERRORS, ChannelPoster
from bot.interactions.context import CasinoClient
from bot.interactions.replies import draw_pictures
from bot.screens import night as screens
from bot.screens.layout import Screen
from keno.casino import Casino
from keno.casino.nights import display, posting, reminders
from keno.casino.nights.display import Scoreboard
from keno.rules.draw import ROLL_SECONDS
from keno.rules.night import Night, NightState
from keno.store.database import StoreError

MOST_NAMED_ON_PODIUM = 100  # one request's worth. The picture counts a large tie rather than naming it


class NightPoster:
    def __init__(self, client: CasinoClient, casino: Casino, picture_threads: Executor) -> None:
        self._client, self._casino, self._picture_threads = client, casino, picture_threads
        self._animation_thread = ThreadPoolExecutor(1, "night animations")

    async def show(self, night: Night) -> None:
        """Brings the channel up to date. Draws and prizes were settled before this, and never wait for it."""
        poster, now = ChannelPoster(self._client, night.channel, self._picture_threads), self._casino.now()
        try:
            if night.message_draw < night.drawn and now < night.rolls_until:
                await self._show_rolling(poster, night)
            elif night.state == NightState.CLOSING:  # its podium is posted once it is paid
                await posting.tried(self._casino, night)
            elif night.message or night.drawn or night.state == NightState.OPEN:
                await self._show_latest(poster, night)
            else:  # it ended without ever being announced
                await posting.tried(self._casino, night)
        except StoreError:
            raise
        except Exception as error:
            failure = poster.failure(error, overdue_by=now - max(night.starts_at, night.rolls_until))
            await posting.tried(self._casino, night, again_in=failure.retry_in, trouble=failure.trouble)

    async def _show_rolling(self, poster: ChannelPoster, night: Night) -> None:
        board = await display.scoreboard(self._casino, night, night.drawn)
        await draw_pictures(screen := screens.rolling(board), self._animation_thread)
        message = await poster.send(screen, f"draw {board.draws[night.drawn].seed}")
        await posting.tried(self._casino, night, message=message, again_in=ROLL_SECONDS)
        await self._supersede(poster, night)

    async def _show_latest(self, poster: ChannelPoster, night: Night) -> None:
        board = await display.scoreboard(self._casino, night, night.drawn)
        screen = await self._latest_screen(board)
        message = night.message if night.message_draw == night.drawn else None
        if not (message and await poster.edit(message, screen)):
            # If it replaces a message that was deleted, Discord must not take it for a repeat of that one.
            purpose = f"night {board.draws[1].seed} {night.drawn} {message}"
            message = await poster.send(screen, purpose)
        await posting.tried(self._casino, night, message=message)
        await self._supersede(poster, night)

    async def _latest_screen(self, board: Scoreboard) -> Screen:
        night = board.night
        if night.state == NightState.OPEN and not night.drawn and self._casino.now() < night.pings_until:
            await posting.about_to_ping(self._casino, night)
            reminded = await reminders.to_mention(self._casino, night.server)
            return screens.announcement(board, role=night.role, reminded=reminded)
        on_podium = board.podium[:MOST_NAMED_ON_PODIUM] if night.state == NightState.FINISHED else []
        members = await self._client.names.look_up(night.server, [each.entrant.player for each in on_podium])
        return screens.latest(board, members.names)

    async def _supersede(self, poster: ChannelPoster, night: Night) -> None:
        """Takes the countdown off the message of an earlier draw, now that a later one is posted."""
        if night.message and night.message_draw < night.drawn:
            earlier = await display.scoreboard(self._casino, night, night.message_draw)
            with suppress(*POST_ERRORS):  # if it stays as it was, its buttons still work
                await poster.edit(night.message, screens.superseded(earlier))
