"""An import sets or adds to many bankrolls from a file, and the export writes such a file.

The file's rows wait in the database with a plan. Each choice that the admin makes changes the plan and gives
a new preview, and only the latest preview can be applied.
"""

import asyncio
import json
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import asdict, replace
from functools import partial
from weakref import WeakKeyDictionary

from keno import Value
from keno.casino.core import Caller, Casino, admins, caller, spoilers
from keno.casino.core.admins import admin_transaction
from keno.casino.core.announcements import Exported, Imported
from keno.casino.core.members import ASKED_AT_ONCE
from keno.i18n import N_, Nn_
from keno.parsing.balances import Columns, Fault, read_balance, read_balances
from keno.refusals import Refusal, Refused
from keno.rules import Cents, Money, Reason
from keno.rules.money import MAX_BANKROLL, plain_figure
from keno.store import Sql, imports, ledger
from keno.store.imports import ImportFile, StagedRow, Totals

MAX_BANKROLLS = 250_000
_ROWS_AT_ONCE = 2_000  # in one transaction, so that bets go on in between
_ROWS_NAMED = 5  # of those that are left out for one reason
_reading: WeakKeyDictionary[Casino, asyncio.Lock] = WeakKeyDictionary()  # see `_one_at_a_time`


class ImportExpired(Refusal):
    sentence = N_(
        "Nothing was imported. That preview has expired, or a newer one took its place. "
        "Upload the file again."
    )


class TooManyBankrolls(Refusal):
    sentence = Nn_(
        "Nothing was imported. It would take this server past its limit of {count} bankroll.",
        "Nothing was imported. It would take this server past its limit of {count} bankrolls.",
    )
    count: int


class SumTooLarge(Refusal):
    sentence = N_("Nothing was imported. Adding would lift a bankroll over the limit of {most}.")
    most: Money


class Skipped(Value):
    count: int
    first_rows: Sequence[int]
    example: Sequence[str | None] = ()  # the first row's money cells


class Plan(Columns):
    """A plan says how a waiting file is to be read and applied. It is stored as JSON."""

    without_player: dict[str, Skipped]  # by fault
    adding_to: Cents | None = None  # to add rather than set: the server's starting money
    confirmation: str = ""  # new with each preview, so that a button does only what it was shown with

    @classmethod
    def load(cls, stored: str) -> "Plan":
        values = json.loads(stored)
        skipped = {fault: Skipped(**each) for fault, each in values["without_player"].items()}
        return cls(**values | {"without_player": skipped})

    def dump(self) -> str:
        return json.dumps(asdict(self))

    def money_cells(self, row: StagedRow) -> list[str | None]:
        cells = json.loads(row.cells)
        return [cells[at] for at in self.chosen]


class Preview(Value):
    symbol: str
    upload: str
    plan: Plan
    totals: Totals
    largest: Sequence[StagedRow]
    skipped: dict[Fault, Skipped]

    @property
    def key(self) -> str:
        return self.plan.confirmation


async def preview_import(casino: Casino, admin: Caller, data: bytes) -> Preview:
    """Reads the file and keeps its rows for `apply_import`. No bankroll changes."""
    admin.require_server()
    async with _one_at_a_time(casino):
        columns, players, skipped = await asyncio.to_thread(read_balances, data, admin.server)
        without_player = {
            str(fault): Skipped(count=len(rows), first_rows=sorted(rows)[:_ROWS_NAMED])
            for fault, rows in skipped.items()
        }
        plan, ids = Plan(**vars(columns), without_player=without_player), sorted(players)
        async with casino.transaction(admin.server) as transaction:
            transaction.require_no_bulk_job(admin.server)
            symbol = transaction.settings(admin.server).symbol
            file = ImportFile(key=admin.key, at=transaction.now, plan=plan.dump())
            await imports.start_import(transaction.sql, admin.server, file)
        for at in range(0, len(ids), _ROWS_AT_ONCE):
            rows = [StagedRow(player, *players[player]) for player in ids[at : at + _ROWS_AT_ONCE]]
            rows = await asyncio.to_thread(_with_balances, rows, plan, symbol)
            async with _waiting(casino, admin, file.key) as (sql, file):
                await imports.save_rows(sql, admin.server, file, rows)
        return await _preview(casino, admin, file.key, plan)


async def choose_columns(casino: Casino, admin: Caller, upload: str, chosen: Sequence[int]) -> Preview:
    """Reads the waiting rows again, each as the sum of the `chosen` among the plan's choices."""
    symbol, after = (await casino.settings(admin.server)).symbol, 0
    async with _one_at_a_time(casino):
        async with _waiting(casino, admin, upload) as (sql, file):
            plan = replace(Plan.load(file.plan), chosen=sorted(chosen))
            # With no column chosen, rows that are only partly read again can't be applied.
            await imports.save_plan(sql, admin.server, replace(plan, chosen=[]).dump())
        while True:
            async with _waiting(casino, admin, upload) as (sql, file):
                if not (rows := await imports.lock_rows(sql, admin.server, after, _ROWS_AT_ONCE)):
                    break
                rows = await asyncio.to_thread(_with_balances, rows, plan, symbol)
                await imports.save_rows(sql, admin.server, file, rows)
            after = rows[-1].player
        return await _preview(casino, admin, upload, plan)


async def choose_mode(casino: Casino, admin: Caller, upload: str, *, add: bool) -> Preview:
    start = (await casino.settings(admin.server)).start
    async with _one_at_a_time(casino):
        async with _waiting(casino, admin, upload) as (_sql, file):
            plan = replace(Plan.load(file.plan), adding_to=start if add else None)
        return await _preview(casino, admin, upload, plan)


async def apply_import(casino: Casino, admin: Caller, key: str) -> int:
    """Does what the preview with this key showed, and returns how many bankrolls that changed."""
    async with admin_transaction(casino, admin) as transaction:
        file = await imports.file(transaction.sql, admin.server, transaction.now)
        if not file or not (plan := Plan.load(file.plan)).chosen or plan.confirmation != key:
            raise Refused(ImportExpired())
        totals = await imports.totals(transaction.sql, admin.server, plan.adding_to)
        _check_limits(totals, transaction.settings(admin.server).symbol)
        await admins.start_bulk_job(transaction, admin.server, Reason.IMPORT, plan.adding_to, admin.player)
        imported = Imported(rows=totals.rows, added=plan.adding_to is not None, amount=totals.amount)
        imported.log(transaction, admin.server, admin.player)
    return totals.rows


async def export(casino: Casino, admin: Caller) -> tuple[int, bytes]:
    """Returns how many bankrolls the server has, and the CSV file of them."""
    admin.require_server()
    await spoilers.check_not_watching(casino, admin)
    async with casino.database.snapshot() as sql:
        bankrolls = await ledger.bankrolls(sql, admin.server)
    async with casino.transaction(admin.server) as transaction:
        Exported(rows=len(bankrolls)).log(transaction, admin.server, admin.player)
    # An id is written as a mention, since a spreadsheet rounds a bare one to 15 digits.
    rows = (f"<@{player}>,{plain_figure(cents)}\r\n" for player, cents in bankrolls)
    return len(bankrolls), f"user_id,balance\r\n{await asyncio.to_thread(''.join, rows)}".encode()


@asynccontextmanager
async def _one_at_a_time(casino: Casino) -> AsyncIterator[None]:
    """Keeps large files from sharing the memory, and two choices from mixing their rows."""
    async with _reading.setdefault(casino, asyncio.Lock()):
        with caller.watching_commits():  # apart from the request's own, since a preview changes no bankroll
            yield


@asynccontextmanager
async def _waiting(casino: Casino, admin: Caller, upload: str) -> AsyncIterator[tuple[Sql, ImportFile]]:
    """Opens a transaction in which this upload is still the server's waiting import."""
    async with casino.transaction(admin.server) as transaction:
        transaction.require_no_bulk_job(admin.server)
        file = await imports.file(transaction.sql, admin.server, transaction.now)
        if not file or file.key != upload:
            raise Refused(ImportExpired())
        yield transaction.sql, file


def _with_balances(rows: Sequence[StagedRow], plan: Plan, symbol: str) -> list[StagedRow]:
    read = partial(read_balance, symbol=symbol, decimal_comma=plan.decimal_comma)
    return [StagedRow(row.player, row.line, row.cells, *read(plan.money_cells(row))) for row in rows]


async def _preview(casino: Casino, admin: Caller, upload: str, plan: Plan) -> Preview:
    """Sums up the waiting rows, and makes this the one preview that can be applied."""
    symbol = (await casino.settings(admin.server)).symbol
    skipped = {Fault(fault): each for fault, each in plan.without_player.items()}
    async with casino.database.snapshot() as sql:
        totals = await imports.totals(sql, admin.server, plan.adding_to)
        largest = await imports.largest(sql, admin.server, ASKED_AT_ONCE)
        for fault, count in (await imports.count_faults(sql, admin.server)).items():
            rows = await imports.first_with_fault(sql, admin.server, fault, _ROWS_NAMED)
            lines = [row.line for row in rows]
            skipped[Fault(fault)] = Skipped(count=count, first_rows=lines, example=plan.money_cells(rows[0]))
    skipped.pop(Fault.UNLISTED, None)
    _check_limits(totals, symbol)
    plan = replace(plan, confirmation=admin.key)
    async with _waiting(casino, admin, upload) as (sql, _file):
        await imports.save_plan(sql, admin.server, plan.dump())
    return Preview(symbol=symbol, upload=upload, plan=plan, totals=totals, largest=largest, skipped=skipped)


def _check_limits(totals: Totals, symbol: str) -> None:
    if (new := totals.rows - totals.existing) and totals.bankrolls + new > MAX_BANKROLLS:
        raise Refused(TooManyBankrolls(count=MAX_BANKROLLS))
    if totals.highest_after > MAX_BANKROLL:
        raise Refused(SumTooLarge(most=Money(MAX_BANKROLL, symbol)))
