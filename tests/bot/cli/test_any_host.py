"""The ways in which hosts start the bot, and the remedies for what their machines get wrong."""

import asyncio
import os
import re
import ssl
import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.bot.cli.conftest import bet, ends, patched

ROOT = Path(__file__).parents[3]


@pytest.mark.process
@pytest.mark.parametrize("arguments", [["-m", "bot"], [str(ROOT / "app.py")]])
async def test_python_starts_it_as_a_module_or_from_one_file(discord, home, arguments):
    await discord.launch([sys.executable, *arguments], home)
    assert "You matched" in (await bet(discord, 1)).text
    assert await discord.stop() == 0


@pytest.mark.parametrize("command", ["keno", "keno-bot"])
def test_both_commands_give_the_version(command):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    said = subprocess.check_output([Path(sys.executable).with_name(command), "--version"], text=True)
    assert said == f"Keno {version}\n"


@pytest.mark.parametrize(
    ("closed", "mode"), [("data", 0o555), ("data", 0), ("data/keno.db", 0o444), (".", 0o555)]
)
def test_the_remedy_for_data_that_is_closed_to_the_user_works(closed, mode):
    # Root may write anywhere, so it becomes nobody, once it has read the code.
    as_ordinary_user = patched(
        "import os, concurrent.futures.thread, bot.cli.app, bot.cli.tools; os.getuid() or os.setuid(65534)"
    )
    with TemporaryDirectory() as folder:  # pytest's own is closed to other users

        def create_database():
            return subprocess.run(
                [*as_ordinary_user, "create-database"], cwd=folder, capture_output=True, text=True
            )

        Path(folder).chmod(0o755)
        if closed != ".":
            Path(folder, "data").mkdir()
            Path(folder, "data").chmod(0o777)
            Path(folder, "data/keno.db").touch()
        Path(folder, closed).chmod(mode)
        refused = create_database()
        assert refused.returncode == 78, refused.stderr
        if closed == "." and os.getuid():
            Path(folder).chmod(0o755)  # the remedy is for root, who needs no such help
        remedy = re.search("run as root: (.*)", refused.stderr)[1]
        assert f"{folder}/data" in remedy
        subprocess.run(remedy, shell=True, check=True)
        assert "Made a new, empty database" in create_database().stdout


@pytest.mark.process
async def test_a_certificate_that_python_does_not_trust_is_named(discord, home):
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout key.pem -out certificate.pem"
    subprocess.run(make.split(), check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("certificate.pem", "key.pem")
    async with await asyncio.start_server(lambda *_: None, "127.0.0.1", 0, ssl=context) as server:
        address = f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        command = patched(f"import discord; discord.http.Route.BASE = '{address}'")
        code, log = await ends(discord, home, command=command)
    assert (code, "Install Certificates.command" in log, "Check the network" in log) == (1, True, False)
