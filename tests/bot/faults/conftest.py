import pytest

from tests.bot.faults.form import FULL
from tests.bot.faults.trial import Trial
from tests.rig import TOKEN, StandIn


@pytest.fixture
async def trial(tmp_path):
    """Four servers. The bot has yet to be started."""
    async with StandIn(guilds=4) as discord:
        yield Trial(discord, tmp_path)
        log = discord.process.log if discord.processes else ""
    assert TOKEN not in log


@pytest.fixture
def quote(request, capsys):
    """Prints a full form's counts, whether or not the test goes on to pass."""

    def say(counts):
        line = f"\n{request.node.name}: {counts}"
        if FULL:
            with capsys.disabled():
                print(line)
        else:
            print(line)

    return say
