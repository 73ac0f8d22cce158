import pytest

from bot.contests.playing import NightControl
from bot.core.layout import Control
from bot.demo.server import BUTTONS, EXAMPLE, SIMULATED_MARK
from bot.live.lobby import LiveControl
from bot.play.rounds import ResultControl
from bot.play.ticket import TicketControl
from tests.bot.demo.tab import button, open_tab, words


async def test_the_channel_opens_on_a_welcome_from_keno(tmp_path):
    async with open_tab(tmp_path) as tab:
        (welcome,) = tab.messages
        assert welcome["author"]["name"] == "Keno"
        assert EXAMPLE in words(welcome)
        assert all(button(welcome, action) for action in BUTTONS.values())


async def test_one_tap_plays_a_first_round(tmp_path):
    async with open_tab(tmp_path) as tab:
        await tab.press(tab.messages[0], "/keno bet")
        assert button(tab.messages[-1], ResultControl.AGAIN.id(""))


async def test_one_tap_joins_a_live_draw(tmp_path):
    async with open_tab(tmp_path) as tab:
        await tab.press(tab.messages[0], "/keno live")
        await tab.wait(2)
        assert button(tab.messages[-1], LiveControl.JOIN.id(""))
        assert "Visitor" in words(tab.messages[-1])


async def test_one_tap_starts_a_night_that_the_simulated_members_fill(tmp_path):
    async with open_tab(tmp_path) as tab:
        await tab.press(tab.messages[0], "/keno-admin night")
        await tab.wait(15)
        lobby = next(each for each in tab.messages if button(each, NightControl.NIGHT_JOIN.id("")))
        assert words(lobby).count(SIMULATED_MARK) >= 3


async def test_a_button_with_a_control_id_goes_to_the_bot(tmp_path):
    async with open_tab(tmp_path) as tab:
        await tab.press(tab.messages[0], Control.START.id())
        assert button(tab.messages[-1], TicketControl.QUICK.id(""))


@pytest.mark.parametrize("action", BUTTONS.values())
async def test_every_button_is_answered(tmp_path, action):
    async with open_tab(tmp_path) as tab:
        receipt = await tab.press(tab.messages[0], action)
        assert receipt["settlement"] == "settled"
        assert receipt["acknowledgement"] in ("acknowledged", "deferred")
