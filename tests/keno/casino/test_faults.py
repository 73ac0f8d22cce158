"""A failure at each step of a write, and two processes on one database."""

import asyncio
from itertools import count

import pytest

from keno.casino import due
from keno.casino.admin import configuration, seasons
from keno.casino.contests import joining
from keno.casino.core.members import everyone_is_a_member
from keno.casino.instant import play
from keno.casino.live import jackpot, settlement
from keno.casino.players import gifts, privacy
from keno.casino.players.gifts import DailyClaimed
from keno.casino.tickets.typed import BetInput
from keno.maintenance.audit import audit_database
from keno.rules.records import Entry
from keno.store import live, servers
from keno.store.database import Unavailable
from keno.store.rows import RoundRow
from tests.keno.casino.audit import everything, rows, total
from tests.keno.casino.callers import (
    ANN,
    BOB,
    CAT,
    CHANNEL,
    OTHER_SERVER,
    SERVER,
    buy,
    buy_to_catch,
    caller,
    refused,
    rule,
    wait,
)
from tests.keno.casino.contests import players
from tests.keno.casino.interruptions import failing_at, interrupt
from tests.keno.conftest import POSTGRES

pytestmark = pytest.mark.database


def bet(casino, player=ANN):
    return play.bet(casino, caller(player), BetInput(amount="1", numbers="1-7"))


async def close_second_draw(casino):
    await settlement.close_draw(casino, await live.find_draw(casino.reader, SERVER, CHANNEL, 2))


WRITES = {
    "bet": bet,
    "sale": lambda casino: buy(casino, draws=10),
    "gift": lambda casino: gifts.give(casino, caller(), CAT, "5"),
    "draw": close_second_draw,
    "jackpot": lambda casino: jackpot.close_week(casino, SERVER, everyone_is_a_member),
    "season": lambda casino: seasons.end_if_due(casino, SERVER, everyone_is_a_member),
    "live off": lambda casino: rule(casino, live=False),
    "deletion": lambda casino: privacy.delete(casino, ANN, casino.now()),
}


async def let_everything_fall_due(casino):
    await rule(casino, monthly_seasons=True, jackpot_odds="10")
    await buy(casino, "1", BOB, draws=3)
    await buy_to_catch(casino, 2, 2)
    await wait(casino)
    casino.config.clock.set("2026-03-09")
    await buy(casino, draws=2)
    casino.config.clock.set("2026-04-02")


async def fail_at_each_step(casino, monkeypatch, write):
    before = await everything(casino)
    for number in count():
        with monkeypatch.context() as patch:
            interrupt(patch, casino, failing_at(number, Unavailable("the disk is full")))
            try:
                await write(casino)
                break
            except Unavailable:
                assert await everything(casino) == before
    assert number, "no step was made to fail"
    assert await everything(casino) != before


@pytest.mark.parametrize("name", WRITES)
async def test_a_failure_at_any_step_leaves_nothing_half_done(casino, monkeypatch, name):
    await let_everything_fall_due(casino)
    if name == "live off":  # an admin changes nothing while a week's jackpot is undecided
        await WRITES["jackpot"](casino)
    await fail_at_each_step(casino, monkeypatch, WRITES[name])


async def test_a_failure_at_any_step_of_a_night_leaves_nothing_half_done(casino, monkeypatch, clock):
    async def advance(casino):
        clock.now = (await players.stored(casino, 1)).due_at
        await due.settle(casino)

    for write in (
        lambda casino: players.plan(casino, "daily 20:00", draws=2),
        advance,
        *(
            lambda casino, player=player: joining.join(casino, caller(player), 1)
            for player in (ANN, BOB, CAT)
        ),
        advance,
        lambda casino: joining.pick(casino, caller(), 1, "1 2"),
        advance,
        advance,
    ):
        await fail_at_each_step(casino, monkeypatch, write)
    assert sorted(player for player, _ in await players.prizes(casino)) == [ANN, BOB, CAT]
    assert (await audit_database(casino.database)).named == []


async def test_two_processes_settle_what_fell_due_once(casino, open_casino):
    await let_everything_fall_due(casino)
    await asyncio.gather(*(due.settle(each) for each in [casino, await open_casino()] * 2))
    entries = await rows(casino, Entry, "entries")
    assert [sum(e.reason == reason for e in entries) for reason in ("jackpot", "live_prize", "season")] == [
        1,
        5,
        2,
    ]
    assert total(entries, "refund") == 10_00
    assert (await configuration.read(casino, SERVER)).season == 2


async def test_one_servers_fault_does_not_hold_up_another(casino, monkeypatch, caplog):
    await buy(casino)
    casino.config.clock.advance(1)
    await buy(casino, server=OTHER_SERVER)
    real = live.save_tickets

    async def save_unless_first_server(sql, settled):
        if settled[0].server == SERVER:
            raise ValueError("a fault")
        await real(sql, settled)

    with monkeypatch.context() as patch:
        patch.setattr(live, "save_tickets", save_unless_first_server)
        await wait(casino)
    assert [played.server for played in await rows(casino, RoundRow, "rounds")] == [OTHER_SERVER]
    assert "could not be settled" in caplog.text
    await due.settle(casino)
    assert len(await rows(casino, RoundRow, "rounds")) == 2


async def test_a_process_settles_only_its_own_servers(casino, clock):
    await buy(casino)
    await buy(casino, server=OTHER_SERVER)
    clock.advance(60)
    await due.settle(casino, SERVER.__eq__)
    assert [played.server for played in await rows(casino, RoundRow, "rounds")] == [SERVER]


@pytest.mark.skipif(not POSTGRES, reason="SQLite runs one transaction at a time")
async def test_a_deletion_sees_what_another_process_did_while_it_waited(casino, open_casino, monkeypatch):
    other, lock = await open_casino(), servers.lock
    await bet(casino)

    async def lock_after_the_other_process(sql, ids):
        monkeypatch.setattr(servers, "lock", lock)
        await gifts.claim_daily(other, caller())
        await buy(other, server=OTHER_SERVER)
        return await lock(sql, ids)

    monkeypatch.setattr(servers, "lock", lock_after_the_other_process)
    await privacy.delete(casino, ANN, casino.now())
    assert str(ANN) not in repr(await everything(casino))
    with refused(DailyClaimed):
        await gifts.claim_daily(other, caller())


@pytest.mark.parametrize("name", ["sale", "gift"])
async def test_a_queue_meets_an_outage_once_and_not_each_in_turn(casino, monkeypatch, name):
    tries, queued, transaction = [], [], casino.transaction

    def join_the_queue(*servers):
        queued.append(servers)
        return transaction(*servers)

    async def locked():
        # A gift reads before it queues, so the three get there at different times.
        async with asyncio.timeout(60):
            while name == "gift" and len(queued) < 3:
                await asyncio.sleep(0.001)
        tries.append(await asyncio.sleep(0))
        raise Unavailable("database is locked")

    with monkeypatch.context() as patch:
        patch.setattr(casino, "transaction", join_the_queue)
        interrupt(patch, casino, locked)
        outcomes = await asyncio.gather(*(WRITES[name](casino) for _ in range(3)), return_exceptions=True)
    assert [type(outcome) for outcome in outcomes] == [Unavailable] * 3
    assert len(tries) == 1
    assert (await buy(casino)).tickets[0].serial == 1
