from bot.core.layout import Control
from bot.play.rounds import ResultControl
from bot.play.ticket import TicketControl
from tests.bot.demo.tab import button, open_tab, walk, words


async def test_the_channel_opens_on_the_welcome_that_any_server_gets(tmp_path):
    async with open_tab(tmp_path) as tab:
        (welcome,) = tab.messages
        assert welcome["author"]["name"] == "Keno"
        ids = [part["custom_id"] for part in walk(welcome) if "custom_id" in part]
        assert ids == [Control.START.id(), Control.DAILY.id(), Control.HELP.id(), Control.SET_UP.id()]


async def test_play_shows_the_price_and_a_second_tap_plays(tmp_path):
    async with open_tab(tmp_path) as tab:
        await tab.press(tab.messages[0], Control.START.id())
        _welcome, ticket = tab.messages
        assert "$" in button(ticket, TicketControl.PLAY.id(""))["label"]
        await tab.press(ticket, TicketControl.PLAY.id(""))
        assert button(tab.messages, ResultControl.AGAIN.id(""))


async def test_help_is_answered_privately(tmp_path):
    async with open_tab(tmp_path) as tab:
        await tab.press(tab.messages[0], Control.HELP.id())
        assert tab.messages[-1]["ephemeral"]


async def test_set_up_opens_its_form(tmp_path):
    async with open_tab(tmp_path) as tab:
        await tab.press(tab.messages[0], Control.SET_UP.id())
        assert "Time zone" in words(tab.state["modal"])
