"""The host can see whether the real process is well: by `status`, over HTTP and by a direct message."""

import asyncio
import re
import signal
import socket
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from bot.core.admission import MOST_FOR_ONE
from tests.bot.cli.conftest import TICKET, add_routes, bet, ends, get, keno_bot, patched
from tests.rig import GUILD, KENO_BOT, OWNER, Failure, Route, payloads, player

pytestmark = pytest.mark.process
TELL_AFTER = 0.3
HURRIED = patched(
    f"""from bot.cli import monitor
from keno.store import sqlite
monitor.LOOK_SECONDS = monitor.HEARTBEAT_SECONDS = sqlite.LOCK_WAIT_SECONDS = 0.1
monitor.TELL_OWNER_AFTER = dict.fromkeys(monitor.TELL_OWNER_AFTER, {TELL_AFTER})"""
)


async def status_once(words):
    async with asyncio.timeout(60):
        while not re.search(words, (ran := await keno_bot("status")).said, re.DOTALL):
            await asyncio.sleep(0.1)
    return ran


async def until_a_second_message_is_overdue(discord):
    """Waits for the bot to report at a time by which it has had several chances to tell its owner again."""
    overdue = time.time() + 2 * TELL_AFTER
    await discord.until(lambda: next(Path("data").glob("*status.json")).stat().st_mtime > overdue)


async def metrics(port):
    return {
        " ".join([sample.name, *sample.labels.values()]): sample.value
        for family in text_string_to_metric_families((await get(port, "metrics"))[1])
        for sample in family.samples
    }


@pytest.fixture
def messaged(discord):
    """The users with whom the bot has opened a direct message."""
    users = []

    def open_channel(query, body):
        users.append(int(body["recipient_id"]))
        return {"id": "555555555", "type": 1, "recipients": [payloads.user(users[-1])]}

    add_routes(discord, {"users/@me/channels": open_channel})
    return users


async def test_status_from_before_the_start_to_after_a_crash(discord, home, location):
    assert (await keno_bot("status", KENO_DEV_GUILD="mine")).code == 1
    Path(".env").write_text(f"KENO_DATABASE={location}")
    code, said = await keno_bot("status")
    assert (code, "is not running" in said, [*home.iterdir()]) == (1, True, [home / ".env"])
    await discord.launch(HURRIED, home)
    await status_once(r"connected and well.*Servers +1\n.*none since it started.*none is open")
    await bet(discord, 1)
    await discord.slash(player(1), "keno live", {"amount": "1", "numbers": "3 14 15"})
    assert (await status_once(r"well.*round +20\d\d.*draw +20\d\d.*backup +20\d\d")).code == 0
    await discord.stop(signal.SIGKILL)
    code, said = await keno_bot("status")
    assert (code, "is not running" in said) == (1, True)


async def test_a_bot_that_is_stuck_is_not_well(discord, home):
    await discord.launch(HURRIED, home)
    await status_once("connected and well")
    discord.process.child.send_signal(signal.SIGSTOP)
    impatient = patched("from bot.cli import status; status.SILENT_SECONDS = 0.01")
    code, said = await ends(discord, home, "status", command=impatient)
    assert (code, "stopped reporting" in said) == (1, True)


async def test_a_bot_that_has_lost_the_gateway_is_not_well(discord, home, port):
    await discord.launch(HURRIED, home, KENO_METRICS_PORT=port)
    await status_once("connected and well")
    back, serve = asyncio.Event(), discord.gateway.serve

    async def serve_once_back(request):
        await back.wait()
        return await serve(request)

    discord.gateway.serve = serve_once_back
    async with discord.gateway.outage():
        pass  # the connection drops as this ends
    assert (await status_once("not connected to Discord")).code == 1
    assert await get(port, "healthz") == (503, "It is not connected to Discord.")
    back.set()
    assert (await status_once("connected and well")).code == 0


async def test_the_metrics_count_play_on_loopback_and_name_nobody(discord, home, port):
    await discord.launch(KENO_BOT, home, KENO_METRICS_PORT=port)
    await bet(discord, 1)
    await discord.slash(player(2), "keno bet", {"amount": "1", "numbers": "3 14 15", "rounds": 4})
    await discord.slash(player(3), "keno bet", {"amount": "999999999", "numbers": "3 14 15"})
    await status_once(r"connected and well.*backup +20\d\d")
    assert await get(port, "healthz") == (200, "ok")
    text, values = (await get(port, "metrics"))[1], await metrics(port)
    expected = {
        "keno_rounds_total": 5,
        "keno_setbacks_total refused": 1,
        "keno_setbacks_total failed": 0,
        "keno_reply_seconds_count": 3,
        "keno_queue_depth": 0,
        "keno_servers": 1,
        "keno_healthy": 1,
    }
    assert {name: values[name] for name in expected} == expected
    assert 0 <= values["keno_backup_age_seconds"] < 600 and "keno_gateway_latency_seconds" in values
    assert not any(str(id) in text for id in (GUILD, player(1), player(2), player(3)))
    sockets = psutil.Process(discord.process.child.pid).net_connections()
    assert [each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN] == ["127.0.0.1"]


async def test_the_metrics_count_a_flood_an_error_and_a_lost_answer(discord, home, port):
    async def counted(kind, count):
        async with asyncio.timeout(60):
            while (await metrics(port))[f"keno_setbacks_total {kind}"] != count:
                await asyncio.sleep(0.05)

    await discord.launch(HURRIED, home, KENO_METRICS_PORT=port)
    await bet(discord, 1)
    discord.fail(Route.CALLBACK, Failure.UNKNOWN_INTERACTION)
    await discord.begin(player(2), "keno bet", TICKET)
    await counted("undelivered", 1)
    with closing(sqlite3.connect("data/keno.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        await discord.begin(player(3), "keno bet", TICKET)
        await counted("failed", 1)
    with discord.holding_callbacks():
        for _ in range(2 * MOST_FOR_ONE + 3):
            await discord.begin(player(4), "keno bet", TICKET)
        await counted("busy", MOST_FOR_ONE)
        await counted("dropped", 3)


async def test_without_a_port_prometheus_is_not_loaded(discord, home):
    await discord.launch(patched("import sys; sys.modules['prometheus_client'] = None"), home)
    assert "You matched" in (await bet(discord, 1)).text


async def test_a_port_in_use_is_a_set_up_fault(discord, home):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        code, log = await ends(discord, home, KENO_METRICS_PORT=str(taken.getsockname()[1]))
    assert (code, "Change KENO_METRICS_PORT" in log, discord.gateway.identifies) == (78, True, 0)


async def test_the_owner_is_told_once_of_each_outage_of_the_database(discord, home, messaged):
    await discord.launch(HURRIED, home)
    for outages in (1, 2):
        await status_once(r"connected and well.*backup +20\d\d")
        with closing(sqlite3.connect("data/keno.db")) as other:
            other.execute("BEGIN IMMEDIATE")
            await discord.until(lambda outages=outages: len(discord.posts) == outages)
            await until_a_second_message_is_overdue(discord)
            assert (await status_once("Its database is failing")).code == 1
        assert len(discord.posts) == outages
    assert set(messaged) == {OWNER}
    assert "Its database is failing" in discord.posts[0].data["content"]


async def test_a_teams_owner_is_told_of_failing_backups_once_despite_a_restart(
    discord, home, messaged, monkeypatch
):
    team = {"id": "7", "name": "Team", "icon": None, "owner_user_id": str(player(9)), "members": []}
    application = payloads.application() | {"team": team}
    monkeypatch.setattr(payloads, "application", lambda: application)
    Path("data").mkdir()
    Path("data/keno-backups").write_text("in the way")
    for _ in range(2):
        await discord.launch(HURRIED, home)
        await discord.until(lambda: discord.posts)
        assert (await status_once("not well. Its daily backup is failing")).code == 1
        await until_a_second_message_is_overdue(discord)
        await discord.stop()
    assert (messaged, len(discord.posts)) == ([player(9)], 1)
