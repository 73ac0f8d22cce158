import re
from collections import Counter
from pathlib import Path

import pytest

from keno.rules.board import STANDARD_BOARD, format_numbers
from keno.rules.draw import FIRST_CLIENT_SEED, Seeds, draw_balls_and_wheel
from tests.keno.terminal.draws import DRAWS, SEED, ticket, tickets_in

HIT, MISSED = sorted(DRAWS[0]), ticket(0, 10)


def test_a_way_ticket_shows_its_ways_total_and_return_and_then_plays(play):
    groups = " / ".join(map(format_numbers, (HIT[:3], MISSED[:3], MISSED[3:6])))
    shown = play("ways", groups, "4", "3 6 9", "0.10", 2, "", "yes")
    offer, result = shown.split("Play 1 round for $14? yes")
    for words in ("a way can have", "below the minimum", "7 ways", "3 × 6-spot ways", "69.77%"):
        assert words in offer
    assert "K E N O" not in offer
    assert "1 way hit 3 of 3: $84.\n2 ways hit 3 of 6: $4.\n" in result
    assert re.search("Your numbers:.*", result)[0].count(" / ") == 2
    assert "You leave with $174." in result


def test_numbers_in_no_groups_are_kings(play):
    shown = play("ways", format_numbers(ticket(7, 8)), 7, 1, "y")
    assert "1 way hit 7 of 7: $12,000.\n7 ways hit 6 of 7: $1,400.\n" in shown
    assert "staked $8," in shown


@pytest.mark.parametrize("answer", ["no", "quit"])
def test_a_way_ticket_that_is_declined_costs_nothing(play, answer):
    shown = play("1 2 / 3 4", "2 4", answer, options="--stake 5")
    assert "Play 1 round for $15?" in shown
    assert shown.endswith("You leave with $100.\n")


def test_repeated_ways_ask_again(play):
    shown = play("1 2 / 3 4", "2 4", 1, "y", "same", "n", "auto 10", "y")
    assert re.findall(r"Play (.*)\? [yn]", shown) == ["1 round for $3"] * 2 + ["10 rounds for $30"]
    assert "11 rounds: staked $33," in shown


def test_ways_that_no_wager_could_pay_for_go_back_to_the_menu(play):
    shown = play("ways", "1-12", 6, "menu", options="--purse 5")
    assert "more than your bankroll" in shown
    assert "each way?" not in shown
    assert "how to play" in shown


@pytest.mark.parametrize("bet", ["top", "bottom", "odd", "even", "split"])
def test_a_side_bet_pays_by_where_the_balls_fall(play, bet):
    top, odd = ([sum(map(test, balls)) for balls in DRAWS] for test in (lambda n: n <= 40, lambda n: n % 2))
    counts = {"top": top, "bottom": [20 - n for n in top], "odd": odd, "even": [20 - n for n in odd]}
    won = 47 * top.count(10) if bet == "split" else 24 * sum(count > 10 for count in counts[bet])
    assert f"20 rounds: staked $200, won ${won}," in play(bet, 10, "auto 19", options="--purse 1000")


def test_the_multiplier_doubles_the_price_until_it_is_turned_off(play):
    _, wheel = draw_balls_and_wheel(STANDARD_BOARD, Seeds(server_seed=SEED, client_seed=FIRST_CLIENT_SEED), 0)
    shown = play("multiplier", "play", 60, 10, format_numbers(ticket(5)), "multiplier", "same")
    assert "$120 is more than your bankroll" in shown
    assert f"you win ${200 * wheel:,}!" in shown
    assert re.findall(r"Wheel: +(\d+)", shown) == [str(wheel)]
    assert "2 rounds: staked $30," in shown


def test_a_quick_pick_keeps_the_numbers_that_were_named(play):
    tickets = tickets_in(play("7 11 quick 5", 1, "7 11 quick", "play", "", "7 11 quick"))
    assert [len(numbers) for numbers in tickets] == [5, 7, 7]
    assert all({7, 11} < set(numbers) for numbers in tickets)


def test_hot_and_cold_count_the_rounds_of_this_game(play):
    shown = play("hot 5", "auto 10", 1, "quick", "hot 5", "play", "", "cold")
    assert "no number is hot or cold" in shown
    _, hot, cold = tickets_in(shown)
    counts = Counter(ball for balls in DRAWS[:10] for ball in balls)
    assert sorted(counts[number] for number in hot) == sorted(counts.values())[-5:]
    counts.update(DRAWS[10])
    assert sorted(counts[number] for number in cold) == sorted(counts[n] for n in range(1, 81))[:7]


def test_a_name_plays_its_numbers_until_it_is_forgotten(play):
    answers = ["save Zoë", "play", 1, "1 2 3", "save Zoë", "quick", "ZOË", "play", "", "zoë", "saved"]
    shown = play(*answers, "save top", "forget zoë", "zoë", "forget zoë", options="--spots 3")
    assert tickets_in(shown)[2:] == [[1, 2, 3]] * 2
    for words in ("numbers first", "Zoë  1 2 3", "another name", "not on the menu", "Nothing is saved as"):
        assert words in shown


def test_a_name_keeps_its_groups(play):
    shown = play("1 2 / 3 4", 2, 1, "y", "save pairs", "pairs", 4, 1, "y")
    assert "1 2 / 3 4 · 1 way" in shown


def test_an_eleventh_name_is_refused_without_naming_discord(play):
    shown = play("quick", 1, *(f"save set {number}" for number in range(11)), "save SET 0")
    assert (shown.count("Saved."), shown.count("no room")) == (11, 1)
    assert "/keno" not in shown


def test_the_game_follows_the_tables_board(play):
    shown = play("top", "more", "play", 1, 41, "1-7", "quick 10", options="--table forty-low")
    assert re.search("can't be played on .?forty-low", shown)
    assert "`split`" not in shown
    assert "Numbers go from 1 to 40" in shown
    squares = "".join(re.findall("│(.{40})│", shown))
    assert re.findall(r"\d+", squares) == format_numbers(range(1, 41)).split() * 2
    assert [len(line.split()) for line in re.findall("Computer drew:(.*)", shown)] == [10, 10]


def test_twenty_spots(play):
    Path("big.toml").write_text("[pays]\n20 = { 0 = 500 }")
    assert "you win $500!" in play("play", 1, format_numbers(ticket(0, 20)), options="--table big.toml")
