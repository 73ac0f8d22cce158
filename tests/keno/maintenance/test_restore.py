import os
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from keno.casino import due
from keno.casino.admin import configuration
from keno.casino.core.casino import Casino
from keno.casino.core.limits import OnABreak
from keno.casino.live import display, sales
from keno.casino.live.display import NoSuchDraw
from keno.casino.players import privacy, proofs
from keno.casino.tickets.typed import BetInput
from keno.maintenance import locations
from keno.maintenance.audit import audit_database
from keno.maintenance.backup import UNFINISHED, BackupFolder, back_up
from keno.maintenance.locations import Declined
from keno.maintenance.restore import copy_to_postgres, restore_backup
from keno.refusals import Refused
from keno.rules.calendar import DAY
from keno.rules.draw import LiveOrigin
from keno.store import people, schema
from keno.store.database import StoreError
from tests.keno.conftest import POSTGRES, TABLES
from tests.keno.maintenance.history import (
    ANN,
    BOB,
    CAT,
    alter,
    bet,
    caller,
    contents,
    play_a_while,
    unrevealed_seeds,
)

pytestmark = pytest.mark.database
files_only = pytest.mark.skipif(bool(POSTGRES), reason="about SQLite's files")
needs_postgres = pytest.mark.skipif(not POSTGRES, reason="needs KENO_TEST_POSTGRES")


@pytest.fixture
async def backup(played, tmp_path):
    await back_up(played.database, file := tmp_path / "backup.db")
    return file


@pytest.fixture
def go_back(location, backup, clock, open_casino):
    async def stop_restore_and_start(running, file=backup):
        await running.close()
        done = await restore_backup(location, file, clock=clock)
        return done, await open_casino()

    return stop_restore_and_start


async def is_on_a_break(casino, player):
    try:
        await bet(casino, player, "again")
    except Refused as refused:
        return refused.reasons[0].__class__ is OnABreak
    return False


async def test_it_goes_back_and_keeps_what_it_replaced(played, backup, go_back):
    await bet(played, CAT, "later", rounds=4)
    replaced, original = await contents(played.database), backup.read_bytes()
    done, casino = await go_back(played)
    report = await audit_database(casino.database)
    assert (report.named, report.rounds, report.wallets) == ([], 41, 3)
    assert backup.read_bytes() == original
    assert list(done.replaced.parent.glob("*.db*")) == [done.replaced]
    assert os.name != "posix" or done.replaced.stat().st_mode & 0o777 == 0o600
    async with locations.existing(str(done.replaced)) as kept:
        assert await contents(kept) == replaced


async def test_no_unrevealed_seed_is_played_on_again_and_old_rounds_still_verify(played, go_back, clock):
    clock.advance(60)  # so that its last draw has rolled
    old, promised = await unrevealed_seeds(played.database), (await played.read(caller(ANN))).commitment
    _, casino = await go_back(played)
    await bet(casino, ANN, "after")
    await sales.buy(casino, caller(BOB, "after"), BetInput(amount="1", numbers="7"))
    assert len(old) == 17
    await due.settle(casino)  # which calls off the draw whose tickets were refunded
    assert not old & await unrevealed_seeds(casino.database)
    proof = await proofs.verify_round(casino, caller(BOB), ANN, 33)
    assert (proof.matches_record, proof.commitment, proof.seeds.client_seed) == (True, promised, "lucky")
    assert (await proofs.verify_round(casino, caller(BOB), ANN, 34)).matches_record
    clock.advance(600)
    await due.settle(casino)
    assert (await audit_database(casino.database)).named == []


async def test_unplayed_tickets_are_refunded(played, go_back, clock):
    before = (await played.read(caller(ANN))).wallet
    done, casino = await go_back(played)
    clock.advance(600)
    await due.settle(casino)
    after = (await casino.read(caller(ANN))).wallet
    assert (done.refunded_tickets, after.bankroll, after.rounds) == (
        1,
        before.bankroll + 400,
        before.rounds,
    )


async def test_breaks_and_deletions_since_the_backup_are_carried_over(played, go_back, clock):
    clock.advance(60)
    await privacy.take_break(played, BOB, "week")
    await privacy.take_break(played, CAT, "year")
    await privacy.delete(played, ANN, clock())
    done, casino = await go_back(played)
    assert (done.carried_over.breaks, done.carried_over.deletions) == (2, 1)
    assert await people.everyone(casino.reader) == [BOB]
    assert await is_on_a_break(casino, BOB)
    assert await is_on_a_break(casino, CAT)
    assert (await casino.read(caller(ANN))).wallet.bankroll == 0
    assert (await audit_database(casino.database)).named == []


async def test_a_deletion_outlasts_a_long_stop_and_its_penalty_does_not(played, go_back, location, clock):
    daily = await BackupFolder(location).add(played.database, "daily", clock())
    clock.advance(60)
    await privacy.delete(played, ANN, clock())
    clock.advance(31 * DAY)
    await due.forget_the_expired(played)
    _, casino = await go_back(played, daily)
    assert await people.everyone(casino.reader) == [BOB]
    assert (await casino.read(caller(ANN))).wallet.bankroll == 100_00


async def test_the_deletion_of_an_admin_who_never_played_is_carried_over(played, go_back, clock, tmp_path):
    await configuration.change(played, caller(CAT, "rule"), {"gifts": False})
    await back_up(played.database, file := tmp_path / "with-the-admin.db")
    clock.advance(60)
    await privacy.delete(played, CAT, clock())
    done, casino = await go_back(played, file)
    assert done.carried_over.deletions == 1
    assert CAT not in await people.everyone(casino.reader)


async def test_a_lost_draw_is_not_taken_for_the_one_that_has_its_number_now(played, go_back, clock):
    async def draw(casino):
        bought = await sales.buy(casino, caller(BOB, f"at {clock()}"), BetInput(amount="1", numbers="7"))
        clock.advance(60)
        await due.settle(casino)
        proof = await display.verify_draw(
            casino, caller(BOB).server, LiveOrigin(channel=caller(BOB).channel, number=bought.draws[0])
        )
        return bought.draws[0], proof.seeds.server_seed

    await draw(played)  # the draw that was open in the backup, which the restore calls off
    lost = await draw(played)
    _, casino = await go_back(played)
    new = await draw(casino)
    assert new[0] == lost[0]
    await display.drawn(casino, caller(BOB).server, caller(BOB).channel, *new)
    with pytest.raises(Refused) as caught:
        await display.drawn(casino, caller(BOB).server, caller(BOB).channel, *lost)
    assert caught.value.reasons[0].__class__ is NoSuchDraw


async def test_a_restore_can_be_undone_and_a_player_who_came_back_is_not_deleted_again(
    played, go_back, clock
):
    await privacy.delete(played, ANN, clock())
    clock.advance(31 * 86400)
    await bet(played, ANN, "back")
    done, casino = await go_back(played)
    async with locations.existing(str(done.replaced)) as kept:
        await alter(kept, "DELETE FROM retained_limits")  # as the bot does after 30 days
    undone, casino = await go_back(casino, done.replaced)
    assert (done.carried_over.deletions, undone.carried_over.deletions) == (1, 0)
    assert (await casino.read(caller(ANN))).wallet.rounds == 1


async def test_breaks_and_deletions_are_carried_over_from_a_database_that_was_made_anew(
    played, go_back, open_casino, clock
):
    await alter(played.database, *(f"DELETE FROM {table}" for table in schema.table_columns()))
    await played.close()
    anew = await open_casino()
    assert anew.config.hash_key != played.config.hash_key
    for player in (ANN, CAT):
        await bet(anew, player, "new")
    await privacy.delete(anew, ANN, clock())
    await privacy.take_break(anew, CAT, "day")
    _, casino = await go_back(anew)
    assert await people.everyone(casino.reader) == [BOB]
    assert await is_on_a_break(casino, CAT)


async def test_an_unrelated_database_is_looked_past_for_the_newest_backup(
    played, go_back, open_casino, location, clock
):
    await privacy.take_break(played, BOB, "year")
    daily = await BackupFolder(location).add_daily(played.database, clock())
    await alter(played.database, *(f"DELETE FROM {table}" for table in schema.table_columns()))
    await played.close()
    done, casino = await go_back(await open_casino())
    assert done.carried_over.newest_source == daily
    assert await is_on_a_break(casino, BOB)


async def test_a_backup_of_an_older_format_is_upgraded(played, go_back, monkeypatch):
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, "CREATE TABLE later (id INTEGER) STRICT"])
    done, casino = await go_back(played)
    assert done.carried_over.newest_source == done.replaced
    assert await casino.reader.number("SELECT count(*) FROM later") == 0
    assert (await audit_database(casino.database)).rounds == 41


async def spoil(file, how):
    whole = file.read_bytes()
    if isinstance(how, str):
        async with locations.opened(str(file)) as database:
            await alter(database, how)
    else:
        file.write_bytes(how(whole))


@pytest.mark.parametrize(
    ("how", "reason"),
    [
        (lambda whole: b"", "holds no Keno data"),
        (lambda whole: b"user,balance\n" * 99, "not a database"),
        (lambda whole: whole[: len(whole) // 2], "malformed|damaged"),
        (lambda whole: whole[:-20000] + bytes(20000), "malformed|damaged"),
        ("UPDATE wallets SET bankroll = 1", "fails its audit"),
        ("INSERT INTO migrations VALUES (99)", "Upgrade Keno"),
    ],
)
async def test_a_bad_backup_changes_nothing(played, backup, location, how, reason):
    await spoil(backup, how)
    before = await contents(played.database)
    with pytest.raises(Declined, match=reason) as declined:
        await restore_backup(location, backup)
    assert str(backup) in str(declined.value)
    assert await contents(played.database) == before
    assert list(locations.backup_folder(location).iterdir()) == list(Path().rglob(f"{UNFINISHED}*")) == []


@pytest.fixture
async def apart(location):
    """A whole database rather than a schema, since a bot there would stop the other tests' restores."""
    if not POSTGRES:
        yield location
        return
    name = location.rpartition("=")[2]
    async with locations.opened(POSTGRES) as server:
        await server.reader.run(f"CREATE DATABASE {name}")
        yield urlsplit(POSTGRES)._replace(path=f"/{name}").geturl()
        await server.reader.run(f"DROP DATABASE {name}")


async def test_it_is_refused_while_the_bot_runs(backup, apart):
    with locations.sole_use(apart):
        async with locations.opened(locations.with_application_name(apart)):
            with pytest.raises(StoreError, match="Another keno-bot is using"):
                await restore_backup(apart, backup)


@files_only
@pytest.mark.parametrize("wreck", [lambda whole: b"junk" * 999, lambda whole: whole[:8192]])
async def test_it_replaces_a_wrecked_database_and_keeps_the_wreck(
    played, backup, location, open_casino, wreck
):
    await played.close()
    await spoil(Path(location), wreck)
    wrecked = Path(location).read_bytes()
    done = await restore_backup(location, backup)
    assert (done.carried_over.newest_source, done.replaced.read_bytes()) == (None, wrecked)
    assert (await audit_database((await open_casino()).database)).rounds == 41


@files_only
async def test_what_a_crash_left_in_the_wal_is_read_and_then_removed(played, backup, location, tmp_path):
    await privacy.take_break(played, BOB, "week")
    crashed = tmp_path / "crashed.db"
    for ending in ("", "-wal", "-shm"):
        shutil.copy(f"{location}{ending}", f"{crashed}{ending}")
    done = await restore_backup(str(crashed), backup, clock=played.config.clock)
    assert done.carried_over.breaks == 1
    async with locations.existing(str(crashed)) as database:
        assert (await audit_database(database)).named == []


async def test_it_works_on_a_new_machine(location, clock, tmp_path):
    await sqlite_file(tmp_path / "old.db", clock)
    done = await restore_backup(location, tmp_path / "old.db")
    assert done.replaced is None
    async with locations.existing(location) as database:
        assert (await audit_database(database)).rounds == 41


async def sqlite_file(path, clock):
    async with locations.opened(str(path)) as database:
        await play_a_while(await Casino.open(database, TABLES, clock=clock), clock)
        return await contents(database)


@needs_postgres
@pytest.mark.parametrize("started_before", [False, True])
async def test_copy_to_moves_every_row(location, clock, tmp_path, open_casino, started_before):
    rows = await sqlite_file(file := tmp_path / "keno.db", clock)
    if started_before:
        await open_casino()
    report = await copy_to_postgres(str(file), location)
    assert (report.named, report.rounds) == ([], 41)
    casino = await open_casino()
    assert await contents(casino.database) == rows
    assert (await bet(casino, ANN, "moved")).rounds[0].number == 35


@needs_postgres
async def test_copy_to_refuses_a_database_in_use_at_either_end(played, location, clock, tmp_path):
    await sqlite_file(file := tmp_path / "keno.db", clock)
    before = await contents(played.database)
    with pytest.raises(Declined, match="is not empty"):
        await copy_to_postgres(str(file), location)
    with locations.sole_use(str(file)), pytest.raises(StoreError, match="Another keno-bot"):
        await copy_to_postgres(str(file), location)
    assert await contents(played.database) == before
