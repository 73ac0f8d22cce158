import re

import pytest

from bot.contests import posts
from bot.core.layout import as_view
from keno.casino.contests.display import Scoreboard
from keno.rules.contest import Contest, ContestTicket, Entrant, Standing, ranked
from keno.rules.draw import SharedDraw
from keno.rules.settings import ServerSettings
from keno.rules.wager import Outcome
from tests.bot.limits import check_message, walk


def shown(points, state="open"):
    """The text after a second draw. `points` gives each player's in the first, or None, and in the second."""
    blank = {player: ContestTicket(1, 1, 1, player, "1 2 3 4") for player in points}
    first = [
        blank[who].scored(Outcome(hits=2, prize=100 * each), None)
        for who, (each, _) in points.items()
        if each is not None
    ]
    before = {ticket.serial: ticket for ticket in ranked(first)}
    second = [
        blank[who]._replace(draw=2).scored(Outcome(hits=3, prize=100 * each), before.get(who))
        for who, (_, each) in points.items()
    ]
    prize = 10_00 if state == "finished" else 0
    board = Scoreboard(
        settings=ServerSettings(),
        contest=Contest(server=1, number=1, channel=1, state=state, drawn=2, due_at=100),
        draws={number: SharedDraw(1, number, "5" * 64, balls="1 2 3") for number in (1, 2, 3)},
        after=2,
        entrants=[Entrant(1, 1, player, player, "1 2 3 4") for player in points],
        next_night_at=None,
        standings=[
            Standing(Entrant(1, 1, each.serial, each.serial, each.numbers, prize=prize), each)
            for each in sorted(ranked(second), key=lambda ticket: ticket.place)
        ],
    )
    components = as_view(posts.latest(board, {})).to_components()
    check_message(components)
    return "\n".join(part["content"] for part in walk(components) if part["type"] == 10)


def test_a_result_shows_everyone_who_moved_and_the_draws_left():
    text = shown({1: (3, 0), 2: (0, 7), 3: (None, 2), 4: (0, 0)})
    assert (
        "🥇 <@2> · **7** (+7) · ▲1\n🥈 <@1> · **3** · ▼1\n🥉 <@3> · **2** (+2) · new\n4\\. <@4> · **0**"
        in text
    )
    assert "**3 draws left.**" in text


@pytest.mark.parametrize(
    ("points", "news"),
    [
        ({1: (3, 0), 2: (0, 7)}, "🚀 <@2> takes the lead from <@1>!"),
        ({1: (0, 0), 2: (0, 7)}, "🚀 <@2> takes the lead!"),
        ({1: (9, 0), 2: (0, 7)}, "<@1> keeps the lead."),
        ({1: (7, 0), 2: (0, 7)}, "<@1> and <@2> share the lead."),
        ({1: (0, 0), 2: (0, 0)}, "Nobody has scored yet."),
    ],
)
def test_the_news_of_a_draw_is_what_became_of_the_lead(points, news):
    assert f"**{news}**" in shown(points)


@pytest.mark.parametrize("state", ["open", "finished"])
def test_a_medal_needs_points(state):
    text = shown({1: (0, 7), 2: (0, 0), 3: (0, 0)}, state)
    assert re.findall(r"(\S+) <@(\d)> ·", text) == [("🥇", "1"), ("2\\.", "2"), ("2\\.", "3")]


@pytest.mark.parametrize("state", ["open", "finished"])
def test_a_tie_of_two_thousand_fits_in_a_message(state):
    text = shown({10**18 + each: (2, 2) for each in range(2000)}, state)
    assert f"and {2000 - text.count('🥇'):,} more players" in text
