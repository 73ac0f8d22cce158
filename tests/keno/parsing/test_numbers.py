import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from keno.i18n import speaking
from keno.locales import find_language
from keno.parsing.numbers import (
    BackwardRange,
    CountOrNumber,
    NoNumbers,
    NotANumber,
    NothingToRepeat,
    NumbersInGroups,
    OffTheBoard,
    PickedTwice,
    TypedNumbers,
    WrongSpots,
)
from keno.parsing.text import TooLong
from keno.refusals import Markup, Refused
from keno.rules.board import STANDARD_BOARD, Board, format_numbers, parse_numbers
from tests.keno.parsing.refused import add_numbers, causes, read_groups, read_numbers, refused

ANY = tuple(range(1, 11))
SEVEN = (7,)


@pytest.mark.parametrize(
    "typed",
    [
        *("3 14 15", "3,14,15", "3, 14, 15,", "3;14;15", "3/14/15", "[3, 14, 15]", "03 14 15", "#3 #14 #15"),
        *(
            "3, 14 and 15",
            "3, 14, AND 15.",
            "3\t14\t15",
            "3\r\n14\n15",
            "3\u00a014\u202f15",
            "３，１４，１５",
        ),
        *("3-14-15", "03 - 14 - 15", "3–14–15", "15 3 14", "  (3 14 15) ", "3 14-15", "\ufeff3 14\u200b 15"),
        *("`3 14 15`", "`3` **`14`**✓ `15`", "**3✓** 14 **15 ✔️**", "`3``14``15`", "_3_ __14__ ~~15~~"),
        *("||3 14 15||", "3 [14] 15", "( 3)[14] 15*", "3 / 14 / 15", "3, 14 15", "3 14 & 15", "٣، ١٤، ١٥"),
    ],
)
def test_ways_to_write_three_numbers(typed):
    assert read_numbers(typed, ANY) == (3, 14, 15)


@pytest.mark.parametrize(
    ("typed", "picks"),
    [
        *((dashed, (1, 2, 3, 4, 5, 6, 7)) for dashed in ("1-7", "1–7", "1 - 7", "1 to 7", "#1-#7")),
        ("1-3 40 78-80", (1, 2, 3, 40, 78, 79, 80)),
        ("1-3, 40, 78-80", (1, 2, 3, 40, 78, 79, 80)),
        ("5-5", (5,)),
    ],
)
def test_ranges(typed, picks):
    assert read_numbers(typed, ANY) == picks


@pytest.mark.parametrize(
    ("typed", "spots"),
    [("quick", 7), ("QUICK 5", 5), ("qp5", 5), ("Random", 7), ("quick pick 10", 10), ("quick-pick", 7)],
)
def test_quick_picks(typed, spots):
    picks = read_numbers(typed, ANY)
    assert len(picks) == spots
    assert read_numbers(format_numbers(picks), ANY) == picks


def test_a_quick_pick_fits_a_table_without_seven_spots():
    assert len(read_numbers("quick", (2, 4))) == 4


def test_quick_picks_reach_the_whole_board():
    assert {number for _ in range(400) for number in read_numbers("quick 10", ANY)} == set(range(1, 81))


def test_same_is_the_last_ticket_where_that_fits():
    assert read_numbers("Same", ANY, (3, 14)) == (3, 14)
    assert causes(read_numbers, "same", SEVEN, (3, 14)) == [WrongSpots]


@pytest.mark.parametrize(
    ("typed", "expected", "named"),
    [
        ("0", OffTheBoard, "'0'"),
        ("3 81", OffTheBoard, "'81'"),
        ("3 -5", OffTheBoard, "'-5'"),
        ("78-81", OffTheBoard, "'81'"),
        ("1-999999999999", OffTheBoard, "'999999999999'"),
        ("7 07", PickedTwice, "'7'"),
        ("7,7,7,7,7", PickedTwice, "'7'"),
        ("1-3 3-5", PickedTwice, "'3'"),
        ("3.5", NotANumber, "'3.5'"),
        ("4 12x", NotANumber, "'12x'"),
        ("4²", NotANumber, "'4²'"),
        ("1*2", NotANumber, "'1*2'"),
        ("1**2", NotANumber, "'1**2'"),
        ("1_0", NotANumber, "'1_0'"),
        ("7-1", BackwardRange, "'7-1'"),
        ("1-11", WrongSpots, "11 numbers"),
        ("5 random", CountOrNumber, "`quick 5` for that many numbers, or `5 quick 7` to keep"),
        ("quick 0", WrongSpots, "0 numbers"),
        ("quick 81", WrongSpots, "81 numbers"),
        ("", NoNumbers, "no numbers"),
        (" , ", NoNumbers, "no numbers"),
        ("same", NothingToRepeat, "same"),
        ("1" + " " * 200, TooLong, "201"),
    ],
)
def test_a_refusal_names_the_value(typed, expected, named):
    [(cause, sentence)] = refused(read_numbers, typed, ANY)
    assert cause is expected
    assert named in sentence


def test_every_cause_is_named_at_once():
    told = dict(refused(read_numbers, "0 81 7 07 3.5 12x 9-8 20-30", ANY))
    assert "'0' and '81'" in told[OffTheBoard]
    assert "'7'" in told[PickedTwice]
    assert "'3.5' and '12x'" in told[NotANumber]
    assert "'9-8'" in told[BackwardRange]
    assert "1 to 10" in told[WrongSpots]


def test_a_ticket_is_too_short_only_if_mending_it_would_leave_it_so():
    assert causes(read_numbers, "1 2 3", SEVEN) == [WrongSpots]
    assert causes(read_numbers, "1 2 81", SEVEN) == [OffTheBoard, WrongSpots]
    assert "3 numbers" in dict(refused(read_numbers, "1 2 2", SEVEN))[WrongSpots]
    assert causes(read_numbers, "1 2 3 4 5 6 6", SEVEN) == [PickedTwice]
    assert causes(read_numbers, "1 2 3 4 5 6.7", SEVEN) == [NotANumber]
    assert causes(read_numbers, "7-1", SEVEN) == [BackwardRange]


@pytest.mark.parametrize(
    "typed",
    [
        *("1 2 3 / 4 5 6", "1,2,3|4,5,6", "1 2 3; 4 5 6", "(1 2 3) (4 5 6)", "[[1, 2, 3], [4, 5, 6]]"),
        *("1-3/4-6", "1 2 3\n4 5 6", "1 2 3, 4 5 6", "1,2,3 4,5,6", "1-2-3 4-5-6", "1 2 3 and 4 5 6"),
        "`1 2 3` ／ `4 5 6`",
    ],
)
def test_groups_are_found_and_never_played_as_one_ticket(typed):
    assert [read_numbers(group, ANY) for group in TypedNumbers(typed).groups] == [(1, 2, 3), (4, 5, 6)]
    assert causes(read_numbers, typed, ANY) == causes(add_numbers, typed, ()) == [NumbersInGroups]


def test_a_lone_number_can_be_a_group():
    assert TypedNumbers("1 2 3 / 4").groups == ["1 2 3", "4"]


@pytest.mark.parametrize(
    "typed",
    [
        "(1 2) (3) (4)",
        "(3)(4)(1,2)",
        "[[1, 2], [3], [4]]",
        "(1-2) [3] {4}",
        "(1 2)\n(3) (4)",
        "1 2 / (3) (4)",
    ],
)
def test_a_number_in_brackets_is_a_king_beside_other_groups(typed):
    assert read_groups(typed, STANDARD_BOARD) == ((1, 2), (3,), (4,))


def test_the_hits_that_the_terminal_marks_stay_in_their_groups():
    assert read_groups("1 [2] / [3] [4]", STANDARD_BOARD) == ((1, 2), (3, 4))


@pytest.mark.parametrize(
    ("code", "typed", "quoted"),
    [
        ("en", "3 Top", "Top"),
        ("en", "Top half", "Top half"),
        ("de", "5 Obere Hälfte", "Obere Hälfte"),
        ("de", "3 oben 7 zufall 5", "oben"),
        ("de", "3 7 bis 1", "7 bis 1"),
        ("de", "1 bis 11", "1 bis 11"),
        ("es", "3 al", "al"),
        ("ru", "3 Нечёт", "Нечёт"),
    ],
)
def test_a_refusal_quotes_what_was_typed(code, typed, quoted):
    with speaking(find_language(code)):
        [(_cause, sentence)] = refused(read_numbers, typed, ANY)
    assert repr(quoted) in sentence


def test_a_refusal_of_groups_quotes_what_was_typed():
    with speaking(find_language("de")):
        assert "'Oben'" in dict(refused(read_groups, "1 2 / 3 Oben", STANDARD_BOARD))[NotANumber]


def test_numbers_follow_the_size_of_the_board():
    assert read_numbers("21-40", [20], board=Board(balls=40, drawn=10)) == tuple(range(21, 41))
    assert read_numbers("quick 20", [20], board=Board(balls=20, drawn=10)) == tuple(range(1, 21))
    assert (
        "from 1 to 40"
        in dict(refused(read_numbers, "39-41", ANY, board=Board(balls=40, drawn=10)))[OffTheBoard]
    )
    assert causes(read_numbers, "same", ANY, (3, 41), board=Board(balls=40, drawn=10)) == [OffTheBoard]
    assert causes(add_numbers, "41", (3,), board=Board(balls=40, drawn=10)) == [OffTheBoard]


def test_numbers_can_be_added_a_few_at_a_time():
    assert add_numbers("14, 3", (15,)) == (3, 14, 15)
    assert causes(add_numbers, "15 81", (15,)) == [OffTheBoard, PickedTwice]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(1, 80), min_size=1, max_size=10, unique=True), st.sampled_from([" ", ", ", ";"]))
def test_any_ticket_reads_back(numbers, between):
    picks = read_numbers(between.join(map(str, numbers)), ANY)
    assert picks == tuple(sorted(numbers)) == parse_numbers(format_numbers(picks))


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text("0123456789 ,.-#–７²qpand[", max_size=16) | st.text())
def test_any_text_is_a_good_ticket_or_is_explained(typed):
    try:
        picks = read_numbers(typed, ANY)
    except Refused as refusal:
        assert all(reason.render(Markup()) for reason in refusal.reasons)
    else:
        assert 1 <= len(picks) <= 10
        assert list(picks) == sorted(set(picks) & set(range(1, 81)))
