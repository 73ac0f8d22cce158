"""Health checks and Prometheus's /metrics are served here. Neither holds the id of a player or a server.

They are answered on the bot's own event loop, so a bot that is stuck does not answer.
"""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack
from itertools import accumulate
from math import inf
from typing import Any, NamedTuple

from aiohttp import web

from bot.cli.errors import SetupFault
from bot.cli.status import Status
from bot.client import KenoBot
from bot.core.admission import REPLY_BOUNDS, counts

log = logging.getLogger(__name__)


async def answer_platform(stack: AsyncExitStack, port: int) -> None:
    """Says only that the bot is running, until the stack closes, since this port is open to the internet.

    It tells of no problem, since the platform would restart the bot for as long as one lasted. That mends
    no backup or outage, and Discord resets the token of a bot that connects 1,000 times in a day.
    """

    async def alive(request: web.Request) -> web.Response:
        return web.Response(text="ok")

    try:
        await _listen(stack, "0.0.0.0", port, web.get("/", alive), web.get("/healthz", alive))
        log.info("Answering health checks on port %s, since PORT is set", port)
    except OSError as error:  # another shard's process may have it, and the game does not need it
        log.warning("PORT is set, but the bot can't answer health checks there: %s", error)


async def serve_metrics(
    stack: AsyncExitStack, host: str, port: int, client: KenoBot, status: Callable[[], Status]
) -> None:
    """Serves /healthz and /metrics until the stack closes."""
    from prometheus_client import generate_latest  # only now, since it takes memory

    async def health(request: web.Request) -> web.Response:
        problems = status().problems
        return web.Response(status=503 if problems else 200, text="\n".join(problems) or "ok")

    async def metrics(request: web.Request) -> web.Response:
        body = generate_latest(_Metrics(client, status()))
        return web.Response(body=body, headers={"Content-Type": "text/plain; version=0.0.4; charset=utf-8"})

    try:
        await _listen(stack, host, port, web.get("/healthz", health), web.get("/metrics", metrics))
    except OSError as error:
        raise SetupFault(
            f"The bot can't listen on port {port} of {host}: {error.strerror or error}. "
            "Change KENO_METRICS_PORT or KENO_METRICS_HOST."
        ) from None
    log.info("Serving /healthz and /metrics on port %d of %s", port, host)


async def _listen(stack: AsyncExitStack, host: str, port: int, *routes: web.RouteDef) -> None:
    app = web.Application()
    app.add_routes(routes)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    stack.push_async_callback(runner.cleanup)
    await web.TCPSite(runner, host, port).start()


class _Metrics(NamedTuple):
    """Metrics are read from the bot's own sums when Prometheus asks, so that play does no work for them."""

    client: KenoBot
    status: Status

    def collect(self) -> Iterator[Any]:
        from prometheus_client import REGISTRY
        from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
        from prometheus_client.utils import floatToGoString

        yield from REGISTRY.collect()  # the process's memory and processor time
        client, casino, status = self.client, self.client.casino, self.status
        yield CounterMetricFamily("keno_rounds", "Rounds played, instant and live.", casino.rounds_played)
        setbacks = CounterMetricFamily(
            "keno_setbacks", "Interactions that were refused, dropped or failed.", labels=["kind"]
        )
        for kind, count in counts.setbacks.items():
            setbacks.add_metric([kind], count)
        yield setbacks
        yield HistogramMetricFamily(
            "keno_reply_seconds",
            "From an interaction's arrival until Discord has taken its whole answer.",
            buckets=list(zip(map(floatToGoString, REPLY_BOUNDS), accumulate(counts.replies), strict=True)),
            sum_value=counts.reply_seconds,
        )
        yield GaugeMetricFamily("keno_healthy", "1 if /healthz answers 200, or else 0.", not status.problems)
        yield GaugeMetricFamily("keno_servers", "Servers that this process serves.", status.servers)
        yield GaugeMetricFamily("keno_queue_depth", "Requests waiting for a commit.", casino.requests_waiting)
        yield GaugeMetricFamily("keno_gateway_latency_seconds", "The shards' mean heartbeat.", client.latency)
        age = time.time() - status.last_backup_at if status.last_backup_at else inf
        yield GaugeMetricFamily("keno_backup_age_seconds", "Since the last good daily backup.", age)
