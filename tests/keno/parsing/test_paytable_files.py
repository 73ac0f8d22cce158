from fractions import Fraction
from itertools import pairwise

import pytest

from keno.parsing.paytable_files import MAX_FILE_BYTES, MAX_TABLES, load_tables
from keno.rules.board import STANDARD_BOARD, Board
from keno.rules.paytable import BadTable
from tests.keno.rules.published import PUBLISHED

FORTY = ["forty-low", "forty-medium", "forty-high"]
SHIPPED = sorted(["classic", "party", "seven", "video", *FORTY])
GOOD = 'description = "Café rules"\n[pays]\n1 = { 1 = 3.85 }\n2 = { 2 = 12 }\n'


def fault_in(folder):
    with pytest.raises(BadTable) as caught:
        load_tables(folder)
    return str(caught.value)


def test_the_shipped_tables_pay_as_published(tmp_path):
    tables = load_tables(tmp_path / "missing")
    assert list(tables) == SHIPPED
    for name in tables.keys() - FORTY:
        table = tables[name]
        assert table.board == STANDARD_BOARD
        pays = {spots: {hits: float(pay) for hits, pay in row.items()} for spots, row in table.pays.items()}
        assert pays == {spots: row[0] for spots, row in PUBLISHED[name].items()}


@pytest.mark.parametrize("spots", range(1, 11))
def test_the_tables_for_forty_balls_return_alike_and_differ_in_risk(tmp_path, spots):
    tables, variances = list(map(load_tables(tmp_path).get, FORTY)), []
    for table in tables:
        assert table.board == Board(balls=40, drawn=10)
        assert table.returns[spots] == pytest.approx(0.97, abs=0.004)
        hits, pays = zip(*table.prizes(spots), strict=True)
        assert hits == tuple(range(spots, spots - len(hits), -1))
        assert all(more > fewer >= 1 for more, fewer in pairwise(pays))
        squares = sum(pay**2 * table.chance(spots, hits) for hits, pay in table.prizes(spots))
        variances.append(squares - table.returns[spots] ** 2)
    low, medium, high = (table.chance_of_a_prize(spots) for table in tables)
    assert low >= medium >= high
    assert spots == 1 or variances[0] < variances[1] < variances[2]  # one spot has only one prize to set


@pytest.mark.parametrize(
    ("keys", "balls", "drawn"),
    [("", 80, 20), ("balls = 70", 70, 20), ("drawn = 10", 80, 10), ("drawn = 1\nballs = 2", 2, 1)],
)
def test_a_table_is_priced_on_its_own_board(tmp_path, keys, balls, drawn):
    (tmp_path / "mine.toml").write_text(f"{keys}\n[pays]\n1 = {{ 1 = 2 }}")
    table = load_tables(tmp_path)["mine"]
    assert table.board == Board(balls=balls, drawn=drawn)
    assert table.returns == {1: Fraction(2 * drawn, balls)}


def test_a_row_can_have_twenty_spots(tmp_path):
    (tmp_path / "mine.toml").write_text("[pays]\n20 = { 0 = 500 }")
    assert float(load_tables(tmp_path)["mine"].returns[20]) == pytest.approx(500 / 843.38)


@pytest.mark.parametrize(
    "text",
    [
        GOOD,
        "\ufeff" + GOOD.replace("\n", "\r\n"),
        'description = "Café rules"\n[pays.1]\n1 = 3.85\n[pays.2]\n"2" = "12"',
    ],
)
def test_a_hosts_table_loads_exactly(tmp_path, text):
    (tmp_path / "High Roller.TOML").write_bytes(text.encode())
    table = load_tables(tmp_path)["high-roller"]
    assert table.pays == {1: {1: Fraction(77, 20)}, 2: {2: 12}}
    assert table.description == "Café rules"


def test_a_pay_that_cannot_be_thousands_may_have_three_decimals(tmp_path):
    (tmp_path / "mine.toml").write_text("description = '1 = 1.100'\n[pays]\n1 = { 0 = 0.125, 1 = 3.1250 }")
    assert load_tables(tmp_path)["mine"].pays == {1: {0: Fraction(1, 8), 1: Fraction(25, 8)}}


def test_a_hosts_file_takes_the_place_of_a_shipped_table(tmp_path):
    (tmp_path / "classic.toml").write_text("[pays]\n1 = { 1 = 4 }")
    assert load_tables(tmp_path)["classic"].returns == {1: 1}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[pays]\n7 = { 4 = 1", "end of document"),
        ("[pays]\n1 = { 1 = 3 }\n1 = { 1 = 2 }\n", "line 3"),
        ("[pays]\n1 = { 1 = 3,85 }\n", "line 2"),
        ("[pays]\n7 = { 7 = 12,000 }\n", "7 = { 7 = 12,000 }"),
        ("[pays]\n6 = { 3 = 1, 4 = 7, 5 = 57, 6 = 1.100 }", "line 2: 1.100 could be thousands or decimals"),
        ("# 10 = 25.000\n[pays.10]\n9 = 25.0000\n10 = '25.000'", "line 4: 25.000 could be"),
        ("[pays]\n1 = { 1 = 3.125 }", "Write 3125 or 3.1250"),
        ("[pays]\n7 = { 8 = 1 }", "row 7: 8 hits can't happen on 7 spots"),
        ("[pays]\n7 = { -1 = 1 }", "row 7: -1 hits can't happen"),
        ("[pays]\n21 = { 5 = 1 }", "row 21: a ticket has 1 to 20 spots"),
        ("balls = 6\ndrawn = 2\n[pays]\n7 = { 2 = 1 }", "row 7: a ticket has 1 to 6 spots"),
        ("drawn = 5\n[pays]\n7 = { 6 = 1 }", "row 7: 6 hits can't happen"),
        ("balls = 25\n[pays]\n7 = { 1 = 1 }", "row 7: 1 hits can't happen"),
        ("balls = 70\n[pays]\n1 = { 1 = 3.85 }", "row 1: it returns 110.000%"),
        ("balls = 81\n[pays]\n1 = { 1 = 1 }", "balls: Input should be less than or equal to 80"),
        ("balls = 20\n[pays]\n1 = { 1 = 1 }", "it draws 20 of 20 balls. Set drawn to less than balls"),
        ("drawn = 0\n[pays]\n1 = { 1 = 1 }", "drawn: Input should be greater than or equal to 1"),
        ("balls = 40.5\n[pays]\n1 = { 1 = 1 }", "balls: Input should be a valid integer"),
        ("drawn = true\n[pays]\n1 = { 1 = 1 }", "drawn: Input should be a valid integer"),
        ("ball = 40\n[pays]\n1 = { 1 = 1 }", "'ball' is not description, balls or drawn"),
        ("[pays]\nballs = 40\n1 = { 1 = 1 }", "the line for balls goes above [pays]"),
        ("[pays]\n7 = { 4 = -1 }", "row 7: the pay for 4 hits is negative"),
        ("[pays]\n1 = { 1 = 5 }", "row 1: it returns 125.000%"),
        ("[pays]\n1 = { 1 = 4.0001 }", "over 100%"),
        ("[pays]\n10 = { 10 = 1_000_001 }", "row 10: the pay for 10 hits is over the limit"),
        ("[pays]\n7 = { 4 = 0 }", "row 7: it pays nothing"),
        ("[pays]\n7 = { 4 = nan }", "row 7, 4 hits"),
        ("[pays]\n7 = { 4 = 1e999999999 }", "row 7, 4 hits"),
        ("[pays]\n7 = { 4 = true }", "row 7, 4 hits"),
        ("[pays]\n7 = { 4 = 1.00001 }", "row 7, 4 hits"),
        ("[pays]\n7 = { 4 = " + "9" * 5000 + " }", "digits"),
        ("[pays]\n7 = { four = 1 }", "row 7: 'four' is not a whole number"),
        ("[pays]\n7 = { 4 = 1, 04 = 2 }", "row 7: '04' is not a whole number"),
        ("[pays]\n7 = [1, 20]", "row 7: write it like"),
        ("[pays]\n", "no rows"),
        ("", "[pays]"),
        ("[payouts]\n1 = { 1 = 3 }", "payouts"),
        ("[pays]\n1 = { 1 = 3 }\ndescription = 'Mine'", "description goes above [pays]"),
        (f"description = '{'x' * 61}'\n[pays]\n1 = {{ 1 = 3 }}", "60 characters"),
        ("#" * (MAX_FILE_BYTES + 1), "64 KB"),
    ],
    ids=lambda value: value[:40],
)
def test_a_bad_file_is_named_with_its_row_and_cause(tmp_path, text, cause):
    (tmp_path / "mine.toml").write_text(text)
    fault = fault_in(tmp_path)
    assert fault.startswith(f"{tmp_path / 'mine.toml'}: ")
    assert cause in fault


def test_every_bad_row_is_named_at_once(tmp_path):
    (tmp_path / "mine.toml").write_text("[pays]\n1 = { 1 = 5 }\n2 = { 2 = 12 }\n3 = { 4 = 1, 3 = -2 }")
    fault = fault_in(tmp_path)
    assert [fault.count(f"row {spots}:") for spots in (1, 2, 3)] == [1, 0, 2]


@pytest.mark.parametrize(
    ("name", "encoding", "cause"),
    [
        ("mine.toml", "utf-16", "UTF-8"),
        ("mine.toml", "cp1252", "UTF-8"),
        ("mine.toml.txt", "utf-8", "without the .txt"),
        ("mine (1).toml", "utf-8", "name the file"),
    ],
)
def test_slips_in_saving_are_explained(tmp_path, name, encoding, cause):
    (tmp_path / name).write_text(GOOD, encoding)
    assert cause in fault_in(tmp_path)


def test_other_files_in_the_folder_are_left_alone(tmp_path):
    for name in ("notes.txt", "mine.toml~", "._mine.toml"):
        (tmp_path / name).write_text("not a table")
    assert len(load_tables(tmp_path)) == len(SHIPPED)


def test_two_files_cannot_be_one_table(tmp_path):
    for name in ("my table.toml", "my-table.toml"):
        (tmp_path / name).write_text(GOOD, "utf-8")
    assert "also the table my-table" in fault_in(tmp_path)


def test_no_more_tables_than_a_menu_holds(tmp_path):
    for number in range(MAX_TABLES + 1 - len(SHIPPED)):
        (tmp_path / f"t{number}.toml").write_text(GOOD, "utf-8")
    assert "26 tables, and the limit is 25" in fault_in(tmp_path)
