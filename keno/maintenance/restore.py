"""A restore puts a backup in a database's place, and a copy fills PostgreSQL. Each is all or nothing."""

import os
import shutil
import time
from collections.abc import Callable
from contextlib import AsyncExitStack
from pathlib import Path

from keno import Value
from keno.casino.core import Casino
from keno.maintenance import locations
from keno.maintenance.audit import Progress, Report, audit_database, counter, unwatched
from keno.maintenance.backup import BackupFolder, BadBackup, back_up, check_backup, scratch_file
from keno.maintenance.locations import Declined
from keno.maintenance.recovery import CarriedOver, recover, refund_tickets
from keno.store import Database, StoreError, bulk, live, schema


class Restored(Value):
    database_name: str
    report: Report  # the backup's audit
    refunded_tickets: int
    carried_over: CarriedOver
    replaced: Path | None  # where the old database is kept, if there was one


async def restore_backup(
    location: str, backup: Path, progress: Progress = unwatched, clock: Callable[[], float] = time.time
) -> Restored:
    """Does all its work on a copy of the backup, which takes the database's place at the last step."""
    if not backup.is_file():
        raise Declined(f"There is no file {backup}.")
    if str(backup.resolve()) == location:
        raise Declined(f"{backup} is the database itself. Name a backup.")
    backups = BackupFolder(location)
    async with AsyncExitStack() as stack:
        stack.enter_context(locations.sole_use(location))
        is_url = schema.is_url(location)
        postgres = await stack.enter_async_context(locations.opened(location)) if is_url else None
        await _refuse_if_bot_connected(postgres)
        # Beside the database, since the backups' folder may be a link to another disk.
        copy = stack.enter_context(scratch_file(backups.make_folder().parent))
        _copy_files(backup, copy)
        try:
            report = await check_backup(copy, progress, name=str(backup))
        except BadBackup as fault:
            raise Declined(f"{fault}\nNothing was restored. Try an older backup.") from fault
        await _refuse_if_bot_connected(postgres)  # the check may have taken minutes
        replaced = await _keep_old_database(postgres, location, backups.reserve("before-restore", clock()))
        async with locations.opened(str(copy)) as database:
            async with (await Casino.open(database, {}, clock=clock)).transaction() as transaction:
                sql = transaction.sql
                refunded = await bulk.count_unplayed_tickets(sql)
                for server in await live.servers_with_undrawn(sql):
                    await refund_tickets(transaction, server)
                carried_over = await recover(transaction, 0, backups.copies())
            await schema.erase_heartbeat(database)  # so the bot checks the draws again, by Discord's clock
            if postgres:
                await _fill(postgres, database, progress, replacing=True)
        if not postgres:
            # SQLite would apply the old file's -wal to the new file, and corrupt it.
            for companion in locations.files_of(Path(location))[1:]:
                companion.unlink(missing_ok=True)
            copy.replace(location)
    return Restored(
        database_name=postgres.name if postgres else location,
        report=report,
        refunded_tickets=refunded,
        carried_over=carried_over,
        replaced=replaced,
    )


async def _refuse_if_bot_connected(postgres: Database | None) -> None:
    if postgres and postgres.through_pooler:
        raise Declined(
            "A pooler such as PgBouncer hides whether the bot is still running. For this command, "
            "set KENO_DATABASE to PostgreSQL's own address, and stop the pooler or let it go idle."
        )
    if postgres and await bulk.count_connections(postgres.reader, locations.APPLICATION_NAME):
        raise StoreError(f"Another keno-bot is using {postgres.name}. Stop every process first.")


def _copy_files(source: Path, target: Path) -> None:
    """Copies bytes, so that a damaged file is copied too. After a crash, the -wal has the last rounds."""
    for ending in ("", "-wal"):
        original, copy = Path(f"{source}{ending}"), Path(f"{target}{ending}")
        if original.exists():
            copy.touch(0o600)
            with original.open("rb") as reading, copy.open("wb") as writing:
                shutil.copyfileobj(reading, writing)
                writing.flush()
                os.fsync(writing.fileno())


async def _keep_old_database(postgres: Database | None, location: str, target: Path) -> Path | None:
    if postgres and await schema.version(postgres):
        await back_up(postgres, target)
    elif not postgres and Path(location).exists():
        try:
            _copy_files(Path(location), target)
        except OSError:
            for file in locations.files_of(target):
                file.unlink(missing_ok=True)
            raise
    return target if target.exists() else None


async def copy_to_postgres(location: str, url: str, progress: Progress = unwatched) -> Report:
    """Returns the audit of the copy. The bot must be stopped, or its later rounds would be left behind."""
    if schema.is_url(location):
        raise Declined("The database is on PostgreSQL already. To move it, use backup and then restore.")
    if not schema.is_url(url):
        raise Declined("Give a URL such as postgresql://user:password@host/database. For a file, use backup.")
    async with locations.existing(location) as source:
        with locations.sole_use(location):
            async with locations.opened(url) as target:
                await _fill(target, source, progress, replacing=False)
                # Either could be started next, and would reveal seeds that the other also holds.
                await schema.erase_heartbeat(source)
                await schema.erase_heartbeat(target)
                return await audit_database(target, progress)


async def _fill(postgres: Database, source: Database, progress: Progress, *, replacing: bool) -> None:
    """Copies every row in one transaction. Unless it is `replacing`, PostgreSQL must hold no play yet."""
    not_empty = Declined(f"{postgres.name} is not empty. Make a new database for the copy.")
    if not replacing and await schema.is_outdated(postgres):
        raise not_empty
    await schema.migrate(postgres)
    tables = schema.table_columns()
    async with source.snapshot() as rows, postgres.transaction() as sql:
        await postgres.lock_schema(sql)
        if not replacing and not await bulk.is_unused(sql):
            raise not_empty
        await bulk.clear(sql, tables)
        copied = counter(progress, "Copying", await bulk.count(rows, *tables))
        await bulk.copy_tables(rows, sql, tables, copied)
        await bulk.analyze(sql, tables)
