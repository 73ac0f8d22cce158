from discord import Locale

from bot.core.layout import Control
from keno.locales import find_language
from tests.bot.demo.tab import button, open_tab, walk, words

GERMAN = find_language("de").catalogue.sentences


async def test_the_servers_posts_are_in_the_language(tmp_path):
    async with open_tab(tmp_path, locale=Locale.german) as tab:
        assert button(tab.messages[0], Control.START.id())["label"] == GERMAN["Play"]
        await tab.type("/keno live amount:1 numbers:7")
        await tab.wait(2)
        assert GERMAN["Choose numbers"] in words(tab.messages[-1])


async def test_the_visitors_discord_is_in_the_language(tmp_path):
    async with open_tab(tmp_path, locale=Locale.german) as tab:
        await tab.press(tab.messages[0], Control.SET_UP.id())
        assert GERMAN["Time zone"] in words(tab.state["modal"])
        assert tab.state["profile"]["locale"] == "de"  # for dates and times
        commands = await (await tab.session.get("/api/commands")).json()
        live = next(each for each in commands["entries"] if each["invocation"] == "keno live")
        assert {part["description"] for part in walk(live) if "description" in part} <= {*GERMAN.values()}


async def test_the_demos_own_words_are_in_the_language(tmp_path):
    async with open_tab(tmp_path, locale=Locale.german) as tab:
        assert tab.state["channel"]["topic"] == GERMAN["{mark} is a simulated member."].format(mark="🤖")
        await tab.type("/keno daily now")
        expected = GERMAN["{command} takes no options."].format(command="**/keno daily**")
        assert tab.messages[-1]["content"] == expected
