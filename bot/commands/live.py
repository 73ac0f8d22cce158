"""Live draws: the command, and the buttons on a lobby and a result."""

from discord import app_commands
from discord.app_commands import Range

from bot.commands import groups
from bot.commands.groups import keno
from bot.interactions.context import Context
from bot.interactions.dispatch import command, handles
from bot.screens.controls import Control
from bot.screens.layout import Answer, Edit, Screen
from bot.screens.live_tickets import LiveControl, commitments, offer, own_tickets, receipt, watched_ticket
from bot.screens.proof import proof
from bot.screens.ticket import ticket
from keno.casino.core.limits import MOST_DRAWS
from keno.casino.live import display, sales, same_again
from keno.casino.live.sales import LiveReceipt
from keno.casino.live.same_again import Offer
from keno.casino.players import proofs
from keno.casino.tickets.drafts import BetInput
from keno.casino.tickets.open_tickets import OpenTicket
from keno.i18n import N_
from keno.rules.draw import LiveOrigin
from keno.rules.side_bets import SideBet


async def _check_drawn(context: Context, draw: int, seed_ends: str) -> None:
    await display.drawn(context.casino, context.caller.server, context.caller.channel, draw, seed_ends)


def _receipt_or_ticket(outcome: LiveReceipt | OpenTicket) -> Screen:
    return receipt(outcome) if isinstance(outcome, LiveReceipt) else ticket(outcome)


@keno.command(description=N_("Buy a ticket for this channel's next live draw"))
@app_commands.describe(
    amount=groups.AMOUNT,
    numbers=groups.NUMBERS,
    draws=N_("Keep the ticket for this many draws, paid now"),
    table=groups.TABLE,
    ways=groups.WAYS,
    multiplier=groups.MULTIPLIER,
)
@app_commands.autocomplete(
    amount=groups.amounts, numbers=groups.numbers, table=groups.tables, ways=groups.ways
)
@command
async def live(
    context: Context,
    amount: str,
    numbers: str | None = None,
    draws: Range[int, 1, MOST_DRAWS] = 1,
    table: str | None = None,
    ways: str | None = None,
    multiplier: bool | None = None,
) -> Answer:
    context.check_can_post()
    typed = BetInput(
        amount=amount,
        numbers=numbers,
        ways=ways,
        multiplier=multiplier,
        table=groups.table_name(table),
        rounds=draws,
    )
    return _receipt_or_ticket(await sales.buy(context.casino, context.caller, typed))


@handles(Control.JOIN)
async def join(context: Context, draw: int, price: int, terms: str = "") -> Answer:
    context.check_can_post()
    return _receipt_or_ticket(await sales.join(context.casino, context.caller, draw, price, terms))


@handles(LiveControl.JOIN_NEXT)
async def join_next(context: Context, price: int, terms: str) -> Answer:
    context.check_can_post()
    return _receipt_or_ticket(await sales.join(context.casino, context.caller, None, price, terms))


@handles(LiveControl.SIDE_BET)
async def buy_side_bet(context: Context, draw: int, price: int) -> Answer:
    context.check_can_post()
    side_bet = SideBet(context.values[0])
    return _receipt_or_ticket(await sales.buy_side_bet(context.casino, context.caller, draw, side_bet, price))


@handles(Control.CHOOSE)
async def choose_numbers(context: Context) -> Answer:
    context.check_can_post()
    return _receipt_or_ticket(await sales.buy(context.casino, context.caller, BetInput()))


@handles(Control.SAME)
@handles(LiveControl.SAME_ONE)
async def show_same_again(context: Context, last: int, seed_ends: str) -> Answer:
    context.check_can_post()
    await _check_drawn(context, last, seed_ends)
    only = int(context.values[0]) if context.values else None
    shown = await same_again.show(context.casino, context.caller, last, only)
    return offer(shown, last, seed_ends) if isinstance(shown, Offer) else ticket(shown)


@handles(LiveControl.SAME_BUY)
async def buy_same_again(context: Context, last: int, seed_ends: str, terms: int) -> Answer:
    context.check_can_post()
    await _check_drawn(context, last, seed_ends)
    # Two taps are two interactions, so the key is the message that they were on.
    caller = context.caller.with_key(f"s{context.interaction.message and context.interaction.message.id}")
    outcome = await same_again.buy(context.casino, caller, last, terms)
    return Edit(offer(outcome, last, seed_ends) if isinstance(outcome, Offer) else receipt(outcome))


@handles(LiveControl.COMMITMENTS)
async def show_commitments(context: Context, first: int, last: int) -> Answer:
    return commitments(await display.commitments(context.casino, context.caller, first, last))


@handles(LiveControl.WATCH)
async def watch_ticket(context: Context, draw: int, seed_ends: str, position: int = 0) -> Answer:
    await _check_drawn(context, draw, seed_ends)
    own = await display.own_tickets(context.casino, context.caller, draw, draw)
    return await watched_ticket(own, position, seed_ends)


@handles(Control.MINE)
async def my_tickets(context: Context, last: int, seed_ends: str, first: int) -> Answer:
    await _check_drawn(context, last, seed_ends)
    return own_tickets(await display.own_tickets(context.casino, context.caller, first, last))


@handles(Control.VERIFY_DRAW)
@handles(Control.VERIFY_EARLIER)
async def verify_draw(context: Context, last: int, seed_ends: str) -> Answer:
    await _check_drawn(context, last, seed_ends)
    number = int(context.values[0]) if context.values else last
    return proof(
        await proofs.verify_draw(
            context.casino, context.caller.server, LiveOrigin(channel=context.caller.channel, number=number)
        )
    )
