import os
import socket
import subprocess
import sys
from itertools import islice

import pytest

from keno.locales import find_language

DEMO = [sys.executable, "-c", "from bot.cli.app import app; app()", "demo", "--no-browser"]


@pytest.mark.skipif(sys.platform == "win32", reason="there, a process that is terminated cannot clean up")
def test_it_starts_on_the_port_and_in_the_language_and_keeps_nothing_when_stopped(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [*DEMO, "--port", str(port), "--language", "pt-br"]
    translated = find_language("pt_BR").catalogue.sentences[
        "Unlike Discord, this page takes one tap at a time."
    ]
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as demo:
        try:
            said = "".join(islice(demo.stdout, 6))
            assert f"http://127.0.0.1:{port}/" in said
            assert translated in said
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


def refusal(*options):
    ran = subprocess.run([*DEMO, *options], capture_output=True, text=True, timeout=60)
    assert ran.returncode and "Traceback" not in ran.stderr
    return ran.stderr


@pytest.mark.parametrize("code", ["klingon", "ja", ""])
def test_a_language_that_it_lacks_is_refused_with_those_that_it_has(code):
    assert "Choose from en, de, es, es_419, fr, pt_BR, ru." in refusal("--language", code)


def test_a_port_that_is_out_of_range_or_in_use_is_refused():
    assert "65535" in refusal("--port", "70000")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} can't be used" in refusal("--port", str(port))
