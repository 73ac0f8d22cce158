import pytest

from bot.demo.members import VISITOR_HAS_LEFT
from bot.demo.server import SIMULATED_MARK
from bot.live.lobby import LiveControl
from bot.play.rounds import ResultControl
from tests.bot.demo.tab import EXAMPLE, button, open_tab, words


def named_in(tab, message):
    names = [member.name for member in tab.demo.server.simulated]
    assert all(SIMULATED_MARK in name for name in names)
    return [name for name in names if name.split()[0] in words(message)]


def lobby(tab):
    return next((message for message in tab.messages if button(message, LiveControl.JOIN.id(""))), None)


async def test_the_board_of_the_richest_is_full_from_the_start(tmp_path):
    async with open_tab(tmp_path) as tab:
        await tab.type("/keno top board:richest")
        assert len(named_in(tab, tab.messages[-1])) == 8


async def test_a_visitor_who_only_watches_can_read_the_welcome_and_then_sees_full_draws(tmp_path):
    async with open_tab(tmp_path) as tab:
        await tab.wait(25)
        assert len(tab.messages) == 1
        await tab.wait(25)
        first = lobby(tab)
        assert len(named_in(tab, first)) == 8
        await tab.wait(30)
        assert button(tab.messages[-1], LiveControl.MINE.id(""))
        await tab.wait(45)
        assert lobby(tab)["id"] != first["id"]
        assert len(named_in(tab, lobby(tab))) == 8


async def test_they_join_the_visitors_draw_and_post_nothing(tmp_path):
    async with open_tab(tmp_path) as tab:
        await tab.type("/keno live amount:1 numbers:7")
        await tab.wait(18)
        _welcome, _receipt, posted = tab.messages
        assert len(named_in(tab, posted)) == 8


async def test_they_fill_a_night_and_post_nothing_until_it_is_over(tmp_path):
    async with open_tab(tmp_path) as tab:
        await tab.type("/keno-admin night start:now draws:3")
        await tab.wait(15)
        assert len(named_in(tab, tab.messages[-1])) >= 3
        for _ in range(60):
            await tab.wait(5)
            assert not lobby(tab)
            if "podium" in words(tab.messages):
                break
        assert "podium" in words(tab.messages[-1])


@pytest.mark.parametrize("seconds_on_the_page", [0, 19, 25])
async def test_a_first_round_stays_the_last_message_while_it_is_read(tmp_path, seconds_on_the_page):
    async with open_tab(tmp_path) as tab:
        await tab.wait(seconds_on_the_page)
        await tab.type(EXAMPLE)
        await tab.wait(25)
        _welcome, result = tab.messages
        assert button(result, ResultControl.AGAIN.id(""))


async def test_a_visitor_who_types_or_scrolls_is_left_in_peace_until_they_stop(tmp_path):
    async with open_tab(tmp_path) as tab:
        for _ in range(4):
            await tab.session.get("/busy")
            await tab.wait(20)
        assert len(tab.messages) == 1
        await tab.wait(15)
        assert lobby(tab)


async def test_they_rest_once_the_visitor_has_left(tmp_path):
    async with open_tab(tmp_path) as tab:
        await tab.wait(10)
        tab.demo.clock.now += VISITOR_HAS_LEFT
        await tab.wait(5)
        before = tab.state["timeline"]
        await tab.wait(60)
        assert tab.state["timeline"] == before
