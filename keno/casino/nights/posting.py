"""Which nights have a message due, and what has been posted. None of it touches money."""

from keno.casino.core.casino import Casino
from keno.casino.live.channels import LOBBY_EDIT_DELAY
from keno.rules.calendar import MINUTE
from keno.rules.night import Night
from keno.store import nights, servers

# Discord drops a repeat of a message for a few minutes. After that, a second try could ping everyone twice.
PINGS_FOR = 2 * MINUTE


async def due(casino: Casino) -> list[Night]:
    return sorted(await nights.due(casino.reader, "post_due_at", casino.now()), key=lambda each: each.number)


async def about_to_ping(casino: Casino, shown: Night) -> None:
    async with casino.transaction(shown.server) as transaction:
        night = await nights.find(transaction.sql, shown.server, shown.number) or shown
        night.pings_until = min(night.pings_until, transaction.now + PINGS_FOR)
        await nights.save(transaction.sql, night)


async def tried(
    casino: Casino,
    shown: Night,
    *,
    message: int | None = None,
    again_in: int | None = None,
    trouble: str = "",
) -> None:
    """Records the `message` that now shows the night, or the `trouble`. Its draws go on either way."""
    async with casino.transaction(shown.server) as transaction:
        sql, now = transaction.sql, transaction.now
        night = await nights.find(sql, shown.server, shown.number) or shown
        if message:
            night.pings_until = 0
            if night.channel == shown.channel:  # or it has been moved meanwhile, and is announced again
                night.message, night.message_draw = message, shown.drawn
        if again_in is None and night.revision != shown.revision:  # it changed while Discord was being called
            again_in = LOBBY_EDIT_DELAY if night.drawn == shown.drawn else 0
        night.post_due_at = None if again_in is None else now + again_in
        await nights.save(sql, night)
        await servers.set_trouble(sql, night.server, night.channel, trouble, now)
