"""A consistent copy of a database in one SQLite file, made while the bot plays on."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from keno.maintenance import locations
from keno.maintenance.locations import Declined
from keno.maintenance.progress import Progress, counter, unwatched
from keno.store import bulk, heartbeat, schema
from keno.store.database import Database
from keno.store.sqlite import Sqlite

UNFINISHED = ".keno-unfinished-"


@contextmanager
def scratch_file(folder: Path) -> Iterator[Path]:
    """A private, empty file on that folder's disk. It is removed unless it has been moved away."""
    with TemporaryDirectory(prefix=UNFINISHED, dir=folder, ignore_cleanup_errors=True) as scratch:
        path = Path(scratch, "keno.db")
        path.touch(0o600)
        yield path


async def back_up(database: Database, target: Path, progress: Progress = unwatched) -> None:
    """`target` appears only once it is complete."""
    _check_free(database, target)
    with scratch_file(target.parent) as copy:
        await _copy(database, copy, progress)
        async with locations.opened(str(copy)) as file, file.transaction() as sql:
            await heartbeat.erase(sql)  # the original goes on, and will reveal seeds that this copy holds
        _check_free(database, target)
        copy.rename(target)


@asynccontextmanager
async def at_current_format(file: Path) -> AsyncIterator[Database]:
    """Opens a backup for reading. One of an older format is upgraded in a temporary copy."""
    async with locations.existing(str(file), any_format=True) as database:
        if await schema.version(database, database.reader) == len(schema.MIGRATIONS):
            yield database
            return
        with scratch_file(file.parent) as copy:
            await _copy(database, copy, unwatched)
            async with locations.opened(str(copy)) as upgraded:
                await schema.migrate(upgraded)
                yield upgraded


async def _copy(database: Database, file: Path, progress: Progress) -> None:
    if isinstance(database, Sqlite):
        await database.copy_to(file)
    else:
        await _copy_tables(database, file, progress)


def _check_free(database: Database, target: Path) -> None:
    if isinstance(database, Sqlite) and target.resolve() in locations.files_of(database.path.resolve()):
        raise Declined(f"{target} is the database itself. Choose another name.")
    if target.is_dir():
        raise Declined(f"{target} is a folder. Name a new file in it.")
    if target.exists():
        raise Declined(f"{target} exists already. Choose another name, or delete it first.")
    if not target.parent.is_dir():
        raise Declined(f"There is no folder {target.parent}. Make it first.")


async def _copy_tables(database: Database, path: Path, progress: Progress) -> None:
    async with database.snapshot() as source:
        version = await schema.version(database, source)
        await asyncio.to_thread(schema.create_file, path, version)
        async with locations.opened(str(path)) as file, file.transaction() as target:
            tables = {"migrations": ["version"], **schema.table_columns(version)}
            copied = counter(progress, "Backing up", await bulk.count(source, *tables))
            await bulk.copy_tables(source, target, tables, copied)
