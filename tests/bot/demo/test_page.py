import asyncio
from datetime import datetime

import pytest

from bot.core.layout import Control
from bot.demo.app import SETTINGS
from bot.demo.members import VISITOR_IS_BUSY
from bot.live.lobby import LiveControl
from bot.play.rounds import ResultControl
from bot.play.ticket import TicketControl
from tests.bot.demo.tab import EXAMPLE, START, button, open_tab, walk


async def test_a_tap_that_meets_a_tick_is_answered(tmp_path):
    async with open_tab(tmp_path) as tab:

        async def keep_ticking():
            while not done.is_set():
                await tab.wait(1, look=False)

        done = asyncio.Event()
        ticking = asyncio.create_task(keep_ticking())
        try:
            for _ in range(20):
                assert (await tab.type("/keno balance"))["settlement"] == "settled"
        finally:
            done.set()
            await ticking


async def test_a_tap_counts_though_something_was_posted_since_the_tab_looked(tmp_path):
    async with open_tab(tmp_path) as tab:
        await tab.wait(VISITOR_IS_BUSY + 4, look=False)
        assert (await tab.press(tab.messages[0], Control.START.id()))["settlement"] == "settled"


async def test_a_tap_on_a_lobby_that_has_just_closed_stops_nothing(tmp_path):
    async with open_tab(tmp_path) as tab:
        await tab.wait(VISITOR_IS_BUSY + 4)
        await tab.wait(SETTINGS.lobby_seconds, look=False)
        assert (await tab.press(tab.messages[-1], LiveControl.JOIN.id("")))["rejected"]
        assert (await tab.type("/keno balance"))["settlement"] == "settled"


@pytest.mark.parametrize(
    ("answer", "jumps"),
    [
        (lambda tab: tab.type(EXAMPLE), True),
        (lambda tab: tab.type("/keno bte"), True),
        (lambda tab: tab.press(tab.messages[0], Control.START.id()), True),
        (lambda tab: tab.press(tab.messages[1], TicketControl.QUICK.id("")), False),
    ],
    ids=["a bet", "a bad line", "a button that posts", "a button that edits"],
)
async def test_a_new_answer_leaves_the_earlier_messages(tmp_path, answer, jumps):
    async with open_tab(tmp_path) as tab:
        await tab.press(tab.messages[0], Control.START.id())
        for _ in range(55):
            await tab.demo.server.simulated[0].send(tab.demo.server.channel, "hello")
        await tab.act("refresh")
        await tab.act("history", direction="older")
        assert tab.state["history"]["hasAfter"]
        await answer(tab)
        assert tab.state["history"]["hasAfter"] != jumps


async def test_times_are_true_after_a_wait(tmp_path):
    async with open_tab(tmp_path) as tab:
        tab.demo.clock.now = now = START + 120
        await tab.demo.tick()
        await tab.type("/keno live amount:1 numbers:7")
        receipt = tab.messages[-1]
        assert datetime.fromisoformat(tab.state["profile"]["presentationTime"]).timestamp() == now
        assert datetime.fromisoformat(receipt["timestamp"]).timestamp() == now
        moments = [int(part["unix"]) for part in walk(receipt) if part.get("type") == "timestamp"]
        assert now + SETTINGS.lobby_seconds in moments


async def test_the_clock_catches_up_after_the_computer_has_slept(tmp_path):
    async with open_tab(tmp_path) as tab:
        tab.demo.clock.now += 1000
        await tab.wait(5)
        assert round(tab.demo.server.env.now().timestamp()) == START + 1005


async def test_a_screenful_of_pictures_loads_at_once(tmp_path):
    async with open_tab(tmp_path) as tab:
        for _ in range(12):
            await tab.type("/keno bet amount:1 numbers:quick")
            assert button(tab.messages[-1], ResultControl.AGAIN.id(""))
        pictures = [id for id, asset in tab.state["assets"].items() if asset["available"]]
        assert len(pictures) >= 12
        for response in await asyncio.gather(*(tab.session.get(f"/api/assets/{id}") for id in pictures)):
            assert (await response.read()).startswith(b"\x89PNG")


async def test_the_form_is_served_with_the_rule_that_keeps_it_within_a_phones_width(tmp_path):
    """Whether the rule works takes a browser: `python -m tests.bot.demo.browser` sends every command."""
    async with open_tab(tmp_path) as tab:
        assert 'class="channel-composer"' in await (await tab.session.get("/")).text()
        styles = await (await tab.session.get("/preview.css")).text()
        assert ".channel-composer { grid-template-columns: minmax(0, 1fr); }" in styles


async def test_no_index_of_every_message_is_built_since_it_slows_each_tap(tmp_path):
    async with open_tab(tmp_path) as tab:
        await tab.type("hello")
        assert (len(tab.messages), tab.state["messageIndex"]) == (2, [])
