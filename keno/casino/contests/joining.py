"""Players join a contest and change their numbers. A crowd's requests share commits."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, field
from typing import Self

from keno.casino.contests import display, running
from keno.casino.contests.display import OwnNight
from keno.casino.core import Account, Caller, Casino, Transaction, limits
from keno.casino.live.channels import LOBBY_EDIT_DELAY
from keno.casino.tickets import own_numbers
from keno.i18n import N_
from keno.parsing.numbers import check_spots, read_numbers
from keno.refusals import Refusal, Refused
from keno.rules import STANDARD_BOARD, Numbers, PayTable, SharedDraw, format_numbers, parse_numbers
from keno.rules.contest import Contest, ContestState, Entrant
from keno.store import contests


class NightOver(Refusal):
    sentence = N_("That night has had its last draw. `/keno night` shows the next one.")


class Withdrawn(Refusal):
    sentence = N_("You left this night when you took a break. `/keno night` shows the next one.")


@dataclass(kw_only=True)
class OpenContest:
    row: Contest
    table: PayTable
    draws: dict[int, SharedDraw]
    entrants: dict[int | None, Entrant]  # by player, of those in the batch
    changed: dict[int, Entrant] = field(default_factory=dict)  # by serial

    def enter(self, player: int, numbers: Numbers) -> Entrant:
        """Enters a player with these numbers, or gives them to one who is in already."""
        row, before = self.row, self.entrants.get(player)
        if not before:
            row.last_serial += 1
        entrant = before or Entrant(row.server, row.number, row.last_serial, player, numbers="")
        entrant = entrant._replace(numbers=format_numbers(numbers))
        if entrant != before:
            self.entrants[player] = self.changed[entrant.serial] = entrant
        return entrant


class OpenContests:
    """The open contests are those that one batch of requests enters: the nights, unless a subclass says."""

    def __init__(self, transaction: Transaction) -> None:
        self._transaction = transaction
        self.by_server: dict[int, OpenContest] = {}

    async def _find(self, server: int) -> Contest | None:
        return await contests.latest(self._transaction.sql, server, ContestState.OPEN)

    @classmethod
    async def load(cls, transaction: Transaction, callers: list[Caller]) -> Self:
        loaded, sql = cls(transaction), transaction.sql
        for server in {caller.server for caller in callers}:
            if row := await loaded._find(server):
                players = {caller.player for caller in callers if caller.server == server}
                loaded.by_server[server] = OpenContest(
                    row=row,
                    table=await contests.table(sql, row),
                    draws=await contests.draws(sql, row),
                    entrants={each.player: each for each in await contests.entrants_among(sql, row, players)},
                )
        return loaded

    async def save(self) -> None:
        for contest in self.by_server.values():
            if contest.changed:
                if not contest.draws:  # a daily draw begins with its first entrant
                    await running.commit_to_draws(self._transaction, contest.row)
                await contests.save_entrants(self._transaction.sql, list(contest.changed.values()))
                await contests.save(self._transaction.sql, contest.row)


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
    numbers = await own_numbers.written_out(casino, caller, typed, STANDARD_BOARD)
    return await _enter(casino, caller, night, lambda table, held: read_numbers(numbers, table.spots, held))


async def _enter(
    casino: Casino, caller: Caller, number: int, choose: Callable[[PayTable, Numbers], Numbers]
) -> OwnNight:
    """Enters the player. `choose` takes their numbers, or a newcomer's house ticket, and returns new ones."""

    def decide(account: Account) -> OwnNight:
        night = account.loaded(OpenContests).by_server.get(caller.server)
        if not night or night.row.number != number:
            raise Refused(NightOver())
        row, before = night.row, night.entrants.get(caller.player)
        # An entry is free, so no bankroll, cooldown or limit of rounds comes into it.
        limits.check_not_on_break(account)
        limits.check_channel(account)
        account.unmet_requirements.raise_if_any()
        if before and before.withdrawn:
            raise Refused(Withdrawn())
        held = parse_numbers(before.numbers) if before else STANDARD_BOARD.quick_pick(row.spots)
        entrant = night.enter(caller.player, choose(night.table, held))
        if not before and not row.drawn:  # only the announcement lists who is in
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
    return await display.with_results(casino, await casino.update(caller, decide, needs=OpenContests))
