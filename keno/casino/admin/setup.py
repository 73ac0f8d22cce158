"""A new server is welcomed once, and an admin sets it up in one step."""

from collections.abc import Mapping
from typing import Any

from keno.casino.admin import configuration
from keno.casino.contests import planning
from keno.casino.contests.planning import NightInput, Planned
from keno.casino.core import Caller, Casino
from keno.casino.core.admins import admin_transaction
from keno.store import servers


async def welcome(casino: Casino, server: int, channel: int) -> None:
    """Stores a welcome for the bot to post, unless it has ever stored anything about that server."""
    if await servers.find(casino.reader, [server]):
        return
    async with casino.transaction(server) as transaction:
        if not transaction.servers[server].serial:  # or Discord has delivered the same event twice
            transaction.announce(server, channel, "welcome")


async def set_up(
    casino: Casino, admin: Caller, changes: Mapping[str, Any], night: NightInput | None
) -> Planned | None:
    """Changes the settings and then plans any night, so that its time is in the new zone, or does neither."""
    async with admin_transaction(casino, admin) as transaction:
        await configuration.apply(transaction, admin, changes)
        return await planning.apply(transaction, admin, night) if night else None
