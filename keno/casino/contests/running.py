"""An open contest is drawn, scored and paid here. Each step is one transaction, and posts nothing."""

from collections.abc import Collection

from keno.casino.core import Caller, Casino, Transaction, members
from keno.casino.live import jackpot
from keno.casino.live.jackpot import DrawnTicket, is_rare_enough
from keno.rules import HOUR, MINUTE, Contest, ContestState, Reason, ServerSettings, SharedDraw
from keno.rules.contest import ContestTicket, Entrant, awards, scored, ticket_lines
from keno.rules.draw import ROLL_SECONDS
from keno.rules.records import month_of
from keno.rules.rewards import CROWNS, Badge, badges_for_count
from keno.store import contests
from keno.store.rows import Wallet

LATEST = 10 * MINUTE  # after its time, a night's start or draw is given up: the crowd has gone
RETRY_SECONDS = 15  # to wait for another night to end, or to hear who is a member


async def advance(casino: Casino, found: Contest, look_up: members.LookUp) -> None:
    """Makes the next draw or pays the prizes only if that is still due, so it is safe to call twice."""
    may_pay = found.state == ContestState.CLOSING and await _drop_leavers(casino, found, look_up)
    async with casino.transaction(found.server) as transaction:
        if not (contest := await still_due(transaction, found)):
            return
        if may_pay:
            await _pay(transaction, contest)
        elif contest.state == ContestState.CLOSING:
            contest.due_at = transaction.now + RETRY_SECONDS
        elif not can_be_held(transaction, contest, contest.due_at or 0):
            _cut_short(transaction, contest)
        elif entrants := await contests.entrants(transaction.sql, contest):
            await _draw(transaction, contest, entrants)
        else:
            end(transaction, contest, ContestState.EMPTY)
        await contests.save(transaction.sql, contest)


async def still_due(transaction: Transaction, found: Contest) -> Contest | None:
    """Returns the contest as it stands under the lock, unless its step has been taken or has to wait."""
    contest = await contests.find(transaction.sql, found.server, found.number)
    if not contest or transaction.servers[contest.server].bulk_job:  # which keeps every wallet shut
        return None
    is_due = contest.due_at is not None and contest.due_at <= transaction.now
    return contest if is_due and contest.state == found.state else None


def can_be_held(transaction: Transaction, contest: Contest, meant_for: int) -> bool:
    """A daily draw needs nobody to be there, so it is held however late, and with or without a channel."""
    settings = transaction.settings(contest.server)
    if contest.is_daily:
        return settings.daily_draw
    is_allowed = settings.allows_channel(contest.channel, contest.parent_channel)
    return is_allowed and transaction.now <= meant_for + LATEST


async def commit_to_draws(transaction: Transaction, contest: Contest) -> None:
    """Gives the contest one seed for each of its draws, and keeps those that it has."""
    await contests.remove_draws_after(transaction.sql, contest, contest.draws)
    committed = len(await contests.draws(transaction.sql, contest))
    missing = range(committed + 1, contest.draws + 1)
    added = [SharedDraw(contest.channel, number, transaction.config.new_seed()) for number in missing]
    await contests.save_draws(transaction.sql, contest, added)
    contest.mark_outdated(transaction.now)


async def _draw(transaction: Transaction, contest: Contest, entrants: list[Entrant]) -> None:
    sql, number = transaction.sql, contest.drawn + 1
    table = await contests.table(sql, contest)
    tickets = [
        ContestTicket(each.server, each.contest, number, each.serial, each.numbers) for each in entrants
    ]
    shared = (await contests.draws(sql, contest))[number].closed(ticket_lines(tickets, table))
    earlier = await contests.tickets(sql, contest, contest.drawn)
    await contests.save_draws(sql, contest, [shared])
    await contests.add_tickets(sql, scored(contest, tickets, earlier, table, shared.draw))
    contest.drawn, contest.rolls_until = number, transaction.now + (0 if contest.is_daily else ROLL_SECONDS)
    contest.due_at = contest.rolls_until + transaction.settings(contest.server).lobby_seconds
    contest.mark_outdated(transaction.now)
    if contest.drawn == contest.draws:
        contest.state, contest.due_at = ContestState.CLOSING, contest.rolls_until


def _cut_short(transaction: Transaction, contest: Contest) -> None:
    """Ends a contest early. Its standings count if most of the draws were played."""
    if 2 * contest.drawn > contest.draws:
        contest.state, contest.due_at = ContestState.CLOSING, transaction.now
    else:
        end(transaction, contest, ContestState.CALLED_OFF)


async def _drop_leavers(casino: Casino, contest: Contest, look_up: members.LookUp) -> bool:
    """Withdraws the leading entrants who have left the server, and says whether that could be found out."""

    async def leading() -> list[int]:
        standings = await contests.standings(casino.reader, contest, contest.drawn)
        if contest.is_daily:  # which has one prize
            standings = [each for each in standings if each.ticket.place == 1 and each.is_on_podium]
        on_podium = sum(each.is_on_podium for each in standings)
        return [each.entrant.player or 0 for each in standings[: max(on_podium, members.ASKED_AT_ONCE)]]

    async def withdraw(players: Collection[int]) -> None:
        async with casino.transaction(contest.server) as transaction:
            sql = transaction.sql
            stored = await contests.find(sql, contest.server, contest.number)
            if stored and stored.state == ContestState.CLOSING:  # or another process has just paid it
                gone = await contests.entrants_among(sql, contest, players)
                await contests.save_entrants(sql, [each._replace(withdrawn=1) for each in gone])

    return await members.drop_leavers(look_up, contest.server, placing=leading, drop=withdraw)


async def _pay(transaction: Transaction, contest: Contest) -> None:
    """Pays the prizes and ends the contest in one transaction, which is why nobody can be paid twice."""
    sql, server, settings = transaction.sql, contest.server, transaction.settings(contest.server)
    staying = {each.serial: each for each in await contests.entrants(sql, contest)}
    tickets, table = await contests.tickets(sql, contest), await contests.table(sql, contest)
    if contest.is_daily:
        contest.channel = _channel_of_day(contest, settings)
        contest.pings_until = transaction.now + HOUR
    # Only now, so that no ticket of a contest that was called off, or of a player who left it, can win.
    entered = [each for each in tickets if each.serial in staying]
    if contest.is_daily:  # or every week would end in a post that the jackpot has rolled over
        entered = [each for each in entered if is_rare_enough(each.wager(table).luck_of(each.hits), settings)]
    contending = (
        DrawnTicket(staying[each.serial].player or 0, each.wager(table), each.outcome) for each in entered
    )
    closed_at = contest.starts_at if contest.is_daily else contest.due_at  # however late the day is drawn
    await jackpot.enter(transaction, server, contest.channel, contending, closed_at or transaction.now)

    awarded = awards(contest, tickets, staying)
    paid = [
        staying[serial]._replace(prize=prize, won=int(won))
        for serial, (prize, won) in awarded.items()
        if prize or won
    ]
    owners = [Caller(server=server, player=entrant.player or 0) for entrant in paid]
    await transaction.load(owners)
    for owner, entrant in zip(owners, paid, strict=True):
        with transaction.account(owner) as account:
            if entrant.prize:
                account.post(Reason.DAILY_PRIZE if contest.is_daily else Reason.NIGHT_PRIZE, entrant.prize)
            if entrant.won:
                _crown(account.wallet, contest, month_of(contest.starts_at - 1, settings.zone))
    await contests.save_entrants(sql, paid)
    end(transaction, contest, ContestState.FINISHED if awarded else ContestState.EMPTY)


def _channel_of_day(day: Contest, settings: ServerSettings) -> int:
    """Returns where a daily draw is posted, or 0 if each member is to see it with their next claim."""
    claimed_in = day.channel if settings.allows_channel(day.channel, day.parent_channel) else 0
    return (settings.home_channel or claimed_in) if settings.public else 0


def _crown(wallet: Wallet, contest: Contest, month: int) -> None:
    wallet.nights_won += not contest.is_daily
    wallet.crowns += contest.crowns
    wallet.badges |= badges_for_count(wallet.crowns, CROWNS) | Badge.NIGHT * (not contest.is_daily)
    wallet.season_crowns += contest.crowns
    if month > wallet.month:
        wallet.month, wallet.month_crowns = month, 0
    if month == wallet.month:  # which a draw that is paid late may have missed
        wallet.month_crowns += contest.crowns


def end(transaction: Transaction, contest: Contest, state: ContestState) -> None:
    contest.state, contest.due_at = state, None
    contest.mark_outdated(contest.post_due_at or transaction.now)  # so that an animation plays to its end
