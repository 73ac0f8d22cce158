import asyncio
import os
import socket
import sys
from typing import NamedTuple

import aiohttp
import pytest

from tests.keno.conftest import POSTGRES, fresh_location, new_database
from tests.rig import KENO_BOT, TOKEN, StandIn, payloads, player

TICKET = {"amount": "1", "numbers": "3 14 15"}


class Ran(NamedTuple):
    code: int
    said: str


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty folder, and none of the developer's own settings."""
    for name in [name for name in os.environ if name.upper().startswith(("KENO_", "DISCORD_"))]:
        monkeypatch.delenv(name)
    monkeypatch.delenv("PORT", raising=False)
    monkeypatch.chdir(tmp_path)
    return tmp_path.resolve()


@pytest.fixture
async def location(home, request):
    """A bot gets a whole PostgreSQL database, since a `restore` in any of its schemas would see it."""
    runs_a_bot = POSTGRES and request.node.get_closest_marker("process")
    async with new_database() if runs_a_bot else fresh_location(home) as fresh:
        yield fresh


async def keno_bot(*arguments, **settings):
    """Runs the installed command. It has no token, so it can't reach for Discord."""
    pipes = {"stdin": asyncio.subprocess.DEVNULL, "stdout": asyncio.subprocess.PIPE}
    child = await asyncio.create_subprocess_exec(
        *KENO_BOT, *arguments, env=os.environ | settings, stderr=asyncio.subprocess.STDOUT, **pipes
    )
    said = (await child.communicate())[0].decode(errors="replace")
    assert "Traceback" not in said, said
    return Ran(child.returncode, said)


@pytest.fixture
async def discord(home, location):
    """It asks for `location` so that its bots are stopped before their database is dropped."""
    async with StandIn() as stand_in:
        yield stand_in
        for log in (file.read_text(errors="replace") for file in home.rglob("bot.log")):
            assert TOKEN not in log
            assert "Traceback" not in log, log


async def ends(discord, home, *arguments, command=KENO_BOT, **settings):
    (home / "bot.log").unlink(missing_ok=True)
    bot = await discord.spawn([*command, *arguments], home, **settings)
    return await bot.wait(), bot.log


async def bet(discord, who):
    return await (await discord.begin(player(who), "keno bet", TICKET)).public(timeout=30)


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return str(free.getsockname()[1])


async def get(port, path):
    async with aiohttp.ClientSession() as session, session.get(f"http://127.0.0.1:{port}/{path}") as answer:
        return answer.status, await answer.text()


def add_routes(discord, routes):
    """Answers calls that the stand-in lacks. `routes` maps a path to a function of the query and body."""
    usual = discord._route

    def route(request, path, body, files):
        if added := routes.get("/".join(path)):
            return payloads.answer(added(request.query, body))
        return usual(request, path, body, files)

    discord._route = route


def patched(change):
    return [sys.executable, "-c", f"{change}\nfrom bot.cli.app import app\napp()"]
