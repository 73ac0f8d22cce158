"""Opening a database and migrating it."""

import asyncio
import sqlite3
from contextlib import AsyncExitStack, closing

import pytest

from keno.casino.core.casino import Casino
from keno.store import schema
from keno.store.database import StoreError
from tests.keno.conftest import TABLES

pytestmark = pytest.mark.database
KNOWN = len(schema.MIGRATIONS)


@pytest.fixture
async def connect(location):
    async with AsyncExitStack() as stack:

        async def another(where=location):
            database = await schema.connect(where)
            stack.push_async_callback(database.close)
            return database

        yield another


def add_migration(monkeypatch, script):
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, script])


async def test_a_new_database_is_migrated_once(connect):
    database = await connect()
    assert [await schema.migrate(database) for _ in range(2)] == [True, False]
    assert all([await database.has_table(database.reader, name) for name in schema.table_columns()])


async def test_a_database_is_outdated_only_while_it_has_data_to_migrate(connect, monkeypatch):
    database = await connect()
    assert not await schema.is_outdated(database)
    await schema.migrate(database)
    assert not await schema.is_outdated(database)
    add_migration(monkeypatch, "-- One; two\nALTER TABLE wallets ADD COLUMN extra INTEGER;")
    assert await schema.is_outdated(database)
    assert not await schema.migrate(database)
    assert await schema.version(database) == KNOWN + 1


@pytest.mark.parametrize("had", [0, KNOWN])
async def test_a_failed_migration_leaves_nothing(connect, monkeypatch, had):
    database = await connect()
    if had:
        await schema.migrate(database)
    add_migration(monkeypatch, "CREATE TABLE extra (n INTEGER) STRICT; SELECT * FROM missing")
    with pytest.raises(Exception, match="missing"):
        await schema.migrate(database)
    assert await schema.version(database, database.reader) == had
    found = [await database.has_table(database.reader, name) for name in ("wallets", "extra")]
    assert found == [bool(had), False]


async def test_of_several_processes_that_start_at_once_one_migrates(connect):
    databases = [await connect() for _ in range(3)]
    assert sorted(await asyncio.gather(*map(schema.migrate, databases))) == [False, False, True]
    casinos = await asyncio.gather(*(Casino.open(database, TABLES) for database in databases))
    assert len({casino.config.hash_key for casino in casinos}) == 1


async def test_a_newer_database_is_refused(connect, monkeypatch):
    database = await connect()
    with monkeypatch.context() as patch:
        add_migration(patch, "CREATE TABLE extra (n INTEGER)")
        await schema.migrate(database)
    with pytest.raises(StoreError, match="Upgrade Keno"):
        await Casino.open(database, TABLES)
    assert await database.reader.run("SELECT * FROM paytables") == []


@pytest.mark.parametrize("journal", ["WAL", "DELETE"])  # a backup has no write-ahead log
async def test_a_newer_file_is_left_as_it_was_byte_for_byte(tmp_path, journal):
    path = tmp_path / "newer.db"
    with closing(sqlite3.connect(path)) as newer:
        newer.executescript(
            f"PRAGMA journal_mode = {journal}; CREATE TABLE migrations AS SELECT {KNOWN + 1} AS version"
        )
    before = path.read_bytes()
    database = await schema.connect(str(path))
    try:
        with pytest.raises(StoreError, match="not touched"):
            await schema.migrate(database)
    finally:
        await database.close()
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])


async def test_a_file_that_is_no_database_is_refused_untouched(tmp_path):
    (path := tmp_path / "notes.txt").write_text("a shopping list\n" * 20)
    with pytest.raises(StoreError, match="can't be opened"):
        await schema.connect(str(path))
    assert path.read_text() == "a shopping list\n" * 20


async def test_every_commit_is_flushed_to_a_write_ahead_log(connect, tmp_path):
    database = await connect(str(tmp_path / "new.db"))
    await schema.migrate(database)
    await database.copy_to(tmp_path / "copy.db")
    for each in (database, await connect(str(tmp_path / "copy.db"))):
        async with each.transaction() as sql:
            assert (await sql.run("PRAGMA journal_mode"), await sql.number("PRAGMA synchronous")) == (
                [("wal",)],
                2,
            )


async def test_another_kind_of_url_is_refused():
    with pytest.raises(StoreError, match="starts with postgresql://"):
        await schema.connect("mysql://localhost/keno")


@pytest.mark.parametrize("password", ["sec/ret", "12/secret", "12#secret"])
async def test_a_malformed_url_does_not_show_its_password(password):
    pytest.importorskip("asyncpg")
    with pytest.raises(StoreError, match="malformed") as caught:
        await schema.connect(f"postgresql://keno:{password}@localhost/keno")
    assert "sec" not in str(caught.value)


@pytest.mark.parametrize(
    "stray", ["001_first.sql~", ".gitkeep", "._001_first.sql", "001_first.sql.orig", "001_first copy.sql"]
)
def test_only_numbered_sql_files_are_migrations(tmp_path, stray):
    (tmp_path / "001_first.sql").write_text("first")
    (tmp_path / "002_second.sql").write_text("second")
    (tmp_path / "__pycache__").mkdir()
    (tmp_path / stray).write_bytes(b"\xff")
    assert schema.read_migrations(tmp_path) == ["first", "second"]


@pytest.mark.parametrize("name", ["001_again.sql", "003_third.sql"])
def test_a_migration_out_of_sequence_is_refused(tmp_path, name):
    (tmp_path / "001_first.sql").touch()
    (tmp_path / name).touch()
    with pytest.raises(StoreError, match=f"skip or repeat a number.*{name}"):
        schema.read_migrations(tmp_path)


async def test_table_names_follow_renames_and_drops(connect, monkeypatch):
    before = schema.table_columns()
    add_migration(monkeypatch, "CREATE TABLE a (n INTEGER); CREATE TABLE c (n INTEGER)")
    add_migration(monkeypatch, "ALTER TABLE a RENAME TO b; DROP TABLE c")
    await schema.migrate(database := await connect())
    assert list(schema.table_columns()) == [*before, "b"]
    assert await database.has_table(database.reader, "b")


async def test_a_marked_statement_runs_on_one_kind_of_database(connect, monkeypatch):
    script = """CREATE TABLE kinds (name TEXT);
        -- A comment; it mentions -- sqlite: in passing.
        INSERT INTO kinds VALUES ('both');
        -- sqlite:
        INSERT INTO kinds VALUES ('sqlite');
        -- postgres: the reason; and more
        INSERT INTO kinds VALUES ('postgres');"""
    add_migration(monkeypatch, script)
    await schema.migrate(database := await connect())
    assert await database.reader.all(str, "SELECT name FROM kinds ORDER BY 1") == ["both", database.dialect]
