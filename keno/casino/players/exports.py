"""A copy of one player's records, written a page at a time however long they are."""

import csv
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from datetime import UTC, datetime
from operator import attrgetter
from pathlib import Path
from typing import TextIO, TypeVar

from keno.casino.core.casino import Casino
from keno.casino.core.config import Config
from keno.casino.players import export_fields as fields
from keno.i18n import _
from keno.rules.records import DIRECT_MESSAGES, LiveTicket
from keno.store import ledger, nights, people, servers, tickets, wallets
from keno.store.database import Sql
from keno.store.rows import RetainedLimits, Wallet

Row = TypeVar("Row")

_PAGE = 500
_COLUMNS = ("server", "entry", "time_utc", "reason", "amount", "balance", "round", "other_player", "admin")


async def export(casino: Casino, player: int, folder: Path) -> list[Path]:
    """Writes a JSON file of everything, and a CSV file of the ledger. Neither has a seed in use."""
    whole, entries = folder / "keno-data.json", folder / "keno-ledger.csv"
    await casino.heartbeat.catch_up()  # since it gives the commitments in use
    async with casino.database.snapshot() as sql:
        held = await wallets.of_player(sql, player)
        with whole.open("w", encoding="utf-8") as file:
            await _write_json(sql, casino.config, player, held, file)
        with entries.open("w", encoding="utf-8", newline="") as file:
            await _write_csv(sql, held, file)
    return [whole, entries]


async def _write_json(sql: Sql, config: Config, player: int, held: list[Wallet], file: TextIO) -> None:
    found = await servers.find(sql, [wallet.server for wallet in held]) if held else {}
    limits = await _retained_limits(sql, config, player)
    summary = {
        "player": str(player),
        "units": _("Amounts are in each server's currency, to two decimal places. Times are in UTC."),
        "break_ends": fields.iso_time(limits.break_until),
        "data_last_deleted": fields.iso_time(limits.deleted_at),
        "wallets": [fields.of_wallet(each, config.settings_of(found[each.server])) for each in held],
        "honours": [fields.of_season_place(each) for each in await people.season_places(sql, player)],
        "nights": [
            fields.of_night(each, await nights.tickets_of(sql, each))
            for each in await nights.entries_of(sql, player)
        ],
        "admin_actions": [fields.of_action(each) for each in await people.actions(sql, player)],
    }
    entries = _rows(sql, held, ledger.entries, last=attrgetter("entries"))
    rounds = _rows(sql, held, ledger.rounds, last=attrgetter("rounds"))
    seeds = _rows(sql, held, ledger.retired_seeds, last=attrgetter("seed_number"))
    # The object is left open, and the long lists are added to it with a record on each line.
    file.write(json.dumps(summary, indent=1, ensure_ascii=False).removesuffix("\n}"))
    await _write_list(file, "entries", entries, fields.of_entry)
    await _write_list(file, "rounds", rounds, fields.of_round)
    await _write_list(file, "revealed_seeds", seeds, fields.of_seed)
    await _write_list(file, "live_tickets", _live_tickets(sql, player), fields.of_live_ticket)
    file.write("\n}\n")


async def _write_list(
    file: TextIO, name: str, rows: AsyncIterator[Row], describe: Callable[[Row], fields.Fields]
) -> None:
    file.write(f',\n "{name}": [')
    comma = ""
    async for row in rows:
        file.write(f"{comma}\n  {json.dumps(describe(row), ensure_ascii=False)}")
        comma = ","
    file.write("\n ]")


async def _write_csv(sql: Sql, held: list[Wallet], file: TextIO) -> None:
    writer = csv.DictWriter(file, _COLUMNS, extrasaction="ignore")
    writer.writeheader()
    async for entry in _rows(sql, held, ledger.entries, last=attrgetter("entries")):
        # A spreadsheet would round a bare id to 15 digits, and not take a time with a T and a Z for a date.
        for_spreadsheets = {
            "server": f"id {entry.server}" if entry.server else fields.NO_SERVER,
            "other_player": entry.counterparty and f"id {entry.counterparty}",
            "admin": entry.actor and f"id {entry.actor}",
            "time_utc": f"{datetime.fromtimestamp(entry.at, UTC):%Y-%m-%d %H:%M:%S}",
        }
        writer.writerow(fields.of_entry(entry) | for_spreadsheets)


async def _retained_limits(sql: Sql, config: Config, player: int) -> RetainedLimits:
    wanted = wallets.Wanted(
        server=DIRECT_MESSAGES, player=player, key="", player_hash=config.player_hash(player)
    )
    found = await wallets.load(sql, [wanted])
    return found.limits[0] if found.limits else RetainedLimits(player_hash=wanted.player_hash)


async def _rows(
    sql: Sql,
    held: list[Wallet],
    read: Callable[[Sql, int, int, int, int], Awaitable[list[Row]]],
    last: Callable[[Wallet], int],
) -> AsyncIterator[Row]:
    """Each wallet's numbered rows, up to its `last` number."""
    for wallet in held:
        for first in range(0, last(wallet) + 1, _PAGE):
            for row in await read(sql, wallet.server, wallet.player, first, first + _PAGE - 1):
                yield row


async def _live_tickets(sql: Sql, player: int) -> AsyncIterator[LiveTicket]:
    for ticket in await tickets.of_player(sql, player):
        yield ticket
