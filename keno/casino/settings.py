"""A server's settings and schedules, as its admins see and change them."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from keno.casino import jackpot, sales
from keno.casino.books import Books
from keno.casino.casino import Casino
from keno.casino.setup import Seat
from keno.casino.upcoming import closing_time, upcoming
from keno.rules.amounts import read_amount
from keno.rules.calendar import next_month, read_schedule, read_zone, same_clock_time
from keno.rules.house import AMOUNTS, COUNTS, House
from keno.rules.paytable import PayTable
from keno.rules.refusals import Causes, Why
from keno.rules.typed import read_count, tidy
from keno.store import live, servers


@dataclass(frozen=True)
class Settings:
    house: House
    tables: Mapping[str, PayTable]  # all that the host has
    season: int
    season_at: int | None
    schedules: Mapping[int, str]  # by channel
    troubles: Mapping[int, str]  # by channel: why the bot last failed to post there


async def read(casino: Casino, server: int) -> Settings:
    row = await Books(casino.setup, casino.reader).look_at(server)
    schedules = {each.id: each.schedule for each in await live.scheduled_channels(casino.reader, server)}
    troubles = await servers.troubles(casino.reader, server)
    return Settings(
        casino.setup.house(row), casino.setup.tables, row.season, row.season_at, schedules, troubles
    )


async def change(
    casino: Casino, admin: Seat, changes: Mapping[str, Any], schedule: tuple[int, str] | None = None
) -> Settings:
    """Applies all of it or none. Amounts, counts, the symbol, the zone and a schedule come as typed."""
    async with casino.office(admin) as books:
        before, causes = books.house(admin.server), Causes()
        house = replace(before, **_read_values(books, before, changes, causes))
        house.check(causes, books.setup.tables)
        with causes.gathering():
            timetable = schedule and (schedule[0], read_schedule(schedule[1]))
        causes.refuse_if_any()
        if changed := house.changes_from(before):
            books.servers[admin.server].house = json.dumps(house.changes_from(books.setup.defaults))
            books.record(admin, "settings", **changed)
            await _follow_through(books, admin.server, before, house)
        if timetable:
            await _reschedule(books, admin, *timetable)
    return await read(casino, admin.server)


def _read_values(books: Books, before: House, changes: Mapping[str, Any], causes: Causes) -> dict[str, Any]:
    values = {}
    for name, value in changes.items():
        with causes.gathering(setting=name):
            if name == "daily" and tidy(value) in ("off", "none"):
                value = 0
            elif name in AMOUNTS:
                value = read_amount(value, before.symbol, zero=True)
            elif name in COUNTS:
                value = read_count(value)
            elif name == "zone":
                value = read_zone(value)
            elif name == "symbol":
                value = value.strip()
            elif name == "tables" and set(value) == set(filter(before.allows_table, books.setup.tables)):
                value = before.tables  # the default also takes in the tables that the host adds later
            elif name == "default_table" and value not in books.setup.tables:
                causes.add(Why.NO_SUCH_TABLE, typed=value, tables=list(books.setup.tables))
            values[name] = value
    return values


async def _follow_through(books: Books, server: int, before: House, house: House) -> None:
    row = books.servers[server]
    if before.live and not house.live:
        await sales.refund(books, server)
    if before.jackpot and not house.jackpot:
        await jackpot.pay_if_due(books, server, by=books.now)
        await jackpot.call_off(books, server)
    if before.zone != house.zone:
        row.jackpot_at = row.jackpot_at and same_clock_time(row.jackpot_at, before.zone, house.zone)
        row.season_at = row.season_at and same_clock_time(row.season_at, before.zone, house.zone)
    if before.monthly_seasons != house.monthly_seasons:
        row.season_at = next_month(books.now, house.zone) if house.monthly_seasons else None


async def _reschedule(books: Books, admin: Seat, id: int, schedule: str) -> None:
    channel = await live.channel(books.sql, admin.server, id)
    if channel.schedule == schedule:
        return
    channel.schedule = schedule
    books.record(admin, "schedule", channel=id, schedule=schedule)
    draw = (await upcoming(books, channel))[0]
    if draw.closes_at is not None:
        draw.closes_at, draw.lobby_at = closing_time(books, channel), books.now if draw.fresh else None
        await live.save_draws(books.sql, [draw])
    await live.save_channel(books.sql, channel)
