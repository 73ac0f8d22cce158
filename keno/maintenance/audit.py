"""How a long job tells how far it has got."""

from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field
from functools import partial

from keno.maintenance.checks import Tables, WalletCheck, draw_faults, night_faults
from keno.rules.money import MILLICENTS_PER_CENT, format_money
from keno.rules.paytable import PayTable
from keno.rules.records import Entry
from keno.store import audit, bulk
from keno.store.audit import AuditedRound, AuditedTicket
from keno.store.database import Database, Row, Sql
from keno.store.rows import LiveDraw, Wallet
from keno.store.sqlite import Sqlite

Progress = Callable[[str, int, int], object]  # the step, the rows done, and the rows in all


def unwatched(step: str, done: int, total: int) -> None:
    """For a job that nobody is waiting on."""


def counter(progress: Progress, step: str, total: int) -> Callable[[int], None]:
    """A function to call with the size of each batch of rows."""
    done = 0

    def add(rows: int) -> None:
        nonlocal done
        done += rows
        progress(step, done, total)

    add(0)
    return add


MOST_NAMED = 100


@dataclass
class Report:
    wallets: int = 0
    entries: int = 0
    rounds: int = 0
    draws: int = 0
    faults: int = 0
    named: list[str] = field(default_factory=list)  # the first of them

    def add(self, where: str, fault: str) -> None:
        self.faults += 1
        if len(self.named) < MOST_NAMED:
            self.named.append(f"{where}: {fault}.")


class _Rows:
    """A sorted stream, taken a key at a time."""

    def __init__(self, pages: bulk.Pages, read: Callable[[int], None]) -> None:
        self._pages, self._read = pages, read
        self._waiting: deque[Row] = deque()

    async def up_to(self, *key: int) -> AsyncIterator[Row]:
        """The rows not yet taken that start with `key` or come before it. With no key, all of them."""
        waiting = self._waiting
        while True:
            if not waiting:
                waiting.extend(await anext(self._pages, list[Row]()))
                self._read(len(waiting))
            if not waiting or tuple(waiting[0][: len(key)]) > key:
                return
            yield waiting.popleft()


async def audit_database(database: Database, progress: Progress = unwatched) -> Report:
    report = Report()
    if isinstance(database, Sqlite):
        progress("Checking the file", 0, 0)
        for damage in await database.damage():
            report.add("The file is damaged", damage)
        if report.faults:
            return report
    async with database.snapshot() as sql, AsyncExitStack() as streams:
        total = await bulk.count(sql, "wallets", "entries", "rounds", "draws", "tickets")
        read = counter(progress, "Auditing", total)

        def rows(pages: bulk.Pages) -> _Rows:
            streams.push_async_callback(pages.aclose)
            return _Rows(pages, read)

        tables = await _sound_tables(sql, report)
        await _wallets(sql, rows, tables, report)
        await _draws(sql, rows, tables, report)
        await _jackpots(sql, rows, report)
        await _nights(sql, tables, report)
    return report


async def _sound_tables(sql: Sql, report: Report) -> Tables:
    tables = {}
    for digest, content in await audit.table_contents(sql):
        with suppress(ValueError, LookupError, TypeError, AttributeError, ZeroDivisionError):
            if (table := PayTable.from_content(content)).digest == digest:
                tables[digest] = table
        if digest not in tables:
            report.add(f"Pay table {digest}", "it has been altered")
    return tables


async def _wallets(sql: Sql, rows: Callable[[bulk.Pages], _Rows], tables: Tables, report: Report) -> None:
    entries, rounds = rows(audit.entries(sql)), rows(audit.rounds(sql))

    async def check_rounds(check: WalletCheck, *key: int) -> None:
        async for row in rounds.up_to(*key):
            report.rounds += 1
            check.round(AuditedRound.read(row))

    async for *row, on_tickets in rows(audit.wallets(sql)).up_to():
        wallet = Wallet(*row)
        owner = wallet.server, wallet.player
        report.wallets += 1
        check = WalletCheck(wallet, tables, partial(report.add, _player(*owner)))
        async for entry_row in entries.up_to(*owner):
            report.entries += 1
            if (entry := Entry(*entry_row)).round is not None:
                await check_rounds(check, *owner, entry.round)
            check.entry(entry)
        await check_rounds(check, *owner)
        check.finish(int(on_tickets or 0))
    async for stray in rows(audit.owners_without_wallets(sql)).up_to():
        report.add(_player(*stray), "there are records but no wallet")


async def _draws(sql: Sql, rows: Callable[[bulk.Pages], _Rows], tables: Tables, report: Report) -> None:
    tickets = rows(audit.tickets(sql))
    async for row in rows(audit.draws(sql)).up_to():
        draw = LiveDraw(*row)
        report.draws += bool(draw.balls)
        key = draw.server, draw.channel, draw.number
        sold = [AuditedTicket.read(each) async for each in tickets.up_to(*key)]
        for fault in draw_faults(draw, sold, tables):
            report.add(_draw(*key), fault)
    async for stray in rows(audit.missing_draws(sql)).up_to():
        report.add(_draw(*stray), "there are tickets but no draw")


async def _jackpots(sql: Sql, rows: Callable[[bulk.Pages], _Rows], report: Report) -> None:
    async for server, pot, due in rows(audit.pots(sql)).up_to():
        if pot != due:
            stored, rebuilt = (format_money(int(each) // MILLICENTS_PER_CENT) for each in (pot, due))
            report.add(f"Server {server}", f"the jackpot is {stored}, and its records come to {rebuilt}")
    async for server, player, number in rows(audit.stray_contenders(sql)).up_to():
        ticket = f"round {number}" if number else "a night's ticket"
        report.add(_player(server, player), f"{ticket} contends for the jackpot, and is no such live win")


async def _nights(sql: Sql, tables: Tables, report: Report) -> None:
    for night in await audit.nights(sql):
        records = await audit.records(sql, night)
        report.draws += night.drawn
        for fault in night_faults(records, tables.get(night.paytable)):
            report.add(f"Night {night.number} of server {night.server}", fault)
    for wallet in await audit.wallets_that_disagree(sql):
        paid, due = format_money(wallet.paid), format_money(wallet.prizes)
        report.add(
            _player(wallet.server, wallet.player),
            f"has {paid} of night prizes and {wallet.nights_won} won, "
            f"and their nights give {due} and {wallet.wins}",
        )


def _player(server: int, player: int) -> str:
    return f"Player {player} in {f'server {server}' if server else 'direct messages'}"


def _draw(server: int, channel: int, number: int) -> str:
    return f"Live draw {number} in channel {channel} of server {server}"
