"""Today's bot, started on a released database. The `hall` fixture audits the books after each test."""

import asyncio
import os

import pytest

from keno.parsing.paytable_files import load_tables
from tests.bot.conftest import bot_host, hall, simcord_bot  # noqa: F401
from tests.keno.conftest import fresh_location
from tests.released.community import Community
from tests.released.samples import FORMAT_1, FORMAT_2, repost
from tests.rig import KENO_BOT


@pytest.fixture(params=[FORMAT_1, FORMAT_2], ids=str)
def sample(request):
    """A test runs on every format, unless it is parametrised with a `sample` of its own."""
    return request.param


@pytest.fixture
def tables(sample):
    return load_tables(sample.folder / "paytables")


@pytest.fixture(autouse=True)
async def old_database(sample, tmp_path):
    """Automatic, so that it is made before `hall`, and is still there for its closing audit."""
    async with fresh_location(tmp_path) as location:
        await sample.write_database(location)
        yield location


@pytest.fixture
async def community(hall):  # noqa: F811
    community = Community(hall.env)
    await hall.env.settle()
    yield community
    for call in hall.calls("POST", "/channels/*/messages"):  # a night pings, and `hall` allows no ping
        call.json["allowed_mentions"] = {"parse": call.json["allowed_mentions"]["parse"]}


@pytest.fixture
def messages(sample, community):
    return {name: repost(community, posted) for name, posted in sample.messages.items()}


@pytest.fixture
async def upgraded(old_database, community, messages, hall):  # noqa: F811
    """The bot meets the database only now, since it posts what is due as soon as it starts."""
    hall.host.location = old_database
    await hall.restart()
    # Records are held back while a draw rolls. No draw that was not yet due closes this soon.
    await hall.env.advance_time(25)
    return community


@pytest.fixture
def keno_bot(tmp_path):
    """Runs the installed command, with no token and none of the developer's settings. It must succeed."""
    others = {name: v for name, v in os.environ.items() if not name.upper().startswith(("KENO_", "DISCORD_"))}

    async def run(database, *arguments):
        child = await asyncio.create_subprocess_exec(
            *KENO_BOT,
            *arguments,
            cwd=tmp_path,
            env=others | {"KENO_DATABASE": database},
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        said = (await child.communicate())[0].decode()
        assert child.returncode == 0, said
        return said

    return run
