"""The host's `keno-bot` command, on a database that has not been upgraded yet."""

import re

import pytest

from tests.bot.hall import text
from tests.keno.conftest import fresh_location
from tests.released.samples import FORMAT_1, FORMAT_2

pytestmark = [pytest.mark.database, pytest.mark.slow]


@pytest.fixture
async def empty_database(tmp_path):
    async with fresh_location(tmp_path) as location:
        yield location


async def test_it_is_backed_up_before_its_upgrade(old_database, keno_bot, tmp_path):
    """The command audits the copy, and fails if a restore would refuse it."""
    await keno_bot(old_database, "backup", "before.db")
    assert (tmp_path / "before.db").exists()


@pytest.mark.parametrize(
    ("sample", "counts", "bankrolls", "last_instant_round"),
    [  # the counts are of bankrolls and rounds, and a restore refunds the waiting tickets
        (FORMAT_1, {"15", "59"}, ["93.00", "2658.00"], 24),
        (FORMAT_2, {"19", "98"}, ["93.00", "875.40"], 47),
    ],
    ids=["format1", "format2"],
)
async def test_it_restores_as_a_backup(
    empty_database, hall, community, keno_bot, tmp_path, sample, counts, bankrolls, last_instant_round
):
    await sample.write_database(str(tmp_path / "backup.db"))
    await keno_bot(empty_database, "restore", "backup.db")
    assert counts <= set(re.findall(r"(?<!\S)\d+(?!\S)", await keno_bot(empty_database, "audit")))
    hall.host.location = empty_database
    await hall.restart()
    await hall.env.advance_time(25)
    in_direct_messages, in_main, *_ = (await community.export("regular"))["wallets"]
    assert [in_direct_messages["bankroll"], in_main["bankroll"]] == bankrolls
    assert "✅" in text(await community.command("regular", "keno verify", round=last_instant_round))
