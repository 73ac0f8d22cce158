"""A backup is a consistent copy of a database in one SQLite file, made while the bot plays on.

This makes and checks backups, and keeps the folder of automatic ones. Run as a program, it checks one.
"""

import asyncio
import os
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

import keno
from keno.maintenance import locations
from keno.maintenance.audit import Progress, Report, audit_database, counter, unwatched
from keno.maintenance.locations import Declined
from keno.rules import HOUR
from keno.rules.calendar import as_datetime
from keno.store import Database, StoreError, Unavailable, bulk, schema
from keno.store.sqlite import Sqlite

UNFINISHED = ".keno-unfinished-"
_FAULTS_SHOWN = 5
DAILIES_KEPT = 7
Occasion = Literal["daily", "before-upgrade", "before-restore"]
_AUTOMATIC = re.compile(r"\d{4}-\d\d-\d\d_\d{6}_(daily|before-upgrade|before-restore)\.db")


class BadBackup(Declined):
    """A file can't be restored. The message says what is wrong with it."""


@contextmanager
def scratch_file(folder: Path) -> Iterator[Path]:
    """Yields a private, empty file on that folder's disk. It is removed unless it has been moved away."""
    with TemporaryDirectory(prefix=UNFINISHED, dir=folder, ignore_cleanup_errors=True) as scratch:
        path = Path(scratch, "keno.db")
        path.touch(0o600)
        yield path


async def back_up(database: Database, target: Path, progress: Progress = unwatched) -> None:
    """Copies the database to `target`, which appears only once it is complete."""
    _check_free(database, target)
    with scratch_file(target.parent) as copy:
        await _copy(database, copy, progress)
        async with locations.opened(str(copy)) as file:
            await schema.erase_heartbeat(file)  # the original goes on, and will reveal this copy's seeds
        _check_free(database, target)
        copy.rename(target)


def _check_free(database: Database, target: Path) -> None:
    if isinstance(database, Sqlite) and target.resolve() in locations.files_of(database.path.resolve()):
        raise Declined(f"{target} is the database itself. Choose another name.")
    if target.is_dir():
        raise Declined(f"{target} is a folder. Name a new file in it.")
    if target.exists():
        raise Declined(f"{target} exists already. Choose another name, or delete it first.")
    if not target.parent.is_dir():
        raise Declined(f"There is no folder {target.parent}. Make it first.")


async def _copy(database: Database, path: Path, progress: Progress = unwatched) -> None:
    if isinstance(database, Sqlite):
        await database.copy_to(path)
        return
    async with database.snapshot() as source:
        version = await schema.version(database, source)
        await asyncio.to_thread(schema.create_file, path, version)
        async with locations.opened(str(path)) as file, file.transaction() as target:
            tables = {"migrations": ["version"], **schema.table_columns(version)}
            copied = counter(progress, "Backing up", await bulk.count(source, *tables))
            await bulk.copy_tables(source, target, tables, copied)


class BackupFolder:
    """The folder has the automatic backups, whose names start with the UTC time. Other files stay."""

    def __init__(self, location: str) -> None:
        self.folder = locations.backup_folder(location)
        self.last_failure = self.folder / "last-failure.txt"  # exists while the daily backup is failing
        self._has_failed = False  # the same, for when that file can't be written
        # The names in the order in which they were made. Their dates are only as right as the clock was.
        self._order = self.folder / "order.txt"

    @property
    def is_failing(self) -> bool:
        return self._has_failed or self.last_failure.exists()

    def record_failure(self, error: Exception) -> None:
        self._has_failed = True
        with suppress(OSError):  # a full disk may be the very cause
            self.last_failure.write_text(str(error), "utf-8")

    def make_folder(self) -> Path:
        self.folder.mkdir(0o700, parents=True, exist_ok=True)
        return self.folder

    def reserve(self, occasion: Occasion, now: float) -> Path:
        """Returns a free name, which is recorded as the newest."""
        self.make_folder()
        paths = (self.folder / f"{as_datetime(at):%Y-%m-%d_%H%M%S}_{occasion}.db" for at in count(now))
        path = next(path for path in paths if not path.exists())
        with scratch_file(self.folder) as order:
            order.write_text("".join(f"{each.name}\n" for each in (*self.copies(), path)))
            order.replace(self._order)
        return path

    def copies(self) -> list[Path]:
        """Returns the backups, oldest first. Those that the order does not list come first, by date."""
        listed = self._order.read_text(errors="replace").split() if self._order.exists() else []
        places = {name: place for place, name in enumerate(listed)}
        found = (path for path in self.folder.glob("*") if _AUTOMATIC.fullmatch(path.name))
        return sorted(found, key=lambda path: (places.get(path.name, -1), path.name))

    def dailies(self) -> list[Path]:
        return [path for path in self.copies() if path.name.endswith("_daily.db")]

    def is_daily_due(self, now: float) -> bool:
        today = f"{as_datetime(now):%Y-%m-%d}"
        return not (dailies := self.dailies()) or not dailies[-1].name.startswith(today)

    async def add(self, database: Database, occasion: Occasion, now: float) -> Path:
        await back_up(database, path := self.reserve(occasion, now))
        return path

    async def add_daily(self, database: Database, now: float) -> Path:
        """Makes a backup. It is kept, and older ones are removed, only if `restore` would take it."""
        self._remove_unfinished(now)
        with scratch_file(self.make_folder()) as scratch:
            await back_up(database, unchecked := scratch.with_name("unchecked.db"))
            await check_in_another_process(unchecked, name=f"The copy of {database.name}")
            path = unchecked.rename(self.reserve("daily", now))
        self._has_failed = False
        self.last_failure.unlink(missing_ok=True)
        self._remove_old()
        return path

    def _remove_unfinished(self, now: float) -> None:
        """Removes the copies that a killed backup or restore has left, which hold players' data too."""
        for folder in (self.folder, self.folder.parent):
            for unfinished in folder.glob(f"{UNFINISHED}*"):
                if abs(now - unfinished.stat().st_mtime) > HOUR:
                    shutil.rmtree(unfinished, ignore_errors=True)

    def _remove_old(self) -> None:
        """Removes by count and not by date, so that no long stop or wrong clock costs the last backups."""
        copies, dailies = self.copies(), self.dailies()
        if len(dailies) >= DAILIES_KEPT:
            for old in copies[: copies.index(dailies[-DAILIES_KEPT])]:
                for file in locations.files_of(old):
                    file.unlink(missing_ok=True)


async def check_backup(file: Path, progress: Progress = unwatched, *, name: str = "") -> Report:
    """Returns the file's audit, or raises `BadBackup`. Its message calls the file `name`, if given."""
    name = name or str(file)
    try:
        async with AsyncExitStack() as stack:
            database = await stack.enter_async_context(locations.existing(str(file), any_format=True))
            if await schema.is_outdated(database):  # it is upgraded in a temporary copy
                copy = stack.enter_context(scratch_file(file.parent))
                await _copy(database, copy)
                database = await stack.enter_async_context(locations.opened(str(copy)))
                await schema.migrate(database)
            report = await audit_database(database, progress)
    except Unavailable:
        raise
    except StoreError as error:
        raise BadBackup(str(error).replace(str(file), name)) from error
    if report.faults:
        raise BadBackup("\n".join([f"{name} fails its audit.", *report.named[:_FAULTS_SHOWN]]))
    return report


async def check_in_another_process(file: Path, *, name: str) -> None:
    """Runs `check_backup` apart, since recomputing every round in the bot's process would hold up play."""
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-X", "utf8", "-m", __name__, file.resolve(), name),
        cwd=Path(keno.__file__).parents[1],  # so that it imports this copy of Keno, and not a clone's
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
        start_new_session=True,  # or Ctrl-C would end it first, and that would be logged as a failure
    )
    try:
        said, _ = await child.communicate()
    finally:
        if child.returncode is None:
            with suppress(ProcessLookupError):  # it has only just ended
                child.kill()
            await child.wait()
    if child.returncode:
        raise BadBackup(said.decode(errors="replace").strip() or f"Its check ended with {child.returncode}.")


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)
    try:
        asyncio.run(check_backup(Path(sys.argv[1]), name=sys.argv[2]))
    except (BadBackup, Unavailable) as fault:
        sys.exit(str(fault))
