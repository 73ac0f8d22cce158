"""A tool does one job on the host's database, and returns the lines to print."""

import asyncio
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Any, TypeVarTuple

import typer
from rich.console import Console
from rich.progress import Progress as Bars

from bot.cli.errors import FAILED, reaching_discord
from bot.cli.settings import HostSettings
from bot.cli.status import moment
from keno.casino.core import Casino
from keno.casino.players import exports
from keno.maintenance import locations
from keno.maintenance.audit import Progress, Report, audit_database, plural
from keno.maintenance.backup import DAILIES_KEPT, BadBackup, back_up, check_backup
from keno.maintenance.locations import Declined
from keno.maintenance.restore import copy_to_postgres, restore_backup
from keno.store import Database, bulk, people, schema, servers

_Lines = list[str]
_Given = TypeVarTuple("_Given")


class _Failed(Exception):
    """A tool ran to its end, and found something wrong. The arguments are the lines to print."""


def run(tool: Callable[[str, Progress, *_Given], Coroutine[Any, Any, _Lines]], *given: *_Given) -> None:
    """Runs a tool on the host's database with a progress bar, and prints what it says."""
    location, screen = HostSettings.read().keno_database, Console(stderr=True)
    try:
        with Bars(console=screen, transient=True, disable=not screen.is_terminal) as bars:
            bar = bars.add_task("Working", total=None)

            def show(step: str, done: int, total: int) -> None:
                bars.update(bar, description=step, completed=done, total=total or None)

            lines = asyncio.run(tool(location, show, *given))
    except _Failed as failed:
        typer.echo("\n".join(failed.args))
        raise typer.Exit(FAILED) from None
    typer.echo("\n".join(lines))


async def audit(location: str, progress: Progress) -> _Lines:
    async with locations.existing(location) as database:
        return _findings(f"Audited {database.name}.", await audit_database(database, progress))


def _findings(heading: str, report: Report) -> _Lines:
    """Returns the lines for an audit that passed, and fails the tool otherwise."""
    if not report.faults:
        return [heading, f"Nothing is wrong in {report.contents}."]
    shown = f" The first {len(report.named)} are above." if report.faults > len(report.named) else ""
    found = f"Found {plural(report.faults, 'fault')} in {report.contents}.{shown}"
    raise _Failed(heading, *report.named, found)


async def backup(location: str, progress: Progress, file: Path) -> _Lines:
    async with locations.existing(location, any_format=True) as database:
        await back_up(database, file, progress)
    try:
        await check_backup(file, progress)
    except BadBackup as fault:
        raise _Failed(str(fault), f"{file} was written, but restore would refuse it.") from None
    size = f"{file.stat().st_size / 1e6:,.1f} MB"
    return [f"Backed up {database.name} to {file.resolve()} ({size}). It holds secret seeds."]


async def restore(location: str, progress: Progress, file: Path) -> _Lines:
    done = await restore_backup(location, file, progress)
    tickets = plural(done.refunded_tickets, "unplayed live ticket")
    lines = [
        f"Restored {done.database_name} from {file}: {done.report.contents}.",
        f"Replaced every unrevealed seed, and refunded {tickets}.",
        done.carried_over.summary,
    ]
    # Only the database that was replaced knows every break and deletion.
    if not done.replaced or done.carried_over.newest_source != done.replaced:
        if done.replaced:
            lines += ["The database that was replaced is unreadable, or unrelated to this backup."]
        lines += [done.carried_over.warning]
    if done.replaced:
        lines += [f"What was replaced is kept for {DAILIES_KEPT} days as {done.replaced}"]
    return lines


async def create_database(location: str, progress: Progress) -> _Lines:
    with locations.sole_use(location):
        async with locations.opened(location) as database:
            if await schema.version(database):
                raise Declined(f"{database.name} holds Keno data already, and was left as it is.")
            await schema.migrate(database)
    return [f"Made a new, empty database: {database.name}"]


async def copy_to(location: str, progress: Progress, url: str) -> _Lines:
    report = await copy_to_postgres(location, locations.normalize(url), progress)
    return [
        *_findings(f"Copied {location}, and audited the copy.", report),
        "Set KENO_DATABASE to that URL, and start the bot. It will replace the unrevealed seeds.",
        f"Once it runs, delete {location} and {locations.backup_folder(location)}: nothing else will.",
    ]


async def list_left_servers(location: str, progress: Progress) -> _Lines:
    async with locations.existing(location) as database:
        left = await _left_servers(database, await _joined_servers())
    if not left:
        return ["The bot is in every server that it has data of."]
    command = f"keno-bot delete-servers {' '.join(map(str, left))}"
    lines = ["The bot is not in these servers:", *left.values()]
    return [*lines, f"To delete their data for good, stop the bot and run: {command}"]


async def delete_servers(location: str, progress: Progress, ids: list[int]) -> _Lines:
    """Deletes all of these servers or none."""
    ids = sorted(set(ids))
    async with locations.existing(location) as database:
        with locations.sole_use(location):
            joined = await _joined_servers()
            left = await _left_servers(database, joined)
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
    lines = [f"Deleted {left[id]}" for id in ids]
    return [*lines, f"The automatic backups hold this data for {DAILIES_KEPT} more days."]


async def _joined_servers() -> set[int]:
    from bot import registration  # only now, since discord.py is slow to load and no other tool needs it

    with reaching_discord():
        return await registration.joined_servers(HostSettings.read().token())


async def _left_servers(database: Database, joined: set[int]) -> dict[int, str]:
    """Returns, by id, a line about each stored server that the bot is not in."""
    lines = {}
    for id, bankrolls, played_at in await bulk.stored_servers(database.reader):
        if id not in joined:
            played = f"last played {moment(played_at)}" if played_at else "never played"
            lines[id] = f"{id}: {plural(bankrolls, 'bankroll')}, {played}"
    return lines


async def export(location: str, progress: Progress, player: int, folder: Path) -> _Lines:
    if folder.is_file() or any(folder.glob("*")):
        raise Declined(f"{folder} is in use. Name a new or empty folder.")
    async with locations.existing(location) as database:
        if player not in await people.everyone(database.reader):
            raise Declined(f"Nothing is stored under the id {player}.")
        folder.mkdir(0o700, parents=True, exist_ok=True)
        paths = await exports.export(await Casino.open(database, {}), player, folder)
    return [f"Wrote {path.resolve()}" for path in paths]
