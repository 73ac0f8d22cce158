"""Ways, side bets, the multiplier and other boards, as a player on a phone reaches them."""

import json
import re
from fractions import Fraction

import pytest

from keno.rules.board import Board, format_numbers
from keno.rules.paytable import PayTable
from tests.bot.hall import alt_text, buttons, parts, private, text
from tests.keno.conftest import TABLES


@pytest.fixture
def tables():
    pays = {spots: {1: Fraction(1)} for spots in range(1, 21)}
    return {
        "classic": TABLES["classic"],
        "twenty": PayTable(name="twenty", pays=pays),
        "fifty": PayTable(name="fifty", pays=pays, board=Board(balls=50, drawn=10)),
    }


def placeholders(message):
    return [part["placeholder"] for part in parts(message) if "placeholder" in part]


def best_prizes(ticket):
    return dict(re.findall(r"(\d+)\s→\s\*\*(.+?)\*\*", text(ticket)))


async def test_a_way_ticket_with_the_multiplier_is_played_without_typing(hall):
    ticket = await hall.keno("pick")
    await hall.choose_numbers(ticket, range(1, 8))
    await hall.press(ticket, "More")
    await hall.choose(ticket, "Make a group of…", [1, 2, 3])
    await hall.choose(ticket, "Make a group of…", [4, 5, 6])
    await hall.choose(ticket, "Ways to play", [3, 4])
    assert "**1 2 3 / 4 5 6 / 7**" in private(ticket)
    assert "It has 4 ways of 3 and 4 spots, at $1 each." in text(ticket)
    assert best_prizes(ticket) == {"3": "$42", "4": "$115"}
    await hall.press(ticket, "More")
    await hall.press(ticket, "Add multiplier")
    await hall.press(ticket, "2×")
    await hall.press(ticket, "2×")
    await hall.press(ticket, "½")
    await hall.press(ticket, "Play $16")
    result = hall.posted()[-1]
    assert "staked $16 on classic. It has 4 ways of 3 and 4 spots, at $2 each." in text(result)
    assert "The wheel stopped at ×" in alt_text(result)


async def test_groups_open_with_a_menu_of_their_ways(hall):
    ticket = await hall.keno("bet", amount="1", numbers="1 2 3 / 4 5 6 / 7 8 9")
    (menu,) = [part for part in parts(ticket) if part.get("placeholder") == "Ways to play"]
    assert [(each["label"], each["description"]) for each in menu["options"]] == [
        ("3 spots", "3 ways"),
        ("6 spots", "3 ways"),
        ("9 spots", "1 way"),
    ]
    assert not any(label.startswith("Play") for label in buttons(ticket))
    await hall.choose(ticket, "Ways to play", [3, 6, 9])
    assert "Play $7" in buttons(ticket)
    await hall.press(ticket, "More")
    await hall.press(ticket, "Remove ways")
    assert "Play $1" in buttons(ticket)


async def test_too_many_ways_from_the_menu_leave_the_ticket_as_it_was(hall):
    ticket = await hall.keno("bet", amount="0.01", numbers="1-14", ways="3")
    await hall.press(ticket, "More")
    await hall.choose(ticket, "Ways to play", [4, 10])
    assert "2,002 ways" in text(ticket)
    assert "Play $3.64" in buttons(ticket)


async def test_a_side_bet_shows_its_return_and_then_its_half(hall):
    ticket = await hall.keno("bet", amount="10")
    await hall.press(ticket, "More")
    await hall.choose(ticket, "Side bet, with no numbers", ["split"])
    assert "**$47**" in text(ticket)
    assert "Average return: 95.52%" in text(ticket)
    await hall.press(ticket, "Play $10")
    result = hall.posted()[-1]
    drawn, in_top = re.search(r"Drawn: ([\d ]+)\. (\d+) balls in the top half", alt_text(result)).groups()
    assert int(in_top) == sum(int(ball) <= 40 for ball in drawn.split())
    assert not any(label.startswith("New numbers") for label in buttons(result))


async def test_saved_numbers_are_in_a_menu_and_in_autocomplete(hall):
    sets = json.dumps({"Mum": "3 14"})
    await hall.casino.update(hall.caller(), lambda account: setattr(account.wallet, "saved_numbers", sets))
    choices = await hall.one.autocomplete(hall.channel, "keno bet", "numbers", "mu")
    assert [choice["value"] for choice in choices] == ["mu", "Mum"]
    ticket = await hall.keno("pick")
    await hall.press(ticket, "Numbers")
    await hall.choose(ticket, "Saved, hot or cold numbers", ["Mum"])
    assert "Picked: 3 14." in alt_text(ticket)


async def test_the_menus_follow_the_board(hall):
    await hall.rule(tables=("classic", "fifty"))
    ticket = await hall.keno("bet", amount="1", table="fifty")
    await hall.press(ticket, "Numbers")
    assert placeholders(ticket)[:-1] == ["Numbers 1 to 20", "Numbers 21 to 40", "Numbers 41 to 50"]
    await hall.choose(ticket, "Numbers 1 to 20", range(1, 21))
    await hall.press(ticket, "Done")
    await hall.press(ticket, "Play $1")
    assert f"Picked: {format_numbers(range(1, 21))}." in alt_text(hall.posted()[-1])
    assert "draws 10 of 50" in text(await hall.keno("odds"))


async def test_the_fullest_ticket_fits_in_a_message(hall):
    """The fixture checks each message against Discord's limits."""
    await hall.rule(tables=("classic", "twenty"))
    numbers = "1-5 / 21-25 / 41-45 / 61 62 / 63 / 64 / 65"
    ticket = await hall.keno(
        "bet", amount="min", numbers=numbers, ways="1-20", table="twenty", multiplier=True
    )
    assert len(best_prizes(ticket)) == 20
    await hall.press(ticket, "Numbers")
    await hall.press(ticket, "Done")
    await hall.press(ticket, "More")
    assert "Remove multiplier" in buttons(ticket)


@pytest.mark.parametrize(("command", "spend"), [("bet", "Play $10"), ("live", "Buy $10")])
async def test_a_way_ticket_left_long_ago_does_not_multiply_a_later_amount(hall, command, spend):
    await hall.keno("bet", amount="1", numbers="3 14 15")
    await hall.keno("bet", amount="1", numbers="1-8", ways="4")
    await hall.wait(3600)
    assert spend in buttons(await hall.keno(command, amount="10"))


async def test_bet_then_pick_plays_although_a_way_ticket_was_left_long_ago(hall):
    await hall.keno("bet", amount="1", numbers="1-8", ways="7")
    await hall.wait(3600)
    await hall.keno("bet", amount="10")
    assert "staked $10 on classic" in text(await hall.keno("pick", numbers="3 14 15"))


async def test_a_way_ticket_keeps_its_groups_while_it_is_recent_or_asked_for(hall):
    await hall.keno("bet", amount="1", numbers="1 2 / 3 4 / 5 6", ways="2")
    assert "Play $6" in buttons(await hall.keno("bet", amount="2"))
    await hall.wait(3600)
    assert "Play $6" in buttons(await hall.keno("pick"))
    assert "Play $9" in buttons(await hall.keno("bet", amount="3", ways="4"))


@pytest.mark.parametrize("presses", [["Numbers", "Clear", "Done"], ["Quick pick"], []])
async def test_a_ticket_returns_to_the_players_own_board_after_a_side_bet(hall, presses):
    ticket = await hall.keno("bet", amount="1", table="fifty")
    await hall.press(ticket, "More")
    await hall.choose(ticket, "Side bet, with no numbers", ["odd"])
    for label in presses:
        await hall.press(ticket, label)
    assert "on **fifty**" in private(ticket if presses else await hall.keno("pick", numbers="3 14 15"))


async def test_hot_numbers_that_replace_a_side_bet_are_those_of_the_players_own_board(hall):
    await hall.keno("bet", amount="1", numbers="quick", table="fifty")
    await hall.keno("pick", numbers="odd")
    assert "on **fifty**" in private(await hall.keno("pick", numbers="hot 5"))
