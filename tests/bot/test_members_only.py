"""Only those who are still in a server place in it."""

import pytest

from keno.rules.calendar import DAY
from keno.rules.draw import ROLL_SECONDS
from tests.bot import nights
from tests.bot.hall import text
from tests.bot.quirks import silence_members
from tests.keno.casino.luck import live_numbers_for


async def paid(hall, reason):
    return dict(await hall.casino.reader.run("SELECT player, amount FROM entries WHERE reason = $1", reason))


@pytest.mark.parametrize("cut_short", [False, True])
async def test_the_leader_of_a_night_who_leaves_is_neither_paid_nor_announced(hall, cut_short):
    members = [*await nights.start(hall, draws=3), hall.member("player-three")]
    await hall.press(hall.posted()[0], "Join free", members[-1])
    await nights.let_everyone_score(hall)
    await nights.draw(hall)
    await nights.draw(hall)
    query = """SELECT player FROM contest_entrants JOIN contest_tickets USING (server, contest, serial)
        WHERE draw = 2 ORDER BY place LIMIT 1"""
    leader = await hall.casino.reader.number(query)
    hall.guild.remove_member(next(member for member in members if member.id == leader))
    await hall.wait(3600 if cut_short else 61)
    await hall.wait(ROLL_SECONDS + 1)
    assert "podium" in text(hall.posted()[-1])
    assert str(leader) not in text(hall.posted()[-1])
    prizes = await paid(hall, "night_prize")
    assert prizes.keys() == {member.id for member in members} - {leader}
    assert sum(prizes.values()) == pytest.approx(400_00, abs=2)  # the leaver still counts toward the pool


async def test_a_night_whose_only_player_leaves_during_the_last_draw_says_that_it_is_over(hall):
    await nights.start(hall, players=1, draws=1)
    await nights.roll(hall)
    hall.guild.remove_member(hall.one)
    await hall.wait(ROLL_SECONDS + 1)
    assert "so it is over" in text(hall.posted()[-1])
    assert not await paid(hall, "night_prize")


async def test_a_night_is_paid_only_once_discord_has_said_who_is_a_member(hall, monkeypatch):
    await nights.start(hall, draws=1)
    with monkeypatch.context() as outage:
        silence_members(outage)
        assert "is rolling" in text(await nights.draw(hall))
        assert not await paid(hall, "night_prize")
    await hall.wait(60)
    assert "podium" in text(hall.posted()[-1])
    assert len(await paid(hall, "night_prize")) == 3


async def enter_jackpot(hall, member, spots):
    """With a ticket whose every number is drawn."""
    await hall.keno("live", hall.admin, amount="1", numbers="top")
    numbers = await live_numbers_for(hall.casino, hall.caller(member), 1_00, hits=spots, spots=spots)
    await hall.keno("live", member, amount="1", numbers=numbers)
    await hall.finish_draw()


@pytest.mark.parametrize("runner_up", [False, True])
async def test_the_jackpot_passes_over_a_ticket_whose_owner_has_left(hall, runner_up):
    await hall.rule(jackpot_odds="1")
    await enter_jackpot(hall, hall.one, spots=2)
    if runner_up:
        await enter_jackpot(hall, hall.two, spots=1)
    hall.guild.remove_member(hall.one)
    await hall.wait(7 * DAY)
    assert list(await paid(hall, "jackpot")) == [hall.two.id] * runner_up
    assert ("This week's jackpot" in text(hall.posted()[-1])) == runner_up


async def test_a_later_draw_does_not_force_a_jackpot_whose_winner_is_unchecked(hall, monkeypatch):
    await hall.rule(jackpot_odds="1")
    await enter_jackpot(hall, hall.one, spots=2)
    hall.guild.remove_member(hall.one)
    with monkeypatch.context() as outage:
        silence_members(outage)
        await hall.wait(7 * DAY)
        await hall.keno("live", hall.two, amount="1", numbers="top")
        await hall.wait(61)
        assert "being decided" in text(await hall.keno_admin("money jackpot", amount="1"))
    await hall.wait(20)
    assert not await paid(hall, "jackpot")
    assert (await hall.wallet(hall.two)).rounds == 1
