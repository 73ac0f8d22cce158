import json
import tracemalloc

import pytest

from keno.parsing.balances import (
    MAX_BYTES,
    MAX_ROWS,
    BrokenCsv,
    BrokenJson,
    Fault,
    FileTooBig,
    NoBalances,
    read_balance,
    read_balances,
)
from keno.refusals import Markup, Refused

IDS = {
    "ANN": 123456789012345678,
    "BOB": 1234567890123456789,
    "HERE": 555555555555555551,
    "THERE": 666666666666666662,
    "FAR": 777777777777777773,
}
ANN, BOB = IDS["ANN"], IDS["BOB"]


def file(text, encoding="utf-8"):
    for name in sorted(IDS, key=len, reverse=True):
        text = text.replace(name, str(IDS[name]))
    return text.encode(encoding)


def sheet(text):
    return read_balances(file(text) if isinstance(text, str) else text, IDS["HERE"])


def read(text, *money, symbol="$"):
    """Each player's cents or fault, and the row numbers under each fault of a row with no player.

    The admin must be asked if `money` names the columns that they choose, and only then.
    """
    columns, players, skipped = sheet(text)
    assert bool(money) != bool(columns.chosen), columns
    chosen, found = columns.chosen or [columns.choices.index(name) for name in money], {}
    for player, (_row, stored) in players.items():
        cells = [json.loads(stored)[at] for at in chosen]
        balance = read_balance(cells, symbol, decimal_comma=columns.decimal_comma)
        found[player] = balance.fault or balance.cents
    return found | {fault: sorted(rows) for fault, rows in skipped.items()}


@pytest.mark.parametrize(
    "text",
    [
        "user_id,balance\nANN,1200.50\nBOB,0\n",
        "\ufeffUser ID,BALANCE\r\nANN,1200.5\r\nBOB,0",
        "user_id,balance\rANN,1200.5\rBOB,0\r",
        "user_id;balance\nANN;1200,50\nBOB;0,00\n",
        "user_id;balance\nANN;1.200,50\nBOB;0\n",
        "sep=;\nuser_id;balance\nANN;1 200,50\nBOB;0\n",
        "user_id\tbalance\nANN\t1,200.50\nBOB\t0\n",
        '"user_id","balance"\n"ANN","$1,200.50"\n"BOB","$0.00"\n',
        "Balances, March 2025,\n,,\nuser_id,balance,\n\nANN,1200.50,\n,,\nBOB,0,\n\n",
        "Server,HERE\nuser_id,balance\nANN,1200.50\nuser_id,balance\nBOB,0\n",
        " user_id , balance \n ANN , 1200.50 \n BOB , 0 \n",
        ",user_id,balance\n,ANN,1200.50\n,BOB,0\n",
        "ANN,1200.50\nBOB,0\n",
        "1200.50,ANN\n0,BOB\n",
        "balance;id\n1200,50;ANN\n0;BOB\n",
        'name,balance,user_id\n"Ann, the ""first""\nof all",1200.50,ANN\nBob,0,BOB\n',
        "user_id,balance\n<@ANN>,1200.50\n<@!BOB>,0\n",
        'user_id,balance\n\'ANN,1200.50\n="BOB",0\n',
        'user_id,balance\n"=""ANN""",1200.50\n"=""BOB""",0\n',
        "userID,guildID,wallet\nANN,THERE,1200.5000000000002\nBOB,THERE,0.0E+00\n",
        "user_id,balance,user_id\nANN,1200.50,ANN\nBOB,0,BOB\n",
        "ID,balance\nmoney_HERE_ANN,1200.50\nmoney_HERE_BOB,0\n",
        file("user_id\tbalance\r\nANN\t1200.50\r\nBOB\t0\r\n", "utf-16"),
        file("name;id;balance\nZoë;ANN;1200,50\nBob;BOB;0\n", "cp1252"),
    ],
)
def test_csv_as_bots_and_spreadsheets_save_it(text):
    assert read(text) == {ANN: 1200_50, BOB: 0}


@pytest.mark.parametrize(
    ("text", "money"),
    [
        ("Rank,User ID,Cash,Bank,Total\n1,ANN,200.50,1000,1200.50\n2,BOB,0,0,0\n", ["Total"]),
        ("id,balance,bank,earned,last_daily\nANN,200.50,1000,9000,\nBOB,0,,700,\n", ["balance", "bank"]),
        ("userID,guildID,wallet,bank\nANN,THERE,-99.50,1300\nBOB,THERE,0,0\n", ["wallet", "bank"]),
        ("id,user,balance\n1,ANN,1200.50\n2,BOB,0\n", ["balance"]),
        ("id;cash;savings\nANN;1.000;200,50\nBOB;0;0\n", ["cash", "savings"]),
        ("id;cash;ratio\nANN;1.200,50;0.5\nBOB;0;1.5\n", ["cash"]),
    ],
)
def test_csv_with_several_columns_of_numbers(text, money):
    assert read(text, *money) == {ANN: 1200_50, BOB: 0}


UNBELIEVABOAT = """[{"rank": "1", "user_id": "ANN", "cash": 54, "bank": 900, "total": 954},
    {"rank": "2", "user_id": "BOB", "cash": -5, "bank": 10, "total": 5}]"""
RED_ACCOUNTS = """{"ANN": {"name": "ann", "balance": 954, "created_at": 1700000000},
    "BOB": {"name": "bob", "balance": 5, "created_at": 1700000001}}"""


RED = "384734293238749"


def red(accounts):
    return f"""{{"{RED}": {{"GLOBAL": {{"schema_version": 1, "is_global": false}},
        "GUILD": {{"HERE": {{"currency": "credits", "default_balance": 100}}}}, {accounts}}}}}"""


@pytest.mark.parametrize(
    ("text", "money"),
    [
        (UNBELIEVABOAT, ["total"]),
        (f'{{"users": {UNBELIEVABOAT}, "page": 1, "total_pages": 1}}', ["users.cash", "users.bank"]),
        (f'{{"THERE": {UNBELIEVABOAT}}}', ["total"]),
        (red(f'"MEMBER": {{"HERE": {RED_ACCOUNTS}}}'), [f"{RED}.MEMBER.balance"]),
        (red(f'"MEMBER": {{"THERE": {RED_ACCOUNTS}}}'), [f"{RED}.MEMBER.balance"]),
        (red(f'"USER": {RED_ACCOUNTS}'), [f"{RED}.USER.balance"]),
        ('{"ANN": 954, "BOB": "5"}', []),
        ('\ufeff{"balances": {"ANN": 9.54e2, "BOB": 5.000}}', []),
        ('{"ANN": {"money": 900, "bank": 54}, "BOB": {"money": 5, "bank": null}}', ["money", "bank"]),
        ('{"wallet": {"ANN": 900, "BOB": 5}, "bank": {"ANN": 54}, "xp": {"ANN": 7}}', ["wallet", "bank"]),
        ('{"money_THERE_ANN": 900, "bank_THERE_ANN": 54, "money_THERE_BOB": 5}', ["money", "bank"]),
        ('{"ANN": {"HERE": {"coins": 954}}, "BOB": {"HERE": {"coins": 5}}}', []),
        (
            '[{"id": ANN, "coins": 954, "items": [{"id": 1, "amount": 3}]}, {"id": BOB, "coins": 5}]',
            ["coins"],
        ),
        ('[{"user": {"id": "ANN"}, "balance": 954}, {"user": {"id": "BOB"}, "balance": 5}]', []),
        ('{"ANN": {"cash": 954, "married": {"user": "BOB"}}, "BOB": {"cash": 5}}', []),
        ('[{"usuario": ANN, "cash": 954, "roles": [FAR]}, {"usuario": BOB, "cash": 5}]', []),
        ('{"ann": {"id": "ANN", "cash": 954}, "bob": {"id": "BOB", "cash": 5}}', []),
        ('{"HERE": {"pot": 7, "users": {"ANN": {"cash": 954}, "BOB": {"cash": 5}}}}', []),
        (
            """{"_id": {"$oid": "65f1c2"}, "userID": "ANN", "data": {"wallet": {"$numberLong": "954"}}}
            {"_id": {"$oid": "660a3b"}, "userID": "BOB", "data": {"wallet": {"$numberDouble": "5.000"}}}""",
            [],
        ),
    ],
)
def test_json_as_bots_keep_it(text, money):
    assert read(text, *money) == {ANN: 954_00, BOB: 5_00}


@pytest.mark.parametrize(
    "text",
    [
        "guild_id,user_id,balance\nTHERE,ANN,1\nHERE,ANN,2\n",
        red('"MEMBER": {"THERE": {"ANN": {"balance": 1}}, "HERE": {"ANN": {"balance": 2}}}'),
        '{"money_THERE_BOB": 1, "money_HERE_ANN": 2}',
        """[{"guild": THERE, "users": [{"id": BOB, "cash": 1}]},
        {"guild": HERE, "users": [{"id": ANN, "cash": 2}]}]""",
    ],
)
def test_of_several_servers_only_this_one_is_read(text):
    assert read(text) == {ANN: 2_00, Fault.ELSEWHERE: [2 if text.startswith("guild") else 1]}


def test_of_several_other_servers_none_is_read():
    assert read("guild,user,cash\nTHERE,ANN,1\nFAR,BOB,2\n") == {Fault.ELSEWHERE: [2, 3]}


def test_a_player_is_repeated_or_missing_only_in_the_parts_that_are_chosen():
    text = '{"users": {"ANN": 5}, "log": [{"id": ANN, "amount": 1}, {"id": ANN}, {"id": BOB, "amount": 2}]}'
    assert read(text, "users") == {ANN: 5_00, BOB: Fault.UNLISTED}
    assert read(text, "users", "log.amount") == {ANN: Fault.REPEATED, BOB: 2_00}


@pytest.mark.parametrize("coins", ['{"held": 900}', "[900, 1]", "true", '900, "coins": 1', f'"{9:0101}"'])
def test_money_that_is_not_one_number_is_never_read_as_a_blank_or_in_part(coins):
    text = f'{{"ANN": {{"coins": {coins}, "bank": 30}}, "BOB": {{"coins": 45, "bank": 5}}}}'
    assert read(text, "coins", "bank") == {ANN: Fault.AMOUNT, BOB: 50_00}


@pytest.mark.parametrize(
    ("rest", "fault"),
    [
        ('"BOB": null', Fault.AMOUNT),
        ('"BOB": {"cash": null}', Fault.AMOUNT),
        ('"BOB": 1, "BOB": 2', Fault.REPEATED),
    ],
)
def test_a_bad_entry_in_json_is_reported(rest, fault):
    assert read(f'{{"ANN": 5, {rest}}}') == {ANN: 5_00, BOB: fault}


@pytest.mark.parametrize(
    ("other", "cell", "expected"),
    [
        ("2,50", "9.000", 9000_00),
        ("1.234.567", "9.000", 9000_00),
        ("2,50", "9,000", Fault.AMOUNT),
        ("2,50", "1500.125", 1500_13),
        ("2.50", "9,000", 9000_00),
        ("2.50", "9.000", Fault.AMOUNT),
    ],
)
def test_a_files_other_amounts_show_whether_a_point_groups_thousands(other, cell, expected):
    assert read(f"id;balance\nANN;{other}\nBOB;{cell}")[BOB] == expected


def test_a_value_beside_the_players_is_no_column():
    assert read('{"version": 2, "ANN": {"cash": 5}}') == {ANN: 5_00, Fault.BAD_ID: [1]}


def test_the_servers_own_symbol_is_read():
    assert read("id;balance\nANN;5,50 €\nBOB;-1 €", symbol="€") == {ANN: 5_50, BOB: Fault.DEBT}


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        ("user_id,xp\nANN,4800\n", ["xp"]),
        ("user_id,name,xp\nANN,ann99,4800\n", ["xp"]),
        ("ANN,5,6\n", ["B", "C"]),
        ("ID,XP\nANN,4800\n", ["XP"]),
        ("id,Total (XP)\nANN,4800\n", ["Total (XP)"]),
        ("id,balance,balance\nANN,5,6\n", ["balance", "balance (C)"]),
        ("id,coins,banco\nANN,5,R$900\n", ["coins", "banco"]),
        ("id,coins,banco\nANN,5,<:coin:FAR>900\n", ["coins", "banco"]),
        ("id,coins,banco\nANN,5,900\nBOB,5,-\nFAR,5,-\n", ["coins"]),
        ("id,coins,credits\nANN,5,6\n", ["coins", "credits"]),
        ("id,cash,savings\nANN,5,6\n", ["cash", "savings"]),
        ('{"xp": {"ANN": 4800}}', ["xp"]),
        ('{"ANN": {"balance": 5, "games": {"total": 99}}}', ["balance", "games.total"]),
        ('{"ANN": {"balance": 5, "bank": {"held": 99}}}', ["balance", "bank.held"]),
        ('{"ANN": {"balance": 5, "accounts": [{"held": 99}, {"held": 1}]}}', ["balance", "accounts.held"]),
    ],
)
def test_no_column_is_chosen_where_there_is_a_doubt(text, choices):
    columns, _players, _skipped = sheet(text)
    assert (columns.choices, columns.chosen) == (choices, [])


@pytest.mark.parametrize(
    ("row", "left_out"),
    [
        ("1.2E+18,5", {Fault.ROUNDED_ID: [4]}),
        ("1234567890123456768.0,5", {Fault.ROUNDED_ID: [4]}),
        ("Bob,5", {Fault.BAD_ID: [4]}),
        ("12345,5", {Fault.BAD_ID: [4]}),
        ("9999999999999999999,5", {Fault.BAD_ID: [4]}),
        (",5", {Fault.BAD_ID: [4]}),
        ("BOB,5\n<@BOB>,6", {BOB: Fault.REPEATED}),
        ("BOB,1,50", {Fault.RAGGED: [4]}),
        *((f"BOB,{debt}", {BOB: Fault.DEBT}) for debt in ("-5", "-$5", "$-5", "(5.00)", "−1.5E+03")),
        *((f"BOB,{bad}", {BOB: Fault.AMOUNT}) for bad in ("1.000", "#N/A", "", "Infinity", "1e999", "5-3")),
    ],
)
def test_a_bad_row_is_left_out_and_numbered_as_in_a_spreadsheet(row, left_out):
    assert read(f"user_id,balance,\n\nANN,1\n{row}\n") == {ANN: 1_00, **left_out}


@pytest.mark.parametrize(
    "text",
    [
        "1234,5\nANN,6\n",
        "Our server\nANN,6\n",
        '{"1234": 5, "ANN": 6}',
        '[{"id": 1}, {"id": ANN, "cash": 6}]',
    ],
)
def test_a_first_row_that_is_no_header_and_has_no_id_is_reported(text):
    assert read(text) == {ANN: 6_00, Fault.BAD_ID: [1]}


@pytest.mark.parametrize(
    ("cell", "cents", "rounded"),
    [
        ("1520.3000000000002", 1520_30, True),
        ("1520,3000000000002", 1520_30, True),
        ("1.5E+03", 1500_00, False),
        ("2.5000", 2_50, False),
        ("0.005", 1, True),
        ("-1e-9", 0, True),
    ],
)
def test_floats_are_rounded_to_the_nearest_cent(cell, cents, rounded):
    balance = read_balance([cell], "$")
    assert (balance.cents, balance.rounded, balance.fault) == (cents, rounded, "")


@pytest.mark.parametrize(
    "text",
    [
        "id;balance\n1,23457E+17;5\n1,23457E+18;6\n",
        "balance;id\n5;1,23457E+17\n6;1,23457E+18\n",
        "id,balance\n123456789012345000,5\n1234567890123450000,6\n",
        "id,balance\n12345678901234500,5\n1234567890123450000,6\n",
    ],
)
def test_no_player_is_read_where_a_spreadsheet_has_rounded_every_id(text):
    assert read(text) == {Fault.ROUNDED_ID: [2, 3]}


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("", NoBalances),
        ("user_id,balance\n", NoBalances),
        ("user_id,name\nANN,ann\n", NoBalances),
        ("[]", NoBalances),
        (b"PK\x03\x04\x14\x00\x00", BrokenCsv),
        ('id,balance,note\nANN,5,"unclosed\nBOB,6,\n', BrokenCsv),
        ('{"ANN": 5,\n"BOB": ', BrokenJson),
        ('// exported today\n{"ANN": 5}', BrokenJson),
        ("from,to,amount\nANN,BOB,5\n", NoBalances),
        pytest.param(b" " * (MAX_BYTES + 1), FileTooBig, id="bytes"),
        pytest.param("ANN,1\n" * (MAX_ROWS + 1), FileTooBig, id="rows"),
        pytest.param("[" * 100_000, BrokenJson, id="depth"),
    ],
)
def test_a_refusal_says_that_nothing_was_imported(text, refusal):
    with pytest.raises(Refused) as caught:
        sheet(text)
    (reason,) = caught.value.reasons
    assert isinstance(reason, refusal)
    assert reason.render(Markup()).startswith("Nothing was imported. ")


@pytest.mark.parametrize(
    ("start", "repeated", "times"),
    [
        ("user_id,balance" + ",c" * 20_000 + "\n", "ANN,1\n", 20_000),
        ("ANN,1\n", "1\n", 4_000_000),
        ("ANN,", "12," * 1000 + '"\n",', 2_500),
        ("[", "[],", 2_700_000),
    ],
    ids=["wide", "tiny rows", "one row", "empty lists"],
)
def test_a_file_that_would_fill_the_memory_is_refused_before_it_does(start, repeated, times):
    data = file(start) + file(repeated) * times
    tracemalloc.start()
    try:
        with pytest.raises(Refused) as caught:
            sheet(data)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert isinstance(caught.value.reasons[0], FileTooBig)
    assert peak < 60 * 2**20
