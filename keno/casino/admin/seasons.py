"""A season ends when an admin says so, or with the month. Its leaders are honoured, and all start again."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from keno.casino import due
from keno.casino.admin import configuration
from keno.casino.core import Caller, Casino, LookUp, Transaction, admins, spoilers
from keno.casino.core.admins import Confirmation, admin_transaction
from keno.casino.core.announcements import Refunded, SeasonEnded, SeasonEndedByAdmin, SeasonEndedByMonth
from keno.casino.live import jackpot
from keno.casino.live.settlement import refund_and_tell
from keno.casino.players import leaderboards
from keno.i18n import N_
from keno.refusals import Refusal, Refused
from keno.rules import MINUTE, Reason
from keno.rules.calendar import next_month
from keno.rules.records import Leaderboard, SeasonPlace
from keno.rules.rewards import Badge
from keno.store import contests, ledger, ranks, rentals, servers
from keno.store.rows import PotReason

_PLACES = 3


class SeasonOver(Refusal):
    sentence = N_("Season {season} has already ended.")
    season: int


async def check_leaders(casino: Casino, server: int, look_up: LookUp) -> bool:
    """Finds out which of the season's leaders are still members, and says whether that could be done."""
    return await leaderboards.check_members(casino, server, Leaderboard.SEASON, 0, look_up) is not None


async def end_now(
    casino: Casino,
    admin: Caller,
    season: int,
    confirmation: Confirmation | None = None,
    changes: Mapping[str, Any] | None = None,
) -> tuple[SeasonEnded, Refunded]:
    """Ends the `season` that the admin was asked about, never the next, after any `changes` of settings."""
    await spoilers.check_not_watching(casino, admin)
    async with admin_transaction(casino, admin) as transaction:
        if transaction.servers[admin.server].season != season:
            raise Refused(SeasonOver(season=season))
        if confirmation:
            confirmation.check(transaction.settings(admin.server), transaction.now)
        if changes:
            await configuration.apply(transaction, admin, changes)
        return await _end(transaction, admin.server, transaction.now, admin.channel, admin.player)


@due.finds(due.Turn.SEASONS)
async def _seasons_due(casino: Casino, look_up: LookUp) -> list[due.Job]:
    found = await servers.due(casino.reader, "season_at", casino.now())
    return [due.Job(row.season_at, row.id, partial(end_if_due, casino, row.id, look_up)) for row in found]


async def end_if_due(casino: Casino, server: int, look_up: LookUp) -> None:
    """Ends a season whose month is over. While its leaders can't be checked, it waits a minute at a time."""
    if await contests.has_overdue_day(casino.reader, server, casino.now()):
        return  # the crown of the month's last day counts
    checked = await check_leaders(casino, server, look_up)
    async with casino.transaction(server) as transaction:
        row, settings = transaction.servers[server], transaction.settings(server)
        if row.season_at is not None and row.season_at <= transaction.now:
            if checked:
                await _end(transaction, server, row.season_at, settings.season_channel, None)
            else:
                row.season_at = transaction.now + MINUTE
    await admins.finish_bulk_job(casino, server)


async def _end(
    transaction: Transaction, server: int, at: int, channel: int | None, actor: int | None
) -> tuple[SeasonEnded, Refunded]:
    row, settings, sql = transaction.servers[server], transaction.settings(server), transaction.sql
    action = SeasonEndedByAdmin if actor else SeasonEndedByMonth
    action(season=row.season, after=settings.start).log(transaction, server, actor)
    winners = await ranks.season_leaders(sql, server, _PLACES)
    ended = SeasonEnded(season=row.season, winners=winners)
    await rentals.dethrone(sql, server, transaction.now)
    if winners:
        await _crown(transaction, Caller(server=server, player=winners[0][0]))
    for place, (player, net, crowns) in enumerate(winners, 1):
        await ledger.append(sql, [SeasonPlace(server, row.season, place, player, net, at, crowns)])
    await jackpot.pay_if_due(transaction, server, by=at)  # a week that ended within the season
    refunded = await start_over(transaction, server, Reason.SEASON, actor)
    transaction.announce(server, channel, "season", **vars(ended))
    row.season += 1
    row.season_at = next_month(transaction.now, settings.zone) if settings.monthly_seasons else None
    return ended, refunded


async def _crown(transaction: Transaction, champion: Caller) -> None:
    await transaction.load([champion])
    with transaction.account(champion) as account:
        account.wallet.badges |= Badge.SEASON
    if role := account.settings.champion_role:
        rental = await rentals.find(transaction.sql, champion.server, champion.player, role)
        rental.is_champion, rental.due_at = 1, transaction.now
        await rentals.save(transaction.sql, rental)


async def start_over(transaction: Transaction, server: int, reason: Reason, actor: int | None) -> Refunded:
    """Refunds what is unplayed, and returns the jackpot and every bankroll to the start."""
    refunded = await refund_and_tell(transaction, server, actor)
    await jackpot.end_week(transaction, server)
    transaction.change_pot(server, PotReason.EMPTIED, -transaction.servers[server].pot)
    await transaction.save()  # or a wallet that is still loaded would overwrite its reset
    await admins.start_bulk_job(transaction, server, reason, transaction.settings(server).start, actor)
    return refunded
