"""Requests at once, and callers that fail or go away."""

import asyncio
from contextlib import asynccontextmanager
from itertools import count

import pytest

from keno.casino.admin import bankrolls
from keno.casino.core import casino as batching
from keno.casino.core.caller import CommitStatus, commit_status, watching_commits
from keno.casino.core.casino import Busy
from keno.casino.instant import play
from keno.casino.instant.play import Receipt
from keno.casino.live import sales
from keno.casino.live.sales import LiveReceipt
from keno.casino.players import gifts
from keno.casino.tickets.typed import BetInput
from keno.refusals import Refused
from keno.store.database import OutcomeUnknown
from keno.store.rows import RoundRow
from tests.keno.casino.audit import rows
from tests.keno.casino.callers import ANN, BOB, BOSS, CAT, bankroll, buy, caller, catch, rule
from tests.keno.casino.interruptions import interrupt
from tests.keno.casino.luck import numbers_for

pytestmark = pytest.mark.database


def at_once(*calls):
    return asyncio.gather(*calls, return_exceptions=True)


def bet(casino, player=ANN):
    return play.bet(casino, caller(player), BetInput(amount="1", numbers="1-7"))


@pytest.mark.parametrize("processes", [1, 2])
async def test_twenty_bets_of_the_whole_bankroll_at_once_play_one(casino, open_casino, processes):
    casinos = [casino, await open_casino()][:processes]
    typed = BetInput(amount="100", numbers=await numbers_for(casino, caller(), 0))
    outcomes = await at_once(*(play.bet(casinos[n % processes], caller(), typed) for n in range(20)))
    assert sorted(type(outcome).__name__ for outcome in outcomes) == ["Receipt", *["Refused"] * 19]
    assert await bankroll(casino) == 0


async def test_one_request_delivered_to_two_processes_plays_once(casino, open_casino):
    request, casinos = caller(), [casino, await open_casino()] * 3
    outcomes = await asyncio.gather(
        *(play.bet(each, request, BetInput(amount="1", numbers="quick")) for each in casinos)
    )
    assert sorted(outcome.repeat for outcome in outcomes) == [False, *[True] * 5]
    assert all(outcome.rounds == outcomes[0].rounds for outcome in outcomes)


async def test_a_claim_a_bet_a_grant_and_gifts_both_ways_at_once_all_last(casino, open_casino):
    await rule(casino, gift_rule="prizes")
    other = await open_casino()
    await catch(casino, 4)
    await catch(casino, 4, player=BOB)
    await asyncio.gather(
        play.bet(casino, caller(), BetInput(amount="10", numbers=await numbers_for(casino, caller(), 0))),
        gifts.claim_daily(other, caller()),
        bankrolls.adjust(casino, caller(BOSS), caller(ANN), "add", "7"),
        gifts.give(casino, caller(), BOB, "1"),
        gifts.give(other, caller(BOB), ANN, "3"),
    )
    assert (await bankroll(casino), await bankroll(casino, BOB)) == (149_00, 98_00)


async def test_a_play_that_fails_halfway_leaves_nothing_and_spares_its_batch(casino):
    def fail(error):
        def decide(account):
            account.wallet.bankroll = 1
            raise error

        return casino.update(caller(), decide)

    outcomes = await asyncio.wait_for(
        at_once(bet(casino), fail(KeyError()), fail(StopIteration()), bet(casino)), 30
    )
    assert [isinstance(outcome, Exception) for outcome in outcomes] == [False, True, True, False]


async def test_rows_that_the_database_refuses_spare_their_batch(casino):
    def overdraw(account):
        account.wallet.bankroll = -1

    outcomes = await at_once(
        bet(casino),
        casino.update(caller(BOB), overdraw),
        bet(casino, 2**63),
        play.bet(casino, caller(BOB).with_key("\ud800"), BetInput(amount="1", numbers="1")),
        bet(casino, CAT),
    )
    assert [isinstance(outcome, Receipt) for outcome in outcomes] == [True, False, False, False, True]
    assert len(await rows(casino, RoundRow, "rounds")) == 2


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
    assert (await casino.read(caller())).wallet.rounds == (when > 0)


async def test_a_caller_cancelled_at_any_moment_leaves_a_whole_purchase_or_none(casino):
    for turns in range(40):
        call = asyncio.create_task(buy(casino, "1", ANN + turns))
        for _ in range(turns // 2):
            await casino.reader.run("SELECT 1")
        await asyncio.sleep(0)
        call.cancel()
        await at_once(call)
    assert (await buy(casino, "1", ANN - 1)).account.bankroll == 99_00


async def test_too_many_waiting_are_refused_at_once_and_charged_nothing(casino, monkeypatch):
    monkeypatch.setattr(batching, "MOST_WAITING", 300)
    outcomes = await at_once(*(bet(casino, ANN + n) for n in range(310)))
    assert [outcome.reasons[0].__class__ for outcome in outcomes[300:]] == [Busy] * 10
    assert len(await rows(casino, RoundRow, "rounds")) == 300


async def test_closing_finishes_what_is_waiting(casino):
    calls = [asyncio.create_task(bet(casino)) for _ in range(5)]
    await asyncio.sleep(0)
    await casino.close()
    assert [(await call).best.number for call in calls] == [1, 2, 3, 4, 5]


@pytest.mark.parametrize(
    ("committed", "effect"), [(True, CommitStatus.COMMITTED), (False, CommitStatus.UNKNOWN)]
)
async def test_a_commit_of_unknown_outcome_is_looked_up_and_not_tried_again(
    casino, monkeypatch, committed, effect
):
    real = casino.database.transaction

    @asynccontextmanager
    async def unconfirmed():
        async with real() as sql:
            yield sql
            if not committed:
                raise OutcomeUnknown("the connection was lost")
        raise OutcomeUnknown("the connection was lost")

    async def watched_bet(player):
        with watching_commits():
            with pytest.raises(OutcomeUnknown):
                await bet(casino, player)
            return commit_status()

    monkeypatch.setattr(casino.database, "transaction", unconfirmed)
    assert await asyncio.gather(watched_bet(ANN), watched_bet(BOB)) == [effect] * 2
    assert len(await rows(casino, RoundRow, "rounds")) == 2 * committed


async def test_a_crowd_of_joins_and_a_bet_share_one_commit(casino, monkeypatch):
    real, commits = casino.database.transaction, count()
    monkeypatch.setattr(casino.database, "transaction", lambda: (next(commits), real())[1])
    joins = [sales.join(casino, caller(BOSS + n), 1, 1_00) for n in range(200)]
    receipt, *sold = await asyncio.gather(bet(casino), *joins)
    serials = [each.tickets[0].serial for each in sold]
    assert (receipt.staked, serials, next(commits)) == (1_00, [*range(1, 201)], 1)


async def test_tickets_bought_in_one_batch_count_toward_the_limit_for_a_draw(casino):
    outcomes = await at_once(*(buy(casino, "1") for _ in range(7)))
    assert [type(outcome) for outcome in outcomes] == [LiveReceipt] * 5 + [Refused] * 2
    assert await bankroll(casino) == 95_00


async def test_a_bet_waits_for_at_most_one_of_a_crowd_of_gifts(casino):
    await catch(casino, 6)
    giving = [asyncio.create_task(gifts.give(casino, caller(), BOB, "1")) for _ in range(20)]
    _done, waiting = await asyncio.wait(giving, return_when=asyncio.FIRST_COMPLETED)
    await bet(casino, CAT)
    assert sum(gift.done() for gift in waiting) <= 2
    await asyncio.gather(*giving)
