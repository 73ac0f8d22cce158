"""The short ways in which these tests hold a night."""

from keno.casino.contests import display, joining
from keno.rules.draw import ROLL_SECONDS
from tests.bot.hall import private
from tests.keno.casino.contests.players import numbers_that


async def start(hall, players=3, **options):
    """Returns the members who have joined."""
    await hall.keno_admin("night", start="now", **options)
    await hall.wait()
    members = [hall.one, hall.two, hall.admin][:players]
    for member in members:
        assert "You're in Keno night" in private(await hall.press(hall.posted()[-1], "Join free", member))
    return members


async def let_everyone_score(hall):
    """Gives each entrant numbers that hit in the next draw, since a place needs points."""
    night = await display.current(hall.casino, hall.guild.id)
    picks = await numbers_that(hall.casino, night, night.spots, lambda turns: all(turns.values()))
    for player, numbers in picks.items():
        await joining.pick(hall.casino, hall.caller().with_player(player), night.number, numbers)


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
