"""Fills a PostgreSQL database from a SQLite one, all or nothing."""

from keno.maintenance import locations
from keno.maintenance.audit import Report, audit
from keno.maintenance.locations import Declined
from keno.maintenance.progress import Progress, counter, unwatched
from keno.store import bulk, heartbeat, schema
from keno.store.database import Database


async def copy_to(location: str, url: str, progress: Progress = unwatched) -> Report:
    """Returns the audit of the copy. The bot must be stopped, or its later rounds would be left behind."""
    if schema.is_url(location):
        raise Declined("The database is on PostgreSQL already. To move it, use backup and then restore.")
    if not schema.is_url(url):
        raise Declined("Give a URL such as postgresql://user:password@host/database. For a file, use backup.")
    async with locations.existing(location) as source:
        with locations.sole_use(location):
            async with locations.opened(url) as target:
                await fill_postgres(target, source, progress, replacing=False)
                # Either could be started next, and would reveal seeds that the other also holds.
                for database in (source, target):
                    async with database.transaction() as sql:
                        await heartbeat.erase(sql)
                return await audit(target, progress)


async def fill_postgres(postgres: Database, source: Database, progress: Progress, *, replacing: bool) -> None:
    not_empty = Declined(f"{postgres.name} is not empty. Make a new database for the copy.")
    if not replacing and 0 < await schema.version(postgres, postgres.reader) < len(schema.MIGRATIONS):
        raise not_empty
    await schema.migrate(postgres)
    tables = schema.table_columns(len(schema.MIGRATIONS))
    async with source.snapshot() as rows, postgres.transaction() as sql:
        await postgres.lock_schema(sql)
        if not replacing and not await bulk.is_unused(sql):
            raise not_empty
        await bulk.clear(sql, tables)
        await bulk.copy_tables(
            rows, sql, tables, counter(progress, "Copying", await bulk.count(rows, *tables))
        )
        await bulk.analyze(sql, tables)
