"""Players join a contest, change their numbers and ask for reminders. A crowd's requests share commits."""

from collections.abc import Callable, Collection
from copy import copy
from dataclasses import dataclass, field
from functools import partial
from typing import Self

from keno.casino.contests import display
from keno.casino.contests.display import OwnNight
from keno.casino.core import limits, members
from keno.casino.core.account import Account
from keno.casino.core.caller import Caller
from keno.casino.core.casino import Casino
from keno.casino.core.transaction import Transaction
from keno.casino.live.channels import LOBBY_EDIT_DELAY
from keno.casino.tickets import own_numbers
from keno.i18n import N_, Nn_
from keno.parsing.numbers import TypedNumbers, check_spots, read_numbers
from keno.refusals import Refusal, Refused
from keno.rules.board import STANDARD_BOARD, Numbers, format_numbers, parse_numbers
from keno.rules.draw import SharedDraw
from keno.rules.night import Entrant, Night, NightState
from keno.rules.paytable import PayTable
from keno.store import ledger, nights, ranks
from keno.store.rows import Membership

MOST_REMINDED = 100  # Discord notifies no more users from one message


class NightOver(Refusal):
    sentence = N_("That night has had its last draw. `/keno night` shows the next one.")


class Withdrawn(Refusal):
    sentence = N_("You left this night when you took a break. `/keno night` shows the next one.")


class RemindersFull(Refusal):
    sentence = Nn_(
        "I can mention only {count} member, and that place is taken. "
        "An admin can have a role pinged instead.",
        "I can mention only {count} members, and all those places are taken. "
        "An admin can have a role pinged instead.",
    )
    count: int


@dataclass(kw_only=True)
class _OpenNight:
    row: Night
    table: PayTable
    draws: dict[int, SharedDraw]
    entrants: dict[int | None, Entrant]  # by player, of those in the batch
    changed: dict[int, Entrant] = field(default_factory=dict)  # by serial


class _OpenNights:
    """The open nights are those that one batch of requests joins or changes numbers in."""

    def __init__(self, transaction: Transaction) -> None:
        self._transaction = transaction
        self.by_server: dict[int, _OpenNight] = {}

    @classmethod
    async def load(cls, transaction: Transaction, callers: list[Caller]) -> Self:
        loaded, sql = cls(transaction), transaction.sql
        for server in {caller.server for caller in callers}:
            if night := await nights.latest(sql, server, NightState.OPEN):
                players = {caller.player for caller in callers if caller.server == server}
                loaded.by_server[server] = _OpenNight(
                    row=night,
                    table=await nights.table(sql, night),
                    draws=await nights.draws(sql, night),
                    entrants={each.player: each for each in await nights.entrants_among(sql, night, players)},
                )
        return loaded

    async def save(self) -> None:
        for night in self.by_server.values():
            if night.changed:
                await nights.save_entrants(self._transaction.sql, list(night.changed.values()))
                await nights.save(self._transaction.sql, night.row)


async def join(casino: Casino, caller: Caller, night: int) -> OwnNight:
    """Enters the player in all the remaining draws, with the house ticket. A second press changes nothing."""
    return await _enter(casino, caller, night, lambda table, held: held)


async def quick_pick(casino: Casino, caller: Caller, night: int, spots: int | None = None) -> OwnNight:
    """Picks new numbers for the remaining draws: as many as before, unless `spots` is given."""

    def choose(table: PayTable, held: Numbers) -> Numbers:
        check_spots(count := len(held) if spots is None else spots, table.spots, board=table.board)
        return table.board.quick_pick(count)

    return await _enter(casino, caller, night, choose)


async def pick(casino: Casino, caller: Caller, night: int, typed: str) -> OwnNight:
    named = own_numbers.resolve(await casino.read(caller), TypedNumbers(typed))
    expanded = await own_numbers.expand_hot_or_cold(casino, caller, named, board=STANDARD_BOARD, live=False)

    def choose(table: PayTable, held: Numbers) -> Numbers:
        return read_numbers(TypedNumbers(expanded.numbers), table.spots, held, board=table.board)

    return await _enter(casino, caller, night, choose)


async def _enter(
    casino: Casino, caller: Caller, number: int, choose: Callable[[PayTable, Numbers], Numbers]
) -> OwnNight:
    """Enters the player. `choose` takes their numbers, or a newcomer's house ticket, and returns new ones."""

    def decide(account: Account) -> OwnNight:
        night = account.loaded(_OpenNights).by_server.get(caller.server)
        if not night or night.row.number != number:
            raise Refused(NightOver())
        row, before = night.row, night.entrants.get(caller.player)
        # An entry is free, so no bankroll, cooldown or limit of rounds comes into it.
        limits.check_not_on_break(account)
        limits.check_channel(account)
        account.unmet_requirements.raise_if_any()
        if before and before.withdrawn:
            raise Refused(Withdrawn())
        entrant = before or Entrant(
            server=row.server,
            night=row.number,
            serial=row.last_serial + 1,
            player=caller.player,
            numbers=format_numbers(night.table.board.quick_pick(row.spots)),
        )
        numbers = choose(night.table, parse_numbers(entrant.numbers))
        entrant = entrant._replace(numbers=format_numbers(numbers))
        if entrant != before:
            night.entrants[caller.player] = night.changed[entrant.serial] = entrant
        if not before:
            row.last_serial = entrant.serial
            if not row.drawn:  # only the announcement lists who is in
                row.mark_outdated(account.now + LOBBY_EDIT_DELAY)
        return OwnNight(
            settings=account.settings,
            night=copy(row),
            now=account.now,
            table=night.table,
            draws=night.draws,
            entrant=entrant,
        )

    caller.require_server()
    return await display.with_results(casino, await casino.update(caller, decide, needs=_OpenNights))


async def start_reminding(casino: Casino, caller: Caller, look_up: members.LookUp) -> None:
    """Puts the player on the list of reminders. If it is full, those who have left make room first."""
    caller.require_server()
    listed = partial(ledger.with_night_reminder, casino.reader, caller.server)

    async def has_room() -> bool:
        return len(set(await listed()) - {caller.player}) < MOST_REMINDED

    async def drop(players: Collection[int]) -> None:
        async with casino.transaction(caller.server) as transaction:
            await ranks.set_membership(transaction.sql, caller.server, players, Membership.ABSENT)

    if not await has_room():
        await members.drop_leavers(look_up, caller.server, placing=listed, drop=drop)
        if not await has_room():
            raise Refused(RemindersFull(count=MOST_REMINDED))
    await casino.update(caller, partial(_set_reminder, wanted=True))


async def stop_reminding(casino: Casino, caller: Caller) -> None:
    await casino.update(caller, partial(_set_reminder, wanted=False))


def _set_reminder(account: Account, *, wanted: bool) -> None:
    account.wallet.night_reminder = int(wanted)


async def to_mention(casino: Casino, server: int) -> list[int]:
    """Returns those who asked for a reminder, except for anyone who is on a break from betting."""
    players, player_hash = await ledger.with_night_reminder(casino.reader, server), casino.config.player_hash
    wanted = [ledger.Wanted(server, player, key="", player_hash=player_hash(player)) for player in players]
    limits = (await ledger.load_wallets(casino.reader, wanted)).limits
    on_a_break = {each.player_hash for each in limits if each.break_until > casino.now()}
    return [each.player for each in wanted if each.player_hash not in on_a_break][:MOST_REMINDED]
