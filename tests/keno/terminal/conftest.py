import pytest
from typer.testing import CliRunner

from keno.terminal.cli import app


@pytest.fixture
def keno(tmp_path, monkeypatch):
    """Runs the command in an empty folder. A traceback fails the test."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, typed=None):
        return CliRunner().invoke(app, list(map(str, arguments)), input=typed, catch_exceptions=False)

    return run
