"""A status says how the running bot is. It writes one every few seconds, for `keno-bot status` to read."""

import time
from enum import StrEnum
from pathlib import Path

import typer
from filelock import FileLock, Timeout
from pydantic import BaseModel, ValidationError

from bot.cli.errors import Outage, SetupFault
from bot.cli.settings import HostSettings
from keno.maintenance import locations
from keno.rules.calendar import as_datetime

SILENT_SECONDS = 60  # after which a status is too old to be believed


class Problem(StrEnum):
    """A problem is served on /healthz, so it leaves out the cause, which may name a player."""

    DISCONNECTED = "It is not connected to Discord."
    DATABASE = "Its database is failing."
    BACKUPS = "Its daily backup is failing."
    SILENT = "It has stopped reporting. It may be stuck, or its disk may be full."


class Status(BaseModel, frozen=True):
    """A status has its times in Unix seconds, or 0 for none."""

    written_at: float  # by `time.monotonic`, which a machine's processes share and nobody can set
    version: str
    servers: int
    last_round_at: int
    next_draw_at: int
    last_backup_at: int
    problems: list[Problem]
    owner_knows: list[Problem]  # kept from one start to the next, so that the owner is told once


class StatusFile:
    def __init__(self, settings: HostSettings) -> None:
        backups = locations.backup_folder(settings.keno_database)
        shard = f"-{ids[0]}" if (ids := settings.keno_shard_ids) else ""  # processes may share a folder
        self.path = backups.with_name(f"{backups.name.removesuffix('backups')}status{shard}.json")
        # Held while the bot runs. The system frees it however the bot ends.
        self._lock = FileLock(self.path.with_suffix(".lock"), blocking=False, mode=0o600, thread_local=False)

    def write(self, status: Status) -> None:
        if not self._lock.is_locked:
            self._lock.acquire()
        unfinished = self.path.with_suffix(".new")
        unfinished.write_text(status.model_dump_json())
        unfinished.replace(self.path)

    def close(self) -> None:
        self._lock.release()

    def read(self) -> Status | None:
        """Returns the last status that was written, even by a bot that has since stopped."""
        try:
            return Status.model_validate_json(self.path.read_bytes())
        except (FileNotFoundError, ValidationError):  # a power cut can leave it empty
            return None

    def is_being_written(self) -> bool:
        if not Path(self._lock.lock_file).exists():  # or this user would make it, and might keep the bot out
            return False
        try:
            with self._lock:
                return False
        except Timeout:
            return True


def show() -> bool:
    """Prints the status, and says whether the bot is well."""
    try:
        file = StatusFile(HostSettings.read())
    except SetupFault as fault:
        raise Outage(str(fault)) from None  # a health check may exit only with 0 or 1
    if not (status := file.read()) or not file.is_being_written():
        typer.echo(f"Keno is not running: no bot is writing {file.path}")
        return False
    is_recent = 0 <= time.monotonic() - status.written_at <= SILENT_SECONDS
    problems = status.problems if is_recent else [Problem.SILENT]
    state = f"but not well. {' '.join(problems)}" if problems else "connected and well."
    typer.echo(f"Keno {status.version} is running, {state}")
    for label, value in {
        "Servers": f"{status.servers:,}",
        "Last round": moment(status.last_round_at) if status.last_round_at else "none since it started",
        "Next draw": moment(status.next_draw_at) if status.next_draw_at else "none is open",
        "Last good backup": moment(status.last_backup_at) if status.last_backup_at else "none",
    }.items():
        typer.echo(f"  {label:<18}{value}")
    if problems:
        typer.echo("For the cause, read its log or run keno-bot doctor.")
    return not problems


def moment(at: float) -> str:
    return f"{as_datetime(at):%Y-%m-%d %H:%M:%S} UTC"
