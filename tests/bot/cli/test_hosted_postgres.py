"""PostgreSQL as hosts rent it: behind PgBouncer, with other clients' options in its URL, or not in UTF-8."""

import asyncio
import os
import shutil
import socket
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import pytest

from keno.casino.core.casino import Casino
from keno.maintenance import locations
from keno.maintenance.audit import audit_database
from keno.store.database import StoreError, Unavailable
from tests.bot.cli.conftest import bet, keno_bot
from tests.keno.conftest import POSTGRES, TABLES, Clock, new_database
from tests.keno.maintenance import history
from tests.rig import KENO_BOT

pytestmark = [pytest.mark.database, pytest.mark.skipif(not POSTGRES, reason="needs KENO_TEST_POSTGRES")]
PGBOUNCER = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")


@pytest.fixture(params=["session", "transaction"])
async def pooled(request):
    """The URL of an empty database behind a PgBouncer with its default settings."""
    if not PGBOUNCER:
        pytest.skip("needs pgbouncer")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    async with new_database() as url:
        direct = urlsplit(url)
        with TemporaryDirectory() as folder:  # it refuses to run as root, and must be able to read this
            Path(folder).chmod(0o755)
            Path(folder, "users").write_text(f'"{direct.username}" "{direct.password}"')
            Path(folder, "ini").write_text(
                f"[databases]\nkeno = host={direct.hostname} port={direct.port} dbname={direct.path[1:]}\n"
                f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
                f"auth_type = scram-sha-256\nauth_file = users\npool_mode = {request.param}\n"
                "server_round_robin = 1\n"  # so that whatever relies on a session soon meets another
            )
            as_user = [] if os.getuid() else ["--user", "nobody"]
            with subprocess.Popen([PGBOUNCER, "--quiet", *as_user, "ini"], cwd=folder) as pooler:
                try:
                    await listening(port)
                    yield f"postgresql://{direct.username}:{direct.password}@127.0.0.1:{port}/keno"
                finally:
                    pooler.kill()


async def listening(port):
    async with asyncio.timeout(30):
        while True:
            with socket.socket() as client:
                if not client.connect_ex(("127.0.0.1", port)):
                    return
            await asyncio.sleep(0.02)


async def test_two_casinos_share_a_pooler(pooled):
    async with locations.opened(pooled) as first, locations.opened(pooled) as second:
        casinos = [await Casino.open(database, TABLES, clock=Clock()) for database in (first, second)]

        async def play(player):
            casino = casinos[player % 2]
            for key in "abc":
                await history.bet(casino, player, key)
                await casino.read(history.caller(player))
            assert not (await audit_database(casino.database)).faults

        await asyncio.gather(*map(play, range(1, 21)))
        assert (await audit_database(first)).rounds == 60
        async with first.transaction() as sql:
            assert await sql.one(str, "SHOW lock_timeout") == "5s"
        assert await first.reader.one(str, "SHOW lock_timeout") == "0"  # nothing is left for other clients


@pytest.mark.process
async def test_the_bot_and_its_tools_work_through_a_pooler(discord, home, pooled):
    Path(".env").write_text(f"KENO_DATABASE={pooled}")
    for copy in ("first.db", "second.db"):
        await discord.launch(KENO_BOT, home)
        results = await asyncio.gather(*(bet(discord, who) for who in range(30)))
        assert all("You matched" in result.text for result in results)
        assert (await keno_bot("backup", copy)).code == 0
        code, said = await keno_bot("restore", copy)
        assert (code, "PostgreSQL's own address" in said) == (1, True)
        assert await discord.stop() == 0
    assert discord.process.log.count("Replaced every unrevealed seed") == 1  # at the very first start
    assert "Nothing is wrong in 30 bankrolls, 60 rounds" in (await keno_bot("audit")).said


async def test_what_a_pooler_refuses_is_a_set_up_fault(pooled):
    for url in (f"{pooled}?search_path=keno", f"{pooled}x", pooled.replace("@", "x@")):
        code, said = await keno_bot("audit", KENO_DATABASE=url)
        assert (code, "the URL." in said, urlsplit(url).password in said) == (78, True, False)


@pytest.mark.parametrize(
    "options", ["connect_timeout=10", "channel_binding=prefer&sslmode=prefer", "keepalives=1&pgbouncer=true"]
)
async def test_other_clients_options_are_taken(location, options):
    assert not await locations.has_data(f"{location}&{options}")


@pytest.mark.parametrize(
    ("options", "remedy"),
    [
        ("channel_binding=require", "no channel_binding. Remove that option"),
        ("gssencmode=require", "no gssencmode. Remove that option"),
        ("colour=red", '"colour". Remove that option'),
        ("connect_timeout=soon", "a whole number"),
    ],
)
async def test_an_option_that_cannot_be_honoured_is_named(location, options, remedy):
    with pytest.raises(StoreError, match=remedy) as raised:
        await locations.has_data(f"{location}&{options}")
    assert not isinstance(raised.value, Unavailable)


async def test_a_database_that_cannot_hold_every_character_is_refused():
    async with new_database("LATIN1") as url:
        code, said = await keno_bot("create-database", KENO_DATABASE=url)
    assert (code, "createdb --encoding UTF8" in said) == (78, True)
