"""The audit and a restore, on a database that has nights and daily draws."""

import pytest

from keno.casino.players import privacy
from keno.maintenance.audit import audit_database
from keno.maintenance.backup import back_up
from keno.maintenance.restore import restore_backup
from keno.store import contests
from tests.keno.casino.callers import ANN, BOB, BOSS, CAT
from tests.keno.casino.contests.players import claim, end_day, own, prizes, start, step, stored, win_days
from tests.keno.maintenance.history import alter

pytestmark = pytest.mark.database

A_TICKET = "WHERE draw = 2 AND serial = 1"
WRONG_TOTALS = "has other prizes, nights won or crowns than their contests give"


@pytest.mark.parametrize(
    ("statement", "fault"),
    [
        (
            "UPDATE contest_draws SET seed = 'other' WHERE number = 1",
            "draw 1 has balls that its seed does not",
        ),
        ("DELETE FROM contest_draws WHERE number = 1", "are not those of the 2 draws"),
        (f"DELETE FROM contest_tickets {A_TICKET}", "draw 2 has a client seed that is not the hash"),
        (
            f"UPDATE contest_tickets SET numbers = 'x' {A_TICKET}",
            "draw 2 has numbers that its table does not",
        ),
        *(
            (
                f"UPDATE contest_tickets SET {column} = {column} + 1 {A_TICKET}",
                "another score or place for ticket 1",
            )
            for column in ("hits", "score", "total", "place", "draws_played")
        ),
        ("UPDATE contest_entrants SET prize = prize + 1 WHERE serial = 2", "ticket 2 was paid"),
        ("UPDATE contest_entrants SET won = 1 - won WHERE serial = 2", "whether ticket 2 won"),
        ("UPDATE contests SET state = 'called_off'", "and the standings give $0"),
        ("UPDATE contests SET due_at = 1", "its due time does not agree"),
        ("UPDATE contests SET paytable = 'gone'", "lost or altered"),
        ("UPDATE wallets SET nights_won = nights_won + 1", WRONG_TOTALS),
        ("UPDATE entries SET reason = 'admin' WHERE reason = 'night_prize'", WRONG_TOTALS),
        ("UPDATE wallets SET crowns = 1, season_crowns = 1, month_crowns = 1 WHERE crowns = 3", WRONG_TOTALS),
        ("UPDATE contests SET by_first_rules = 1", "was paid"),
    ],
)
async def test_the_audit_finds_an_altered_night(casino, statement, fault):
    await step(casino, await start(casino, draws=2), 2)
    assert (await audit_database(casino.database)).named == []
    await alter(casino.database, statement)
    assert fault in "\n".join((await audit_database(casino.database)).named)


@pytest.mark.parametrize(
    ("statement", "fault"),
    [
        ("UPDATE contest_draws SET seed = 'other'", "Daily draw 1 of server"),
        ("DELETE FROM contest_tickets WHERE serial = 2", "has a client seed that is not the hash"),
        *(
            (f"UPDATE contest_tickets SET {change} WHERE serial = 2", "another score or place for ticket 2")
            for change in ("hits = hits + 1", "score = score + 1, total = total + 1", "place = 1")
        ),
        ("UPDATE contest_entrants SET prize = prize + 1 WHERE serial = 1", "ticket 1 was paid $50.01"),
        ("UPDATE contest_entrants SET won = 1 WHERE serial = 2", "whether ticket 2 won"),
        ("UPDATE contest_entrants SET withdrawn = 1 WHERE serial = 1", "whether ticket 1 won"),
        ("UPDATE contests SET pool = 1", "ticket 1 was paid $50"),
        ("UPDATE entries SET reason = 'admin' WHERE reason = 'daily_prize'", WRONG_TOTALS),
        (f"UPDATE wallets SET crowns = 2 WHERE player = {ANN}", WRONG_TOTALS),
        (f"UPDATE wallets SET crowns = 1 WHERE player = {BOB}", WRONG_TOTALS),
        ("UPDATE wallets SET crowns = 0, season_crowns = 0, month_crowns = 0", WRONG_TOTALS),
        ("UPDATE wallets SET nights_won = crowns", WRONG_TOTALS),
        ("UPDATE wallets SET season_crowns = season_crowns + 1", "more crowns in a season or a month"),
        ("UPDATE wallets SET month_crowns = month_crowns + 1", "more crowns in a season or a month"),
    ],
)
async def test_the_audit_finds_an_altered_daily_draw(casino, statement, fault):
    await win_days(casino, ANN, against=BOB)
    assert (await audit_database(casino.database)).named == []
    await alter(casino.database, statement)
    assert fault in "\n".join((await audit_database(casino.database)).named)


async def test_a_day_that_is_restored_is_drawn_from_a_new_seed_and_keeps_a_break(
    casino, location, tmp_path, clock, open_casino
):
    day = await claim(casino, ANN, BOB, CAT)
    await back_up(casino.database, backup := tmp_path / "backup.db")
    await privacy.take_break(casino, ANN, "week")
    (revealed,) = (await contests.draws(casino.reader, await end_day(casino, day))).values()
    await casino.close()
    await restore_backup(location, backup, clock=clock)

    casino = await open_casino()
    (drawn,) = (await contests.draws(casino.reader, await end_day(casino, day))).values()
    assert drawn.balls
    assert drawn.seed != revealed.seed
    assert [each.player for each in await contests.entrants(casino.reader, day)] == [BOB, CAT]
    assert (await audit_database(casino.database)).named == []


async def test_a_restore_replaces_the_unrevealed_seeds_and_keeps_a_break(
    casino, location, tmp_path, clock, open_casino
):
    night = await start(casino, [ANN, BOB, CAT, BOSS], draws=3)
    await step(casino, night)
    before = (await own(casino, night)).draws
    await back_up(casino.database, backup := tmp_path / "backup.db")
    await privacy.take_break(casino, ANN, "day")
    await step(casino, night, 2)
    await casino.close()
    await restore_backup(location, backup, clock=clock)

    casino = await open_casino()
    after = await contests.draws(casino.reader, await stored(casino, night))
    assert [after[number].seed == before[number].seed for number in (1, 2, 3)] == [True, False, False]
    await step(casino, night, 2)
    assert sorted(player for player, _ in await prizes(casino)) == [BOB, CAT, BOSS]
    assert (await audit_database(casino.database)).named == []
