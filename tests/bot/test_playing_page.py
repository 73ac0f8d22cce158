"""The bets in docs/playing.md, typed as a reader would type them."""

import re
from pathlib import Path

import pytest

from keno.rules.draw import Draw, InstantOrigin
from keno.rules.money import format_money
from keno.rules.wager import SideBet, settle
from keno.store import ledger
from tests.keno.casino.audit import HALVES

PAGE = (Path(__file__).parents[2] / "docs/playing.md").read_text("utf-8")
BALLS_DESCRIBED = {
    "Ways": (1, 2, 3, *range(41, 58)),
    "Kings": (*range(1, 8), *range(41, 54)),
    "A half": tuple(range(30, 50)),
    "Split": tuple(range(31, 51)),
    "Multiplier": tuple(range(1, 21)),
}


@pytest.mark.parametrize("bet", BALLS_DESCRIBED)
async def test_an_example_costs_and_wins_what_the_page_says(hall, bet):
    typed, price, prize = re.search(rf"\| {bet} \| `/keno bet (.*)` \| (\S+) \| (\S+)", PAGE).groups()
    options = dict(re.findall(r"(\w+):(.*?)(?= \w+:|$)", typed))
    shown = await hall.keno("bet", **{name: value == "True" or value for name, value in options.items()})
    if "ways" in options:
        await hall.press(shown, f"Play {price}")
    caller = hall.caller()
    (played,) = await ledger.rounds(hall.casino.reader, caller.server, caller.player, 1, 1)
    draw = Draw(balls=BALLS_DESCRIBED[bet], wheel=1, origin=InstantOrigin(seed_number=0, nonce=0))
    assert format_money(settle(played.wager, draw).prize) == prize
    assert format_money(played.wager.total) == price


@pytest.mark.parametrize("side_bet", SideBet)
def test_every_side_bet_is_on_the_page_and_known_to_the_independent_audit(side_bet):
    assert re.search(rf"[`:]{side_bet}`", PAGE)
    assert HALVES[side_bet] == side_bet.marked
