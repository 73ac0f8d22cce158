"""Draws and announcements go on, whatever is done to the host's clock."""

import pytest

from keno.store.database import Unavailable
from tests.bot.hall import text
from tests.bot.host_clock import set_host_clock

HOUR = 3600


async def buy(hall):
    await hall.keno("live", amount="2", numbers="1-4")


async def assert_drawn_in_the_usual_time(hall):
    await hall.env.advance_time(85)
    assert ["the result" in text(message) for message in hall.posted()] == [True]


async def test_a_ticket_bought_after_the_clock_is_set_back_is_drawn(hall):
    set_host_clock(hall, ahead_by=-HOUR)
    await hall.env.advance_time(2)
    await buy(hall)
    await assert_drawn_in_the_usual_time(hall)


@pytest.mark.parametrize("seconds_in", [0, 30, 65], ids=["bought", "in the lobby", "rolling"])
async def test_a_draw_goes_on_when_the_clock_is_set_back(hall, seconds_in):
    await buy(hall)
    await hall.env.advance_time(seconds_in)
    set_host_clock(hall, ahead_by=-HOUR)
    await assert_drawn_in_the_usual_time(hall)


@pytest.mark.parametrize("restart", [False, True])
async def test_a_ticket_bought_while_the_clock_was_ahead_is_drawn_once_it_is_corrected(hall, restart):
    set_host_clock(hall, ahead_by=40 * 24 * HOUR)
    await hall.env.advance_time(2)
    await buy(hall)
    set_host_clock(hall, ahead_by=0)
    if restart:
        await hall.restart()
    await assert_drawn_in_the_usual_time(hall)


async def test_an_announcement_goes_out_when_the_clock_is_set_back(hall):
    await hall.rule(log_channel=hall.channel.id)
    await hall.wait()
    before = len(hall.posted())
    await hall.keno_admin("money add", player=hall.one, amount="5")
    set_host_clock(hall, ahead_by=-HOUR)
    await hall.env.advance_time(2)
    assert len(hall.posted()) == before + 1


async def test_the_pause_after_an_error_is_not_lengthened_by_the_clock(hall, monkeypatch):
    def unavailable(*arguments):
        raise Unavailable("locked")

    await buy(hall)
    with monkeypatch.context() as patch:
        patch.setattr("keno.casino.due.settle", unavailable)
        await hall.env.advance_time(1)
    set_host_clock(hall, ahead_by=-HOUR)
    await hall.env.advance_time(2)
    assert not hall.posted()
    await assert_drawn_in_the_usual_time(hall)


async def test_a_restart_leaves_a_draws_closing_time_alone(hall):
    await buy(hall)
    await hall.wait()
    lobby = text(hall.posted()[0])
    await hall.restart()
    await hall.env.advance_time(10)
    assert [text(message) for message in hall.posted()] == [lobby]
