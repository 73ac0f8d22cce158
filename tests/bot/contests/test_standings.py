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
    board = Scoreboard(
        settings=ServerSettings(),
        night=Contest(server=1, number=1, channel=1, state=state, drawn=2, due_at=100),
        draws={number: SharedDraw(1, number, "5" * 64, balls="1 2 3") for number in (1, 2, 3)},
        after=2,
        entrants=[Entrant(1, 1, player, player, "1 2 3 4") for player in points],
        next_night_at=None,
        standings=[
            Standing(Entrant(1, 1, each.serial, each.serial, each.numbers, prize=10_00), each)
            for each in sorted(ranked(second), key=lambda ticket: ticket.place)
        ],
    )
    components = as_view(posts.latest(board, {})).to_components()
    check_message(components)
    return "\n".join(part["content"] for part in walk(components) if part["type"] == 10)


def test_a_result_shows_the_standings_who_moved_and_the_draws_left():
    text = shown({1: (3, 0), 2: (0, 7), 3: (None, 2), 4: (0, 0)})
    assert (
        "🥇 <@2> · **7** (+7) · ▲1\n🥈 <@1> · **3** · ▼1\n🥉 <@3> · **2** (+2) · new\n-# and 1 more player"
        in text
    )
    assert "🎯 <@2> hit 3 of 4, for 7 points.\n👑 <@2> takes the lead!" in text
    assert "**3 draws left.**" in text


def test_a_result_names_the_best_climb_when_the_lead_holds():
    assert "🚀 <@4> climbs 2 places." in shown({1: (9, 0), 2: (3, 0), 3: (2, 0), 4: (0, 7)})


@pytest.mark.parametrize("state", ["open", "finished"])
def test_a_tie_of_two_thousand_fits_in_a_message(state):
    assert "and 1,994 more players" in shown({10**18 + each: (2, 2) for each in range(2000)}, state)
