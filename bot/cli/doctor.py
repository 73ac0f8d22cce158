"""The doctor checks each thing that the bot needs, and says how to mend it. It changes no data."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

import typer

from bot import registration
from bot.cli import serve
from bot.cli.errors import PORTAL, SetupFault, diagnose, reaching_discord
from bot.cli.settings import ENV_FILE, HostSettings
from keno.locales import language_codes, load_hosts_catalogues
from keno.maintenance import backup, locations
from keno.maintenance.audit import audit_database
from keno.maintenance.backup import BackupFolder
from keno.parsing.paytable_files import load_tables
from keno.store import StoreError, Unavailable, schema
from keno.store.sqlite import Sqlite

_FIRST_FIVE_MINUTES = """
Only Discord can show the rest. In your first five minutes on a real server, with a phone:
  [ ] Send /keno bet amount:10 numbers:3 14 15. The result has a picture of the board.
  [ ] Send /keno live, and buy a ticket. The draw's animation plays to its end before the result.
  [ ] Have a friend join a draw. Lobbies, winners and /keno top show names, not @unknown-user.
  [ ] In /keno-admin settings, change a value in a form. Opened again, the form has the new value.
  [ ] Send /keno live in a channel that is closed to the bot. It names the permission, and charges nothing.
  [ ] Ask a member without Manage Server to type /keno-admin. Discord does not offer it."""


class _Checklist:
    def __init__(self) -> None:
        self.passed = True
        self._subject = ""

    @contextmanager
    def of(self, subject: str) -> Iterator[None]:
        """Prints a fault that the block raises, and lets the next check go ahead."""
        self._subject = subject
        try:
            yield
        except Exception as error:
            if not (fault := diagnose(error)):
                raise
            self.passed = False
            typer.echo(f"{typer.style('MEND', fg='red')}  {subject}: {fault}")

    def ok(self, finding: str) -> None:
        typer.echo(f"{typer.style('ok', fg='green')}    {self._subject}: {finding}")


def examine() -> bool:
    checks, settings = _Checklist(), None
    with checks.of("Settings"):
        settings = HostSettings.read()
        path = ENV_FILE.resolve()
        checks.ok(f"read from {path}" if path.exists() else "there is no .env in this folder")
    with checks.of("Pay tables"):
        checks.ok(", ".join(load_tables()))
    with checks.of("Languages"):
        load_hosts_catalogues()
        checks.ok(", ".join(language_codes()))
    if not settings:
        typer.echo("The database, token and commands can be checked once the settings are mended.")
        return False
    location = settings.keno_database
    application = _check_discord(checks, settings)
    with checks.of("Database"):
        checks.ok(asyncio.run(_check_database(location, bool(application and application.has_run_before))))
    with checks.of("Backups"):
        checks.ok(_check_backups(BackupFolder(location)))
    with checks.of("File access"):
        if paths := locations.open_to_others(location, ENV_FILE):
            names = " ".join(f"'{path}'" for path in paths)
            raise SetupFault(f"other users can open some files. Start the bot, or run: chmod go= {names}")
        checks.ok("no file's mode lets other users in")
    typer.echo(_FIRST_FIVE_MINUTES)
    return checks.passed


async def _check_database(location: str, has_run_before: bool) -> str:
    try:
        if not await locations.has_data(location):
            if has_run_before:
                raise SetupFault(serve.remedies(location))
            missing = "its tables" if schema.is_url(location) else location
            return f"there is none yet. The bot will make {missing}"
        async with locations.opened(location) as database:
            if await schema.is_outdated(database):
                if isinstance(database, Sqlite) and (damage := await database.damage()):
                    raise StoreError(f"{database.name} is damaged: {damage[0]}.")
                return f"the bot will upgrade {database.name} when it starts"
            if (report := await audit_database(database)).faults:
                first = report.named[0]
                raise StoreError(f"{database.name} fails its audit, so it can't be backed up. {first}")
    except Unavailable as error:
        raise SetupFault(f"{error} Check that it is running, and check KENO_DATABASE.") from None
    except StoreError as error:
        remedy = "Check KENO_DATABASE, or go back to a backup with keno-bot restore."
        raise SetupFault(f"{error} {remedy}") from None
    return database.name


def _check_backups(backups: BackupFolder) -> str:
    locations.require_access(backups.folder)
    dailies = backups.dailies()
    if backups.last_failure.exists():
        latest = f"The latest is {dailies[-1]}" if dailies else "There is none yet"
        raise SetupFault(f"the daily backup is failing. {backups.last_failure.read_text('utf-8')}\n{latest}")
    if not dailies:
        return f"the bot will make them in {backups.folder}"
    try:
        asyncio.run(backup.check_backup(dailies[-1]))
    except backup.BadBackup as fault:
        raise SetupFault(f"{fault}\nDelete that file, and the bot will make another.") from None
    return f"the latest is {dailies[-1]}, and it can be restored"


def _check_discord(checks: _Checklist, settings: HostSettings) -> registration.Application | None:
    found = None
    with checks.of("Token"), reaching_discord():
        found = asyncio.run(registration.inspect(settings.token(), settings.keno_dev_guild))
        checks.ok(f"it is {found.name}'s. Invite the bot with {found.invite}")
    if not found:
        return None
    with checks.of("Commands"):
        if not found.commands_are_current:
            raise SetupFault("Discord does not list this version's. Start keno-bot, which registers them.")
        checks.ok(f"registered in {f'server {id}' if (id := settings.keno_dev_guild) else 'every server'}")
    with checks.of("Delivery"):
        if found.endpoint_url:
            raise SetupFault(
                f"Discord sends commands to {found.endpoint_url}, so the bot never gets them. At {PORTAL}, "
                "open General Information and clear the Interactions Endpoint URL."
            )
        checks.ok("commands come through the gateway")
    with checks.of("Installing"):
        if found.install_faults:
            steps = [f"open your application at {PORTAL}.", *found.install_faults]
            raise SetupFault("\n        ".join(steps))
        checks.ok("nothing in the portal keeps the bot out of a server that adds it")
    return found
