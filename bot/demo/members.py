"""The simulated members use the bot's commands and buttons, as anyone else would."""

from itertools import cycle
from random import Random

import discord
import simcord

from bot.contests.playing import NightControl
from bot.demo.server import Server
from bot.demo.simcord_internals import Page
from bot.live.lobby import LiveControl
from keno.casino.contests import daily
from keno.casino.core import Caller, Casino
from keno.i18n import _

# In seconds:
_BETWEEN_JOINS = 1
_BETWEEN_POSTS = 10
_AFTER_A_LOBBY = 30  # for the balls to drop and the result to be read
# These count from the visitor's last move, of which opening the page is the first.
VISITOR_IS_READING = 15  # the answer to their claim, whose numbers they may want to change
VISITOR_IS_BUSY = 30  # a new post would push what they are reading or doing off the screen
VISITOR_HAS_LEFT = 600  # SimCord keeps every picture, so nobody plays to an empty room

_FRIENDS = 4  # who enter each daily draw with the visitor
_MESSAGES_READ = 30
_JOIN_DRAW, _JOIN_NIGHT = LiveControl.JOIN.id(""), NightControl.NIGHT_JOIN.id("")


class SimulatedMembers:
    def __init__(self, server: Server, casino: Casino, random: Random) -> None:
        self._server, self._casino, self._random = server, casino, random
        self._posts = cycle((self._buy_live_ticket, self._show_leaderboard, self._play_round))
        self._joined: set[simcord.MemberActor] = set()
        self._lobby_id, self._day_entered = "", 0
        self._next_join_at = self._next_post_at = 0.0

    async def fill_leaderboards(self) -> None:
        """Has them play in another channel, so that the visitor's opens on the welcome."""
        channel = self._server.practice_channel
        for member in self._server.simulated:
            await member.slash(channel, "keno bet", rounds=10, **self._any_ticket())

    async def take_turn(self, page: Page) -> None:
        """Lets them do one thing, so the visitor never waits long. When all is quiet, a claimed day ends."""
        now = self._server.env.now().timestamp()
        if not page.visitor_moved_at or now < self._next_join_at:
            return
        self._next_join_at = now + _BETWEEN_JOINS
        idle_for, midnight = now - page.visitor_moved_at, await self._follow_claim()
        lobby, lobby_id = self._open_lobby()
        if self._lobby_id not in ("", lobby_id):  # the lobby that they joined has closed
            self._joined.clear()
        self._lobby_id = lobby_id
        if lobby:
            self._next_post_at = now + _AFTER_A_LOBBY
            await self._join(lobby, lobby_id)
        elif now >= self._next_post_at and midnight and idle_for >= VISITOR_IS_READING:
            page.skip_to(midnight)
        elif now >= self._next_post_at and VISITOR_IS_BUSY <= idle_for < VISITOR_HAS_LEFT:
            self._next_post_at = now + _BETWEEN_POSTS
            await next(self._posts)(self._random.choice(self._server.simulated))

    async def _follow_claim(self) -> int | None:
        """Has the friends enter the daily draw once a visitor is in it, and returns when that day is over."""
        channel = self._server.channel
        for visitor in self._server.visitors:
            own = await daily.own(self._casino, Caller(server=visitor.guild.id, player=visitor.id))
            if own.today and own.today.number != self._day_entered:
                self._day_entered = own.today.number
                for friend in self._server.simulated[:_FRIENDS]:
                    await friend.slash(channel, "keno daily")
                await friend.send(channel, "⏩ " + _("Wait, and the demo skips to the server's midnight."))
            if own.today:  # after a change of time zone, the next claim can come later than the draw
                return max(own.today.starts_at, own.account.next_daily_at or 0)
        return None

    def _open_lobby(self) -> tuple[discord.Message | None, str]:
        """Returns the newest message that can be joined, and the id of its button."""
        for message in reversed(self._server.channel.history()[-_MESSAGES_READ:]):
            for item in discord.ui.LayoutView.from_message(message).walk_children():
                if isinstance(item, discord.ui.Button) and not item.disabled:
                    id = item.custom_id or ""
                    if id.startswith((_JOIN_DRAW, _JOIN_NIGHT)):
                        return message, id
        return None, ""

    async def _join(self, lobby: discord.Message, join_id: str) -> None:
        if waiting := [member for member in self._server.simulated if member not in self._joined]:
            member = self._random.choice(waiting)
            if len(waiting) % 2 and not join_id.startswith(_JOIN_NIGHT):
                await self._buy_live_ticket(member)
            else:
                self._joined.add(member)
                await member.click(lobby, custom_id=join_id)

    async def _buy_live_ticket(self, member: simcord.MemberActor) -> None:
        self._joined.add(member)
        await member.slash(self._server.channel, "keno live", **self._any_ticket())

    async def _show_leaderboard(self, member: simcord.MemberActor) -> None:
        await member.slash(self._server.channel, "keno top", board="richest")  # nobody has a crown at first

    async def _play_round(self, member: simcord.MemberActor) -> None:
        await member.slash(self._server.channel, "keno bet", **self._any_ticket())

    def _any_ticket(self) -> dict[str, str]:
        """Returns a ticket on the party table, which pays often, so that most draws have winners to show."""
        stake, spots = self._random.randint(1, 5), self._random.randint(2, 6)
        return {"amount": str(stake), "numbers": f"quick {spots}", "table": "party"}
