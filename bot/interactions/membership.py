"""Tells the casino who is a member of a server, so that nobody else is ranked or paid there."""

from collections.abc import Collection

from bot.interactions.context import CasinoClient
from keno.casino.core.members import LookUp, Names, everyone_is_a_member

PAUSE_AFTER_SILENCE = 10  # seconds


def for_prizes(client: CasinoClient) -> LookUp:
    """Returns a look-up that asks Discord afresh, since a leader may have been banned a moment ago."""
    ask_again_at: dict[int, int] = {}  # by server, since each silence holds up everything else that is due

    async def look_up(server: int, players: Collection[int]) -> Names:
        if client.is_ready() and not client.get_guild(server):
            return await everyone_is_a_member(server, players)  # nobody will ever say, as the bot has left
        if client.casino.now() < ask_again_at.get(server, 0):
            return None
        if (names := (await client.names.look_up(server, players, max_age=0)).names_if_complete) is None:
            ask_again_at[server] = client.casino.now() + PAUSE_AFTER_SILENCE
        return names

    return look_up


def for_a_screen(client: CasinoClient, asker: int, max_age: float) -> LookUp:
    """Returns a look-up that trusts what Discord said lately, and counts against the asker's rate limit."""

    async def look_up(server: int, players: Collection[int]) -> Names:
        return (await client.names.look_up(server, players, asker=asker, max_age=max_age)).names_if_complete

    return look_up
