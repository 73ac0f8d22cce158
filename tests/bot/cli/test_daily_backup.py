import asyncio

from bot.cli.monitor import back_up_daily
from keno.casino.core.caller import Caller
from keno.casino.core.casino import Casino
from keno.casino.players import gifts, privacy
from keno.maintenance import backup, locations, recovery
from keno.maintenance.backup import BackupFolder
from keno.rules.calendar import DAY
from keno.store import people
from tests.keno.conftest import TABLES, Clock
from tests.keno.maintenance.history import ANN, SERVER, bet


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.005)


async def test_the_daily_backup_outlives_a_failure_and_comes_again_the_next_day(location, caplog):
    backups, clock = BackupFolder(location), Clock()
    backups.folder.parent.mkdir(exist_ok=True)
    backups.folder.write_text("in the way")
    async with locations.opened(location) as database:
        await Casino.open(database, TABLES)
        task = asyncio.create_task(back_up_daily(database, backups, clock, pause=0.01))
        await until(lambda: "will be tried again" in caplog.text)
        backups.folder.unlink()
        await until(backups.dailies)
        clock.advance(DAY)
        await until(lambda: len(backups.dailies()) == 2)
        task.cancel()
    assert [path.name for path in backups.copies()] == [
        "2026-03-04_120000_daily.db",
        "2026-03-05_120000_daily.db",
    ]


async def test_it_forgets_a_deletion_when_the_last_backup_from_before_it_goes(location, monkeypatch):
    monkeypatch.setattr(backup, "check_in_another_process", backup.check_backup)
    backups, clock = BackupFolder(location), Clock()
    async with locations.opened(location) as database:
        await bet(casino := await Casino.open(database, TABLES, clock=clock), ANN, "first")
        await backups.add_daily(database, clock() + 99 * DAY)  # its date does not say that it is older
        await privacy.delete(casino, ANN, clock())
        clock.advance(31 * DAY)
        for _ in range(6):
            await backups.add_daily(database, clock())
            await recovery.forget_deletions(database, backups.copies(), clock())
            assert await people.all_limits(database.reader)
        clock.advance(DAY)
        task = asyncio.create_task(back_up_daily(database, backups, clock))
        async with asyncio.timeout(60):
            while await people.all_limits(database.reader):
                await asyncio.sleep(0.005)
        task.cancel()
    assert len(backups.copies()) == 7


async def test_a_deletion_that_every_backup_has_is_kept_for_30_days(location):
    backups, clock = BackupFolder(location), Clock()
    async with locations.opened(location) as database:
        await bet(casino := await Casino.open(database, TABLES, clock=clock), ANN, "first")
        await privacy.delete(casino, ANN, clock())
        await backups.add(database, "daily", clock())
        for seconds, kept in (30 * DAY - 1, 1), (30 * DAY, 0):
            await recovery.forget_deletions(database, backups.copies(), clock() + seconds)
            assert len(await people.all_limits(database.reader)) == kept


async def test_a_clock_that_stands_still_does_not_stop_it(location):
    backups, stopwatch = BackupFolder(location), Clock()
    async with locations.opened(location) as database:
        await Casino.open(database, TABLES)
        task = asyncio.create_task(back_up_daily(database, backups, Clock(), pause=0.01, stopwatch=stopwatch))
        await until(backups.dailies)
        stopwatch.advance(DAY + 1)
        await until(lambda: len(backups.dailies()) == 2)
        task.cancel()


async def test_it_stops_when_cancelled_even_if_cleaning_up_fails(location, monkeypatch):
    async def fail_to_clean_up(*_):
        started.set()
        try:
            await asyncio.Event().wait()
        finally:
            raise ProcessLookupError

    started = asyncio.Event()
    monkeypatch.setattr(BackupFolder, "add_daily", fail_to_clean_up)
    task = asyncio.create_task(back_up_daily(None, BackupFolder(location)))
    await started.wait()
    task.cancel()
    await until(task.done)


async def test_old_request_keys_are_forgotten_but_not_those_of_rounds(location, monkeypatch):
    monkeypatch.setattr(backup, "check_in_another_process", backup.check_backup)
    backups, clock = BackupFolder(location), Clock()
    async with locations.opened(location) as database:
        await bet(casino := await Casino.open(database, TABLES, clock=clock), ANN, "old bet")
        for key in "old claim", "new claim":
            await gifts.claim_daily(casino, Caller(server=SERVER, player=ANN, key=key))
            clock.advance(20 * DAY)
        task = asyncio.create_task(back_up_daily(database, backups, clock))
        async with asyncio.timeout(60):
            while len(keys := await database.reader.all(str, "SELECT key FROM requests ORDER BY key")) > 2:
                await asyncio.sleep(0.005)
        task.cancel()
    assert keys == ["new claim", "old bet"]
