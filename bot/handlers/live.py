"""Live draws: the command, and the buttons on a lobby and a result."""

from discord import app_commands
from discord.app_commands import Range

from bot import permissions
from bot.boundary import command, handles
from bot.controls import Control
from bot.handlers import groups
from bot.handlers.groups import keno
from bot.layout import Answer, Screen
from bot.screens.live import own_tickets, receipt
from bot.screens.proof import proof
from bot.screens.ticket import ticket
from bot.visit import Visit
from keno.casino import proofs, sales, shows
from keno.casino.limits import MOST_DRAWS
from keno.casino.sales import Purchase
from keno.casino.slips import Ticket, Typed
from keno.rules.refusals import Why, refusal


def require_stage(visit: Visit) -> None:
    """No ticket is sold for a draw that the bot could not show.

    An interaction may list Attach Files just because replies always have it, so the channel is asked too.
    """
    seat = visit.seat
    seat.check_in_a_server()
    by_discord = permissions.lacking(visit.interaction.app_permissions, seat.parent is not None)
    if missing := by_discord or permissions.missing(visit.client, seat.channel):
        raise refusal(Why.CANNOT_SHOW, missing=missing)


def _shown(outcome: Purchase | Ticket) -> Screen:
    return receipt(outcome) if isinstance(outcome, Purchase) else ticket(outcome)


@keno.command(description="Buy a ticket for this channel's next live draw")
@app_commands.describe(
    amount=groups.AMOUNT,
    numbers=groups.NUMBERS,
    draws="Keep the ticket for this many draws, paid now",
    table=groups.TABLE,
)
@app_commands.autocomplete(amount=groups.amounts, numbers=groups.numbers, table=groups.tables)
@command
async def live(
    visit: Visit,
    amount: str,
    numbers: str | None = None,
    draws: Range[int, 1, MOST_DRAWS] = 1,
    table: str | None = None,
) -> Answer:
    require_stage(visit)
    return _shown(
        await sales.buy(visit.casino, visit.seat, Typed(amount, numbers, groups.table_name(table), draws))
    )


@handles(Control.JOIN)
async def join(visit: Visit, draw: int, price: int) -> Answer:
    require_stage(visit)
    visit.key = sales.join_key(visit.seat.channel, draw)
    return _shown(await sales.join(visit.casino, visit.seat, draw, price))


@handles(Control.CHOOSE)
async def choose(visit: Visit) -> Answer:
    require_stage(visit)
    return _shown(await sales.buy(visit.casino, visit.seat, Typed()))


@handles(Control.SAME)
async def same_again(visit: Visit, last: int, seed_ends: str) -> Answer:
    require_stage(visit)
    await shows.check_on_record(visit.casino, visit.seat, last, seed_ends)
    return _shown(await sales.same_again(visit.casino, visit.seat, last))


@handles(Control.MINE)
async def mine(visit: Visit, last: int, seed_ends: str, first: int) -> Answer:
    await shows.check_on_record(visit.casino, visit.seat, last, seed_ends)
    return own_tickets(await shows.own_tickets(visit.casino, visit.seat, first, last))


@handles(Control.VERIFY_DRAW)
@handles(Control.VERIFY_EARLIER)
async def verify_draw(visit: Visit, last: int, seed_ends: str) -> Answer:
    await shows.check_on_record(visit.casino, visit.seat, last, seed_ends)
    number = int(visit.values[0]) if visit.values else last
    return proof(await proofs.verify_draw(visit.casino, visit.seat.server, visit.seat.channel, number))
