"""Instant rounds: the two commands, and the buttons under a result."""

from discord import app_commands
from discord.app_commands import Range

from bot.boundary import command, handles
from bot.controls import Control
from bot.handlers import groups
from bot.handlers.groups import keno
from bot.layout import Answer, Edit, Screen
from bot.screens.result import result
from bot.screens.ticket import ticket
from bot.visit import Visit
from keno.casino import play, tickets
from keno.casino.limits import MOST_ROUNDS
from keno.casino.receipts import Receipt
from keno.casino.slips import Ticket, Typed


def _shown(outcome: Receipt | Ticket) -> Screen:
    return result(outcome) if isinstance(outcome, Receipt) else ticket(outcome)


@keno.command(description="Set your stake. With numbers, the round plays at once")
@app_commands.describe(
    amount=groups.AMOUNT,
    numbers=groups.NUMBERS,
    table=groups.TABLE,
    rounds="Play the same numbers this many times",
    stop_on_win="With several rounds, stop at the first profit",
)
@app_commands.autocomplete(amount=groups.amounts, numbers=groups.numbers, table=groups.tables)
@command
async def bet(
    visit: Visit,
    amount: str,
    numbers: str | None = None,
    table: str | None = None,
    rounds: Range[int, 1, MOST_ROUNDS] = 1,
    stop_on_win: bool = False,
) -> Answer:
    typed = Typed(amount, numbers, groups.table_name(table), rounds, stop_on_win)
    return _shown(await play.bet(visit.casino, visit.seat, typed))


@keno.command(description="Choose your numbers. If a stake is waiting, the round plays at once")
@app_commands.describe(numbers=groups.NUMBERS)
@app_commands.autocomplete(numbers=groups.numbers)
@command
async def pick(visit: Visit, numbers: str | None = None) -> Answer:
    return _shown(await play.pick(visit.casino, visit.seat, numbers))


@handles(Control.START)
async def start(visit: Visit) -> Answer:
    return ticket(await tickets.start(visit.casino, visit.seat))


@handles(Control.AGAIN)
async def again(visit: Visit, owner: int, key: str, stays: int) -> Answer:
    return await _replay(visit, owner, key, stays, new_numbers=False)


@handles(Control.NEW)
async def new_numbers(visit: Visit, owner: int, key: str, stays: int) -> Answer:
    return await _replay(visit, owner, key, stays, new_numbers=True)


async def _replay(visit: Visit, owner: int, key: str, stays: int, *, new_numbers: bool) -> Answer:
    """The next result takes the place of this one, unless this one `stays` as a big win."""
    visit.key = play.key_after(key)
    outcome = await play.again(visit.casino, visit.seat, owner, key, new_numbers=new_numbers)
    if isinstance(outcome, Ticket):
        visit.key = visit.seat.key  # what this button played long ago is not this press's doing
        return ticket(outcome)
    screen = result(outcome)
    in_place = not outcome.repeat and not stays and screen.public == visit.on_public_message
    return Edit(screen) if in_place else screen


@handles(Control.CHANGE)
async def change(visit: Visit, owner: int, key: str) -> Answer:
    return ticket(await play.change(visit.casino, visit.seat, owner, key))
