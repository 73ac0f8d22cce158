"""The real process, from its first start to its last signal."""

import asyncio
import os
import re
import signal
import socket
import termios
from pathlib import Path

import pytest
from discord import Permissions

from bot.core.permissions import INVITED_WITH
from keno.casino.core.casino import Casino
from keno.maintenance import locations
from keno.maintenance.backup import BackupFolder
from tests.bot.cli.conftest import TICKET, bet, ends, keno_bot, patched
from tests.keno.conftest import POSTGRES, TABLES
from tests.keno.maintenance.history import alter
from tests.rig import KENO_BOT, TOKEN, Failure, Route, StandIn, payloads, player

pytestmark = pytest.mark.process


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
async def test_it_says_which_database_it_made_or_found_and_exits_0(discord, home, how):
    for said in ("Made a new, empty database:", "Using the database"):
        await discord.launch(KENO_BOT, home)
        await bet(discord, 1)
        assert await discord.stop(how) == 0
        assert f"{said} {home / 'data' / 'keno.db'}" in discord.process.log
    assert "2 rounds" in (await keno_bot("audit")).said


@pytest.mark.parametrize("module", ["pydantic", "bot.client"])
async def test_a_signal_while_it_loads_exits_0(discord, home, module):
    signal_there = f"""import signal, sys
sys.addaudithook(lambda event, of: event == "import" and of[0] == "{module}" and signal.raise_signal(15))"""
    assert (await ends(discord, home, command=patched(signal_there)))[0] == 0
    assert discord.gateway.identifies == 0


async def test_a_signal_while_it_logs_in_exits_0(discord, home):
    discord.round_trip = 60
    await discord.spawn(KENO_BOT, home)
    await discord.until(lambda: discord.calls)
    assert await discord.stop() == 0


async def test_a_signal_lets_the_rounds_in_hand_reach_their_players(discord, home):
    await discord.launch(KENO_BOT, home)
    discord.fail(Route.CALLBACK, Failure.RATE_LIMIT, times=20, retry_after=1)
    exchanges = [await discord.begin(player(who), "keno bet", TICKET) for who in range(20)]
    await discord.until(lambda: discord.faults[0].struck == 20)
    assert await discord.stop() == 0
    for exchange in exchanges:
        assert "You matched" in (await exchange.public(timeout=1)).text
    assert "20 rounds" in (await keno_bot("audit")).said


async def test_it_runs_without_rich(discord, home):
    await discord.launch(patched("import sys; sys.modules['rich.console'] = None"), home)
    assert "You matched" in (await bet(discord, 1)).text


async def test_files_made_by_hand_become_private(discord, home):
    async with locations.opened(location := str(home / "keno.db")) as database:
        await Casino.open(database, TABLES)
        (home / ".env").write_text("KENO_DATABASE=keno.db\n")
        (BackupFolder(location).make_folder() / "mine.db").touch()
        for path in home.rglob("*"):
            path.chmod(0o755)
        await discord.launch(KENO_BOT, home)
        await discord.until(BackupFolder(location).dailies)
        modes = {path.name: path.stat().st_mode & 0o077 for path in home.rglob("*") if path.name != "bot.log"}
    assert {".env", "keno.db", "keno.db-wal", "keno.db-shm", "keno-backups", "mine.db"} < modes.keys()
    assert set(modes.values()) == {0}


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"DISCORD_TOKEN": ""}, "There is no DISCORD_TOKEN"),
        ({"DISCORD_TOKEN": "an.old.token"}, "Discord rejected the token"),
        ({"KENO_SHARD_IDS": "1"}, "It needs KENO_SHARD_COUNT"),
        ({"KENO_DATABASE": "postgresql//keno:hunter2@127.0.0.1/keno"}, "such as postgresql://"),
        ({"KENO_DATABASE": "."}, "is a folder"),
        ({"KENO_DATABASE": "notes.txt"}, "not a database"),
        ({"KENO_DATABASE": "mysql://keno:hunter2@127.0.0.1/keno"}, "starts with postgresql://"),
    ],
)
async def test_a_set_up_fault_exits_78(discord, home, settings, said):
    Path("notes.txt").write_text("words " * 99)
    code, log = await ends(discord, home, **settings)
    assert code == 78
    assert said in log.splitlines()[-1]
    assert "an.old.token" not in log and "hunter2" not in log


async def test_a_broken_table_or_a_newer_database_exits_78(discord, home, location):
    async with locations.opened(location) as database:
        await Casino.open(database, TABLES)
        await alter(database, "INSERT INTO migrations VALUES (99)")
    code, log = await ends(discord, home, KENO_DATABASE=location)
    assert (code, "Upgrade Keno" in log) == (78, True)
    Path("data/paytables").mkdir(parents=True)
    Path("data/paytables/rich.toml").write_text("[pays]\n1 = { 1 = 5 }")
    code, log = await ends(discord, home)
    assert (code, "rich.toml: row 1" in log) == (78, True)


async def test_a_broken_translation_exits_78(discord, home):
    Path("data").mkdir(exist_ok=True)
    Path("data/de.po").write_text('msgid "Won {prize}"\nmsgstr "{Preis}"')
    code, log = await ends(discord, home)
    assert (code, "de.po, line 1: the translation has {Preis}" in log) == (78, True)


async def test_a_server_that_the_bot_is_not_in_exits_78(discord, home):
    discord.fail("* applications/*/guilds/*/commands", Failure.FORBIDDEN, times=None)
    code, log = await ends(discord, home, KENO_DEV_GUILD="123456789012345678")
    assert (code, "123456789012345678" in log.splitlines()[-1]) == (78, True)


async def test_a_network_that_is_down_exits_1(discord, home):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        code, log = await ends(discord, home, STAND_IN_PORT=str(closed.getsockname()[1]))
    assert (code, "Discord can't be reached" in log.splitlines()[-1]) == (1, True)


async def test_a_second_process_on_one_file_is_refused_until_the_first_is_killed(discord, home):
    await discord.launch(KENO_BOT, home)
    (other := home / "other").mkdir()
    code, log = await ends(discord, other, KENO_DATABASE="../data/keno.db")
    assert (code, "Another keno-bot is using" in log) == (78, True)
    await discord.stop(signal.SIGKILL)
    await discord.launch(KENO_BOT, home)
    assert "You matched" in (await bet(discord, 1)).text


@pytest.mark.parametrize("kind", ["file", "server"])
async def test_200_players_bet_during_a_backup_and_restore_waits_for_the_bot(discord, home, location, kind):
    if kind == "server" and not POSTGRES:
        pytest.skip("needs KENO_TEST_POSTGRES")
    Path(".env").write_text(f"KENO_DATABASE={location if kind == 'server' else ''}\n")
    await discord.launch(KENO_BOT, home)
    await bet(discord, 0)
    backup, rounds = asyncio.create_task(keno_bot("backup", "copy.db")), 1
    while not backup.done():
        results = await asyncio.gather(*(bet(discord, rounds + who) for who in range(200)))
        assert all("You matched" in result.text for result in results)
        rounds += 200
    assert backup.result().code == 0
    assert f"{rounds:,} rounds" in (await keno_bot("audit")).said
    code, said = await keno_bot("restore", "copy.db")
    assert (code, "Another keno-bot is using" in said) == (78, True)
    assert await discord.stop() == 0
    assert (await keno_bot("restore", "copy.db")).code == 0
    await discord.launch(KENO_BOT, home)
    await bet(discord, 0)
    assert (await keno_bot("audit")).code == 0


async def test_only_the_process_with_shard_0_upgrades_and_it_backs_up_first(discord, home, location):
    async with locations.opened(location) as database:
        await Casino.open(database, TABLES)
    newer = patched(
        "from keno.store import schema; schema.MIGRATIONS.append('CREATE TABLE later (id INTEGER)')"
    )
    backups, second = BackupFolder(location), {"KENO_SHARD_COUNT": "2", "KENO_SHARD_IDS": "1"}
    code, log = await ends(discord, home, command=newer, KENO_DATABASE=location, **second)
    assert (code, "has shard 0 first" in log, backups.copies()) == (1, True, [])
    await discord.launch(newer, home, KENO_DATABASE=location)
    (before,) = backups.folder.glob("*_before-upgrade.db")
    assert (await keno_bot("audit", KENO_DATABASE=str(before))).code == 0


async def test_a_process_without_shard_0_makes_no_daily_backup(home):
    async with StandIn(guilds=2, shards=2) as discord:
        await discord.launch(KENO_BOT, home, shards=[1], KENO_SHARD_COUNT="2", KENO_SHARD_IDS="1")
        assert await discord.stop() == 0
    assert not (home / "data" / "keno-backups").exists()


class Terminal:
    def __init__(self):
        self.keyboard, self.screen = os.openpty()
        self.shown = ""
        self.command = ["sh", "-c", 'exec "$0" <"$1" >"$1"', *KENO_BOT, os.ttyname(self.screen)]
        asyncio.get_running_loop().add_reader(self.keyboard, self.read)

    def hides_typing(self):
        return not termios.tcgetattr(self.screen)[3] & termios.ECHO

    def read(self):
        self.shown += os.read(self.keyboard, 4096).decode()


@pytest.fixture
async def terminal():
    yield (opened := Terminal())
    asyncio.get_running_loop().remove_reader(opened.keyboard)
    os.close(opened.keyboard)
    os.close(opened.screen)


async def test_the_guided_set_up_writes_env_and_starts_the_bot(discord, home, terminal):
    Path(".env").write_text("\ufeffDISCORD_TOKEN=\r\n# mine\r\nOTHER=1", "utf-8")
    bot = await discord.spawn(terminal.command, home, DISCORD_TOKEN="")
    for asked, typed in enumerate(("a-client-secret", f" Bot {TOKEN} "), 1):
        await discord.until(lambda asked=asked: terminal.shown.count("Token:") == asked)
        await discord.until(terminal.hides_typing)  # turning that on discards what was typed before
        os.write(terminal.keyboard, f"{typed}\n".encode())
    await discord.connected(bot)
    assert "three parts" in terminal.shown
    assert TOKEN not in terminal.shown
    assert Path(".env").read_text().splitlines() == [
        *(f"DISCORD_TOKEN={TOKEN}", "# mine", "OTHER=1"),
        "KENO_DATABASE='data/keno.db'",
    ]
    assert Path(".env").stat().st_mode & 0o777 == 0o600


async def test_ctrl_c_leaves_the_guided_set_up_with_nothing_written(discord, home, terminal):
    await discord.spawn(terminal.command, home, DISCORD_TOKEN="")
    await discord.until(lambda: "Token:" in terminal.shown)
    assert await discord.stop(signal.SIGINT) == 0
    assert [path.name for path in home.iterdir()] == ["bot.log"]


async def test_doctor_before_and_after_the_first_start(discord, home):
    code, said = await ends(discord, home, "doctor")
    assert (code, said.count("MEND"), "Start keno-bot, which registers them" in said) == (1, 1, True)
    assert not (home / "data").exists() and not any(discord.commands.values())
    await discord.launch(KENO_BOT, home)
    await discord.until(lambda: discord.commands)
    code, said = await ends(discord, home, "doctor")
    assert (code, said.count("ok  "), discord.gateway.identifies) == (0, 10, 1)
    assert "first five minutes" in said and said.splitlines()[-1].startswith("  [ ] ")
    offered = {
        f"/{top['name']} {each['name']}" for top in discord.commands["global"] for each in top["options"]
    }
    assert set(re.findall(r"(?<= )/keno[\w-]* \w+", said)) <= offered


async def test_doctor_names_every_fault_at_once(discord, home):
    Path("data/paytables").mkdir(parents=True)
    Path("data/paytables/mine.toml").write_text("[pays")
    Path("data/keno.db").write_text("words " * 99)
    Path("data/keno.db").chmod(0o644)
    code, said = await ends(discord, home, "doctor", DISCORD_TOKEN="an.old.token")
    mends = [line.split(":")[0] for line in said.splitlines() if line.startswith("MEND")]
    assert (code, mends) == (1, ["MEND  Pay tables", "MEND  Token", "MEND  Database", "MEND  File access"])


async def test_doctor_finds_an_endpoint_left_in_the_portal(discord, home, monkeypatch):
    application = payloads.application() | {"interactions_endpoint_url": "https://old.example/hook"}
    monkeypatch.setattr(payloads, "application", lambda: application)
    code, said = await ends(discord, home, "doctor")
    assert (code, "clear the Interactions Endpoint URL" in said) == (1, True)


def installs(*scopes, permissions=INVITED_WITH):
    defaults = {"scopes": scopes, "permissions": str(permissions.value)}
    return {"integration_types_config": {"0": {"oauth2_install_params": defaults}}}


@pytest.mark.parametrize(
    ("portal", "mend"),
    [
        (installs("applications.commands"), "add the scope bot"),
        ({"install_params": {"scopes": ["applications.commands"], "permissions": "0"}}, "View Channel, Send"),
        (
            installs("bot", permissions=INVITED_WITH ^ Permissions(attach_files=True)),
            "permissions Attach Files.",
        ),
        ({"integration_types_config": {"1": {}}}, "tick Guild Install"),
        ({"bot_require_code_grant": True}, "turn off Requires OAuth2 Code Grant"),
        (installs("applications.commands", "bot"), "ok    Installing"),
        (installs("applications.commands") | {"bot_public": False}, "ok    Installing"),
    ],
)
async def test_doctor_checks_how_the_portal_installs_the_bot(discord, home, monkeypatch, portal, mend):
    application = payloads.application() | portal
    monkeypatch.setattr(payloads, "application", lambda: application)
    said = (await ends(discord, home, "doctor"))[1]
    assert mend in said and ("MEND  Installing" in said) != mend.startswith("ok")


async def test_doctor_says_why_there_is_no_good_backup(discord, home):
    await discord.launch(KENO_BOT, home)
    await bet(discord, 1)
    await discord.until((backups := BackupFolder(location := str(home / "data" / "keno.db"))).dailies)
    await discord.stop()
    (daily,) = backups.dailies()
    daily.write_bytes(b"junk" * 999)
    assert "MEND  Backups" in (await ends(discord, home, "doctor"))[1]
    daily.unlink()
    async with locations.opened(location) as database:
        await alter(database, "UPDATE wallets SET bankroll = 1")
    await discord.launch(KENO_BOT, home)
    await discord.until(backups.last_failure.exists)
    assert "Backed up" not in discord.process.log
    code, said = await ends(discord, home, "doctor")
    assert (code, said.count("fails its audit"), "the daily backup is failing" in said) == (1, 2, True)


async def test_a_stop_is_not_lost_when_the_library_swallows_a_cancellation(discord, home):
    """As `asyncio.wait_for` does in Python 3.11, if what it waits for ends at that moment."""
    swallowing = """import asyncio, contextlib, discord
async def connect(client):
    print("connecting", flush=True)
    with contextlib.suppress(asyncio.CancelledError):
        await asyncio.Event().wait()
    await asyncio.Event().wait()
discord.AutoShardedClient.connect = connect"""
    bot = await discord.spawn(patched(swallowing), home)
    await discord.until(lambda: "connecting" in bot.log)
    assert await discord.stop() == 0
