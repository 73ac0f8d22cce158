"""A bot that has run before does not start on an empty database."""

import shutil
from pathlib import Path

import pytest

from keno.maintenance.backup import BackupFolder
from tests.bot.cli.conftest import bet, ends, keno_bot
from tests.rig import GUILD, KENO_BOT

pytestmark = pytest.mark.process


async def play_once(discord, folder, **settings):
    folder.mkdir(exist_ok=True)
    await discord.launch(KENO_BOT, folder, **settings)
    await bet(discord, 1)
    await discord.until(BackupFolder(str(folder / "data" / "keno.db")).dailies)
    await discord.stop()


@pytest.mark.parametrize("settings", [{}, {"KENO_DEV_GUILD": str(GUILD)}])
async def test_another_folder_is_refused_and_left_empty(discord, home, settings):
    await play_once(discord, home / "first")
    code, log = await ends(discord, home, **settings)
    assert (code, discord.gateway.identifies) == (78, 1)
    assert all(
        remedy in log for remedy in ("set KENO_DATABASE", "keno-bot restore", "keno-bot create-database")
    )
    assert not (home / "data").exists()


@pytest.mark.parametrize("lose", [Path.unlink, lambda file: file.write_bytes(b"")])
async def test_a_lost_file_is_refused_and_the_advised_restore_works(discord, home, lose):
    await play_once(discord, home)
    lose(Path("data/keno.db"))
    code, log = await ends(discord, home)
    assert code == 78
    assert (await keno_bot("restore", log.split("keno-bot restore ")[1].splitlines()[0])).code == 0
    await play_once(discord, home)


async def test_starting_afresh_is_asked_for_and_replaces_nothing(discord, home, location):
    await play_once(discord, home / "first")
    assert (await ends(discord, home, KENO_DATABASE=location))[0] == 78
    assert (await keno_bot("create-database", KENO_DATABASE=location)).code == 0
    await discord.launch(KENO_BOT, home, KENO_DATABASE=location)
    await bet(discord, 1)
    await discord.stop()
    assert (await keno_bot("create-database", KENO_DATABASE=location)).code == 1
    assert "1 round " in (await keno_bot("audit", KENO_DATABASE=location)).said


async def test_a_token_that_another_bot_used_starts_as_new(discord, home):
    command = {"id": "1", "application_id": "2", "name": "ping", "description": "Pong", "type": 1}
    discord.commands["global"] = [command]
    await discord.launch(KENO_BOT, home)
    assert "Made a new, empty database" in discord.process.log


async def test_data_that_moved_away_from_the_path_in_env_is_named(discord, home):
    (old := home / "old").mkdir()
    (old / ".env").write_text(f"KENO_DATABASE='{old}/data/keno.db'\n")
    await play_once(discord, old)
    new = Path(shutil.move(old, home / "new"))
    for arguments, expected in (((), 78), (("doctor",), 1)):
        code, log = await ends(discord, new, *arguments)
        assert code == expected
        assert f"there is one at {new}/data/keno.db. To use it, set KENO_DATABASE=data/keno.db" in log
    assert not old.exists()
