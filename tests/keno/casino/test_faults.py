"""Requests at once, callers that go away, and a database that fails at each step."""

import asyncio
from contextlib import asynccontextmanager
from itertools import count

import pytest

from keno.casino import (
    admin,
    batches,
    draws,
    due,
    economy,
    jackpot,
    play,
    privacy,
    receipts,
    records,
    seasons,
    settings,
)
from keno.casino.receipts import Receipt
from keno.casino.slips import Typed
from keno.rules.refusals import Why
from keno.store.database import OutcomeUnknown, Sql, Unavailable
from keno.store.rows import Entry, Round
from tests.keno.casino.audit import everything, rows, total
from tests.keno.casino.luck import numbers_for
from tests.keno.casino.seats import (
    ANN,
    BOB,
    BOSS,
    CAT,
    CHANNEL,
    OTHER_SERVER,
    SERVER,
    bankroll,
    buy,
    buy_to_catch,
    catch,
    refused,
    rule,
    seat,
    wait,
)
from tests.keno.conftest import POSTGRES

pytestmark = pytest.mark.database


def at_once(*calls):
    return asyncio.gather(*calls, return_exceptions=True)


def bet(casino, player=ANN):
    return play.bet(casino, seat(player), Typed("1", "1-7"))


class Failing(Sql):
    """The real transaction, which calls `step` before each statement."""

    def __init__(self, real, step):
        self.real, self.step, self.for_update = real, step, real.for_update

    async def run(self, query, *values):
        await self.step()
        return await self.real.run(query, *values)

    async def insert(self, into, rows, on_conflict=""):
        if rows:
            await self.step()
        await self.real.insert(into, rows, on_conflict)

    def stream(self, query, *values):
        return self.real.stream(query, *values)


def interrupt(patch, casino, step):
    """Runs `step` before each statement of the casino's transactions, and before each commit."""
    real = casino.database.transaction

    @asynccontextmanager
    async def transaction():
        async with real() as sql:
            yield Failing(sql, step)
            await step()

    patch.setattr(casino.database, "transaction", transaction)


def failing_at(number, error):
    steps = count()

    async def step():
        if next(steps) == number:
            raise error

    return step


@pytest.mark.parametrize("processes", [1, 2])
async def test_twenty_bets_of_the_whole_bankroll_at_once_play_one(casino, open_casino, processes):
    casinos = [casino, await open_casino()][:processes]
    typed = Typed("100", await numbers_for(casino, seat(), 0))
    outcomes = await at_once(*(play.bet(casinos[n % processes], seat(), typed) for n in range(20)))
    assert sorted(type(outcome).__name__ for outcome in outcomes) == ["Receipt", *["Refused"] * 19]
    assert await bankroll(casino) == 0


async def test_one_request_delivered_to_two_processes_plays_once(casino, open_casino):
    request, casinos = seat(), [casino, await open_casino()] * 3
    outcomes = await asyncio.gather(*(play.bet(each, request, Typed("1", "quick")) for each in casinos))
    assert sorted(outcome.repeat for outcome in outcomes) == [False, *[True] * 5]
    assert len({outcome.rounds for outcome in outcomes}) == 1


async def test_a_claim_a_bet_a_grant_and_gifts_both_ways_at_once_all_last(casino, open_casino):
    other = await open_casino()
    await catch(casino, 4)
    await catch(casino, 4, player=BOB)
    await asyncio.gather(
        play.bet(casino, seat(), Typed("10", await numbers_for(casino, seat(), 0))),
        economy.claim_daily(other, seat()),
        admin.adjust(casino, seat(BOSS), ANN, "add", "7"),
        economy.give(casino, seat(), BOB, "1"),
        economy.give(other, seat(BOB), ANN, "3"),
    )
    assert (await bankroll(casino), await bankroll(casino, BOB)) == (149_00, 98_00)


async def test_a_play_that_fails_halfway_leaves_nothing_and_spares_its_batch(casino):
    def fail(error):
        def decide(account):
            account.wallet.bankroll = 1
            raise error

        return casino.run(seat(), decide)

    outcomes = await asyncio.wait_for(
        at_once(bet(casino), fail(KeyError()), fail(StopIteration()), bet(casino)), 30
    )
    assert [isinstance(outcome, Exception) for outcome in outcomes] == [False, True, True, False]


async def test_rows_that_the_database_refuses_spare_their_batch(casino):
    def overdraw(account):
        account.wallet.bankroll = -1

    outcomes = await at_once(
        bet(casino),
        casino.run(seat(BOB), overdraw),
        bet(casino, 2**63),
        play.bet(casino, seat(BOB).keyed("\ud800"), Typed("1", "1")),
        bet(casino, CAT),
    )
    assert [isinstance(outcome, Receipt) for outcome in outcomes] == [True, False, False, False, True]
    assert len(await rows(casino, Round, "rounds")) == 2


@pytest.mark.parametrize("when", [0, 3])
async def test_a_cancelled_caller_spares_its_batch(casino, monkeypatch, when):
    await bet(casino, BOSS)
    calls, steps = [asyncio.create_task(bet(casino, player)) for player in (ANN, BOB, CAT)], count()

    async def step():
        if next(steps) == when:
            calls[0].cancel()

    interrupt(monkeypatch, casino, step)
    outcomes = await at_once(*calls)
    assert [type(outcome) for outcome in outcomes] == [asyncio.CancelledError, Receipt, Receipt]
    assert (await records.stats(casino, seat())).rounds == (when > 0)


async def test_a_caller_cancelled_at_any_moment_leaves_a_whole_purchase_or_none(casino):
    for turns in range(40):
        call = asyncio.create_task(buy(casino, "1", ANN + turns))
        for _ in range(turns // 2):
            await casino.reader.run("SELECT 1")
        await asyncio.sleep(0)
        call.cancel()
        await at_once(call)
    assert (await buy(casino, "1", ANN - 1)).bankroll == 99_00


async def test_too_many_waiting_are_refused_at_once_and_charged_nothing(casino, monkeypatch):
    monkeypatch.setattr(batches, "MOST_WAITING", 300)
    outcomes = await at_once(*(bet(casino, ANN + n) for n in range(310)))
    assert [outcome.problems[0].why for outcome in outcomes[300:]] == [Why.BUSY] * 10
    assert len(await rows(casino, Round, "rounds")) == 300


async def test_closing_finishes_what_is_waiting(casino):
    calls = [asyncio.create_task(bet(casino)) for _ in range(5)]
    await asyncio.sleep(0)
    await casino.close()
    assert [(await call).best.number for call in calls] == [1, 2, 3, 4, 5]


async def test_a_commit_of_unknown_outcome_is_not_tried_again_and_can_be_looked_up(casino, monkeypatch):
    real, requests = casino.database.transaction, [seat(ANN), seat(BOB)]

    @asynccontextmanager
    async def unconfirmed():
        async with real() as sql:
            yield sql
        raise OutcomeUnknown("the connection was lost")

    monkeypatch.setattr(casino.database, "transaction", unconfirmed)
    outcomes = await at_once(*(play.bet(casino, request, Typed("1", "1")) for request in requests))
    assert [type(outcome) for outcome in outcomes] == [OutcomeUnknown] * 2
    assert [await receipts.was_carried_out(casino, request) for request in requests] == [True, True]


WRITES = {
    "bet": bet,
    "sale": lambda casino: buy(casino, draws=10),
    "gift": lambda casino: economy.give(casino, seat(), CAT, "5"),
    "draw": lambda casino: draws.settle(casino, SERVER, CHANNEL, 2),
    "jackpot": lambda casino: jackpot.settle(casino, SERVER),
    "season": lambda casino: seasons.end_if_due(casino, SERVER),
    "live off": lambda casino: rule(casino, live=False),
    "deletion": lambda casino: privacy.delete(casino, seat(), casino.setup.now()),
}


async def let_everything_fall_due(casino):
    await rule(casino, monthly_seasons=True)
    await buy(casino, "1", BOB, draws=3)
    await buy_to_catch(casino, 2, 2)
    await wait(casino)
    casino.setup.clock.set("2026-03-09")
    await buy(casino, draws=2)
    casino.setup.clock.set("2026-04-02")


@pytest.mark.parametrize("name", WRITES)
async def test_a_failure_at_any_step_leaves_nothing_half_done(casino, monkeypatch, name):
    await let_everything_fall_due(casino)
    before = await everything(casino)
    for number in count():
        with monkeypatch.context() as patch:
            interrupt(patch, casino, failing_at(number, Unavailable("the disk is full")))
            try:
                await WRITES[name](casino)
                break
            except Unavailable:
                assert await everything(casino) == before
    assert number > 4
    assert await everything(casino) != before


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
    assert (await settings.read(casino, SERVER)).season == 2


async def test_one_servers_fault_does_not_hold_up_another(casino, monkeypatch, caplog):
    await buy(casino)
    casino.setup.clock.advance(1)
    await buy(casino, server=OTHER_SERVER)
    interrupt(monkeypatch, casino, failing_at(3, ValueError("a fault")))
    await wait(casino)
    assert [played.server for played in await rows(casino, Round, "rounds")] == [OTHER_SERVER]
    assert "could not be settled" in caplog.text
    await due.settle(casino)
    assert len(await rows(casino, Round, "rounds")) == 2


async def test_a_process_settles_only_its_own_servers(casino, clock):
    await buy(casino)
    await buy(casino, server=OTHER_SERVER)
    clock.advance(60)
    await due.settle(casino, SERVER.__eq__)
    assert [played.server for played in await rows(casino, Round, "rounds")] == [SERVER]


@pytest.mark.skipif(not POSTGRES, reason="SQLite runs one transaction at a time")
async def test_a_deletion_sees_what_another_process_did_while_it_waited(casino, open_casino, monkeypatch):
    other, steps = await open_casino(), count()
    await bet(casino)

    async def step():
        if next(steps) == 1:  # the wallets have been listed, and are not yet locked
            await economy.claim_daily(other, seat())
            await buy(other, server=OTHER_SERVER)

    interrupt(monkeypatch, casino, step)
    await privacy.delete(casino, seat(), casino.setup.now())
    assert str(ANN) not in repr(await everything(casino))
    with refused(Why.DAILY_CLAIMED):
        await economy.claim_daily(other, seat())
