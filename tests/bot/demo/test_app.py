import os
import subprocess
import sys

import pytest


@pytest.mark.skipif(sys.platform == "win32", reason="there, a process that is terminated cannot clean up")
def test_it_prints_its_address_and_keeps_nothing_when_stopped(tmp_path):
    command = [sys.executable, "-c", "from bot.cli.app import app; app(['demo', '--no-browser'])"]
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as demo:
        try:
            assert any("http://127.0.0.1:" in line for line in demo.stdout)
            assert list(tmp_path.glob("*/keno.db"))
        finally:
            demo.terminate()
    assert (demo.returncode, list(tmp_path.iterdir())) == (0, [])


@pytest.mark.parametrize("missing", ["simcord", "linkify_it", "regex"])
def test_without_its_extra_it_names_the_command_that_installs_it(missing):
    """The test extra has SimCord but not the others, and SimCord's own hint would install av."""
    script = f"import sys; sys.modules['{missing}'] = None; from bot.cli.app import app; app()"
    ran = subprocess.run(
        [sys.executable, "-c", script, "demo", "--no-browser"], capture_output=True, text=True, timeout=60
    )
    assert (ran.returncode, '".[demo]"' in ran.stderr) == (78, True), ran.stderr
