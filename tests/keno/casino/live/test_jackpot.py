"""The pot, and the ticket that wins it."""

import asyncio
from fractions import Fraction
from unittest.mock import AsyncMock

import pytest

from keno.casino import due
from keno.casino.admin import bankrolls, configuration, seasons
from keno.casino.admin.bankrolls import PotFull
from keno.casino.core import announcements
from keno.casino.core.admins import JackpotBeingDecided
from keno.casino.instant import play
from keno.casino.live import jackpot
from keno.casino.live.channels import TicketSales
from keno.casino.live.jackpot import DrawnTicket, FewEntriesLeft, NoEntriesLeft
from keno.casino.players import privacy
from keno.casino.tickets.typed import BetInput
from keno.rules.calendar import DAY
from keno.rules.draw import ROLL_SECONDS
from keno.rules.money import MILLICENTS_PER_CENT
from keno.rules.paytable import PayTable
from keno.rules.records import DIRECT_MESSAGES, Entry
from keno.rules.wager import Outcome, Straight, Wager
from tests.keno.casino.audit import rows
from tests.keno.casino.callers import (
    ANN,
    BOB,
    BOSS,
    CAT,
    CHANNEL,
    OTHER_CHANNEL,
    SERVER,
    buy,
    buy_to_catch,
    caller,
    catch,
    fund,
    let_it_roll,
    refused,
    rule,
    wait,
)
from tests.keno.conftest import TABLES, moment

pytestmark = pytest.mark.database


SUNDAY = "2026-03-08 20:00"


@pytest.fixture
async def any_prize_wins(casino):
    """With no start and no bar, the pot is only what play has added."""
    await rule(casino, jackpot_start="0", jackpot_odds="1")


async def pot(casino, server=SERVER):
    return await casino.reader.number("SELECT pot FROM servers WHERE id = $1", server)


async def jackpots(casino):
    return [(e.player, e.amount) for e in await rows(casino, Entry, "entries") if e.reason == "jackpot"]


async def enter(casino, hits, spots, player=ANN, channel=CHANNEL):
    """A $10 ticket, alone in its draw."""
    await configuration.change(casino, caller(BOSS, channel=channel), {}, "1")  # which seals its seeds
    await buy_to_catch(casino, hits, spots, player, channel=channel)
    await wait(casino)


async def until(casino, utc):
    await wait(casino, moment(utc) - casino.now())


async def test_the_house_adds_two_percent_of_stakes_drawn(casino):
    await catch(casino, 4, "1.01")
    await catch(casino, 4, server=DIRECT_MESSAGES)
    await buy(casino, draws=2)
    assert (await pot(casino), await pot(casino, DIRECT_MESSAGES)) == (2020, 0)
    await wait(casino)
    await rule(casino, jackpot=False)
    await wait(casino)
    await catch(casino, 4)
    assert await pot(casino) == 22_020


async def test_the_pot_never_lifts_a_return_over_100_percent(open_casino):
    casino = await open_casino({"classic": PayTable(name="classic", pays={1: {1: Fraction("3.96")}})})
    await catch(casino, 0, "100", spots=1)
    assert await pot(casino) == 1_00 * MILLICENTS_PER_CENT


async def test_the_luckiest_live_prize_takes_the_pot_once(casino, any_prize_wins, open_casino):
    await catch(casino, 7, player=BOSS)
    await enter(casino, 1, 1, BOB)
    await enter(casino, 2, 2, ANN, OTHER_CHANNEL)
    await enter(casino, 4, 8, CAT)
    await wait(casino, ROLL_SECONDS)
    shown = await jackpot.current(casino, SERVER)
    assert (shown.pot, [each.player for each in shown.leaders], shown.pays_at) == (80, [ANN], moment(SUNDAY))
    await until(casino, "2026-03-08 19:59:59")
    assert await jackpots(casino) == []
    casino.config.clock.advance(1)
    await asyncio.gather(due.settle(casino), due.settle(await open_casino()))
    await wait(casino, 14 * DAY)
    assert (await jackpots(casino), await pot(casino)) == ([(ANN, 80)], 0)
    assert (await casino.read(caller())).wallet.season_net == 110_00
    assert [notice.channel for notice in await announcements.due(casino)] == [OTHER_CHANNEL]


async def test_ties_split_it_and_the_rest_rolls_over(casino, any_prize_wins):
    await catch(casino, 0, "1")
    for player in (ANN, BOB, CAT):
        await enter(casino, 1, 1, player)
    await until(casino, SUNDAY)
    assert (await jackpots(casino), await pot(casino)) == (
        [(ANN, 20), (BOB, 20), (CAT, 20)],
        2 * MILLICENTS_PER_CENT,
    )


async def test_only_the_first_five_entries_of_a_day_compete(casino, any_prize_wins):
    for hits in (0, 0, 0, 0, 0, 1):
        await enter(casino, hits, 1)
    await until(casino, SUNDAY)
    assert (await jackpots(casino), await pot(casino)) == ([], 1_20 * MILLICENTS_PER_CENT)
    for hits in (0, 0, 0, 0, 1):
        await enter(casino, hits, 1)
    await until(casino, "2026-03-15 20:00")
    assert await jackpots(casino) == [(ANN, 2_20)]


async def test_it_is_paid_by_the_servers_own_clock(casino, any_prize_wins):
    await enter(casino, 1, 1)
    await rule(casino, zone="New York")  # whose clocks go forward that morning
    await until(casino, "2026-03-08 23:59")
    assert await jackpots(casino) == []
    await wait(casino)
    assert await jackpots(casino) == [(ANN, 20)]


@pytest.mark.parametrize(("bought", "paid"), [("19:58", [(BOB, 40)]), ("19:59", [(ANN, 20), (BOB, 20)])])
async def test_after_downtime_a_draw_counts_in_the_week_in_which_it_closed(
    casino, any_prize_wins, clock, bought, paid
):
    await enter(casino, 1, 1)
    clock.set(f"2026-03-08 {bought}")
    await buy_to_catch(casino, 2, 2, BOB)
    await wait(casino, 30 * DAY)
    assert await jackpots(casino) == paid


@pytest.mark.parametrize(
    ("stop", "left"),
    [
        (lambda casino: bankrolls.reset_server(casino, caller(BOSS)), 0),
        (lambda casino: seasons.end_now(casino, caller(BOSS), 1), 0),
        (lambda casino: rule(casino, jackpot=False), 20 * MILLICENTS_PER_CENT),
        (lambda casino: privacy.delete(casino, ANN, casino.now()), 20 * MILLICENTS_PER_CENT),
    ],
    ids=["reset", "season", "off", "deletion"],
)
async def test_a_contest_that_is_called_off_pays_nobody(casino, any_prize_wins, stop, left):
    await enter(casino, 1, 1)
    await let_it_roll(casino)
    await stop(casino)
    await until(casino, SUNDAY)
    assert (await jackpots(casino), await pot(casino)) == ([], left)


async def night_draw(casino, *catches):
    """Enters a ticket of five spots for each player and number of hits."""
    wager = Wager(selection=Straight((1, 2, 3, 4, 5)), stake=1_00, table=casino.config.tables["party"])
    drawn = [
        DrawnTicket(player=player, wager=wager, outcome=Outcome(hits=hits, prize=wager.prize_for(hits)))
        for player, hits in catches
    ]
    for player, _hits in catches:
        await fund(casino, "100", player)
    async with casino.transaction(SERVER) as transaction:
        await jackpot.enter(transaction, SERVER, CHANNEL, drawn, casino.now())


async def shown_pot(casino):
    return (await jackpot.current(casino, SERVER)).pot


async def news(casino):
    return [await announcements.read(casino, each) for each in await announcements.due(casino)]


async def test_it_rolls_over_until_a_ticket_is_rare_enough_and_then_starts_again(casino):
    assert await shown_pot(casino) == 500_00
    await enter(casino, 2, 2)
    await night_draw(casino, (BOB, 4))  # 1 in 78
    await until(casino, SUNDAY)
    assert await news(casino) == [announcements.JackpotRolledOver(pot=500_20, odds=250)]
    await bankrolls.add_to_jackpot(casino, caller(BOSS), "100")
    await night_draw(casino, (BOB, 4), (CAT, 5))
    await until(casino, "2026-03-15 20:00")
    assert (await jackpots(casino), await shown_pot(casino)) == ([(CAT, 600_20)], 500_00)


async def test_a_week_of_losing_tickets_rolls_over_even_with_no_bar(casino, any_prize_wins):
    await enter(casino, 0, 1)
    await until(casino, SUNDAY)
    assert await news(casino) == [announcements.JackpotRolledOver(pot=20, odds=1)]


async def test_no_switch_or_reset_adds_the_start_twice(casino):
    for on in False, True, False, True:
        await rule(casino, jackpot=on)
    await bankrolls.add_to_jackpot(casino, caller(BOSS), "7")
    assert await shown_pot(casino) == 507_00
    await bankrolls.reset_server(casino, caller(BOSS))
    assert await shown_pot(casino) == 500_00
    with refused(PotFull):
        await bankrolls.add_to_jackpot(casino, caller(BOSS), "1000000000")


async def test_a_new_time_moves_the_week_that_is_running(casino):
    await night_draw(casino, (ANN, 5))
    await rule(casino, jackpot_time="Monday 9am")
    await until(casino, "2026-03-09 08:59")
    assert await jackpots(casino) == []
    await wait(casino)
    assert await jackpots(casino) == [(ANN, 500_00)]


async def test_a_week_that_is_over_keeps_the_rules_that_it_had(casino, clock):
    await night_draw(casino, (ANN, 5))
    clock.set(SUNDAY)
    with refused(JackpotBeingDecided):
        await rule(casino, jackpot_start="1", jackpot_odds="9999")
    await wait(casino)
    assert await jackpots(casino) == [(ANN, 500_00)]


async def test_the_winner_is_not_told_while_their_draw_is_rolling(casino, clock):
    clock.set("2026-03-08 19:59:55")
    await night_draw(casino, (ANN, 5))
    await until(casino, SUNDAY)
    assert await jackpots(casino) == [(ANN, 500_00)]
    assert (await news(casino), (await casino.read(caller())).bankroll) == ([], 100_00)
    await wait(casino, ROLL_SECONDS)
    assert len(await news(casino)) == len((await jackpot.overview(casino, caller())).past_wins) == 1


async def test_a_deleted_player_leaves_the_past_winners(casino):
    await night_draw(casino, (ANN, 5), (BOB, 5))
    await until(casino, SUNDAY)
    await privacy.delete(casino, ANN, casino.now())
    await wait(casino)
    past_wins = (await jackpot.overview(casino, caller(CAT))).past_wins
    assert [(win.player, win.amount) for win in past_wins] == [(BOB, 250_00)]


async def test_a_ticket_past_the_days_entries_is_cautioned(casino, any_prize_wins):
    async def caution(draws):
        bought = [Wager(selection=Straight((7,)), stake=1_00, table=TABLES["classic"])] * draws
        return await casino.update(
            caller(), lambda account: next(jackpot.entry_cautions(account, bought), None), needs=TicketSales
        )

    await night_draw(casino, (ANN, 1))
    assert (await caution(5), await caution(6)) == (None, FewEntriesLeft(count=5))
    await buy(casino, "1", draws=3)
    await wait(casino)  # one is drawn, and two wait
    assert (await caution(2), await caution(3)) == (None, FewEntriesLeft(count=2))
    await buy(casino, "1", draws=2, channel=OTHER_CHANNEL)
    assert await caution(1) == NoEntriesLeft()
    assert (await jackpot.overview(casino, caller())).entries_left == 0
    await rule(casino, jackpot=False)
    assert await caution(1) is None


async def test_a_monthly_season_waits_for_its_leaders_to_be_checked(casino, clock):
    await rule(casino, monthly_seasons=True)
    await play.bet(casino, caller(), BetInput(amount="1", numbers="7", rounds=20))
    await catch(casino, 5)
    clock.set("2026-04-01 00:00")
    for answer, season in (None, 1), ({ANN: "Ann"}, 2):
        await seasons.end_if_due(casino, SERVER, AsyncMock(return_value=answer))
        assert (await casino.server(SERVER)).season == season
        clock.advance(60)
