"""Ways, side bets, the multiplier and other boards, from what a player types to what they are charged."""

import json

import pytest

from keno.casino.core.limits import AboveBankroll, AboveMaximum, BelowMinimum, NoStakeFits, SeveralStakes
from keno.casino.instant import play
from keno.casino.instant.play import NotYourRound
from keno.casino.live import sales
from keno.casino.tickets import editing
from keno.casino.tickets.drafts import NothingToFill, OtherBoard
from keno.casino.tickets.open_tickets import NumbersTakenOff
from keno.casino.tickets.typed import BetInput
from keno.parsing.numbers import (
    MoreThanTheQuickPick,
    OffTheBoard,
    PickedTwice,
    TooManyNumbers,
    TooManyWays,
    WaysNeedNumbers,
    WrongWays,
)
from keno.rules.board import STANDARD_BOARD
from keno.rules.wager import Straight
from tests.keno.casino.callers import ANN, BOB, bankroll, caller, cautions, refused, rule

pytestmark = pytest.mark.database
GROUPS = "1 2 3 / 4 5 6 / 7 8 9"


def bet(casino, numbers, amount="1", player=ANN, **more):
    return play.bet(casino, caller(player), BetInput(amount=amount, numbers=numbers, **more))


def press(casino, ticket):
    return play.press_play(casino, caller(), ticket.draft.id, ticket.draft.revision)


@pytest.fixture
async def forty(casino):
    await rule(casino, tables=("classic", "forty-low"))
    return "forty-low"


@pytest.mark.parametrize(
    ("numbers", "ways", "counts"),
    [(GROUPS, "3 6 9", {3: 3, 6: 3, 9: 1}), ("1-8", "7", {7: 8}), ("1 2 / 3 / 4", "2-3", {2: 2, 3: 2})],
)
async def test_a_way_ticket_opens_first_and_costs_its_stake_for_each_way(casino, numbers, ways, counts):
    ticket = await bet(casino, numbers, "0.50", ways=ways)
    assert (ticket.wager.selection.counts, ticket.pairs_until) == (counts, 0)
    assert await bankroll(casino) == 100_00
    receipt = await press(casino, ticket)
    assert receipt.staked == 50 * sum(counts.values())
    assert await bankroll(casino) == 100_00 - receipt.staked + receipt.won


@pytest.mark.parametrize(("amount", "stake"), [("all", 14_28), ("half", 7_14), ("min", 15), ("0.20", 20)])
async def test_an_amount_comes_to_the_same_stake_whenever_the_ways_are_chosen(casino, amount, stake):
    assert (await bet(casino, GROUPS, amount, ways="3 6 9")).wager.stake == stake
    ticket = await bet(casino, GROUPS, amount)
    assert not (await press(casino, ticket)).is_complete
    ticket = await editing.fill_in(casino, caller(), ticket.draft.id, BetInput(ways="3 6 9"))
    assert ticket.wager.stake == stake


@pytest.mark.parametrize(
    ("numbers", "amount", "ways", "reasons"),
    [
        ("1-8", "0.10", "7", [SeveralStakes, BelowMinimum]),
        ("1-8", "13", "7", [SeveralStakes, AboveBankroll]),
        ("1-20", "0.01", "10", [TooManyWays]),
        ("1-11 / 12-21", "1", None, [TooManyNumbers]),
        (GROUPS, "1", "4", [WrongWays]),
        (GROUPS, "1", "lots", [WrongWays]),
        ("1 2 / 2 3", "1", "2", [PickedTwice]),
        ("top", "1", "2", [WaysNeedNumbers]),
        ("1 2 3 quick 2", "1", None, [MoreThanTheQuickPick]),
    ],
)
async def test_a_bad_ticket_is_refused(casino, numbers, amount, ways, reasons):
    with refused(*reasons):
        await bet(casino, numbers, amount, ways=ways)


async def test_the_servers_limits_bind_the_total(casino):
    await rule(casino, min_stake="10", max_stake="10")
    with refused(SeveralStakes, AboveMaximum):
        await bet(casino, "7", "10", multiplier=True)
    with refused(NoStakeFits):
        await bet(casino, GROUPS, "min", ways="3")
    assert (await bet(casino, "7", "max", multiplier=True)).staked == 10_00


async def test_the_buttons_of_a_result_keep_its_extras(casino):
    first = await press(casino, await bet(casino, "1 2 3 / 4 5 / 6", "0.25", ways="3 5", multiplier=True))
    assert (await play.change(casino, caller(), ANN, first.key)).wager == first.best.wager
    again = await play.again(casino, caller(), ANN, first.key, new_numbers=False)
    assert again.best.wager == first.best.wager
    new = (await play.again(casino, caller(), ANN, again.key, new_numbers=True)).best.wager
    assert new.numbers != first.best.wager.numbers
    assert (sorted(map(len, new.selection.groups)), new.total) == ([1, 2, 3], first.best.wager.total)


async def test_a_draft_stored_without_extras_is_played(casino):
    old = json.dumps({"stake": 2_00, "numbers": [7], "table": "classic", "id": "old"})
    await casino.update(caller(), lambda account: setattr(account.wallet, "draft", old))
    assert (await play.press_play(casino, caller(), "old", 0)).staked == 2_00


async def test_numbers_from_another_board_are_never_played(casino, forty):
    theirs = await bet(casino, "7 77", player=BOB)
    await bet(casino, "7 77")
    with refused(OffTheBoard):
        await bet(casino, "same", table=forty)
    ticket = await play.pick(casino, caller(), "7 77")
    with refused(OffTheBoard):
        await bet(casino, None, table=forty)
    ticket = await editing.fill_in(casino, caller(), ticket.draft.id, BetInput(table=forty))
    assert (ticket.wager.numbers, cautions(ticket)) == ((7,), [NumbersTakenOff])
    await press(casino, ticket)
    ticket = await play.again(casino, caller(), BOB, theirs.key, new_numbers=False)
    assert (ticket.wager.numbers, cautions(ticket)) == ((7,), [NotYourRound, NumbersTakenOff])


async def test_side_bets_and_live_tickets_stay_on_the_standard_board(casino, forty):
    await bet(casino, "7", table=forty)
    assert (await bet(casino, "Top")).best.wager.table.board == STANDARD_BOARD
    ticket = await sales.buy(casino, caller(), BetInput(numbers="77"))
    assert (ticket.wager.table.board, forty in ticket.offered) == (STANDARD_BOARD, False)
    with refused(OtherBoard):
        await bet(casino, "top", table=forty)
    assert (await bet(casino, "7")).best.wager.table.name == forty


async def test_a_quick_pick_keeps_the_numbers_that_were_chosen(casino):
    id, seen = (await play.pick(casino, caller(), "7 11 quick 5")).draft.id, set()
    for _ in range(4):
        numbers = (await editing.change(casino, caller(), id, editing.quick_pick)).wager.numbers
        assert len(numbers) == 5
        assert {7, 11} < set(numbers)
        seen.add(numbers)
    assert len(seen) > 1
    await editing.change(casino, caller(), id, editing.selecting(Straight()))
    await editing.change(casino, caller(), id, editing.choosing([3, 14], among=range(1, 21)))
    numbers = (await editing.change(casino, caller(), id, editing.quick_pick)).wager.numbers
    assert (len(numbers), {3, 14} < set(numbers)) == (7, True)
    id = (await play.pick(casino, caller(), "1-10")).draft.id
    assert cautions(await editing.change(casino, caller(), id, editing.quick_pick)) == [NothingToFill]


async def test_a_multiplier_left_on_a_ticket_is_not_paid_for_without_a_press(casino):
    ticket = await play.pick(casino, caller(), "7")
    await editing.fill_in(casino, caller(), ticket.draft.id, BetInput(multiplier=True))
    assert (await bet(casino, None, "10")).wager.multiplier
    assert await bankroll(casino) == 100_00


async def test_saved_and_hot_numbers_work_wherever_numbers_do(casino):
    sets = json.dumps({"Mum": "3 14", "grid": GROUPS})
    await casino.update(caller(), lambda account: setattr(account.wallet, "saved_numbers", sets))
    first = await bet(casino, "mum")
    assert first.best.wager.numbers == (3, 14)
    assert (await bet(casino, "grid", ways="6")).wager.total == 3_00
    hot = (await play.pick(casino, caller(), "hot 5")).wager.numbers
    assert (len(hot), set(hot) < set(first.best.draw.balls)) == (5, True)
    assert set((await bet(casino, "cold 5")).best.wager.numbers).isdisjoint(first.best.draw.balls)
