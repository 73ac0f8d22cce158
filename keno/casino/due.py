"""Settles whatever has fallen due. Due times are stored, so a restart misses nothing and repeats nothing."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from operator import attrgetter

from keno.casino.admin import seasons
from keno.casino.admin.imports import IMPORT_WAITS
from keno.casino.contests import running
from keno.casino.core import admins
from keno.casino.core.account import DELETION_REMEMBERED_FOR
from keno.casino.core.casino import Casino
from keno.casino.core.members import LookUp, everyone_is_a_member
from keno.casino.live import jackpot, settlement
from keno.rules.calendar import DAY, MINUTE
from keno.store import imports, live, nights, people, servers
from keno.store.database import StoreError

log = logging.getLogger(__name__)

TROUBLE_SHOWN_FOR = 30 * DAY  # in the admins' panel, unless a post succeeds first


@dataclass(frozen=True, kw_only=True)
class _Job:
    at: int | None
    server: int
    run: Callable[[], Awaitable[bool | None]]  # returns False if the server's later jobs have to wait for it


async def settle(
    casino: Casino,
    serves: Callable[[int], bool] = lambda server: True,
    look_up: LookUp = everyone_is_a_member,
) -> None:
    """In the order in which things fell due, for the servers that this process `serves`."""
    await casino.heartbeat.catch_up()  # before the posts that follow show a commitment
    await _run(await _unfinished_bulk_jobs(casino), serves)
    if (
        jobs := await _jackpots(casino, look_up)
        + await _draws(casino)
        + await _nights(casino, look_up)
        + await _seasons(casino, look_up)
    ):
        await _run(jobs, serves)
        # A late draw can enter a week that is already over.
        await _run(await _jackpots(casino, look_up), serves)


async def _unfinished_bulk_jobs(casino: Casino) -> list[_Job]:
    found = await servers.with_bulk_jobs(casino.reader)
    return [
        _Job(at=0, server=server, run=partial(admins.finish_bulk_job, casino, server)) for server in found
    ]


async def _jackpots(casino: Casino, look_up: LookUp) -> list[_Job]:
    return [
        _Job(at=row.jackpot_at, server=row.id, run=partial(jackpot.close_week, casino, row.id, look_up))
        for row in await servers.jackpots_due(casino.reader, casino.now())
    ]


async def _draws(casino: Casino) -> list[_Job]:
    found = await live.draws_due(casino.reader, "closes_at", casino.now())
    return [
        _Job(at=draw.closes_at, server=draw.server, run=partial(settlement.close_draw, casino, draw))
        for draw in sorted(found, key=attrgetter("number"))
    ]


async def _nights(casino: Casino, look_up: LookUp) -> list[_Job]:
    found = await nights.due(casino.reader, "due_at", casino.now())
    return [
        _Job(at=night.due_at, server=night.server, run=partial(running.advance, casino, night, look_up))
        for night in sorted(found, key=attrgetter("schedule"))  # a single date goes before a schedule's night
    ]


async def _seasons(casino: Casino, look_up: LookUp) -> list[_Job]:
    return [
        _Job(at=row.season_at, server=row.id, run=partial(seasons.end_if_due, casino, row.id, look_up))
        for row in await servers.seasons_due(casino.reader, casino.now())
    ]


async def _run(jobs: list[_Job], serves: Callable[[int], bool]) -> None:
    waiting: set[int] = set()
    for job in sorted(jobs, key=attrgetter("at")):
        try:
            if serves(job.server) and job.server not in waiting and await job.run() is False:
                waiting.add(job.server)
        except StoreError:
            raise
        except Exception:  # one server's fault must not hold up the others
            log.exception("Something due in server %d could not be settled", job.server)


async def update_due_at(casino: Casino) -> None:
    """It is never over a minute away, since another process can make something fall due sooner."""
    casino.due_at = at_latest = casino.now() + MINUTE
    soonest = await servers.next_due(casino.reader)
    casino.due_at = min(casino.due_at, at_latest if soonest is None else soonest)


async def forget_the_expired(casino: Casino) -> None:
    async with casino.transaction() as transaction:
        sql, now = transaction.sql, transaction.now
        await people.drop_expired_limits(sql, now, deleted_before=now - DELETION_REMEMBERED_FOR)
        await imports.drop_old_imports(sql, now - IMPORT_WAITS)
        await servers.drop_old_troubles(sql, now - TROUBLE_SHOWN_FOR)
    await casino.database.scrub()
