"""The sentences in which the host is told what an audit or a restore found."""

import asyncio
from collections.abc import Callable, Collection, Coroutine
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVarTuple

import typer
from rich.console import Console
from rich.progress import Progress as Bars

from bot.cli.errors import FAILED
from bot.cli.settings import HostSettings
from keno.casino.core.casino import Casino
from keno.casino.players import exports
from keno.maintenance import locations
from keno.maintenance.audit import Progress, Report, audit_database
from keno.maintenance.backup import DAILIES_KEPT, BadBackup, back_up, check_backup
from keno.maintenance.locations import Declined
from keno.maintenance.recovery import CarriedOver
from keno.maintenance.restore import copy_to_postgres, restore_backup
from keno.store import bulk, people, schema, servers
from keno.store.bulk import StoredServer
from keno.store.database import Database


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def moment(at: float) -> str:
    return f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d %H:%M:%S} UTC"


def stored_server(server: StoredServer) -> str:
    played = f"last played {moment(server.last_played_at)}" if server.last_played_at else "never played"
    return f"{server.id}: {plural(server.bankrolls, 'bankroll')}, {played}"


def contents(report: Report) -> str:
    wallets, rounds = plural(report.wallets, "bankroll"), plural(report.rounds, "round")
    return f"{wallets}, {rounds} and {plural(report.draws, 'live draw')}"


def findings(report: Report) -> list[str]:
    if not report.faults:
        return [f"Nothing is wrong in {contents(report)}."]
    shown = f" The first {len(report.named)} are above." if report.faults > len(report.named) else ""
    return [*report.named, f"Found {plural(report.faults, 'fault')} in {contents(report)}.{shown}"]


def carried_over(done: CarriedOver) -> str:
    return f"Carried over {plural(done.breaks, 'break')} and {plural(done.deletions, 'deletion')}."


def lost_requests(done: CarriedOver) -> str:
    since = f"{done.newest_source.name if done.newest_source else 'this copy'} was made"
    return f"Any breaks and deletions since {since} are lost. Ask your players to repeat them."


Arguments = TypeVarTuple("Arguments")


@dataclass(frozen=True, kw_only=True)
class Result:
    lines: list[str]
    failed: bool = False


def run(tool: Callable[[str, Progress, *Arguments], Coroutine[Any, Any, Result]], *given: *Arguments) -> None:
    location, screen = HostSettings.read().keno_database, Console(stderr=True)
    with Bars(console=screen, transient=True, disable=not screen.is_terminal) as bars:
        bar = bars.add_task("Working", total=None)

        def show(step: str, done: int, total: int) -> None:
            bars.update(bar, description=step, completed=done, total=total or None)

        result = asyncio.run(tool(location, show, *given))
    typer.echo("\n".join(result.lines))
    if result.failed:
        raise typer.Exit(FAILED)


async def audit(location: str, progress: Progress) -> Result:
    async with locations.existing(location) as database:
        report = await audit_database(database, progress)
    return Result(lines=[f"Audited {database.name}.", *findings(report)], failed=bool(report.faults))


async def backup(location: str, progress: Progress, file: Path) -> Result:
    async with locations.existing(location, any_format=True) as database:
        await back_up(database, file, progress)
    try:
        await check_backup(file, progress)
    except BadBackup as fault:
        return Result(lines=[str(fault), f"{file} was written, but restore would refuse it."], failed=True)
    size = f"{file.stat().st_size / 1e6:,.1f} MB"
    return Result(lines=[f"Backed up {database.name} to {file.resolve()} ({size}). It holds secret seeds."])


async def restore(location: str, progress: Progress, file: Path) -> Result:
    if schema.is_url(location):
        async with locations.opened(location) as database:
            if database.through_pooler:
                raise Declined(
                    "A pooler such as PgBouncer hides whether the bot is still running. For this command, "
                    "set KENO_DATABASE to PostgreSQL's own address, and stop the pooler or let it go idle."
                )
    done = await restore_backup(location, file, progress)
    tickets = plural(done.refunded_tickets, "unplayed live ticket")
    lines = [
        f"Restored {done.database_name} from {file}: {contents(done.report)}.",
        f"Replaced every unrevealed seed, and refunded {tickets}.",
        carried_over(done.carried_over),
    ]
    # Only the database that was replaced knows every break and deletion.
    if not done.replaced or done.carried_over.newest_source != done.replaced:
        if done.replaced:
            lines += ["The database that was replaced is unreadable, or unrelated to this backup."]
        lines += [lost_requests(done.carried_over)]
    if done.replaced:
        lines += [f"What was replaced is kept for {DAILIES_KEPT} days as {done.replaced}"]
    return Result(lines=lines)


async def create_database(location: str, progress: Progress) -> Result:
    with locations.sole_use(location):
        async with locations.opened(location) as database:
            if await schema.version(database, database.reader):
                raise Declined(f"{database.name} holds Keno data already, and was left as it is.")
            await schema.migrate(database)
    return Result(lines=[f"Made a new, empty database: {database.name}"])


async def copy_to(location: str, progress: Progress, url: str) -> Result:
    report = await copy_to_postgres(location, locations.normalize(url), progress)
    lines = [f"Copied {location}, and audited the copy.", *findings(report)]
    if not report.faults:
        lines += [
            "Set KENO_DATABASE to that URL, and start the bot. It will replace the unrevealed seeds.",
            f"Once it runs, delete {location} and {locations.backup_folder(location)}: nothing else will.",
        ]
    return Result(lines=lines, failed=bool(report.faults))


async def list_left_servers(location: str, progress: Progress) -> Result:
    async with locations.existing(location) as database:
        left = await find_left_servers(database, await _joined_servers())
    if not left:
        return Result(lines=["The bot is in every server that it has data of."])
    command = f"keno-bot delete-servers {' '.join(str(server.id) for server in left)}"
    lines = ["The bot is not in these servers:", *map(stored_server, left)]
    return Result(lines=[*lines, f"To delete their data for good, stop the bot and run: {command}"])


async def delete_servers(location: str, progress: Progress, ids: list[int]) -> Result:
    async with locations.existing(location) as database:
        with locations.sole_use(location):
            deleted = await delete_left_servers(database, sorted(set(ids)), await _joined_servers())
    lines = [f"Deleted {stored_server(server)}" for server in deleted]
    return Result(lines=[*lines, f"The automatic backups hold this data for {DAILIES_KEPT} more days."])


async def _joined_servers() -> set[int]:
    # Imported here, since discord.py is slow to load and the other tools have no use for it.
    from bot import registration
    from bot.cli.discord_errors import reaching_discord

    with reaching_discord():
        return await registration.joined_servers(HostSettings.read().token())


async def export(location: str, progress: Progress, player: int, folder: Path) -> Result:
    if folder.is_file() or any(folder.glob("*")):
        raise Declined(f"{folder} is in use. Name a new or empty folder.")
    async with locations.existing(location) as database:
        if player not in await people.everyone(database.reader):
            raise Declined(f"Nothing is stored under the id {player}.")
        folder.mkdir(0o700, parents=True, exist_ok=True)
        paths = await exports.export(await Casino.open(database, {}), player, folder)
    return Result(lines=[f"Wrote {path.resolve()}" for path in paths])


async def find_left_servers(database: Database, joined: Collection[int]) -> list[StoredServer]:
    """`joined` has the servers that the bot is in."""
    return [server for server in await bulk.stored_servers(database.reader) if server.id not in joined]


async def delete_left_servers(
    database: Database, ids: Collection[int], joined: Collection[int]
) -> list[StoredServer]:
    """Deletes all of them or none, and returns what they held."""
    left = {server.id: server for server in await find_left_servers(database, joined)}
    for id in ids:
        if id in joined:
            raise Declined(f"The bot is still in server {id}. Nothing was deleted.")
        if id not in left:
            raise Declined(f"No server is stored under the id {id}. Nothing was deleted.")
    async with database.transaction() as sql:
        await servers.lock(sql, ids)
        for id in ids:
            await bulk.delete_server(sql, id)
    await database.scrub()
    return [left[id] for id in ids]
