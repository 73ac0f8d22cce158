"""The host's tools on the database: each runs one maintenance job, and says what came of it."""

import asyncio
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVarTuple

import typer
from rich.console import Console
from rich.progress import Progress as Bars

from bot.cli import reports
from bot.cli.errors import FAILED
from bot.cli.settings import HostSettings
from keno.casino import Casino
from keno.casino.players import exports
from keno.maintenance import audit as auditing
from keno.maintenance import backup_check, copy, left_servers, locations
from keno.maintenance import restore as restoring
from keno.maintenance.backup import back_up
from keno.maintenance.backup_folder import DAILIES_KEPT
from keno.maintenance.locations import Declined
from keno.maintenance.progress import Progress
from keno.store import people, schema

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
        report = await auditing.audit(database, progress)
    return Result(lines=[f"Audited {database.name}.", *reports.findings(report)], failed=bool(report.faults))


async def backup(location: str, progress: Progress, file: Path) -> Result:
    async with locations.existing(location, any_format=True) as database:
        await back_up(database, file, progress)
    try:
        await backup_check.check(file, progress)
    except backup_check.BadBackup as fault:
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
    done = await restoring.restore(location, file, progress)
    tickets = reports.plural(done.refunded_tickets, "unplayed live ticket")
    lines = [
        f"Restored {done.database_name} from {file}: {reports.contents(done.report)}.",
        f"Replaced every unrevealed seed, and refunded {tickets}.",
        reports.carried_over(done.carried_over),
    ]
    # Only the database that was replaced knows every break and deletion.
    if not done.replaced or done.carried_over.newest_source != done.replaced:
        if done.replaced:
            lines += ["The database that was replaced is unreadable, or unrelated to this backup."]
        lines += [reports.lost_requests(done.carried_over)]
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
    report = await copy.copy_to(location, locations.normalize(url), progress)
    lines = [f"Copied {location}, and audited the copy.", *reports.findings(report)]
    if not report.faults:
        lines += [
            "Set KENO_DATABASE to that URL, and start the bot. It will replace the unrevealed seeds.",
            f"Once it runs, delete {location} and {locations.backup_folder(location)}: nothing else will.",
        ]
    return Result(lines=lines, failed=bool(report.faults))


async def list_left_servers(location: str, progress: Progress) -> Result:
    async with locations.existing(location) as database:
        left = await left_servers.find(database, await _joined_servers())
    if not left:
        return Result(lines=["The bot is in every server that it has data of."])
    command = f"keno-bot delete-servers {' '.join(str(server.id) for server in left)}"
    lines = ["The bot is not in these servers:", *map(reports.stored_server, left)]
    return Result(lines=[*lines, f"To delete their data for good, stop the bot and run: {command}"])


async def delete_servers(location: str, progress: Progress, ids: list[int]) -> Result:
    async with locations.existing(location) as database:
        with locations.sole_use(location):
            deleted = await left_servers.delete(database, sorted(set(ids)), await _joined_servers())
    lines = [f"Deleted {reports.stored_server(server)}" for server in deleted]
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
