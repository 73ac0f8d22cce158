"""The weekly jackpot goes to the luckiest ticket that won a prize, if that is rare enough.

A server's stored pot holds what play and admins have added. The house's start is counted on top of it, and is
put in only when the jackpot is won. So no reset or change of settings can skip it, or add it twice.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from keno import Value
from keno.casino import due
from keno.casino.core import Account, Caller, Casino, Transaction, members, spoilers
from keno.casino.core.announcements import JackpotPaid
from keno.casino.live.channels import TicketSales
from keno.i18n import N_, Nn_
from keno.refusals import Caution, Message, Refusal, Refused
from keno.rules import STANDARD_BOARD, Cents, Entry, Outcome, Reason, Round, ServerSettings, Wager
from keno.rules.board import USUAL_MAX_SPOTS, Catch, luck
from keno.rules.calendar import next_scheduled
from keno.rules.draw import ROLL_SECONDS
from keno.rules.money import MILLICENTS_PER_CENT
from keno.rules.rewards import Badge
from keno.store import live, servers
from keno.store.live import Contender
from keno.store.rows import PotReason, Server

ENTRIES_A_DAY = 5
PAST_WINS_SHOWN = 5
_LUCK_OF_ONE_IN_ONE = 1_000_000


class JackpotOff(Refusal):
    sentence = N_("This server has no jackpot.")


class NoEntriesLeft(Caution):
    sentence = N_(
        "You have used today's jackpot entries. If this ticket is drawn today, it plays for its prize only."
    )


class DoesNotCompete(Message):
    sentence = N_(
        "A ticket like this can't win the jackpot, so it uses no entry for it. `/keno jackpot` explains."
    )


class FewEntriesLeft(Caution):
    sentence = Nn_(
        "You have {count} jackpot entry left today. In any further draws today, "
        "this ticket plays for its prize only.",
        "You have {count} jackpot entries left today. In any further draws today, "
        "this ticket plays for its prize only.",
    )
    count: int


class Jackpot(Value):
    pot: Cents
    pays_at: int
    leaders: list[Contender]  # all that tie for the best luck, once that is rare enough to win


class JackpotOverview(Value):
    settings: ServerSettings
    jackpot: Jackpot
    draw_is_rolling: bool  # if so, its tickets are left out
    past_wins: list[Entry]
    entries_left: int


class DrawnTicket(NamedTuple):
    player: int
    wager: Wager
    outcome: Outcome
    round: int | None = None  # a contest's ticket has none


def pot_of(row: Server, settings: ServerSettings) -> Cents:
    return settings.jackpot_start + row.pot // MILLICENTS_PER_CENT


def is_rare_enough(rarity: int, settings: ServerSettings) -> bool:
    return rarity >= settings.jackpot_odds * _LUCK_OF_ONE_IN_ONE


def could_win(wager: Wager, settings: ServerSettings) -> bool:
    """Says whether any prize of this ticket would be rare enough. Only such a ticket uses an entry."""
    prizes = wager.table.prizes(wager.spots) if wager.is_ranked_by_luck else []
    return any(is_rare_enough(wager.luck_of(hits), settings) for hits, _pay in prizes)


def least_catches(settings: ServerSettings) -> list[Catch]:
    """Returns the fewest hits that are rare enough, for each number of spots that has any."""
    fewest = {
        spots: hits
        for spots in range(1, USUAL_MAX_SPOTS + 1)
        for hits in range(spots, 0, -1)
        if is_rare_enough(luck(STANDARD_BOARD, spots, hits), settings)
    }
    return [Catch(spots=spots, hits=hits) for spots, hits in fewest.items()]


async def current(casino: Casino, server: int) -> Jackpot | None:
    """Returns the jackpot as it stood before any draw that is still rolling, or None if it is off."""
    row, now = await casino.server(server), casino.now()
    if not (settings := casino.config.settings_of(row)).jackpot:
        return None
    shown_by = await spoilers.last_moment_shown(casino, server)
    luckiest = await live.luckiest_contenders(casino.reader, server, shown_by)
    return Jackpot(
        pot=pot_of(row, settings),
        pays_at=row.jackpot_at or next_scheduled(settings.jackpot_time, now, settings.zone),
        leaders=[each for each in luckiest if is_rare_enough(each.luck, settings)],
    )


async def overview(casino: Casino, caller: Caller) -> JackpotOverview:
    caller.require_server()
    if not (jackpot := await current(casino, caller.server)):
        raise Refused(JackpotOff())
    account = await casino.read(caller)
    sql, shown_by = casino.reader, await spoilers.last_moment_shown(casino, caller.server)
    waiting = await live.undrawn_tickets(sql, caller.server, [caller.player])
    return JackpotOverview(
        settings=account.settings,
        jackpot=jackpot,
        draw_is_rolling=await live.last_drawn_at(sql, caller.server) > shown_by,
        past_wins=await live.latest_wins(sql, caller.server, shown_by, PAST_WINS_SHOWN),
        entries_left=_entries_left(account, [ticket.wager for ticket in waiting]),
    )


def _entries_left(account: Account, waiting: Iterable[Wager]) -> int:
    """Returns the day's entries that are left once the `waiting` tickets have used theirs."""
    wallet = account.wallet
    used = wallet.day_jackpot_entries if account.is_today(wallet.counted_at) else 0
    return max(0, ENTRIES_A_DAY - used - sum(could_win(wager, account.settings) for wager in waiting))


def entry_cautions(account: Account, bought: Sequence[Wager]) -> Iterator[Message]:
    """Yields the cautions of a sale not yet added. `bought` has each wager once for each of its draws."""
    if not account.settings.jackpot:
        return
    left = _entries_left(account, waiting=account.loaded(TicketSales).undrawn(account.caller))
    entries = sum(could_win(wager, account.settings) for wager in bought)
    if entries < len(bought):
        yield DoesNotCompete()
    if entries > left:
        yield FewEntriesLeft(count=left) if left else NoEntriesLeft()


def count_entry(account: Account, played: Round) -> bool:
    """Counts a live round among the player's entries of the day, and says whether it competes."""
    if not account.settings.jackpot or not could_win(played.wager, account.settings):
        return False
    account.start_counting_today()
    account.wallet.day_jackpot_entries += 1
    return account.wallet.day_jackpot_entries <= ENTRIES_A_DAY


async def enter(
    transaction: Transaction, server: int, channel: int, drawn: Iterable[DrawnTicket], closed_at: int
) -> None:
    """Enters one draw's tickets in the week in which it closed, after deciding any earlier week.

    A contest calls this when it ends, for all its tickets. They use none of the day's entries.
    """
    row, settings = transaction.servers[server], transaction.settings(server)
    await pay_if_due(transaction, server, by=closed_at)
    contenders = [
        Contender(
            server=server,
            luck=each.wager.luck_of(each.outcome.hits) if each.outcome.prize else 0,
            player=each.player,
            round=each.round,
            channel=channel,
            spots=each.wager.spots,
            hits=each.outcome.hits,
            drawn_at=transaction.now,
        )
        for each in drawn
    ]
    if settings.jackpot and contenders:
        await live.add_contenders(transaction.sql, contenders)
        row.jackpot_at = row.jackpot_at or next_scheduled(settings.jackpot_time, closed_at, settings.zone)


@due.finds(due.Turn.JACKPOT)
async def _weeks_due(casino: Casino, look_up: members.LookUp) -> list[due.Job]:
    found = await servers.due(casino.reader, "jackpot_at", casino.now())
    return [due.Job(row.jackpot_at, row.id, partial(close_week, casino, row.id, look_up)) for row in found]


async def close_week(casino: Casino, server: int, look_up: members.LookUp) -> bool:
    """Decides the jackpot among those who are still members. Returns False if it must wait to know who is."""
    settings = await casino.settings(server)

    async def winners() -> list[int]:
        luckiest = await live.luckiest_contenders(casino.reader, server)
        return [each.player for each in luckiest if is_rare_enough(each.luck, settings)]

    async def drop(players: Collection[int]) -> None:
        async with casino.transaction(server) as transaction:
            await live.remove_contenders(transaction.sql, server, players)

    if not await members.drop_leavers(look_up, server, placing=winners, drop=drop):
        return False
    async with casino.transaction(server) as transaction:
        await pay_if_due(transaction, server, by=transaction.now)
    return True


async def pay_if_due(transaction: Transaction, server: int, by: int) -> None:
    """Pays the pot or rolls it over. A week in which no ticket was entered is never due."""
    row, settings, sql = transaction.servers[server], transaction.settings(server), transaction.sql
    if row.jackpot_at is None or row.jackpot_at > by:
        return
    luckiest = await live.luckiest_contenders(sql, server)
    announce_at = await live.last_drawn_at(sql, server) + ROLL_SECONDS
    if luckiest and is_rare_enough(luckiest[0].luck, settings):
        await _pay(transaction, server, luckiest, announce_at)
    elif luckiest:
        channel, pot, odds = luckiest[0].channel, pot_of(row, settings), settings.jackpot_odds
        transaction.announce(server, channel, "rollover", not_before=announce_at, pot=pot, odds=odds)
    await end_week(transaction, server)


async def _pay(transaction: Transaction, server: int, winners: list[Contender], announce_at: int) -> None:
    """Splits the pot among the winners in whole cents. What is left over stays in it."""
    settings = transaction.settings(server)
    if not (share := pot_of(transaction.servers[server], settings) // len(winners)):
        return
    owners = [Caller(server=server, player=winner.player) for winner in winners]
    await transaction.load(set(owners))
    for owner, winner in zip(owners, winners, strict=True):
        with transaction.account(owner) as account:
            account.post(Reason.JACKPOT, share)
            account.wallet.giftable += share
            account.wallet.badges |= Badge.JACKPOT
            spoilers.hold_back(account, share, winner.drawn_at + ROLL_SECONDS)
    transaction.change_pot(server, PotReason.HOUSE, settings.jackpot_start * MILLICENTS_PER_CENT)
    transaction.change_pot(server, PotReason.PAID, -share * len(winners) * MILLICENTS_PER_CENT)
    for channel in sorted({winner.channel for winner in winners}):
        here = [(each.player, each.spots, each.hits) for each in winners if each.channel == channel]
        paid = JackpotPaid(winners=here, share=share, ways=len(winners))
        transaction.announce(server, channel, "jackpot", not_before=announce_at, **vars(paid))


async def end_week(transaction: Transaction, server: int) -> None:
    await live.remove_contenders(transaction.sql, server, None)
    await live.mark_lobbies_outdated(transaction.sql, server, transaction.now)
    transaction.servers[server].jackpot_at = None
