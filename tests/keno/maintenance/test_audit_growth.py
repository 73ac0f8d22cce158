"""The audit's work grows in proportion to the rows. It is counted in the database's own steps, not timed."""

import asyncio
import json
from contextlib import asynccontextmanager
from itertools import count

import pytest

from keno.casino.contests import display, joining, planning
from keno.casino.contests.planning import NightInput
from keno.casino.core.casino import Casino
from keno.casino.instant import play
from keno.casino.live import sales
from keno.casino.tickets.typed import BetInput
from keno.maintenance import locations
from keno.maintenance.audit import audit_database
from keno.store import bulk, schema
from keno.store.database import Sql
from tests.keno.casino.callers import ANN, BOSS, SERVER, caller, wait
from tests.keno.conftest import POSTGRES, TABLES, Clock, fixed_seeds, fresh_location

pytestmark = pytest.mark.database
TIMES = 4


class Counting(Sql):
    """Runs each query for real, and adds up the work that it took."""

    insert = None

    def __init__(self, real, work):
        self.real, self.work = real, work

    async def run(self, query, *values):
        await self.count(query, values)
        return await self.real.run(query, *values)

    async def stream(self, query, *values):
        await self.count(query, values)
        async for rows in self.real.stream(query, *values):
            yield rows

    async def count(self, query, values):
        if POSTGRES:
            # Tables as small as these are cheaper to read whole than large ones would be.
            await self.real.run("SET LOCAL enable_seqscan = off")
            # A bitmap scan would count each row thrice, and the planner chooses it at only some sizes.
            await self.real.run("SET LOCAL enable_bitmapscan = off")
            await self.real.run("SET LOCAL jit = off")
            plan = await self.real.one(json.loads, f"EXPLAIN (ANALYZE, FORMAT JSON) {query}", *values)
            steps = rows_visited(plan[0]["Plan"])
        else:
            taken = count()
            await self.real.connection.set_progress_handler(lambda: next(taken) < 0, 10)
            await self.real.run(query, *values)
            await self.real.connection.set_progress_handler(None, 0)
            steps = next(taken)
        self.work[query] = self.work.get(query, 0) + steps


def rows_visited(step):
    rows = step["Actual Rows"] + sum(value for name, value in step.items() if name.startswith("Rows Removed"))
    return step["Actual Loops"] * max(rows, 1) + sum(map(rows_visited, step.get("Plans", ())))


async def hold_nights(casino, servers, nights, players):
    """They all fall in one week, so every ticket still contends for the jackpot."""
    for _ in range(nights):
        for server in range(SERVER, SERVER + servers):
            await planning.plan(casino, caller(BOSS, server), NightInput(start="now", draws=2))
            for act, argument in (
                (joining.join, (await display.current(casino, server)).number),
                (play.bet, BetInput(amount="1", numbers="1-4")),
                (sales.buy, BetInput(amount="1", numbers="1-4")),
            ):
                await asyncio.gather(
                    *(act(casino, caller(ANN + n, server), argument) for n in range(players))
                )
        for _ in range(3):
            await wait(casino, 90)


async def work_of_an_audit(folder, sizes):
    """Returns the steps that each query took."""
    work = {}
    async with fresh_location(folder) as location, locations.opened(location) as database:
        await hold_nights(await Casino.open(database, TABLES, seeds=fixed_seeds(), clock=Clock()), **sizes)
        if POSTGRES:
            await bulk.analyze(database.reader, schema.table_columns())
        snapshot = database.snapshot

        @asynccontextmanager
        async def counting():
            async with snapshot() as sql:
                yield Counting(sql, work)

        database.snapshot = counting
        report = await audit_database(database)
        assert (report.named, report.draws) == ([], 3 * sizes["servers"] * sizes["nights"])
    return work


@pytest.mark.parametrize(
    ("small", "grows"),
    [
        ({"servers": 1, "nights": 2, "players": 50}, "players"),
        ({"servers": 1, "nights": 5, "players": 10}, "nights"),
        ({"servers": 10, "nights": 1, "players": 5}, "servers"),
    ],
)
async def test_no_query_grows_faster_than_the_rows(tmp_path, small, grows):
    few = await work_of_an_audit(tmp_path, small)
    many = await work_of_an_audit(tmp_path, small | {grows: TIMES * small[grows]})
    # A quadratic query takes sixteen times the steps. One that takes very few can't be judged.
    assert {
        query: steps / few[query] for query, steps in many.items() if steps > 2 * TIMES * max(few[query], 10)
    } == {}
