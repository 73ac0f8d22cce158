"""What the store relies on, of both databases alike."""

import asyncio

import pytest

from keno.store import ledger, schema, servers, sqlite
from keno.store.database import OutcomeUnknown, Unavailable
from keno.store.rows import Server, Wallet
from tests.keno.conftest import POSTGRES

pytestmark = pytest.mark.database
ENTRY = "entries (server, player, number, at, reason, amount, balance) VALUES (1, 1, 1, 0, 'start', 0, {})"
ROUND = "rounds VALUES (1, 1, 1, 0, {}, '1', '', '', 0, {}, 0, 0, 0, NULL, NULL, '', 1)"
TICKET = "tickets VALUES (1, 1, 1, 1, 1, {}, '1', '', NULL, NULL, NULL, 0, '')"
REQUEST = (
    "requests (server, player, key, at, first_round, rounds_played, rounds_asked, stop_on_win) "
    "VALUES (1, 1, 'k', 0, 0, 0, 0, 0)"
)


@pytest.fixture
def database(casino):
    return casino.database


def count(sql):
    return sql.number("SELECT count(*) FROM wallets")


@pytest.mark.parametrize(
    "inserts",
    [
        ["wallets (server, player, bankroll) VALUES (1, 1, -1)"],
        ["wallets (server, player, bankroll) VALUES (1, 1, 1000000000000000001)"],
        ["wallets (server, player, won) VALUES (1, 1, 9223372036854775807 + 1)"],
        ["servers VALUES (1, '{}', -1, NULL, 1, NULL, 0, NULL, '', '[]')"],
        [ENTRY.format(-1)],
        [ROUND.format(0, 0)],
        [ROUND.format(1, -1)],
        [TICKET.format(0)],
        *([row, row] for row in (ENTRY.format(0), ROUND.format(1, 0), TICKET.format(1), REQUEST)),
    ],
)
async def test_impossible_rows_are_refused(database, inserts):
    with pytest.raises(Exception, match=r"(?i)constraint|out of range|cannot store REAL"):
        async with database.transaction() as sql:
            for insert in inserts:
                await sql.run(f"INSERT INTO {insert}")


async def test_parameters_go_by_number_and_sums_are_integers(database):
    async with database.transaction() as sql:
        await sql.run("INSERT INTO wallets (server, player, bankroll) VALUES ($3, $2, $1)", 10**18 - 1, 2, 3)
    assert await ledger.wallets_of(database.reader, 2) == [Wallet(3, 2, 10**18 - 1)]
    assert repr(await database.reader.number("SELECT sum(bankroll) FROM wallets")) == "9" * 18


async def test_readers_see_only_commits_and_a_snapshot_does_not_change(database):
    async with database.snapshot() as view:
        assert await count(view) == 0
        async with database.transaction() as sql:
            await ledger.save_wallets(sql, [Wallet(1, 1)])
            assert await count(database.reader) == 0
        assert (await count(database.reader), await count(view)) == (1, 0)


@pytest.mark.parametrize("within", ["snapshot", "transaction"])
async def test_many_rows_are_saved_loaded_and_streamed(database, within):
    saved = [Wallet(1, player, player) for player in range(2100)]
    async with database.transaction() as sql:
        await ledger.save_wallets(sql, saved)
    async with getattr(database, within)() as sql:
        pages = [page async for page in sql.stream("SELECT player FROM wallets WHERE server = $1", 1)]
        found = await ledger.load_wallets(sql, [ledger.Wanted(1, player, "", "") for player in range(600)])
    assert [len(page) for page in pages] == [2000, 100]
    assert sorted(found.wallets, key=lambda wallet: wallet.player) == saved[:600]


async def test_an_error_of_the_callers_own_is_not_blamed_on_the_database(database):
    for within in (database.snapshot, database.transaction):
        with pytest.raises(PermissionError):
            async with within():
                raise PermissionError("the export's folder")


async def test_long_reads_leave_room_for_play(database):
    finish = asyncio.Event()

    async def read():
        async with database.snapshot() as view:
            await finish.wait()
            return await count(view)

    reads = [asyncio.create_task(read()) for _ in range(8)]
    await asyncio.sleep(0)
    try:
        async with database.transaction() as sql:
            await ledger.save_wallets(sql, [Wallet(1, 1)])
        assert await count(database.reader) == 1
    finally:
        finish.set()
        await asyncio.gather(*reads)


async def test_a_locked_database_is_unavailable_and_then_recovers(database, location, monkeypatch):
    async with database.transaction() as sql:
        await servers.save(sql, [Server(1)])
    monkeypatch.setattr(sqlite, "LOCK_WAIT_SECONDS", 0)
    other = await schema.connect(location)

    async def lock():
        async with other.transaction() as sql:
            if POSTGRES:
                await sql.run("SET LOCAL lock_timeout = 1")
            return await servers.lock(sql, [1])

    try:
        async with database.transaction() as sql:
            await servers.lock(sql, [1])
            with pytest.raises(Unavailable):
                await lock()
        assert await lock() == {1: Server(1)}
    finally:
        await other.close()


@pytest.mark.skipif(bool(POSTGRES), reason="only SQLite can be given a size")
async def test_a_full_disk_is_unavailable_and_writes_nothing(database):
    with pytest.raises(Unavailable, match="full"):
        async with database.transaction() as sql:
            await sql.run("PRAGMA max_page_count = 1")
            await ledger.save_wallets(sql, [Wallet(1, player) for player in range(2000)])
    async with database.transaction() as sql:
        assert await count(sql) == 0


@pytest.mark.skipif(not POSTGRES, reason="SQLite has no connection to lose")
@pytest.mark.parametrize(("more", "error"), [(True, Unavailable), (False, OutcomeUnknown)])
async def test_a_lost_connection_is_told_truthfully_and_replaced(database, more, error):
    with pytest.raises(error):
        async with database.transaction() as sql:
            await ledger.save_wallets(sql, [Wallet(1, 1)])
            own = await sql.number("SELECT pg_backend_pid()")
            await database.reader.run("SELECT pg_terminate_backend($1, 10000)", own)
            if more:
                await count(sql)
    async with database.transaction() as sql:
        assert await count(sql) == 0
