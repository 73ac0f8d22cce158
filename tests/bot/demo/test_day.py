from datetime import datetime

import pytest

from bot.contests.daily import DailyControl
from bot.core.layout import Control
from bot.demo.app import SETTINGS
from bot.demo.members import VISITOR_IS_READING
from bot.live.lobby import LiveControl
from keno.rules.calendar import DAY, HOUR
from tests.bot.demo.tab import START, button, open_tab, walk, words

MIDNIGHT = START + 12 * HOUR
UNTIL_THE_POST = VISITOR_IS_READING + 3


def days_posted(tab):
    return [message for message in tab.messages if "Daily draw, " in words(message)]


def sent_at(message):
    return datetime.fromisoformat(message["timestamp"]).timestamp()


async def claim(tab, message):
    """Presses the message's button for the daily money, and returns the answer."""
    await tab.press(message, Control.DAILY.id())
    return tab.messages[-1]


async def test_a_claim_ends_the_day_among_five_and_the_posts_button_enters_the_next(tmp_path):
    async with open_tab(tmp_path) as tab:
        for day, date in enumerate(("14 May", "15 May")):
            answer = words(await claim(tab, tab.messages[-1]))
            assert f"day {day + 1} of your streak" in answer
            assert "in today's draw" in answer
            await tab.wait(1)
            assert "skips to the server's midnight" in tab.messages[-1]["content"]
            await tab.wait(UNTIL_THE_POST + 20)
            post = tab.messages[-1]
            assert days_posted(tab)[day:] == [post]
            assert date in words(post)
            assert sent_at(post) == pytest.approx(MIDNIGHT + day * DAY, abs=3)
            players = [*tab.demo.server.visitors, *tab.demo.server.simulated]
            entrants = [each for each in players if each.name.split()[0] in words(post)]
            assert entrants == [players[0], *players[2:6]]


async def test_the_day_waits_for_a_visitor_who_changes_their_numbers(tmp_path):
    async with open_tab(tmp_path) as tab:
        answer = await claim(tab, tab.messages[0])
        for _ in range(3):
            await tab.wait(VISITOR_IS_READING - 1)
            await tab.press(answer, DailyControl.DAILY_QUICK.id())
        assert tab.demo.server.env.now().timestamp() == tab.demo.clock.now
        await tab.wait(UNTIL_THE_POST)
        assert days_posted(tab)


@pytest.mark.parametrize(
    ("line", "ending"),
    [
        ("/keno live amount:1 numbers:7", LiveControl.MINE.id("")),
        ("/keno-admin night start:now draws:3", "The night's podium"),
    ],
    ids=["a lobby", "a night"],
)
async def test_the_day_waits_for_what_is_under_way(tmp_path, line, ending):
    async with open_tab(tmp_path) as tab:
        await tab.type(line)
        await claim(tab, tab.messages[0])
        for _ in range(60):
            await tab.wait(5)
            if days_posted(tab):
                break
        result, post = tab.messages[-2:]
        assert days_posted(tab) == [post]
        assert ending in words(result)
        assert "cut short" not in words(result)
        assert sent_at(result) < START + HOUR


async def test_after_midnight_the_clock_runs_on_and_the_members_play(tmp_path):
    async with open_tab(tmp_path) as tab:
        await claim(tab, tab.messages[0])
        await tab.wait(UNTIL_THE_POST + 35)
        lobby = tab.messages[-1]
        assert button(lobby, LiveControl.JOIN.id(""))
        (closes_at,) = {int(part["unix"]) for part in walk(lobby) if part.get("type") == "timestamp"}
        now = datetime.fromisoformat(tab.state["profile"]["presentationTime"]).timestamp()
        assert MIDNIGHT < now < closes_at < now + SETTINGS.lobby_seconds


@pytest.mark.parametrize("zone", ["Europe/Berlin", "America/Chicago"])
async def test_the_posts_button_pays_though_the_time_zone_changed_after_the_claim(tmp_path, zone):
    async with open_tab(tmp_path) as tab:
        await claim(tab, tab.messages[0])
        await tab.press(tab.messages[0], Control.SET_UP.id())
        values = {"zone": zone, "home_channel": [str(tab.demo.server.channel.id)], "night": ""}
        await tab.act("modal_submit", modal_handle=tab.state["modal"]["handle"], values=values)
        assert zone.split("/")[1] in words(tab.messages[-1])
        await tab.wait(UNTIL_THE_POST)
        (post,) = days_posted(tab)
        assert "day 2 of your streak" in words(await claim(tab, post))


async def test_the_first_tap_after_midnight_is_not_taken_for_a_late_one(tmp_path):
    async with open_tab(tmp_path) as tab:
        answer = await claim(tab, tab.messages[0])
        await tab.wait(UNTIL_THE_POST)
        assert days_posted(tab)
        await tab.press(answer, DailyControl.DAILY_FORM.id())
        assert "Your numbers for the daily draw" in words(tab.state["modal"])


async def test_no_day_ends_without_a_claim(tmp_path):
    async with open_tab(tmp_path) as tab:
        await tab.wait(90)
        assert tab.demo.server.env.now().timestamp() == tab.demo.clock.now
