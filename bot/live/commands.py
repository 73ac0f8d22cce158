"""`/keno live` and a live draw's buttons are here, with the private screens that they give."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import groupby
from operator import attrgetter

from discord import ButtonStyle, app_commands
from discord.app_commands import Range

from bot.core import Context, commands, handles, keno
from bot.core.boards import board_picture, format_prize, prize_colour, score_line, watch
from bot.core.layout import BLUE, GREEN, Answer, Edit, Screen, button, card, clipped, menu, option, row, text
from bot.core.notes import badge_line, caution_lines, commitment_line, escape, small_print
from bot.live.lobby import LiveControl, lobby_screen
from bot.play.proofs import proof
from bot.play.ticket import TicketControl, closing_line, numbers_page, ticket
from keno import messages
from keno.casino.core.limits import MOST_DRAWS
from keno.casino.live import display, sales
from keno.casino.live.display import OwnTickets
from keno.casino.live.sales import LiveReceipt, Offer, SoldTicket
from keno.casino.players import history
from keno.casino.tickets import BetInput, OpenTicket, editing
from keno.i18n import N_, _, ngettext
from keno.rules import Outcome, ServerSettings, SideBet, Wager
from keno.rules.draw import LiveOrigin
from keno.rules.records import LiveTicket

_MOST_WITH_A_BOARD = 3  # tickets. With more, a phone has no room for it


@keno.handler(N_("See or join this channel's next live draw"))
@app_commands.describe(
    amount=commands.AMOUNT,
    numbers=commands.NUMBERS,
    draws=N_("Keep the ticket for this many draws, paid now"),
    table=commands.TABLE,
    ways=commands.WAYS,
    multiplier=commands.MULTIPLIER,
)
@app_commands.autocomplete(
    amount=commands.amounts, numbers=commands.numbers, table=commands.tables, ways=commands.ways
)
async def live(
    context: Context,
    amount: str | None = None,
    numbers: str | None = None,
    draws: Range[int, 1, MOST_DRAWS] | None = None,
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
        table=commands.table_name(table),
        rounds=draws,
    )
    casino, caller = context.casino, context.caller
    if typed != BetInput():
        return _receipt_or_ticket(await sales.buy(casino, caller, replace(typed, rounds=draws or 1)))
    if lobby := await display.open_lobby(casino, caller):
        return lobby_screen(lobby)
    return ticket(await sales.open_ticket(casino, caller, editing.ready_to_play))


@handles(LiveControl.JOIN)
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


@handles(LiveControl.CHOOSE)
async def choose_numbers(context: Context) -> Answer:
    context.check_can_post()
    return numbers_page(await sales.open_ticket(context.casino, context.caller, editing.clear))


@handles(TicketControl.BUY)
async def press_buy(context: Context, id: str, revision: int, draw: int) -> Answer:
    context.check_can_post()
    outcome = await sales.press_buy(context.casino, context.caller, id, revision, draw)
    return Edit(_receipt_or_ticket(outcome))


@handles(LiveControl.SAME)
@handles(LiveControl.SAME_ONE)
async def show_same_again(context: Context, last: int, seed_ends: str) -> Answer:
    context.check_can_post()
    await _check_drawn(context, last, seed_ends)
    only = int(context.values[0]) if context.values else None
    shown = await sales.show_same_again(context.casino, context.caller, last, only)
    return _offer(shown, last, seed_ends) if isinstance(shown, Offer) else ticket(shown)


@handles(LiveControl.SAME_BUY)
async def buy_same_again(context: Context, last: int, seed_ends: str, terms: int) -> Answer:
    context.check_can_post()
    await _check_drawn(context, last, seed_ends)
    # Two taps are two interactions, so the key is the message that they were on.
    caller = context.caller.with_key(f"s{context.interaction.message and context.interaction.message.id}")
    outcome = await sales.buy_same_again(context.casino, caller, last, terms)
    return Edit(_offer(outcome, last, seed_ends) if isinstance(outcome, Offer) else _receipt(outcome))


@handles(LiveControl.COMMITMENTS)
async def show_commitments(context: Context, first: int, last: int) -> Answer:
    by_draw = await display.commitments(context.casino, context.caller, first, last)
    return card(text(*(f"**{draw_name(draw)}**\n{commitment_line(each)}" for draw, each in by_draw.items())))


@handles(LiveControl.WATCH)
async def watch_ticket(context: Context, draw: int, seed_ends: str, position: int = 0) -> Answer:
    """Returns one ticket's animation. They go in order of sale, as the best first would give it away."""
    await _check_drawn(context, draw, seed_ends)
    own = await display.own_tickets(context.casino, context.caller, draw, draw)
    shown = own.tickets[position]
    title = _("Your ticket {serial} in draw {draw}", serial=shown.serial, draw=own.number)
    screen = await watch(title, shown.wager, own.draw, own.settings.format_money, await context.theme())
    watch_id = partial(LiveControl.WATCH.id, own.number, seed_ends)
    others = (
        button(_("Watch ticket {serial}", serial=other.serial), watch_id(place))
        for place, other in enumerate(own.tickets)
        if other is not shown
    )
    if buttons := row(*others):
        screen.container.add_item(buttons)
    return screen


@handles(LiveControl.MINE)
async def my_tickets(context: Context, last: int, seed_ends: str, first: int) -> Answer:
    await _check_drawn(context, last, seed_ends)
    own = await display.own_tickets(context.casino, context.caller, first, last)
    money, held = own.settings.format_money, own.earlier + own.tickets
    best = max(own.tickets, key=lambda ticket: (ticket.prize, ticket.hits if ticket.wager.numbers else 0))
    wager, draw = best.wager, own.draw
    staked, won = sum(ticket.wager.total for ticket in held), sum(ticket.prize for ticket in held)
    caption = _("The board shows ticket {serial} in draw {draw}.", serial=best.serial, draw=own.number)
    has_board = len(held) <= _MOST_WITH_A_BOARD
    workings = messages.workings(wager, draw, Outcome(hits=best.hits, prize=best.prize), own.settings.symbol)
    return card(
        text("### " + _("Your tickets in draw {draw}", draw=own.number)),
        board_picture(wager, draw, best.prize, await context.theme()) if has_board else None,
        text(
            small_print(caption if has_board and len(held) > 1 else None, *workings),
            *(_ticket_lines(ticket, own) for ticket in own.tickets),
            *_earlier_draw_lines(own),
            _("In all: staked **{staked}**, won **{won}**.", staked=money(staked), won=money(won)),
            badge_line(await history.new_badges(context.casino, context.caller)),
        ),
        colour=prize_colour(staked, won),
    )


@handles(LiveControl.VERIFY_DRAW)
@handles(LiveControl.VERIFY_EARLIER)
async def verify_draw(context: Context, last: int, seed_ends: str) -> Answer:
    await _check_drawn(context, last, seed_ends)
    number = int(context.values[0]) if context.values else last
    origin = LiveOrigin(channel=context.caller.channel, number=number)
    return proof(await display.verify_draw(context.casino, context.caller.server, origin))


async def _check_drawn(context: Context, draw: int, seed_ends: str) -> None:
    await display.drawn(context.casino, context.caller.server, context.caller.channel, draw, seed_ends)


def _receipt_or_ticket(outcome: LiveReceipt | OpenTicket) -> Screen:
    return _receipt(outcome) if isinstance(outcome, LiveReceipt) else ticket(outcome)


def _receipt(bought: LiveReceipt) -> Screen:
    settings, first, last = bought.account.settings, bought.draws[0], bought.draws[-1]
    paid, bankroll = settings.format_money(bought.paid), settings.format_money(bought.account.bankroll)
    if first == last:
        title = _("You're in draw {draw}", draw=first)
    else:
        title = _("You're in draws {first} to {last}", first=first, last=last)
    # Translators: a button that lists the commitments of the draws that a ticket is in.
    commitments = button(_("Every draw's commitment"), LiveControl.COMMITMENTS.id(first, last))
    return card(
        text(
            f"### 🎟️ {title}",
            *(_sold_line(ticket, settings) for ticket in bought.tickets),
            _("You paid **{total}**. Bankroll: {bankroll}", total=paid, bankroll=bankroll),
            closing_line(bought.closes_at),
            caution_lines(bought.cautions),
            commitment_line(bought.commitments[0]),
        ),
        row(commitments) if first < last else None,
        colour=GREEN,
        ticket_to_close=bought.closed_ticket_token,
    )


def _sold_line(ticket: SoldTicket, settings: ServerSettings) -> str:
    wager = ticket.wager
    values = {"serial": ticket.serial, "numbers": messages.picks(wager)}
    if rule := messages.rule_of(wager):  # which pays the same on every table
        line = _("Ticket {serial}: **{numbers}**", **values)
    else:
        line = _("Ticket {serial}: **{numbers}** on {table}", table=escape(wager.table.name), **values)
    parts = [line, *messages.extras_of(wager)]
    if (draws := len(ticket.draws)) > 1:
        parts.append(_price_of_draws(wager, draws, settings))
    return f"{' · '.join(parts)}\n{small_print(rule, messages.stake_on_ways(wager, settings.symbol))}".strip()


def _price_of_draws(wager: Wager, draws: int, settings: ServerSettings) -> str:
    stake = settings.format_money(wager.total)
    return ngettext("{stake} for {count} draw", "{stake} for each of {count} draws", draws, stake=stake)


def _offer(again: Offer, draw: int, seed_ends: str) -> Screen:
    money, bankroll = again.account.settings.format_money, again.account.bankroll
    lines, choices = list[str](), []
    for position, each in enumerate(again.tickets):
        price = _price_of_draws(each.wager, each.draft.rounds, again.account.settings)
        table = escape(each.wager.table.name) if each.wager.selection.uses_pay_table else None
        lines += f"**{messages.describe(each.wager)}**", small_print(table, price, between=" · ")
        choices.append(option(clipped(messages.describe(each.wager)), position))
    total = sum(each.draft.price for each in again.tickets)
    buy_id = LiveControl.SAME_BUY.id(draw, seed_ends, again.terms)
    buy_label = _("Buy all {price}", price=money(total))
    return card(
        text(
            "### " + _("The same tickets again"),
            *lines,
            _("Your bankroll is {amount}.", amount=money(bankroll)),
            caution_lines(again.cautions),
        ),
        row(button(buy_label, buy_id, ButtonStyle.green, enabled=total <= bankroll)),
        row(menu(LiveControl.SAME_ONE.id(draw, seed_ends), _("Open just one"), choices)),
        colour=BLUE,
    )


def draw_name(number: int) -> str:
    # Translators: a noun and its number, as in "Draw 12".
    return _("Draw {draw}", draw=number)


def hits_of(ticket: LiveTicket) -> str:
    return messages.catch(ticket.wager, ticket.hits)


def _ticket_lines(ticket: LiveTicket, own: OwnTickets) -> str:
    prize, stake = format_prize(ticket.prize, own.settings), own.settings.format_money(ticket.wager.total)
    serial, played = ticket.serial, ticket.round
    details = _("Ticket {serial}, {stake}, your round {round}", serial=serial, stake=stake, round=played)
    if left := own.draws_left.get(serial):
        details += " · " + ngettext("{count} draw left", "{count} draws left", left)
    details = small_print(messages.stake_on_ways(ticket.wager, own.settings.symbol), details)
    return f"{score_line(ticket.wager, own.draw.balls, ticket.hits, prize)}\n{details}"


def _earlier_draw_lines(own: OwnTickets) -> Iterator[str]:
    for number, group in groupby(own.earlier, attrgetter("draw")):
        held = list(group)
        prize = format_prize(sum(ticket.prize for ticket in held), own.settings)
        # Translators: as in "Draw 4: 1 of 7, 3 of 5 · $2".
        yield _("Draw {draw}: {hits} · {prize}", draw=number, hits=", ".join(map(hits_of, held)), prize=prize)
