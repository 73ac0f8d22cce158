"""The bot learns who is a member, and their names, here. It keeps them in memory only."""

import asyncio
import re
import time
from collections import OrderedDict, deque
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import field
from typing import NamedTuple

import aiohttp
import discord
from discord import ui

from bot.core.layout import MOST_CHARACTERS, Screen, length
from bot.core.notes import escape
from keno import Value
from keno.pictures.drawing import whole_name

MOST_REMEMBERED = 20_000
TRUSTED_FOR = 600  # seconds. Without a privileged intent, Discord does not say when a member leaves
IDS_IN_A_REQUEST = 100  # Discord's limit
# Requests in any minute. Discord closes a shard's connection past 120, its heartbeats included.
MOST_FOR_A_SHARD, MOST_FOR_A_SERVER, MOST_FOR_A_MEMBER = 100, 40, 10
# An escape or a code span is matched only to be passed over: it holds what someone typed.
_MENTION = re.compile(r"\\.|(`+).+?(?<!`)\1(?!`)|<@(?P<user>[0-9]+)>", re.DOTALL)


class Members(Value):
    """Each id that was looked up is in exactly one of `names`, `bots`, `absent` and `unanswered`."""

    names: dict[int, str] = field(default_factory=dict)  # of people in the server, not yet escaped
    usernames: dict[int, str] = field(default_factory=dict)  # of the same people
    bots: set[int] = field(default_factory=set)
    absent: set[int] = field(default_factory=set)  # they left, or never were members
    unanswered: set[int] = field(default_factory=set)  # Discord was not asked, or did not say in time

    @property
    def names_if_complete(self) -> dict[int, str] | None:
        return None if self.unanswered else self.names

    @property
    def names_for_pictures(self) -> dict[int, str]:
        """A picture shows a whole display name, or the username if its font lacks a letter of that."""
        return {user: whole_name(name) or self.usernames[user] for user, name in self.names.items()}


class _Sighting(NamedTuple):
    at: float
    name: str | None  # None for someone who is not a member
    username: str
    bot: bool


class _Request(NamedTuple):
    at: float
    shard: int
    server: int
    asker: int | None


class MemberNames:
    """Remembers whom the bot has seen lately, and asks Discord about the others."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._sightings: OrderedDict[tuple[int, int], _Sighting] = OrderedDict()  # by server and user
        self._requests: deque[_Request] = deque()  # of the last minute

    def remember(self, server: int, user: int, member: discord.abc.User | None) -> None:
        self._sightings[server, user] = _Sighting(
            at=time.monotonic(),
            name=member.display_name if member else None,
            username=member.name if member else "",
            bot=bool(member and member.bot),
        )
        self._sightings.move_to_end((server, user))
        if len(self._sightings) > MOST_REMEMBERED:
            self._sightings.popitem(last=False)

    async def look_up(
        self,
        server: int,
        users: Iterable[int | None],
        *,
        asker: int | None = None,
        max_age: float = TRUSTED_FOR,
        wait: float = 1.5,
    ) -> Members:
        """Asks the gateway about those not seen in the last `max_age` seconds, for at most `wait` seconds.

        `asker` is the member whose share of the rate limit is used. The bot's own posts have none.
        """
        wanted, since = list(dict.fromkeys(filter(None, users))), time.monotonic() - max_age

        def recent(user: int) -> _Sighting | None:
            sighting = self._sightings.get((server, user))
            return sighting if sighting and sighting.at > since else None

        unknown = [user for user in wanted if not max_age or not recent(user)]
        answered = await self._ask(server, unknown, asker, wait) if unknown else set()
        found = Members()
        for user in wanted:
            sighting = self._sightings.get((server, user)) if user in answered else recent(user)
            if not sighting:
                found.unanswered.add(user)
            elif sighting.name is None:
                found.absent.add(user)
            elif sighting.bot:
                found.bots.add(user)
            else:
                found.names[user], found.usernames[user] = sighting.name, sighting.username
        return found

    async def _ask(self, server: int, users: list[int], asker: int | None, wait: float) -> set[int]:
        """Returns those about whom Discord answered. Asking by id needs no privileged intent."""
        guild, answered = self._client.get_guild(server), set[int]()
        # A timeout is an OSError. The others come from a gateway that is reconnecting.
        with suppress(OSError, aiohttp.ClientError, discord.DiscordException):
            async with asyncio.timeout(wait):
                for ids in discord.utils.as_chunks(users, IDS_IN_A_REQUEST):
                    if guild and len(users) == 1 and not asker:
                        members = await _fetch(guild, ids[0])
                    elif guild and self._take_turn(guild, asker):
                        members = await guild.query_members(user_ids=ids, limit=len(ids), cache=False)
                    else:
                        break
                    by_id = {member.id: member for member in members}
                    for user in ids:
                        self.remember(server, user, by_id.get(user))
                    answered.update(ids)
        return answered

    def _take_turn(self, guild: discord.Guild, asker: int | None) -> bool:
        """Counts a request against the rate limits, unless one of them is reached."""
        now, requests = time.monotonic(), self._requests
        while requests and requests[0].at < now - 60:
            requests.popleft()
        if (
            sum(each.shard == guild.shard_id for each in requests) >= MOST_FOR_A_SHARD
            or sum(each.server == guild.id for each in requests) >= MOST_FOR_A_SERVER
            or (asker and sum(each.asker == asker for each in requests) >= MOST_FOR_A_MEMBER)
        ):
            return False
        requests.append(_Request(at=now, shard=guild.shard_id, server=guild.id, asker=asker))
        return True


async def _fetch(guild: discord.Guild, user: int) -> list[discord.Member]:
    """Asks about one winner outside the gateway, whose limit could not serve every server at midnight."""
    try:
        return [await guild.fetch_member(user)]
    except discord.NotFound:
        return []


async def show_names(
    screen: Screen, look_up: Callable[[list[int]], Awaitable[Members]], *, cached: int | None = None
) -> None:
    """Writes names in place of mentions, which a phone shows as bare ids unless it has that user cached.

    A mention stays if it pings, if viewers have that user `cached`, or if there is no name that fits.
    """
    texts = [part for part in screen.container.walk_children() if isinstance(part, ui.TextDisplay)]
    mentions = (match for text in texts if "<@" in text.content for match in _MENTION.finditer(text.content))
    kept = {cached, *screen.ping_members}
    users = [int(match["user"]) for match in mentions if match["user"] and int(match["user"]) not in kept]
    if not users:
        return
    names = (await look_up(users)).names
    room = MOST_CHARACTERS - sum(length(text.content) for text in texts)

    def name_for(match: re.Match[str]) -> str:
        nonlocal room
        if not (name := names.get(int(match["user"] or 0))):
            return match[0]
        shown = f"@\N{FIRST STRONG ISOLATE}{escape(name)}\N{POP DIRECTIONAL ISOLATE}"
        if (longer_by := length(shown) - len(match[0])) > room:
            return match[0]
        room -= longer_by
        return shown

    for text in texts:
        text.content = _MENTION.sub(name_for, text.content)
