"""The audit walks through a whole database, and reports each record that does not agree with the rest."""

from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field
from functools import partial

from keno.maintenance.checks import Tables, WalletCheck, contest_faults, draw_faults
from keno.rules import Entry, PayTable, format_money
from keno.rules.draw import Seeds
from keno.rules.money import MILLICENTS_PER_CENT
from keno.store import Database, Sql, audit, bulk
from keno.store.database import Pages, Row
from keno.store.rows import LiveDraw, RoundRow, TicketRow, Wallet
from keno.store.sqlite import Sqlite

MOST_NAMED = 100
Progress = Callable[[str, int, int], object]  # the step, the rows done, and the rows in all


@dataclass
class Report:
    """A report counts what an audit has read, and the faults that it found."""

    wallets: int = 0
    rounds: int = 0
    draws: int = 0
    faults: int = 0
    named: list[str] = field(default_factory=list)  # the first of them

    def add(self, where: str, fault: str) -> None:
        self.faults += 1
        if len(self.named) < MOST_NAMED:
            self.named.append(f"{where}: {fault}.")

    @property
    def contents(self) -> str:
        wallets, rounds = plural(self.wallets, "bankroll"), plural(self.rounds, "round")
        return f"{wallets}, {rounds} and {plural(self.draws, 'live draw')}"


class _Rows:
    """A sorted stream of rows is taken a key at a time, so that several can be read side by side."""

    def __init__(self, pages: Pages, read: Callable[[int], None]) -> None:
        self._pages, self._read = pages, read
        self._waiting: deque[Row] = deque()

    async def up_to(self, *key: int) -> AsyncIterator[Row]:
        """Yields the rows not yet taken that start with `key` or come before it, or with no key all."""
        waiting = self._waiting
        while True:
            if not waiting:
                waiting.extend(await anext(self._pages, list[Row]()))
                self._read(len(waiting))
            if not waiting or tuple(waiting[0][: len(key)]) > key:
                return
            yield waiting.popleft()


def unwatched(step: str, done: int, total: int) -> None:
    """Ignores the progress of a job that nobody is waiting on."""


def counter(progress: Progress, step: str, total: int) -> Callable[[int], None]:
    """Returns a function to call with the size of each batch of rows."""
    done = 0

    def add(rows: int) -> None:
        nonlocal done
        done += rows
        progress(step, done, total)

    add(0)
    return add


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

        def rows(query: str) -> _Rows:
            pages = sql.stream(query)
            streams.push_async_callback(pages.aclose)
            return _Rows(pages, read)

        tables = await _sound_tables(sql, report)
        await _wallets(sql, rows, tables, report)
        await _draws(sql, rows, tables, report)
        await _jackpots(sql, report)
        await _contests(sql, tables, report)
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


async def _wallets(sql: Sql, rows: Callable[[str], _Rows], tables: Tables, report: Report) -> None:
    entries, rounds = rows(audit.ENTRIES), rows(audit.ROUNDS)

    async def check_rounds(check: WalletCheck, *key: int) -> None:
        async for *row, seed, client_seed, tickets in rounds.up_to(*key):
            report.rounds += 1
            seeds = Seeds(server_seed=seed, client_seed=client_seed) if seed else None
            check.round(RoundRow(*row), seeds, tickets)

    async for *row, on_tickets in rows(audit.WALLETS).up_to():
        wallet = Wallet(*row)
        owner = wallet.server, wallet.player
        report.wallets += 1
        check = WalletCheck(wallet, tables, partial(report.add, _player(*owner)))
        async for entry_row in entries.up_to(*owner):
            if (entry := Entry(*entry_row)).round is not None:
                await check_rounds(check, *owner, entry.round)
            check.entry(entry)
        await check_rounds(check, *owner)
        check.finish(int(on_tickets or 0))
    for stray in await audit.owners_without_wallets(sql):
        report.add(_player(*stray), "there are records but no wallet")
    for renter in await audit.wrong_rentals(sql):
        report.add(_player(*renter), "their rented roles are not those that they paid for")


async def _draws(sql: Sql, rows: Callable[[str], _Rows], tables: Tables, report: Report) -> None:
    tickets = rows(audit.TICKETS)
    async for row in rows(audit.DRAWS).up_to():
        draw = LiveDraw(*row)
        report.draws += bool(draw.balls)
        key = draw.server, draw.channel, draw.number
        sold = {TicketRow(*ticket): bool(has_round) async for *ticket, has_round in tickets.up_to(*key)}
        for fault in draw_faults(draw, sold, tables):
            report.add(_draw(*key), fault)
    for stray in await audit.missing_draws(sql):
        report.add(_draw(*stray), "there are tickets but no draw")


async def _jackpots(sql: Sql, report: Report) -> None:
    for server, pot, due in await audit.wrong_pots(sql):
        stored, rebuilt = (format_money(int(each) // MILLICENTS_PER_CENT) for each in (pot, due))
        report.add(f"Server {server}", f"the jackpot is {stored}, and its records come to {rebuilt}")
    for server, player, number in await audit.stray_contenders(sql):
        ticket = f"round {number}" if number else "a contest's ticket"
        report.add(_player(server, player), f"{ticket} contends for the jackpot, and is no such live win")


async def _contests(sql: Sql, tables: Tables, report: Report) -> None:
    for contest in await audit.contests(sql):
        name = f"{'Daily draw' if contest.is_daily else 'Night'} {contest.number} of server {contest.server}"
        report.draws += contest.drawn
        for fault in contest_faults(await audit.contest_records(sql, contest), tables.get(contest.paytable)):
            report.add(name, fault)
    for owner in await audit.wrong_contest_totals(sql):
        report.add(_player(*owner), "has other prizes, nights won or crowns than their contests give")


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _player(server: int, player: int) -> str:
    return f"Player {player} in {f'server {server}' if server else 'direct messages'}"


def _draw(server: int, channel: int, number: int) -> str:
    return f"Live draw {number} in channel {channel} of server {server}"
