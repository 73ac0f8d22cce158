"""An open contest is drawn, scored and paid here. Each step is one transaction, and posts nothing."""

from collections.abc import Collection

from keno.casino.core import members
from keno.casino.core.caller import Caller
from keno.casino.core.casino import Casino
from keno.casino.core.transaction import Transaction
from keno.casino.live import jackpot
from keno.casino.live.jackpot import DrawnTicket
from keno.rules.calendar import MINUTE
from keno.rules.draw import ROLL_SECONDS, SharedDraw
from keno.rules.night import Entrant, Night, NightState, NightTicket, awards, scored, ticket_lines
from keno.rules.records import Reason
from keno.store import nights

LATEST = 10 * MINUTE  # after its time, a night's start or draw is given up: the crowd has gone
RETRY_SECONDS = 15  # for a night that waits for another to end, or to hear who is a member


async def advance(casino: Casino, found: Night, look_up: members.LookUp) -> None:
    """Makes the next draw or pays the prizes only if that is still due, so it is safe to call twice."""
    may_pay = found.state == NightState.CLOSING and await _drop_leavers(casino, found, look_up)
    async with casino.transaction(found.server) as transaction:
        if not (night := await still_due(transaction, found)):
            return
        if may_pay:
            await _pay(transaction, night)
        elif night.state == NightState.CLOSING:
            night.due_at = transaction.now + RETRY_SECONDS
        elif not can_be_held(transaction, night, night.due_at or 0):
            _cut_short(transaction, night)
        elif entrants := await nights.entrants(transaction.sql, night):
            await _draw(transaction, night, entrants)
        else:
            end(transaction, night, NightState.EMPTY)
        await nights.save(transaction.sql, night)


async def still_due(transaction: Transaction, found: Night) -> Night | None:
    """Returns the night as it stands under the lock, unless its step has been taken or has to wait."""
    night = await nights.find(transaction.sql, found.server, found.number)
    if not night or night.state != found.state or night.due_at is None or night.due_at > transaction.now:
        return None
    return None if transaction.servers[night.server].bulk_job else night  # which keeps every wallet shut


def can_be_held(transaction: Transaction, night: Night, meant_for: int) -> bool:
    allowed = transaction.settings(night.server).allows_channel(night.channel, night.parent_channel)
    return allowed and transaction.now <= meant_for + LATEST


async def commit_to_draws(transaction: Transaction, night: Night) -> None:
    """Gives the night one seed for each of its draws, and keeps those that it has."""
    await nights.remove_draws_after(transaction.sql, night, night.draws)
    committed = len(await nights.draws(transaction.sql, night))
    missing = range(committed + 1, night.draws + 1)
    added = [SharedDraw(night.channel, number, transaction.config.new_seed()) for number in missing]
    await nights.save_draws(transaction.sql, night, added)
    night.mark_outdated(transaction.now)


async def _draw(transaction: Transaction, night: Night, entrants: list[Entrant]) -> None:
    sql, number = transaction.sql, night.drawn + 1
    table = await nights.table(sql, night)
    tickets = [NightTicket(each.server, each.night, number, each.serial, each.numbers) for each in entrants]
    shared = (await nights.draws(sql, night))[number].closed(ticket_lines(tickets, table))
    tickets = scored(tickets, await nights.tickets(sql, night, night.drawn), table, shared.draw)
    await nights.save_draws(sql, night, [shared])
    await nights.add_tickets(sql, tickets)
    contending = [
        DrawnTicket(entrant.player or 0, ticket.wager(table), ticket.outcome)
        for entrant, ticket in zip(entrants, tickets, strict=True)
    ]
    await jackpot.enter(transaction, night.server, night.channel, contending, night.due_at or transaction.now)

    night.drawn, night.rolls_until = number, transaction.now + ROLL_SECONDS
    night.due_at = night.rolls_until + transaction.settings(night.server).lobby_seconds
    night.mark_outdated(transaction.now)
    if night.drawn == night.draws:
        night.state, night.due_at = NightState.CLOSING, night.rolls_until


def _cut_short(transaction: Transaction, night: Night) -> None:
    """Ends a night early. Its standings count if most of the draws were played."""
    if 2 * night.drawn > night.draws:
        night.state, night.due_at = NightState.CLOSING, transaction.now
    else:
        end(transaction, night, NightState.CALLED_OFF)


async def _drop_leavers(casino: Casino, night: Night, look_up: members.LookUp) -> bool:
    """Withdraws the leading entrants who have left the server, and says whether that could be found out."""

    async def leading() -> list[int]:
        standings = await nights.standings(casino.reader, night, night.drawn)
        on_podium = sum(each.is_on_podium for each in standings)
        return [each.entrant.player or 0 for each in standings[: max(on_podium, members.ASKED_AT_ONCE)]]

    async def withdraw(players: Collection[int]) -> None:
        async with casino.transaction(night.server) as transaction:
            sql = transaction.sql
            stored = await nights.find(sql, night.server, night.number)
            if stored and stored.state == NightState.CLOSING:  # or another process has just paid it
                gone = await nights.entrants_among(sql, night, players)
                await nights.save_entrants(sql, [each._replace(withdrawn=1) for each in gone])

    return await members.drop_leavers(look_up, night.server, placing=leading, drop=withdraw)


async def _pay(transaction: Transaction, night: Night) -> None:
    """Pays the prizes and ends the night in one transaction, which is why nobody can be paid twice."""
    final = await nights.standings(transaction.sql, night, night.drawn)
    paid = [
        each.entrant._replace(prize=award.prize, won=int(award.won))
        for each, award in zip(final, awards(night.pool, [each.ticket for each in final]), strict=True)
    ]
    owners = [Caller(server=night.server, player=entrant.player or 0) for entrant in paid]
    await transaction.load(owners)
    for owner, entrant in zip(owners, paid, strict=True):
        with transaction.account(owner) as account:
            account.wallet.nights_won += entrant.won
            if entrant.prize:
                account.post(Reason.NIGHT_PRIZE, entrant.prize)
    await nights.save_entrants(transaction.sql, paid)
    end(transaction, night, NightState.FINISHED if paid else NightState.EMPTY)


def end(transaction: Transaction, night: Night, state: NightState) -> None:
    night.state, night.due_at = state, None
    night.mark_outdated(night.post_due_at or transaction.now)  # so that an animation plays to its end
