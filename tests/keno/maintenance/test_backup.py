import asyncio
import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from keno.maintenance import backup, locations
from keno.maintenance.audit import audit_database
from keno.maintenance.backup import UNFINISHED, BackupFolder, BadBackup, back_up
from keno.maintenance.locations import Declined
from keno.rules.calendar import DAY, HOUR
from keno.store import bulk, schema
from keno.store.database import StoreError, Unavailable
from keno.store.sqlite import Sqlite
from tests.keno.conftest import POSTGRES
from tests.keno.maintenance.history import alter, bet, contents

pytestmark = pytest.mark.database


async def test_a_backup_is_one_private_file_with_every_row(played, tmp_path):
    (folder := tmp_path / "copies").mkdir()
    await back_up(played.database, file := folder / "keno.db")
    assert list(folder.iterdir()) == [file]
    assert os.name != "posix" or file.stat().st_mode & 0o777 == 0o600
    async with locations.existing(str(file)) as copy:
        assert await contents(copy) == await contents(played.database)


async def test_200_players_bet_during_backups(played, tmp_path):
    async def bet_ten_times(player):
        return [await bet(played, player, f"t{turn}") for turn in range(10)]

    betting, files = asyncio.gather(*map(bet_ten_times, range(100, 300))), []
    while not betting.done():
        files.append(tmp_path / f"copy{len(files)}.db")
        await back_up(played.database, files[-1])
    assert sum(map(len, await betting)) == 2000
    for file in files:
        async with locations.existing(str(file)) as copy:
            assert (await audit_database(copy)).named == []
    assert (await audit_database(played.database)).rounds == 2041


@pytest.mark.parametrize(
    ("name", "reason"), [("notes.txt", "exists already"), (".", "is a folder"), ("no/copy.db", "no folder")]
)
async def test_a_backup_replaces_nothing(casino, name, reason):
    Path("notes.txt").write_text("mine")
    with pytest.raises(Declined, match=reason):
        await back_up(casino.database, Path(name))
    assert Path("notes.txt").read_text() == "mine"


@pytest.mark.parametrize("ending", ["", "-wal", "-shm", "-journal"])
async def test_a_backup_never_lands_on_the_database(tmp_path, ending):
    async with locations.opened(str(tmp_path / "keno.db")) as database:
        with pytest.raises(Declined, match="the database itself"):
            await back_up(database, Path(f"keno.db{ending}"))


async def test_a_backup_that_fails_leaves_nothing(played, tmp_path, monkeypatch):
    async def full_disk(*_):
        raise Unavailable("database or disk is full")

    monkeypatch.setattr(Sqlite, "copy_to", full_disk)
    monkeypatch.setattr(bulk, "copy_tables", full_disk)
    (folder := tmp_path / "copies").mkdir()
    with pytest.raises(Unavailable):
        await back_up(played.database, folder / "keno.db")
    assert list(folder.iterdir()) == []


async def test_a_backup_before_a_migration_has_the_old_format(played, location, monkeypatch):
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, "CREATE TABLE later (id INTEGER) STRICT"])
    backups = BackupFolder(location)
    await backups.add(played.database, "before-upgrade", 0)
    await schema.migrate(played.database)
    (file,) = backups.copies()
    with closing(sqlite3.connect(file)) as copy:
        assert copy.execute("SELECT max(version) FROM migrations").fetchone() == (len(schema.MIGRATIONS) - 1,)
        assert copy.execute("SELECT count(*) FROM rounds").fetchone() == (41,)


@pytest.fixture
def quick_check(monkeypatch):
    """The same check, without the time that it takes to start a process for each of many backups."""
    monkeypatch.setattr(backup, "check_in_another_process", backup.check_backup)


async def test_seven_dailies_are_kept_and_nothing_for_over_seven_days(casino, location, clock, quick_check):
    backups, made = BackupFolder(location), {}
    (own := backups.make_folder() / "2020-mine.db").touch()
    (unfinished := backups.folder / f"{UNFINISHED}x").mkdir()
    os.utime(unfinished, (clock(), clock()))
    clock.set("2026-03-04 00:00")
    for step in range(48):
        if backups.is_daily_due(clock()):
            made[await backups.add_daily(casino.database, clock())] = clock()
        if step in (0, 3, 9):
            made[await backups.add(casino.database, "before-restore", clock())] = clock()
        assert all(clock() - made[path] < 7 * DAY for path in backups.copies())
        clock.advance(6 * HOUR)
    assert [path.name[:10] for path in backups.copies()] == [f"2026-03-{day:02}" for day in range(9, 16)]
    assert set(backups.folder.iterdir()) == {own, backups.folder / "order.txt", *backups.copies()}


async def test_a_long_stop_does_not_cost_the_last_backups(casino, location, clock, quick_check):
    backups = BackupFolder(location)
    for gap in (1, 1, 1, 1, 1, 1, 60, 0):
        await backups.add_daily(casino.database, clock())
        clock.advance(gap * DAY)
    assert len(backups.dailies()) == 7


async def run_for_days(backups, database, clock, days):
    made = []
    for _ in range(days):
        assert backups.is_daily_due(clock())
        made.append(await backups.add_daily(database, clock()))
        assert not backups.is_daily_due(clock())
        clock.advance(DAY)
    return made


@pytest.mark.parametrize("days_wrong", [-4000, -3, 2, 40])
async def test_a_wrong_clock_neither_stops_dailies_nor_removes_the_newest(
    casino, location, clock, quick_check, days_wrong
):
    backups = BackupFolder(location)
    made = await run_for_days(backups, casino.database, clock, 7)
    clock.advance(days_wrong * DAY)
    made += await run_for_days(backups, casino.database, clock, 2)
    assert backups.dailies() == made[-7:]
    replaced = await backups.add(casino.database, "before-restore", clock())
    clock.advance(-days_wrong * DAY)
    made += await run_for_days(backups, casino.database, clock, 6)
    assert (backups.dailies(), replaced.exists()) == (made[-7:], True)


@pytest.mark.parametrize("harm", ["edit a bankroll", "zero a page", "delete the file"])
async def test_a_copy_that_restore_would_refuse_costs_no_good_backup(
    played, location, clock, quick_check, harm
):
    if POSTGRES and harm != "edit a bankroll":
        pytest.skip("about SQLite's files")
    backups = BackupFolder(location)
    good = await run_for_days(backups, played.database, clock, 7)
    if harm == "edit a bankroll":
        await alter(played.database, "UPDATE wallets SET bankroll = 1")
    elif harm == "zero a page":
        await played.database.scrub()
        page = await played.reader.number("SELECT rootpage FROM sqlite_master WHERE name = 'rounds'")
        with Path(location).open("r+b") as file:
            file.seek((page - 1) * 4096)
            file.write(bytes(4096))
    else:
        Path(location).unlink()
    for _ in range(8):
        with pytest.raises((BadBackup, StoreError), match=r"fails its audit|damaged|could not be copied"):
            await backups.add_daily(played.database, clock())
        clock.advance(DAY)
    assert sorted(backups.folder.iterdir()) == [*good, backups.folder / "order.txt"]
    assert harm != "delete the file" or not Path(location).exists()


async def test_the_daily_check_runs_outside_the_bots_process(played, location, clock, monkeypatch):
    monkeypatch.delattr(backup, "audit_database")
    backups = BackupFolder(location)
    assert [await backups.add_daily(played.database, clock())] == backups.dailies()
    await alter(played.database, "UPDATE wallets SET bankroll = 1")
    with pytest.raises(BadBackup, match=r"fails its audit\.\nPlayer"):
        await backups.add_daily(played.database, clock())


def test_a_second_process_is_refused_until_the_first_is_gone(tmp_path):
    location = str(tmp_path / "new" / "keno.db")
    second = pytest.raises(StoreError, match="Another keno-bot is using")
    with locations.sole_use(location), second, locations.sole_use(location):
        pass
    with locations.sole_use(location):
        assert not Path(location).exists()
