"""The real process on a machine whose clock is wrong. The stand-in for Discord has the right time."""

import time

import pytest

from keno.casino.admin import configuration
from keno.casino.core.casino import Casino
from keno.casino.players import privacy
from keno.maintenance import locations
from keno.rules.calendar import DAY
from tests.bot.cli.conftest import TICKET, patched
from tests.keno.casino.callers import BOSS, caller
from tests.keno.conftest import TABLES
from tests.rig import GUILD, StandIn, player

pytestmark = pytest.mark.process


@pytest.mark.parametrize("days", [40, -40])
async def test_a_wrong_clock_ends_no_break_and_no_season(tmp_path, days):
    location = str(tmp_path / "keno.db")
    async with locations.opened(location) as database:
        casino = await Casino.open(database, TABLES)
        until = await privacy.take_break(casino, player(1), "month")
        await configuration.change(casino, caller(BOSS, GUILD), {"monthly_seasons": True})

    wrong_clock = f"import time; real = time.time; time.time = lambda: real() + {days * DAY}"
    async with StandIn() as discord:
        await discord.launch(patched(wrong_clock), tmp_path, KENO_DATABASE=location)
        await discord.until(lambda: "Backed up" in discord.process.log)
        assert f"<t:{until}:" in (await discord.slash(player(1), "keno bet", TICKET)).text
        receipt = (await discord.slash(player(2), "keno live", TICKET)).text
        assert abs(int(receipt.split("<t:")[1].split(":")[0]) - time.time()) < DAY

    async with locations.opened(location) as database:
        assert (await configuration.read(await Casino.open(database, TABLES), GUILD)).season == 1
