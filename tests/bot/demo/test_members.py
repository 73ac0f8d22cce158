from bot.demo.members import VISITOR_HAS_LEFT
from bot.demo.server import SIMULATED_MARK
from bot.live.lobby import LiveControl
from tests.bot.demo.tab import button, open_tab, words


def named_in(tab, message):
    names = [member.name for member in tab.demo.server.simulated]
    assert all(SIMULATED_MARK in name for name in names)
    return [name for name in names if name.split()[0] in words(message)]


def lobby(tab):
    return next((message for message in tab.messages if button(message, LiveControl.JOIN.id(""))), None)


async def test_the_leaderboard_is_full_from_the_start(tmp_path):
    async with open_tab(tmp_path) as tab:
        await tab.type("/keno top")
        assert len(named_in(tab, tab.messages[-1])) == 8


async def test_a_visitor_who_only_watches_sees_a_full_draw_within_a_minute_and_then_another(tmp_path):
    async with open_tab(tmp_path) as tab:
        await tab.wait(25)
        first = lobby(tab)
        assert len(named_in(tab, first)) == 8
        await tab.wait(30)
        assert button(tab.messages[-1], LiveControl.MINE.id(""))
        await tab.wait(45)
        assert lobby(tab)["id"] != first["id"]
        assert len(named_in(tab, lobby(tab))) == 8


async def test_they_join_the_visitors_draw(tmp_path):
    async with open_tab(tmp_path) as tab:
        await tab.type("/keno live amount:1 numbers:7")
        await tab.wait(18)
        assert len(named_in(tab, lobby(tab))) == 8


async def test_a_busy_visitor_gets_one_draw_and_is_then_left_in_peace(tmp_path):
    async with open_tab(tmp_path) as tab:
        for _ in range(12):
            await tab.type("hello")
            await tab.wait(10)
        from_keno = [message for message in tab.messages if message["author"]["name"] == "Keno"]
        assert button(from_keno[-1], LiveControl.MINE.id(""))
        assert sum(bool(button(message, LiveControl.MINE.id(""))) for message in from_keno) == 1


async def test_they_rest_once_the_visitor_has_left(tmp_path):
    async with open_tab(tmp_path) as tab:
        await tab.wait(10)
        tab.demo.clock.now += VISITOR_HAS_LEFT
        await tab.wait(5)
        before = tab.state["timeline"]
        await tab.wait(60)
        assert tab.state["timeline"] == before
