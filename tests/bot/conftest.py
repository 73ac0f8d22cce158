"""The real bot on SimCord. Whatever a test does, it must log no error, break no limit and keep no view."""

import logging
from unittest.mock import AsyncMock

import pytest

from keno.locales import find_language
from tests.bot.hall import Hall, Host
from tests.bot.limits import check_request
from tests.bot.quirks import Api
from tests.keno.casino.audit import check_books
from tests.keno.conftest import TABLES, fresh_location


@pytest.fixture
def tables():
    return TABLES


@pytest.fixture
async def bot_host(tmp_path, tables):
    async with fresh_location(tmp_path) as location:
        host = Host(location, tables)
        yield host
        await host.close()


@pytest.fixture
async def simcord_bot(bot_host, monkeypatch):
    # Reading every catalogue afresh would take longer than most tests, and so would translating the commands.
    monkeypatch.setattr("bot.registration.load_language", find_language)
    bot = await bot_host.start()
    bot.tree.set_translator = AsyncMock()
    return bot


@pytest.fixture
async def hall(simcord_env, bot_host, caplog, monkeypatch):
    del simcord_env.bot.tree.set_translator  # only the first start goes untranslated
    # An animation costs thirty boards, so only the test that looks at one draws it.
    monkeypatch.setattr("bot.live.posts.animation", lambda balls, spin: b"GIF89a")
    simcord_env.settle_timeout = 6  # only a hang should reach it, however busy the machine is
    hall = Hall(simcord_env, bot_host, caplog, Api(monkeypatch))
    yield hall
    assert not hall.api.expired_tokens
    records = [*caplog.get_records("setup"), *caplog.get_records("call")]
    assert not [r.getMessage() for r in records if r.levelno >= logging.ERROR and r not in hall.expected]
    for request in simcord_env.http_requests:
        check_request(request)
    store = simcord_env.bot._connection._view_store
    assert not (store._views or store._modals or store._synced_message_views or store._dynamic_items)
    await check_books(hall.casino)
