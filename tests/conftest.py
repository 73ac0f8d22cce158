import gc
import os
import pickle
import sys
from pathlib import Path
from random import Random

import pytest
from simcord import Env

pytest.register_assert_rewrite(
    "tests.bot.hall", "tests.bot.limits", "tests.keno.casino.audit", "tests.keno.casino.callers"
)
pytest_plugins = ["tests.keno.locales.fixtures"]

# Every process that a test starts runs this checkout, and is spared compiling it again.
os.environ["PYTHONPATH"] = str(Path(__file__).parents[1])
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

# Garbage collection would otherwise spend a tenth of the run on scanning modules and collected tests.
gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(autouse=True)
def english_system(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")


@pytest.fixture(autouse=True)
def seeded_quick_picks(monkeypatch):
    """A shared draw depends on its tickets, so with real quick picks a test could fail by chance."""
    chance = Random(int(os.environ.get("KENO_TEST_SEED", 0)))
    monkeypatch.setattr("secrets.SystemRandom", lambda: chance)


@pytest.fixture(autouse=True)
def brisk_simcord(monkeypatch):
    """SimCord looks every 50 ms for whether the bot is done, and the tests act thousands of times."""
    monkeypatch.setitem(Env._settle_internal.__kwdefaults__, "idle", 0.002)
    # It also copies each message several times, and this is the quickest way to copy JSON.
    for module in "components", "results", "backend.serializers":
        monkeypatch.setattr(f"simcord.{module}.deepcopy", lambda value: pickle.loads(pickle.dumps(value)))
