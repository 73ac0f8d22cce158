"""The real process on a platform that sets PORT, and on a machine where PORT is another program's."""

import signal
import socket
from pathlib import Path

import psutil
import pytest

from tests.bot.cli.conftest import bet, get
from tests.rig import KENO_BOT

pytestmark = pytest.mark.process


def listening(discord):
    sockets = psutil.Process(discord.process.child.pid).net_connections()
    return [(each.laddr.ip, str(each.laddr.port)) for each in sockets if each.status == psutil.CONN_LISTEN]


async def test_the_platform_gets_its_answer_and_nothing_else(discord, home, port):
    await discord.launch(KENO_BOT, home, PORT=port)
    assert listening(discord) == [("0.0.0.0", port)]
    assert await get(port, "") == await get(port, "healthz") == (200, "ok")
    assert (await get(port, "metrics"))[0] == 404
    assert await discord.stop(signal.SIGTERM) == 0


async def test_the_platform_is_not_told_to_restart_a_bot_whose_backups_fail(discord, home, port):
    Path("data").mkdir()
    Path("data/keno-backups").write_text("in the way")
    await discord.launch(KENO_BOT, home, PORT=port)
    await discord.until(lambda: "backup failed" in discord.process.log)
    assert await get(port, "healthz") == (200, "ok")


async def test_a_host_who_chose_that_port_for_the_metrics_keeps_them(discord, home, port):
    await discord.launch(KENO_BOT, home, PORT=port, KENO_METRICS_PORT=port)
    assert listening(discord) == [("127.0.0.1", port)]
    assert (await get(port, "metrics"))[0] == 200


async def test_a_port_in_the_env_file_opens_nothing(discord, home, port):
    Path(".env").write_text(f"PORT={port}")
    await discord.launch(KENO_BOT, home)
    assert listening(discord) == []


@pytest.mark.parametrize("value", ["{taken}", "", "0", "65536", "/run/web.sock"])
async def test_a_port_that_cannot_be_used_does_not_stop_the_bot(discord, home, value):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        await discord.launch(KENO_BOT, home, PORT=value.format(taken=taken.getsockname()[1]))
        assert "You matched" in (await bet(discord, 1)).text
    assert listening(discord) == []
