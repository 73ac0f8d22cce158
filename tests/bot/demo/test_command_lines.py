from bot.play.rounds import ResultControl
from tests.bot.demo.tab import EXAMPLE, button, open_tab, walk, words


def last_options(tab):
    """As the bot was given them."""
    sent = [
        payload for _, name, payload in tab.demo.server.env.backend.transcript if name == "INTERACTION_CREATE"
    ]
    return {part["name"]: part["value"] for part in walk(sent[-1]["data"]["options"]) if "value" in part}


async def test_a_whole_line_plays_as_its_author_and_is_not_posted_as_chat(tmp_path):
    async with open_tab(tmp_path) as tab:
        friend = tab.demo.server.visitors[1]
        await tab.act("viewer", viewer_id=friend.id)
        assert (await tab.type(EXAMPLE))["settlement"] == "settled"
        _welcome, result = tab.messages
        assert button(result, ResultControl.AGAIN.id(friend.id))
        assert last_options(tab) == {"amount": "10", "numbers": "3 14 15"}


async def test_lines_as_people_type_them(tmp_path):
    async with open_tab(tmp_path) as tab:
        otter = str(tab.demo.server.simulated[0].id)
        for line, options in {
            " /Keno  BET Numbers: 3, 14  amount: $2 ": {"amount": "$2", "numbers": "3, 14"},
            "/keno bet 1 numbers:7 table:": {"amount": "1", "numbers": "7"},
            "/keno bet amount:1 rounds:2 stop_on_win:true": {"amount": "1", "rounds": 2, "stop_on_win": True},
            "/keno give player:@otter amount:1": {"player": otter, "amount": "1"},
            "/keno top board:Luck": {"board": "luck"},
            "/keno daily": {},
        }.items():
            assert (await tab.type(line))["settlement"] == "settled", line
            assert last_options(tab) == options


async def test_a_bad_line_is_explained_privately_and_stays_in_its_box(tmp_path):
    async with open_tab(tmp_path) as tab:
        for line, explanation in {
            "/keno bte amount:1": "no command **/keno bte**",
            "/": "no command **/**",
            "/keno daily now": "takes no options",
            "/keno bet amunt:1": "no option **amunt**",
            "/keno bet amount:1 amount:2": "**amount** only once",
            "/keno bet numbers:3": "also needs **amount**",
            "/keno bet amount:1 rounds:few": "whole number, not **few**",
            "/keno bet amount:1 rounds:0": "**rounds** goes from 1 to",
            "/keno give player:*nobody* amount:1": r"can't be **\*nobody\***",
            "/keno-admin import file:a.csv": "fill in its box",
        }.items():
            receipt = await tab.type(line)
            assert (receipt["settlement"], receipt["dispatched"]) == ("failed", False), line
            assert explanation in tab.messages[-1]["content"]
        await tab.act("viewer", viewer_id=tab.demo.server.visitors[1].id)
        assert len(tab.messages) == 1


async def test_only_an_admin_can_type_an_admins_command(tmp_path):
    async with open_tab(tmp_path) as tab:
        assert (await tab.type("/keno-admin settings"))["settlement"] == "settled"
        await tab.act("viewer", viewer_id=tab.demo.server.visitors[1].id)
        await tab.type("/keno-admin settings")
        assert "You have no command" in words(tab.messages[-1])


async def test_chat_is_still_chat(tmp_path):
    async with open_tab(tmp_path) as tab:
        await tab.type("good luck /keno")
        assert tab.messages[-1]["author"]["name"] == "Visitor"
