"""A real, empty database for each test, and a casino on it with fixed seeds and a clock that stands still."""

import asyncio
import os
import secrets
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from keno.casino.core.casino import Casino
from keno.maintenance import locations
from keno.parsing.paytable_files import load_tables
from keno.store import schema
from keno.store.database import Unavailable

POSTGRES = os.environ.get("KENO_TEST_POSTGRES")
TABLES = load_tables()
_migrated_files = {}  # the bytes of a new SQLite file, by the migrations that made it


class Clock:
    """Starts at noon UTC on Wednesday 4 March 2026."""

    def __init__(self):
        self.set("2026-03-04 12:00")

    def __call__(self):
        return self.now

    def advance(self, seconds):
        self.now += seconds

    def set(self, utc):
        self.now = moment(utc)


def moment(utc):
    return int(datetime.fromisoformat(utc).replace(tzinfo=UTC).timestamp())


def fixed_seeds():
    return (f"5eed{number:060x}" for number in count(1)).__next__


@asynccontextmanager
async def fresh_location(folder):
    """A SQLite file's path, or with KENO_TEST_POSTGRES the URL of an empty schema there."""
    name = f"keno_{secrets.token_hex(6)}"
    if not POSTGRES:
        yield str(folder / f"{name}.db")
        return
    server = await schema.connect(POSTGRES)
    try:
        await server.reader.run(f"CREATE SCHEMA {name}")
        yield f"{POSTGRES}{'&' if '?' in POSTGRES else '?'}search_path={name}"
        with suppress(Unavailable):  # a bot that is still running may hold its tables
            await server.reader.run(f"DROP SCHEMA {name} CASCADE")
    finally:
        await server.close()


async def connect(location):
    """Returns the database. A new SQLite file is a copy of the first, since migrating outlasts most tests."""
    if schema.is_url(location) or (file := Path(location)).exists():
        return await schema.connect(location)
    if (migrations := tuple(schema.MIGRATIONS)) in _migrated_files:
        file.touch(0o600)
        file.write_bytes(_migrated_files[migrations])
    else:
        async with locations.opened(location) as database:
            await schema.migrate(database)
        _migrated_files[migrations] = file.read_bytes()
    return await schema.connect(location)


@asynccontextmanager
async def new_database(encoding="UTF8"):
    name = f"keno_{secrets.token_hex(6)}"
    async with locations.opened(POSTGRES) as server:
        await server.reader.run(f"CREATE DATABASE {name} ENCODING '{encoding}' LOCALE 'C' TEMPLATE template0")
        try:
            yield urlsplit(POSTGRES)._replace(path=f"/{name}").geturl()
        finally:
            await server.reader.run(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
async def location(tmp_path):
    async with fresh_location(tmp_path) as fresh:
        yield fresh


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def open_casino(location, clock):
    """Opens one more casino on the test's database: a restart, or a second process."""
    seeds, opened = fixed_seeds(), []

    async def open_another(tables=TABLES, **options):
        database = await connect(location)
        try:
            opened.append(await Casino.open(database, tables, seeds=seeds, clock=clock, **options))
        except BaseException:
            await database.close()
            raise
        return opened[-1]

    yield open_another
    await asyncio.gather(*(each.close() for each in opened))


@pytest.fixture
async def casino(open_casino):
    return await open_casino()
