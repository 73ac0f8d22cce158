"""The short ways in which these tests hold a night."""

from keno.rules.draw import ROLL_SECONDS
from tests.bot.hall import private


async def start(hall, players=3, **options):
    """Returns the members who have joined."""
    await hall.keno_admin("night", start="now", **options)
    await hall.wait()
    members = [hall.one, hall.two, hall.admin][:players]
    for member in members:
        assert "You're in Keno night" in private(await hall.press(hall.posted()[-1], "Join free", member))
    return members


async def announce(hall):
    """Waits for the announcement of the next night that is planned, and returns it."""
    due_at = await hall.casino.reader.number("SELECT min(due_at) FROM contests WHERE state = 'planned'")
    await hall.wait(due_at - hall.casino.now() + 1)
    return hall.posted()[-1]


async def roll(hall):
    await hall.wait(61)
    return hall.posted()[-1]


async def draw(hall):
    await roll(hall)
    await hall.wait(ROLL_SECONDS + 1)
    return hall.posted()[-1]


def pings(hall):
    """The roles and members pinged since the last look, which the test now answers for."""
    mentions = [call.json["allowed_mentions"] for call in hall.calls("POST", "/channels/*/messages")]
    return [int(id) for each in mentions for id in (*each.pop("roles", ()), *each.pop("users", ()))]
