"""Whatever has fallen due. Due times are stored, so a restart or a second process misses and repeats none."""

import json
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from keno.casino import draws, jackpot, seasons
from keno.casino.account import FORGOTTEN_AFTER
from keno.casino.admin import IMPORT_WAITS
from keno.casino.casino import Casino
from keno.rules.calendar import MINUTE
from keno.rules.house import House
from keno.store import live, people, servers, serverwide
from keno.store.database import StoreError
from keno.store.rows import Action, Draw, Notice

log = logging.getLogger(__name__)
Mine = Callable[[int], bool]  # whether a server is this process's to serve


@dataclass(frozen=True)
class News:
    house: House
    notice: Notice
    detail: dict[str, Any]
    action: Action | None


def every_server(server: int) -> bool:
    return True


async def settle(casino: Casino, mine: Mine = every_server) -> None:
    """Settles the draws, jackpots and seasons that are due, in the order in which they fell due."""
    now, sql = casino.setup.now(), casino.reader
    jobs: list[tuple[int | None, int, Callable[[], Awaitable[None]]]] = []
    for row in await servers.jackpots_due(sql, now):
        jobs.append((row.jackpot_at, row.id, partial(jackpot.settle, casino, row.id)))
    for draw in sorted(await live.draws_due(sql, "closes_at", now), key=lambda draw: draw.number):
        jobs.append(
            (
                draw.closes_at,
                draw.server,
                partial(draws.settle, casino, draw.server, draw.channel, draw.number),
            )
        )
    for row in await servers.seasons_due(sql, now):
        jobs.append((row.season_at, row.id, partial(seasons.end_if_due, casino, row.id)))
    for _, server, job in sorted(jobs, key=lambda job: job[0] or 0):
        try:
            if mine(server):
                await job()
        except StoreError:
            raise
        except Exception:  # one server's fault must not hold up the others
            log.exception("Something due in server %d could not be settled", server)


async def look_ahead(casino: Casino) -> None:
    """Sets `casino.due_at`. It is never over a minute away, since another process can change the plan."""
    casino.due_at = at_latest = casino.setup.now() + MINUTE
    soonest = await servers.next_due(casino.reader)
    casino.due_at = min(casino.due_at, at_latest if soonest is None else soonest)


async def to_show(casino: Casino) -> list[Draw]:
    """Open draws whose lobby is out of date, and closed draws whose showing has a step due."""
    now = casino.setup.now()
    found = await live.draws_due(casino.reader, "lobby_at", now) + await live.draws_due(
        casino.reader, "show_at", now
    )
    return sorted(found, key=lambda draw: draw.number)


async def to_tell(casino: Casino) -> list[Notice]:
    return await servers.notices_due(casino.reader, casino.setup.now())


async def news(casino: Casino, notice: Notice) -> News:
    detail = json.loads(notice.detail)
    action = (
        await servers.action(casino.reader, notice.server, detail["serial"]) if "serial" in detail else None
    )
    return News(await casino.house(notice.server), notice, detail, action)


async def told(casino: Casino, notice: Notice, trouble: str = "", retry_in: int | None = None) -> None:
    """Removes a notice, or puts it off. `trouble` is why it could not be told, for the admins' panel."""
    async with casino.books(notice.server) as books:
        if retry_in is None:
            await servers.remove_notice(books.sql, notice)
        else:
            await servers.put_off_notice(books.sql, notice, books.now + retry_in)
        await servers.set_trouble(books.sql, notice.server, notice.channel or 0, trouble)


async def forget_the_expired(casino: Casino) -> None:
    async with casino.books() as books:
        await people.drop_spent_holds(books.sql, books.now, books.now - FORGOTTEN_AFTER)
        await serverwide.drop_old_imports(books.sql, books.now - IMPORT_WAITS)
