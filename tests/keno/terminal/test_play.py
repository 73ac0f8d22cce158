import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from keno.rules.board import format_numbers
from tests.keno.terminal.draws import DRAWS, ticket, tickets_in

COMMAND = [sys.executable, "-c", "from keno.terminal.cli import app; app()", "play"]


def test_a_round_from_the_greeting_to_the_farewell(play):
    shown = play("play", 10, *ticket(5), "quit")
    steps = [
        *("Welcome to Keno", "What is your name?", "Good luck, Ann", "bankroll is $100.", "Play or quit?"),
        *("Ann, your wager?", "Number 1 of 7", "Number 7 of 7", "K E N O", "Computer drew:", "BIG WIN"),
        *("You matched 5 numbers, you win $200!", "bankroll is $290.", "Ann. You leave with $290."),
    ]
    assert re.search(".*".join(map(re.escape, steps)), shown, re.DOTALL)
    assert (
        re.findall(r"\d+", re.search("Computer drew:(.*)", shown)[1])
        == format_numbers(sorted(DRAWS[0])).split()
    )
    assert list(Path().iterdir()) == []


def test_the_board_tells_its_squares_apart_without_colour(play):
    picks, drawn = set(ticket(3)), set(DRAWS[0])
    squares = "".join(re.findall("│(.{40})│", play("play", 1, format_numbers(picks))))

    def marked(pattern):
        return set(map(int, re.findall(pattern, squares)))

    assert re.findall(r"\d+", squares) == format_numbers(range(1, 81)).split()
    assert marked(r"\[ ?(\d+)\]") == picks & drawn
    assert marked(r"\( ?(\d+)\)") == picks - drawn
    assert marked(r"(\d+)\*") == drawn - picks


@pytest.mark.parametrize(
    ("hits", "verdict", "left"),
    [
        (3, "no prize this time.", "$90"),
        (4, "you win $10 (your stake back).", "$100"),
        (6, "you win $2,000!", "$2,090"),
        (7, "you win $120,000!", "$120,090"),
    ],
)
def test_what_seven_numbers_win(play, hits, verdict, left):
    shown = play("play", "$10", format_numbers(ticket(hits)))
    assert f"You matched {hits} numbers, {verdict}" in shown
    assert f"You leave with {left}." in shown
    assert ("BIG WIN" in shown) == (hits > 4)


def test_a_bad_number_is_asked_for_again_with_the_reason(play):
    shown = play("play", 1, 3, 81, "03", "x", "", "quick", "10-16", "14, 15", "20-23")
    for reason in ("Out of range: '81'", "Already entered: '3'", "'x' is neither", "no numbers", "8 numbers"):
        assert reason in shown
    assert shown.count("Number 2 of 7") == 7
    assert tickets_in(shown) == [[3, 14, 15, 20, 21, 22, 23]]


def test_other_scripts_and_pasted_text_read_like_plain_typing(play):
    shown = play("`play`", "**१,५००**", "`3` **`14`**✓ [15]", options="--spots 3 --purse 1,00,000")
    assert "bankroll is $100,000." in shown
    assert "1 round: staked $1,500," in shown
    assert tickets_in(shown) == [[3, 14, 15]]


def test_groups_are_asked_for_again(play):
    shown = play("play", 1, "1 2 3 / 4 5 6", options="--spots 6")
    assert "2 groups of numbers" in shown
    assert tickets_in(shown) == []


def test_clear_starts_the_numbers_over(play):
    assert tickets_in(play("play", 1, 3, "clear", "4 5", options="--spots 2")) == [[4, 5]]


def test_a_bad_wager_is_asked_for_again_before_any_numbers(play):
    shown = play("play", "", 0, -5, "nan", "0.50", "100.01", "1.000", "quit")
    for reason in ("not more than zero", "not an amount", "below the minimum", "your bankroll", "ambiguous"):
        assert reason in shown
    assert "Number 1" not in shown
    assert "You leave with $100." in shown


def test_same_and_quick_at_either_question(play):
    shown = play("same", "play", 2, "1 2 3", "SAME", "play", "", "same", "quick", "qp5", options="--spots 3")
    assert "haven't played any numbers yet" in shown
    assert tickets_in(shown)[:3] == [[1, 2, 3]] * 3
    assert [len(picks) for picks in tickets_in(shown)[3:]] == [3, 5]
    assert "5 rounds: staked $10," in shown


def test_a_wager_that_can_no_longer_be_paid_is_asked_for_again(play):
    shown = play("play", 60, format_numbers(ticket(0)), "same", "half")
    assert "$60 is more than your bankroll of $40" in shown
    assert "2 rounds: staked $80," in shown


def test_auto_plays_the_ticket_on_each_draw_in_turn(play):
    won = 3 * sum(7 in balls for balls in DRAWS)
    shown = play("auto 0", "auto 101", "auto", "auto 20", 1, 7, options="--spots 1")
    assert shown.count("from 1 to 100") == 3
    assert f"20 rounds: staked $20, won ${won}," in shown
    assert f"You leave with ${80 + won}." in shown


def test_auto_stops_when_the_money_runs_out(play):
    shown = play("auto 5", 60, format_numbers(ticket(0)))
    assert "stopped short of 5" in shown
    assert "You leave with $40." in shown


def test_an_empty_purse_ends_the_game(play):
    shown = play("play", "all", format_numbers(ticket(0)), "play")
    assert shown.count("Play or quit?") == 1
    assert "out of money" in shown
    assert "--table party" in shown


def test_party_is_not_said_to_outlast_a_gentler_table(play):
    shown = play("auto 100", "all", "quick", *["same", "all"] * 30, options="--table forty-low --purse 1")
    assert "out of money" in shown
    assert "--table party" not in shown


def test_every_question_for_a_wager_begins_with_the_name(play):
    shown = play("play", 1, "quick", "play", "", "quick", "1 2 / 3 4", 2, 1)
    asked = re.findall(r"(?m)^.*wager.*\?", shown)
    assert asked == ["Ann, your wager?", "Ann, your wager (Enter for $1)?", "Ann, your wager on each way?"]


def test_retro_opens_on_the_history_and_a_short_menu(play):
    opening = play(options="--retro").partition("Play or quit?")[0]
    assert "Chinese lottery" in opening
    assert re.findall(r"(?m)^  `(.+?)`", opening) == ["play", "instructions", "payoffs"]
    assert "Chinese lottery" not in play()


@pytest.mark.parametrize("table", ["classic", "seven", "forty-low", "1.toml", "20.toml"])
def test_the_example_of_groups_can_be_played(play, table):
    for spots in 1, 20:
        Path(f"{spots}.toml").write_text(f"[pays]\n{spots} = {{ 1 = 2 }}")
    example = re.search(r"Type groups, like (.+?)\.", play("ways", options=f"--table {table}"))[1]
    assert "Which spot counts" in play("ways", example, options=f"--table {table}")


@pytest.mark.parametrize(
    "answers", [[], ["play"], ["play", 5, 1, 2], ["play", 5, 1, "Quit", "2-7"], ["n", "y"]]
)
def test_leaving_before_the_ticket_is_whole_costs_nothing(play, answers):
    assert play(*answers).endswith("\n\nThanks for playing, Ann. You leave with $100.\n")


def test_the_menu_and_its_pages(play):
    shown = play("dance", "menu", "instructions", "history", "payoffs")
    for words in ("'dance' is not on the menu", "auto 10", "draws 20 numbers", "Chinese", "1 in 40,979.31"):
        assert words in shown
    pages = [shown, play("payoffs 2"), play("payoffs all")]
    assert [page.count("any prize") for page in pages] == [1, 1, 10]


def test_the_ticket_size_can_be_changed_within_the_table(play):
    shown = play("spots 1", "spots 4", "quick", 1, options="--table video")
    assert "takes 2 to 10 numbers" in shown
    assert len(tickets_in(shown)[0]) == 4


def test_table_purse_and_stake(play):
    shown = play("play", *ticket(1, 1), options="--table party --spots 1 --purse 1.5k --stake 2")
    assert "your wager" not in shown
    assert "you win $7.70!" in shown
    assert "You leave with $1,505.70." in shown


@pytest.mark.parametrize("table", ["seven", "mine.toml"])
def test_any_table_can_be_played_here(play, table):
    Path("mine.toml").write_text("[pays]\n7 = { 5 = 20 }")
    assert "you win $20!" in play("play", 1, format_numbers(ticket(5)), options=f"--table {table}")


def test_all_stops_at_the_largest_stake_and_says_so(play):
    shown = play("play", "all", format_numbers(ticket(10, 10)), options="--purse 5m --spots 10")
    assert "stops at the maximum bet of $1,000,000" in shown
    assert "You leave with $25,004,000,000." in shown


def test_retro_has_twenty_dollars_a_dollar_a_play_and_spots_each_game(play):
    shown = play("play", 11, "x", 2, *ticket(2, 2), "play", 10, "quick", options="--retro")
    assert re.findall(r"bankroll is (\S+)\.", shown)[:2] == ["$20", "$31"]
    assert shown.count("How many spots (1 to 10)?") == 4
    assert [len(picks) for picks in tickets_in(shown)] == [2, 10]
    assert "2 rounds: staked $2," in shown


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--purse lots", "--purse: 'lots' is not an amount"),
        ("--purse 0.50", "can't pay the minimum stake"),
        ("--purse 2000m", "outside the range"),
        ("--stake 200", "--stake: $200 is more than your bankroll"),
        ("--table seven --spots 3", "exactly 7"),
        ("--table nope", "no table 'nope'"),
    ],
)
def test_a_bad_option_stops_before_the_greeting(keno, options, reason):
    result = keno("play", *options.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert reason in result.stderr


@pytest.mark.parametrize(
    ("typed", "name"),
    [("[/bold] [red]:smile: `a`", "[/bold] [red]:smile: `a`"), ("\ufeffZoë\x1b\r", "Zoë"), ("", "stranger")],
)
def test_a_name_stays_text(play, typed, name):
    shown = play(name=typed)
    assert f"Good luck, {name}!" in shown
    assert f"Thanks for playing, {name}." in shown


def test_a_pipe_that_is_not_utf8():
    typed, environment = b"Zo\x81\r\nauto 3\r\n1\r\nquick\r\n", os.environ | {"PYTHONIOENCODING": "cp1252"}
    ended = subprocess.run(COMMAND, input=typed, capture_output=True, env=environment, timeout=60)
    assert (ended.returncode, ended.stderr) == (0, b"")
    assert b"3 rounds: staked $3," in ended.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="Windows can't send Ctrl-C to one process")
def test_ctrl_c_says_farewell_and_leaves_nothing_behind(tmp_path):
    def hear_ctrl_c():  # a shell makes its background jobs deaf to it
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(COMMAND, env=environment, preexec_fn=hear_ctrl_c, **pipes) as game:
        game.stdin.write(b"Ann\n")
        game.stdin.flush()
        next(line for line in game.stdout if b"bankroll" in line)
        game.send_signal(signal.SIGINT)
        assert game.wait(60) == 0
        assert b"Thanks for playing, Ann" in game.stdout.read()
        assert game.stderr.read() == b""
    assert list(tmp_path.iterdir()) == []
