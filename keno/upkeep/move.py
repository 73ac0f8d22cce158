"""Fills a PostgreSQL database from a SQLite one, all or nothing."""

from keno.store import bulk, schema
from keno.store.database import Database
from keno.upkeep import places
from keno.upkeep.audit import Report, audit
from keno.upkeep.places import Declined
from keno.upkeep.progress import Progress, counter, unwatched


async def copy_to(location: str, url: str, progress: Progress = unwatched) -> Report:
    """Returns the audit of the copy. The bot must be stopped, or its later rounds would be left behind."""
    if schema.is_url(location):
        raise Declined("The database is on PostgreSQL already. To move it, use backup and then restore.")
    if not schema.is_url(url):
        raise Declined("Give a URL such as postgresql://user:password@host/database. For a file, use backup.")
    async with places.existing(location) as source:
        with places.sole_use(location):
            async with places.opened(url) as target:
                await fill(target, source, progress, replacing=False)
                return await audit(target, progress)


async def fill(postgres: Database, source: Database, progress: Progress, *, replacing: bool) -> None:
    taken = Declined(f"{postgres.name} is not empty. Make a new database for the copy.")
    if not replacing and 0 < await schema.version(postgres, postgres.reader) < len(schema.MIGRATIONS):
        raise taken
    await schema.migrate(postgres)
    tables = schema.table_names()
    async with source.snapshot() as rows, postgres.transaction() as sql:
        await postgres.lock_schema(sql)
        if not replacing and not await bulk.is_unused(sql):
            raise taken
        await bulk.clear(sql, tables)
        await bulk.copy_tables(
            rows, sql, tables, counter(progress, "Copying", await bulk.count(rows, *tables))
        )
        await bulk.analyze(sql, tables)
