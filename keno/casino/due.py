"""Features register their due work here. Due times are stored, so a restart misses and repeats nothing."""

import importlib
import logging
import pkgutil
from collections.abc import Awaitable, Callable
from enum import IntEnum, auto
from functools import cache
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from keno.casino.core import Casino, LookUp
from keno.casino.core.account import DELETION_REMEMBERED_FOR
from keno.casino.core.members import everyone_is_a_member
from keno.rules import DAY, MINUTE
from keno.store import StoreError, imports, people, servers

log = logging.getLogger(__name__)

FAILURE_SHOWN_FOR = 30 * DAY  # in the admins' panel, unless a post succeeds first
# Most servers end their day in the same second. Each makes two calls to Discord, which allows 50 in a second,
# and a second can hold the calls of two turns. So few also hold up no live draw.
_MOST_UNHURRIED = 12


class Turn(IntEnum):
    """Work that falls due in the same second is done in this order."""

    WALLETS = auto()
    JACKPOT = auto()
    LIVE_DRAWS = auto()
    CONTESTS = auto()
    SEASONS = auto()


class Job(NamedTuple):
    at: int | None
    server: int
    run: Callable[[], Awaitable[bool | None]]  # returns False if the server's later jobs have to wait for it
    is_unhurried: bool = False  # it may be left for a later turn


Finder = Callable[[Casino, LookUp], Awaitable[list[Job]]]

_finders: dict[Turn, list[Finder]] = {turn: [] for turn in Turn}


def finds(turn: Turn) -> Callable[[Finder], None]:
    """Registers a function that returns a feature's due jobs. Each must check its time again when it runs."""
    return _finders[turn].append


@cache
def _import_features() -> None:
    """Imports every module of the casino, so that no work is missed because its module was never used."""
    for module in pkgutil.walk_packages([str(Path(__file__).parent)], f"{__package__}."):
        importlib.import_module(module.name)


async def settle(
    casino: Casino,
    serves: Callable[[int], bool] = lambda server: True,
    look_up: LookUp = everyone_is_a_member,
) -> None:
    """Does the work of the servers that this process `serves`, in the order in which it fell due."""

    async def find(*turns: Turn) -> list[Job]:
        return [job for turn in turns for finder in _finders[turn] for job in await finder(casino, look_up)]

    _import_features()
    await casino.heartbeat.catch_up()  # before the posts that follow show a commitment
    if jobs := await find(*Turn):
        await _run(jobs, serves)
        await _run(await find(Turn.JACKPOT), serves)  # a late draw can enter a week that is already over


async def _run(jobs: list[Job], serves: Callable[[int], bool]) -> None:
    waiting: set[int] = set()
    own = sorted((job for job in jobs if serves(job.server)), key=attrgetter("at"))
    later = set([job for job in own if job.is_unhurried][_MOST_UNHURRIED:])
    for job in own:
        try:
            if job not in later and job.server not in waiting and await job.run() is False:
                waiting.add(job.server)
        except StoreError:
            raise
        except Exception:  # one server's fault must not hold up the others
            log.exception("Something due in server %d could not be settled", job.server)


async def update_due_at(casino: Casino) -> None:
    """Notes when to look again: within a minute, since another process can make something fall due."""
    casino.due_at = at_latest = casino.now() + MINUTE
    soonest = await servers.next_due(casino.reader)
    casino.due_at = min(casino.due_at, at_latest if soonest is None else soonest)


async def forget_the_expired(casino: Casino) -> None:
    async with casino.transaction() as transaction:
        sql, now = transaction.sql, transaction.now
        await people.drop_expired_limits(sql, now, deleted_before=now - DELETION_REMEMBERED_FOR)
        await servers.drop_old_failures(sql, now - FAILURE_SHOWN_FOR)
        await imports.drop_old_imports(sql, now)
    await casino.database.scrub()
