"""The audit and a restore, on a database that has nights."""

import pytest

from keno.casino.players import privacy
from keno.maintenance.audit import audit_database
from keno.maintenance.backup import back_up
from keno.maintenance.restore import restore_backup
from keno.store import contests
from tests.keno.casino.callers import ANN, BOB, BOSS, CAT
from tests.keno.casino.contests.players import own, prizes, start, step, stored
from tests.keno.maintenance.history import alter

pytestmark = pytest.mark.database

A_TICKET = "WHERE draw = 2 AND serial = 1"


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
        ("UPDATE wallets SET nights_won = nights_won + 1", "and their nights give"),
        ("UPDATE entries SET reason = 'admin' WHERE reason = 'night_prize'", "has $0 of night prizes"),
    ],
)
async def test_the_audit_finds_an_altered_night(casino, statement, fault):
    await step(casino, await start(casino, draws=2), 2)
    assert (await audit_database(casino.database)).named == []
    await alter(casino.database, statement)
    assert fault in "\n".join((await audit_database(casino.database)).named)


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
