import json
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from keno.casino.core.casino import Casino
from keno.maintenance import locations
from tests.bot.cli.conftest import keno_bot
from tests.keno.conftest import POSTGRES, TABLES, Clock
from tests.keno.maintenance.history import ANN, CAT, alter, bet, play_a_while

pytestmark = [pytest.mark.database, pytest.mark.slow]


async def fill(location):
    async with locations.opened(location) as database:
        await play_a_while(await Casino.open(database, TABLES, clock=(clock := Clock())), clock)


@pytest.fixture
async def played(location):
    await fill(location)
    Path(".env").write_text(f"KENO_DATABASE={location}\n")
    return location


async def test_audit_passes_and_then_names_an_altered_bankroll(played):
    code, said = await keno_bot("audit")
    assert (code, said.splitlines()[-1]) == (0, "Nothing is wrong in 3 bankrolls, 41 rounds and 1 live draw.")
    async with locations.opened(played) as database:
        await alter(database, f"UPDATE wallets SET bankroll = 1000000 WHERE player = {ANN}")
    code, said = await keno_bot("audit")
    assert code == 1
    assert "Player 1 in server 900: the bankroll is $10,000" in said
    assert "Found 1 fault in" in said


async def test_backup_and_restore(played):
    assert (await keno_bot("backup", "monday.db")).code == 0
    code, said = await keno_bot("backup", "monday.db")
    assert (code, "exists already" in said) == (1, True)
    async with locations.opened(played) as database:
        await bet(await Casino.open(database, TABLES), CAT, "later")
    code, said = await keno_bot("restore", "monday.db")
    assert code == 0
    assert "refunded 1 unplayed live ticket." in said
    assert "Ask your players" not in said
    assert "41 rounds" in (await keno_bot("audit")).said
    kept = said.split(" days as ")[1].strip()
    assert "42 rounds" in (await keno_bot("audit", KENO_DATABASE=kept)).said


async def test_export_writes_a_players_data_but_over_nothing(played):
    assert (await keno_bot("export", str(ANN), "ann")).code == 0
    assert len(json.loads(Path("ann/keno-data.json").read_text())["rounds"]) == 34
    assert Path("ann/keno-ledger.csv").exists()
    assert await keno_bot("export", "2", "ann") == (
        1,
        "keno-bot: ann is in use. Name a new or empty folder.\n",
    )
    assert await keno_bot("export", "77", "other") == (1, "keno-bot: Nothing is stored under the id 77.\n")


@pytest.mark.skipif(not POSTGRES, reason="needs KENO_TEST_POSTGRES")
async def test_copy_to_audits_the_copy_and_hides_the_password(location):
    await fill("data/keno.db")
    code, said = await keno_bot("copy-to", location)
    assert (code, "Nothing is wrong in 3 bankrolls" in said) == (0, True)
    code, said = await keno_bot("copy-to", location)
    assert (code, "is not empty" in said, "@" in said) == (1, True, False)
    code, said = await keno_bot("copy-to", location.replace("@", "hunter2@"))
    assert (code, "password authentication failed" in said, "hunter2" in said) == (78, True, False)


@pytest.mark.skipif(not POSTGRES, reason="needs the postgres extra")
async def test_a_server_that_is_down_exits_1():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"postgresql://keno:hunter2@127.0.0.1:{closed.getsockname()[1]}/keno"
        code, said = await keno_bot("audit", KENO_DATABASE=url)
    assert (code, len(said.splitlines()), "hunter2" in said) == (1, 1, False)


@pytest.mark.parametrize(
    "command", ["audit", "backup copy.db", "export 1 out", "copy-to postgresql://127.0.0.1/keno"]
)
async def test_a_missing_database_is_not_made(command, home):
    code, said = await keno_bot(*command.split())
    assert code == 78
    assert f"There is no database at {home / 'data' / 'keno.db'}" in said
    assert list(home.iterdir()) == []


async def test_help_lists_the_tools():
    code, said = await keno_bot("--help")
    assert code == 0
    assert all(name in said for name in ("audit", "backup", "restore", "copy-to", "doctor", "export", "demo"))


def python(script):
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)


def test_the_command_line_loads_nothing_heavy_by_itself():
    loaded = python("import sys, bot.cli.app; print(*sys.modules)").stdout.split()
    assert "typer" in loaded
    assert not {"discord", "pydantic", "rich", "aiosqlite"}.intersection(loaded)


def test_the_demo_says_which_extra_it_needs():
    ran = python("import sys; sys.modules['simcord'] = None; from bot.cli.app import app; app(['demo'])")
    assert (ran.returncode, 'pip install ".[demo]"' in ran.stderr) == (78, True)


@pytest.mark.parametrize("command", ["backup", "restore", "export 1"])
async def test_a_url_in_place_of_a_path_is_refused_without_its_password(played, command):
    code, said = await keno_bot(*command.split(), "postgresql://keno:hunter2@127.0.0.1/keno")
    assert (code, "takes a path" in said, "hunter2" in said) == (78, True, False)


async def test_a_backup_that_could_not_be_restored_is_reported(played):
    async with locations.opened(played) as database:
        await alter(database, "UPDATE wallets SET bankroll = 1")
    code, said = await keno_bot("backup", "copy.db")
    assert (code, "restore would refuse it" in said, "Backed up" in said) == (1, True, False)


async def test_restoring_over_an_unrelated_database_warns_of_lost_breaks(played):
    await fill("unrelated.db")
    code, said = await keno_bot("restore", "unrelated.db")
    assert (code, "unrelated to this backup" in said, "Ask your players" in said) == (0, True, True)
