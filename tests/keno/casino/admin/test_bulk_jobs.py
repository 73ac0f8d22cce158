"""A reset or an import of many bankrolls: in short steps, yet whole."""

import asyncio

import pytest

from keno.casino import due
from keno.casino.admin import bankrolls, imports, seasons
from keno.casino.core import admins
from keno.casino.core.transaction import BulkJobRunning
from keno.casino.players import privacy
from keno.rules.calendar import DAY
from keno.store import ledger
from keno.store.database import Unavailable
from tests.keno.casino.audit import everything
from tests.keno.casino.callers import ANN, BOSS, OTHER_SERVER, SERVER, caller, catch, refused

pytestmark = pytest.mark.database
PLAYERS = range(ANN + 100, ANN + 120)


async def import_all(casino, dollars, add=False):
    file = "".join(f"{player},{dollars}\n" for player in PLAYERS).encode()
    preview = await imports.preview_import(casino, caller(BOSS), file)
    preview = await imports.choose_mode(casino, caller(BOSS), preview.upload, add=add)
    await imports.apply_import(casino, caller(BOSS), preview.key)


JOBS = {
    "reset": (lambda casino: bankrolls.reset_server(casino, caller(BOSS)), 100_00),
    "season": (lambda casino: seasons.end_now(casino, caller(BOSS), 1), 100_00),
    "set": (lambda casino: import_all(casino, 5), 5_00),
    "add": (lambda casino: import_all(casino, 5, add=True), 12_00),
}


@pytest.fixture(params=JOBS)
async def job(request, casino, monkeypatch):
    await import_all(casino, 7)
    monkeypatch.setattr(admins, "WALLETS_IN_A_STEP", 2)
    return JOBS[request.param]


async def amounts(casino):
    return [amount for _, amount in await ledger.bankrolls(casino.reader, SERVER)]


async def test_another_servers_bets_go_on_between_the_steps(casino, job):
    start, amount = job
    running, partly_done = asyncio.create_task(start(casino)), 0
    while not running.done():
        await catch(casino, 4, server=OTHER_SERVER)
        partly_done += len(set(await amounts(casino))) == 2
    await running
    assert partly_done
    assert await amounts(casino) == [amount] * len(PLAYERS)


async def test_a_job_cut_short_takes_no_bet_and_is_finished_once(
    casino, open_casino, clock, monkeypatch, job
):
    start, amount = job

    async def crash(*arguments):
        if (await casino.server(SERVER)).bulk_job:
            raise Unavailable("the process was killed")

    with monkeypatch.context() as patch, pytest.raises(Unavailable):
        patch.setattr(admins, "finish_bulk_job", crash)
        await start(casino)
    for attempt in catch(casino, 4), import_all(casino, 9), bankrolls.reset_server(casino, caller(BOSS)):
        with refused(BulkJobRunning):
            await attempt
    await privacy.delete(casino, BOSS, clock.now)
    clock.advance(DAY)
    await due.forget_the_expired(casino)
    await asyncio.gather(due.settle(casino), due.settle(await open_casino()))
    assert await amounts(casino) == [amount] * len(PLAYERS)
    assert str(BOSS) not in repr(await everything(casino))
    assert (await catch(casino, 4)).bankroll == 100_00
