"""The simulated members. They use the bot's commands and buttons, as anyone else would."""

from dataclasses import dataclass
from itertools import cycle
from random import Random

import discord
import simcord

from bot.contests.playing import NightControl
from bot.demo.server import Server
from bot.live.commands import LiveControl

# In seconds:
BETWEEN_JOINS = 1
BETWEEN_POSTS = 10
AFTER_A_LOBBY = 30  # for the balls to drop and the result to be read
FIRST_DRAW_AFTER = 6  # from the opening of the page, for the welcome to be read
VISITOR_IS_BUSY = 20  # after a tap, in which a new post would push the visitor's game off the screen
VISITOR_HAS_LEFT = 600  # after a tap; SimCord keeps every picture, so nobody plays to an empty room

_MESSAGES_READ = 30
_JOIN_DRAW, _JOIN_NIGHT = LiveControl.JOIN.id(""), NightControl.NIGHT_JOIN.id("")


@dataclass(frozen=True, kw_only=True)
class Visit:
    opened_at: float
    tapped_at: float | None = None

    def is_watching(self, now: float) -> bool:
        """Whether the visitor is there, and not in the middle of something."""
        last_seen = max(self.opened_at, self.tapped_at or 0)
        wait = VISITOR_IS_BUSY if self.tapped_at else FIRST_DRAW_AFTER
        return wait <= now - last_seen < VISITOR_HAS_LEFT


@dataclass(frozen=True, kw_only=True)
class _Lobby:
    message: discord.Message
    join_id: str

    @property
    def is_for_a_night(self) -> bool:
        return self.join_id.startswith(_JOIN_NIGHT)


class SimulatedMembers:
    def __init__(self, server: Server, random: Random) -> None:
        self._server, self._random = server, random
        self._posts = cycle((self._buy_live_ticket, self._show_leaderboard, self._play_round))
        self._joined: set[simcord.MemberActor] = set()
        self._lobby_id: str | None = None
        self._next_join_at = self._next_post_at = 0.0

    async def fill_leaderboards(self) -> None:
        """In another channel, so that the visitor's opens on the welcome."""
        channel = self._server.practice_channel
        for member in self._server.simulated:
            await member.slash(channel, "keno daily")
            await member.slash(channel, "keno bet", rounds=10, **self._any_ticket())

    async def take_turn(self, visit: Visit | None) -> None:
        """At most one of them does one thing, so the visitor never waits long."""
        now = self._server.env.now().timestamp()
        if not visit or now < self._next_join_at:
            return
        self._next_join_at = now + BETWEEN_JOINS
        lobby = self._open_lobby()
        lobby_id = lobby.join_id if lobby else None
        if self._lobby_id not in (None, lobby_id):  # the lobby that they joined has closed
            self._joined.clear()
        self._lobby_id = lobby_id
        if lobby:
            self._next_post_at = now + AFTER_A_LOBBY
            await self._join(lobby)
        elif now >= self._next_post_at and (visit.is_watching(now) or self._first_draw_is_due(visit, now)):
            self._next_post_at = now + BETWEEN_POSTS
            await next(self._posts)(self._random.choice(self._server.simulated))

    def _first_draw_is_due(self, visit: Visit, now: float) -> bool:
        """A visitor who never pauses still gets to see one."""
        return not self._next_post_at and now - visit.opened_at >= VISITOR_IS_BUSY

    def _open_lobby(self) -> _Lobby | None:
        for message in reversed(self._server.channel.history()[-_MESSAGES_READ:]):
            for item in discord.ui.LayoutView.from_message(message).walk_children():
                if isinstance(item, discord.ui.Button) and not item.disabled:
                    id = item.custom_id or ""
                    if id.startswith((_JOIN_DRAW, _JOIN_NIGHT)):
                        return _Lobby(message=message, join_id=id)
        return None

    async def _join(self, lobby: _Lobby) -> None:
        if waiting := [member for member in self._server.simulated if member not in self._joined]:
            member = self._random.choice(waiting)
            if len(waiting) % 2 and not lobby.is_for_a_night:
                await self._buy_live_ticket(member)
            else:
                self._joined.add(member)
                await member.click(lobby.message, custom_id=lobby.join_id)

    async def _buy_live_ticket(self, member: simcord.MemberActor) -> None:
        self._joined.add(member)
        await member.slash(self._server.channel, "keno live", **self._any_ticket())

    async def _show_leaderboard(self, member: simcord.MemberActor) -> None:
        await member.slash(self._server.channel, "keno top")

    async def _play_round(self, member: simcord.MemberActor) -> None:
        await member.slash(self._server.channel, "keno bet", **self._any_ticket())

    def _any_ticket(self) -> dict[str, str]:
        """The party table pays often, so most draws have winners to show."""
        stake, spots = self._random.randint(1, 5), self._random.randint(2, 6)
        return {"amount": str(stake), "numbers": f"quick {spots}", "table": "party"}
