"""The running totals that an upgrade works out from a wallet's records."""

import json
from contextlib import asynccontextmanager

import pytest

from keno.rules.rewards import Badge, badges_in
from keno.store import schema
from keno.store.rows import Rental, columns
from tests.keno.conftest import TABLES

pytestmark = pytest.mark.database

LEDGERS = {  # the entries after the starting money, and the profit that they leave
    1: ([("stake", -10), ("prize", 50), ("gift", -5), ("gift", 70), ("daily", 9), ("jackpot", 3)], 38),
    2: ([("stake", -10), ("prize", 50), ("season", -40), ("live_stake", -7), ("refund", 2)], -5),
    3: ([("stake", -30), ("reset", 30), ("stake", -1), ("prize", 20)], -11),
    4: ([("prize", 20), ("reset", -20), ("stake", -50), ("season", 50), ("prize", 60)], 10),
    5: ([], 0),
}


async def test_profit_and_the_best_win_are_worked_out(location, monkeypatch):
    database = await schema.connect(location)
    try:
        with monkeypatch.context() as older:
            older.setattr(schema, "MIGRATIONS", schema.MIGRATIONS[:1])
            await schema.migrate(database)
        async with database.transaction() as sql:
            wallets = [(1, player, 1000, 500) for player in LEDGERS]
            await sql.insert("wallets (server, player, giftable, best_win)", wallets)
            entries = [
                (1, player, number, 0, reason, amount, 0)
                for player, (changes, _) in LEDGERS.items()
                for number, (reason, amount) in enumerate([("start", 100), *changes], 1)
            ]
            await sql.insert("entries (server, player, number, at, reason, amount, balance)", entries)
            await sql.insert(
                "rounds (server, player, number, at, stake, picks, paytable, balls, hits, prize, nonce)",
                [(1, 1, 1, 0, 500, "", "", "", 0, 500, 0), (1, 1, 2, 0, 10, "", "", "", 0, 50, 0)],
            )
        await schema.migrate(database)
        found = await database.reader.run("SELECT player, profit, best_win FROM wallets")
    finally:
        await database.close()
    assert {player: profit for player, profit, _ in found} == {
        player: due for player, (_, due) in LEDGERS.items()
    }
    assert {player: best for player, _, best in found if best} == {1: 50}


@asynccontextmanager
async def before_rewards(location, monkeypatch):
    """Yields a database of format 4."""
    database = await schema.connect(location)
    try:
        with monkeypatch.context() as older:
            older.setattr(schema, "MIGRATIONS", schema.MIGRATIONS[:4])
            await schema.migrate(database)
        yield database
    finally:
        await database.close()


async def test_past_play_earns_its_badges(location, monkeypatch):
    claims = {1: [*range(6), *range(7, 13)], 2: [*range(3, 10), 12], 3: range(30)}
    async with before_rewards(location, monkeypatch) as database:
        async with database.transaction() as sql:
            await sql.insert(
                "wallets (server, player, streak)", [(1, each, 7 * (each == 4)) for each in range(1, 8)]
            )
            entries = [
                (1, who, day, day * 86400 + 99, "daily", 1, 1) for who in claims for day in claims[who]
            ]
            entries.append((1, 5, 1, 0, "jackpot", 1, 1))
            await sql.insert("entries (server, player, number, at, reason, amount, balance)", entries)
            await sql.insert(
                "season_places (server, season, place, player, net, at)",
                [(1, 1, 1, 6, 0, 0), (1, 1, 2, 1, 0, 0)],
            )
            await sql.insert("paytables (digest, content)", [(name, TABLES[name].content) for name in TABLES])
            await sql.insert(
                "rounds (server, player, number, at, stake, numbers, paytable, balls, hits, prize, extras,"
                " added_to_pot)",
                [
                    (1, 7, 1, 0, 1, "1 2 3 4 5", "classic", "", 5, 20, "", 0),
                    (1, 1, 1, 0, 1, "1 2 3 4 5", "forty-low", "", 5, 19, "", 0),
                    (1, 1, 2, 0, 1, "1 2 3 4 5", "classic", "", 5, 19, "groups=1 2/3 4 5:ways=5", 0),
                    (1, 1, 3, 0, 1, "1 2 3 4 5 6", "classic", "", 5, 19, "", 0),
                ],
            )
        await schema.migrate(database)
        found = await database.reader.run("SELECT player, badges FROM wallets")
    assert {player: badges_in(bits) for player, bits in found} == {
        1: [],
        2: [Badge.WEEK],
        3: [Badge.WEEK, Badge.MONTH],
        4: [Badge.WEEK],
        5: [Badge.JACKPOT],
        6: [Badge.SEASON],
        7: [Badge.BIG_WIN, Badge.SOLID_FIVE],
    }


async def test_a_champions_role_becomes_a_rental_and_one_that_was_moving_goes_on(location, monkeypatch):
    role, has_role = 10**18 + 1, json.dumps({"champion_role": 10**18 + 1})
    detail = {"season": 2, "winners": [[10**18 + 22, 5]]}
    async with before_rewards(location, monkeypatch) as database:
        async with database.transaction() as sql:
            await sql.insert(
                "servers (id, season, settings, pot, serial)",
                [(1, 3, has_role, 0, 1), (2, 3, has_role, 0, 1), (3, 3, "{}", 0, 1)],
            )
            places = [
                (server, season, 1, 10 * server + season, 0, 0) for server in (1, 2, 3) for season in (1, 2)
            ]
            await sql.insert("season_places (server, season, place, player, net, at)", places)
            waiting = 2, 1, 0, 0, "season", json.dumps(detail | {"outgoing": [[21, 5]]})
            await sql.insert("announcements (server, serial, at, due_at, kind, detail)", [waiting])
        await schema.migrate(database)
        found = await database.reader.all(Rental, f"SELECT {columns(Rental)} FROM rentals ORDER BY player")
        (stored,) = await database.reader.all(json.loads, "SELECT detail FROM announcements")
    assert found == [
        Rental(1, 12, role, is_champion=1, is_given=1),
        Rental(2, 21, role, is_given=1, due_at=0),
        Rental(2, 22, role, is_champion=1, is_given=1, due_at=0),
    ]
    assert stored == detail
