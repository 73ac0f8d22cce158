"""Puts a backup in the database's place."""

import os
import shutil
import time
from collections.abc import Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass
from pathlib import Path

from keno.casino import Casino
from keno.maintenance import locations
from keno.maintenance.audit import Report
from keno.maintenance.backup import back_up, scratch_file
from keno.maintenance.backup_check import BadBackup, check
from keno.maintenance.backup_folder import BackupFolder
from keno.maintenance.copy import fill_postgres
from keno.maintenance.locations import Declined
from keno.maintenance.privacy_requests import CarriedOver, refund_tickets
from keno.maintenance.progress import Progress, unwatched
from keno.maintenance.recovery import recover
from keno.store import bulk, heartbeat, schema, tickets
from keno.store.database import Database, StoreError


@dataclass(frozen=True, kw_only=True)
class Restored:
    database_name: str
    report: Report  # the backup's audit
    refunded_tickets: int
    carried_over: CarriedOver
    replaced: Path | None  # where the old database is kept, if there was one


async def restore(
    location: str, backup: Path, progress: Progress = unwatched, clock: Callable[[], float] = time.time
) -> Restored:
    """All the work is done on a copy of the backup, which takes the database's place at the last step."""
    if not backup.is_file():
        raise Declined(f"There is no file {backup}.")
    if str(backup.resolve()) == location:
        raise Declined(f"{backup} is the database itself. Name a backup.")
    backups = BackupFolder(location)
    async with AsyncExitStack() as stack:
        stack.enter_context(locations.sole_use(location))
        postgres = (
            await stack.enter_async_context(locations.opened(location)) if schema.is_url(location) else None
        )
        await _refuse_if_bot_connected(postgres)
        # Beside the database, since the backups' folder may be a link to another disk.
        copy = stack.enter_context(scratch_file(backups.make_folder().parent))
        _copy_files(backup, copy)
        try:
            report = await check(copy, progress, name=str(backup))
        except BadBackup as fault:
            raise Declined(f"{fault}\nNothing was restored. Try an older backup.") from fault
        await _refuse_if_bot_connected(postgres)  # the check may have taken minutes
        replaced = await _keep_old_database(postgres, location, backups.reserve("before-restore", clock()))
        async with locations.opened(str(copy)) as database:
            async with (await Casino.open(database, {}, clock=clock)).transaction() as transaction:
                sql = transaction.sql
                refunded = await bulk.count_unplayed_tickets(sql)
                for server in await tickets.servers_with_undrawn(sql):
                    await refund_tickets(transaction, server)
                carried_over = await recover(transaction, 0, backups.copies())
                await heartbeat.erase(sql)  # so the bot's start checks the draws again, by Discord's clock
            if postgres:
                await fill_postgres(postgres, database, progress, replacing=True)
        if not postgres:
            _replace_file(Path(location), copy)
    return Restored(
        database_name=postgres.name if postgres else location,
        report=report,
        refunded_tickets=refunded,
        carried_over=carried_over,
        replaced=replaced,
    )


async def _refuse_if_bot_connected(postgres: Database | None) -> None:
    if postgres and await bulk.count_connections(postgres.reader, locations.APPLICATION_NAME):
        raise StoreError(f"Another keno-bot is using {postgres.name}. Stop every process first.")


def _copy_files(source: Path, target: Path) -> None:
    """Byte for byte, so that a damaged file is copied too. After a crash, the -wal has the last rounds."""
    for ending in ("", "-wal"):
        original, copy = Path(f"{source}{ending}"), Path(f"{target}{ending}")
        if original.exists():
            copy.touch(0o600)
            with original.open("rb") as reading, copy.open("wb") as writing:
                shutil.copyfileobj(reading, writing)
                writing.flush()
                os.fsync(writing.fileno())


async def _keep_old_database(postgres: Database | None, location: str, target: Path) -> Path | None:
    if postgres and await schema.version(postgres, postgres.reader):
        await back_up(postgres, target)
    elif not postgres and Path(location).exists():
        try:
            _copy_files(Path(location), target)
        except OSError:
            for file in locations.files_of(target):
                file.unlink(missing_ok=True)
            raise
    return target if target.exists() else None


def _replace_file(old: Path, new: Path) -> None:
    # SQLite would apply the old file's -wal to the new file, and corrupt it.
    for companion in locations.companions_of(old):
        companion.unlink(missing_ok=True)
    new.replace(old)
