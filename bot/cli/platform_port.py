"""Answers the health check of a platform such as Render or Koyeb, which stops a service with no open PORT."""

import logging
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.cli.settings import HostSettings

log = logging.getLogger(__name__)


@asynccontextmanager
async def answering(settings: HostSettings) -> AsyncIterator[None]:
    """The port is open to the internet, so its whole answer is that the bot's event loop is running.

    It tells of no problem, since the platform would restart the bot for as long as one lasted. That mends
    no backup or outage, and Discord resets the token of a bot that connects 1,000 times in a day.
    """
    # A platform sets the environment. A PORT in .env is another program's.
    port = os.environ.get("PORT", "")
    if not (port.isdecimal() and 1 <= int(port) <= 65535) or int(port) == settings.keno_metrics_port:
        yield
        return

    from aiohttp import web  # only now, since it takes memory

    async def alive(request: web.Request) -> web.Response:
        return web.Response(text="ok")

    app = web.Application()
    app.add_routes([web.get("/", alive), web.get("/healthz", alive)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "0.0.0.0", int(port)).start()
        log.info("Answering health checks on port %s, since PORT is set", port)
    except OSError as error:  # another shard's process may have it, and the game does not need it
        log.warning("PORT is set, but the bot can't answer health checks there: %s", error)
    try:
        yield
    finally:
        await runner.cleanup()
