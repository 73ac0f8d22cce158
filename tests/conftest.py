import pytest
from simcord import Env

pytest.register_assert_rewrite(
    "tests.bot.hall", "tests.bot.limits", "tests.keno.casino.audit", "tests.keno.casino.callers"
)
pytest_plugins = ["tests.keno.locales.fixtures"]


@pytest.fixture(autouse=True)
def english_system(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")


@pytest.fixture(autouse=True)
def brisk_simcord(monkeypatch):
    """SimCord looks every 50 ms for whether the bot is done, and the tests act thousands of times."""
    monkeypatch.setitem(Env._settle_internal.__kwdefaults__, "idle", 0.002)
