"""A member can ask to be mentioned when a night is announced, or when a daily draw is posted."""

from collections.abc import Collection
from functools import partial

from keno.casino.core import Account, Caller, Casino, members
from keno.i18n import Nn_
from keno.refusals import Refusal, Refused
from keno.rules import ContestKind
from keno.rules.calendar import day_of
from keno.store import ledger, ranks
from keno.store.rows import Membership

MOST_REMINDED = 100  # Discord notifies no more users from one message
LAPSES_AFTER = 7  # days without a claim, for the daily draw
_COLUMNS = {ContestKind.NIGHT: "night_reminder", ContestKind.DAY: "daily_reminder"}  # of a wallet


class RemindersFull(Refusal):
    sentence = Nn_(
        "I can mention only {count} member, and that place is taken.",
        "I can mention only {count} members, and all those places are taken.",
    )
    count: int


async def start(casino: Casino, caller: Caller, kind: ContestKind, look_up: members.LookUp) -> None:
    """Puts the player on the list. If it is full, those who have left make room first."""
    caller.require_server()
    listed = partial(_listed, casino, caller.server, kind)

    async def has_room() -> bool:
        return len(set(await listed()) - {caller.player}) < MOST_REMINDED

    async def drop(players: Collection[int]) -> None:
        async with casino.transaction(caller.server) as transaction:
            await ranks.set_membership(transaction.sql, caller.server, players, Membership.ABSENT)

    def add(account: Account) -> None:
        setattr(account.wallet, _COLUMNS[kind], day_of(account.now, account.settings.zone))

    if not await has_room():
        await members.drop_leavers(look_up, caller.server, placing=listed, drop=drop)
        if not await has_room():
            raise Refused(RemindersFull(count=MOST_REMINDED))
    await casino.update(caller, add)


async def stop(casino: Casino, caller: Caller, kind: ContestKind) -> None:
    await casino.update(caller, lambda account: setattr(account.wallet, _COLUMNS[kind], 0))


def keep_up(account: Account) -> None:
    """Renews the daily draw's reminder with a claim, unless it has already lapsed."""
    wallet, today = account.wallet, day_of(account.now, account.settings.zone)
    wallet.daily_reminder = today if wallet.daily_reminder >= today - LAPSES_AFTER else 0


async def _listed(casino: Casino, server: int, kind: ContestKind) -> list[int]:
    today = day_of(casino.now(), (await casino.settings(server)).zone)
    since = today - LAPSES_AFTER if kind is ContestKind.DAY else 0
    return await ledger.with_reminder(casino.reader, server, _COLUMNS[kind], since)


async def to_mention(casino: Casino, server: int, kind: ContestKind) -> list[int]:
    """Returns those who asked for a reminder, except for anyone who is on a break from betting."""
    players, player_hash = await _listed(casino, server, kind), casino.config.player_hash
    wanted = [ledger.Wanted(server, player, key="", player_hash=player_hash(player)) for player in players]
    limits = (await ledger.load_wallets(casino.reader, wanted)).limits
    on_a_break = {each.player_hash for each in limits if each.break_until > casino.now()}
    return [each.player for each in wanted if each.player_hash not in on_a_break][:MOST_REMINDED]
