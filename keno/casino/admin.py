"""What admins can do to bankrolls. Each change goes through the ledger, with who made it."""

import asyncio
from dataclasses import dataclass
from typing import Literal

from keno.casino import sales, seasons
from keno.casino.casino import Casino
from keno.casino.records import PAGE
from keno.casino.setup import Seat
from keno.rules.amounts import read_amount
from keno.rules.balances import read_balances, write_balances
from keno.rules.calendar import HOUR
from keno.rules.house import House
from keno.rules.money import MAX_BANKROLL, Cents
from keno.rules.refusals import Refused, Why, refusal
from keno.store import servers, serverwide
from keno.store.rows import Action, Reason

IMPORT_WAITS = HOUR
How = Literal["add", "remove", "set"]


@dataclass(frozen=True)
class Adjustment:
    house: House
    player: int
    before: Cents
    after: Cents


@dataclass(frozen=True)
class Preview:
    house: House
    key: str
    rows: int
    replaced: int  # bankrolls that exist already
    total: Cents
    largest: tuple[tuple[int, Cents], ...]


@dataclass(frozen=True)
class Actions:
    house: House
    page: int
    actions: tuple[Action, ...]
    more: bool


async def adjust(casino: Casino, admin: Seat, player: int, how: How, typed: str) -> Adjustment:
    async with casino.office(admin) as books:
        await books.load([admin.of(player)])
        with books.account(admin.of(player)) as account:
            before = account.wallet.bankroll
            amount = read_amount(typed, account.house.symbol, zero=how == "set")
            after = {"add": before + amount, "remove": before - amount, "set": amount}[how]
            if after < 0:
                raise refusal(Why.REMOVING_TOO_MUCH, bankroll=before, amount=amount)
            if after > max(before, MAX_BANKROLL):
                raise refusal(Why.BANKROLL_FULL, most=MAX_BANKROLL)
            account.post(Reason.ADMIN, after - before, actor=admin.player)
        books.record(admin, "money", player, before=before, after=after)
    return Adjustment(account.house, player, before, after)


async def reset_player(casino: Casino, admin: Seat, player: int) -> Adjustment:
    async with casino.office(admin) as books:
        await sales.refund(books, admin.server, player)
        await books.load([admin.of(player)])
        with books.account(admin.of(player)) as account:
            wallet, before = account.wallet, account.wallet.bankroll
            account.post(Reason.RESET, account.house.start - before, actor=admin.player)
            wallet.season_net = wallet.season_rounds = wallet.giftable = 0
        books.record(admin, "reset", player, before=before, after=wallet.bankroll)
    return Adjustment(account.house, player, before, wallet.bankroll)


async def reset_server(casino: Casino, admin: Seat) -> House:
    async with casino.office(admin) as books:
        await seasons.start_over(books, admin.server, books.now, Reason.RESET, admin.player)
        books.record(admin, "reset_server")
        return books.house(admin.server)


async def preview_import(casino: Casino, admin: Seat, file: bytes) -> Preview:
    """Reads the file and keeps its rows for `apply_import`. No bankroll changes."""
    admin.check_in_a_server()
    house = await casino.house(admin.server)
    try:
        balances = await asyncio.to_thread(read_balances, file, house.symbol)
    except Refused as refused:
        refused.symbol = house.symbol
        raise
    async with casino.books(admin.server) as books:
        replaced = await serverwide.stage_import(books.sql, admin.server, admin.key, books.now, balances)
    largest = tuple(
        (player, balances[player]) for player in sorted(balances, key=balances.__getitem__)[:-6:-1]
    )
    return Preview(house, admin.key, len(balances), replaced, sum(balances.values()), largest)


async def apply_import(casino: Casino, admin: Seat, key: str) -> int:
    """Sets every bankroll in the previewed file, and returns how many that is."""
    async with casino.office(admin) as books:
        if not (rows := await serverwide.staged(books.sql, admin.server, key, books.now - IMPORT_WAITS)):
            raise refusal(Why.IMPORT_EXPIRED)
        await serverwide.apply_import(books.sql, admin.server, books.now, admin.player)
        books.record(admin, "import", rows=rows)
    return rows


async def export(casino: Casino, admin: Seat) -> tuple[int, bytes]:
    """How many bankrolls the server has, and the CSV file of them."""
    admin.check_in_a_server()
    async with casino.database.snapshot() as sql:
        bankrolls = await serverwide.bankrolls(sql, admin.server)
    async with casino.books(admin.server) as books:
        books.record(admin, "export", rows=len(bankrolls))
    return len(bankrolls), await asyncio.to_thread(write_balances, bankrolls)


async def actions(casino: Casino, server: int, page: int = 0) -> Actions:
    found = await servers.actions(casino.reader, server, page * PAGE, PAGE + 1)
    return Actions(await casino.house(server), page, tuple(found[:PAGE]), len(found) > PAGE)
