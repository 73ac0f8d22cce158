"""Closing a live draw: it is drawn and paid in one transaction, before anyone is shown a ball."""

from dataclasses import replace

from keno.casino.core import spoilers
from keno.casino.core.caller import Caller
from keno.casino.core.casino import Casino
from keno.casino.core.transaction import Transaction
from keno.casino.live import jackpot
from keno.casino.live.channels import LiveChannel
from keno.rules.board import format_numbers
from keno.rules.draw import live_client_seed
from keno.rules.records import LiveTicket, Reason
from keno.store import draws, tickets
from keno.store.rows import DrawState, LiveDraw


async def close_draw(casino: Casino, due: LiveDraw) -> None:
    """Does nothing unless the draw is open and due, so it is safe to call twice, from any process."""
    server, channel_id, number = due.server, due.channel, due.number
    async with casino.transaction(server) as transaction:
        sql, now = transaction.sql, transaction.now
        closing = await draws.find(sql, server, channel_id, number)
        if not closing or closing.closes_at is None or closing.closes_at > now:
            return
        await jackpot.pay_if_due(transaction, server, by=closing.closes_at)
        due_at, closing.closed_at = closing.closes_at, now
        closing.closes_at = closing.lobby_due_at = None
        if sold := await tickets.in_draw(sql, closing):
            await _draw_and_pay(transaction, closing, sold, due_at)
        closing.state = DrawState.DRAWN if sold else DrawState.CALLED_OFF
        closing.result_due_at = now if sold or closing.lobby_message else None

        channel = await LiveChannel.load(transaction, server, channel_id)
        channel.row.last_settled = max(channel.row.last_settled, number)
        following = channel.upcoming_draws()[0]
        if following.state == DrawState.COMMITTED and await tickets.any_in_draw(sql, following):
            channel.start_countdown(following)
            following.language = closing.language
        await channel.save()
        await draws.save(sql, [closing])


async def _draw_and_pay(
    transaction: Transaction, closing: LiveDraw, sold: list[LiveTicket], due_at: int
) -> None:
    closing.client_seed = live_client_seed(ticket.line for ticket in sold)
    draw = closing.draw
    closing.balls = format_numbers(draw.balls)
    owners = [Caller(server=closing.server, player=ticket.player or 0) for ticket in sold]
    await transaction.load(set(owners))
    settled, contending = [], []
    for owner, ticket in zip(owners, sold, strict=True):
        with transaction.account(owner) as account:
            played = account.record_round(ticket.wager, draw)
            account.post(Reason.LIVE_PRIZE, played.outcome.prize, round=played.number)
            spoilers.hold_back(account, played.outcome.prize, closing.rolls_until)
            if jackpot.count_entry(account, played):
                contending.append(played)
        settled.append(replace(ticket, outcome=played.outcome, round=played.number))
    await tickets.save(transaction.sql, settled)
    await jackpot.add_contenders(transaction, closing, contending, due_at)
