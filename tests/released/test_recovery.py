"""The released database has no heartbeat, so the real bot's first start replaces its seeds."""

import pytest

from keno.maintenance import recovery
from keno.maintenance.audit import audit_database
from keno.store import live, people
from tests.bot.hall import text
from tests.keno.maintenance.history import alter

pytestmark = pytest.mark.database


async def test_old_rounds_verify_and_waiting_tickets_stay(old_database, hall, community):
    hall.host.location = old_database
    await hall.restart(recovers=True)
    await hall.wait(1)
    assert await live.servers_with_undrawn(hall.casino.reader)
    await hall.wait(20)
    assert "✅" in text(await community.command("regular", "keno verify", round=1))
    await community.command("regular", "keno bet", amount="2", numbers="1-7")
    assert "replaced an earlier one" in text(await community.command("regular", "keno verify"))
    assert (await audit_database(hall.casino.database)).named == []


async def test_a_backup_of_that_format_gives_its_break_and_its_deletion(sample, hall, upgraded, tmp_path):
    await sample.write_database(str(backup := tmp_path / "backup.db"))
    limits = sorted(await people.all_limits(hall.casino.reader))
    await alter(hall.casino.database, "DELETE FROM retained_limits")
    async with hall.casino.transaction() as transaction:
        await recovery.carry_over(transaction, 0, [backup])
    assert (len(limits), sorted(await people.all_limits(hall.casino.reader))) == (2, limits)
