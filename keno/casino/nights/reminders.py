"""Remind me: a member's wish to be mentioned whenever a night is announced."""

from collections.abc import Collection
from functools import partial

from keno.casino.core import members
from keno.casino.core.account import Account
from keno.casino.core.caller import Caller
from keno.casino.core.casino import Casino
from keno.i18n import Nn_
from keno.refusals import Refusal, Refused
from keno.store import ranks, wallets
from keno.store.rows import Membership

MOST_REMINDED = 100  # Discord notifies no more users from one message


class RemindersFull(Refusal):
    sentence = Nn_(
        "I can mention only {count} member, and that place is taken. "
        "An admin can have a role pinged instead.",
        "I can mention only {count} members, and all those places are taken. "
        "An admin can have a role pinged instead.",
    )
    count: int


async def start(casino: Casino, caller: Caller, look_up: members.LookUp) -> None:
    """Stores the wish. If the list is full, those who have left the server make room first."""
    caller.require_server()
    listed = partial(wallets.with_night_reminder, casino.reader, caller.server)

    async def has_room() -> bool:
        return len(set(await listed()) - {caller.player}) < MOST_REMINDED

    async def drop(players: Collection[int]) -> None:
        async with casino.transaction(caller.server) as transaction:
            await ranks.set_membership(transaction.sql, caller.server, players, Membership.ABSENT)

    if not await has_room():
        await members.drop_leavers(look_up, caller.server, placing=listed, drop=drop)
        if not await has_room():
            raise Refused(RemindersFull(count=MOST_REMINDED))
    await casino.update(caller, partial(_store, wanted=True))


async def stop(casino: Casino, caller: Caller) -> None:
    await casino.update(caller, partial(_store, wanted=False))


def _store(account: Account, *, wanted: bool) -> None:
    account.wallet.night_reminder = int(wanted)


async def to_mention(casino: Casino, server: int) -> list[int]:
    """Returns those who asked for a reminder, except for anyone who is on a break from betting."""
    players, player_hash = await wallets.with_night_reminder(casino.reader, server), casino.config.player_hash
    wanted = [wallets.Wanted(server, player, key="", player_hash=player_hash(player)) for player in players]
    limits = (await wallets.load(casino.reader, wanted)).limits
    on_a_break = {each.player_hash for each in limits if each.break_until > casino.now()}
    return [each.player for each in wanted if each.player_hash not in on_a_break][:MOST_REMINDED]
