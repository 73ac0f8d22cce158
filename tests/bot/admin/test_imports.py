"""Importing and exporting bankrolls, as an admin does it."""

import json
import re

import discord
import pytest

from keno.casino import due
from keno.casino.admin import imports
from keno.casino.core.caller import Caller
from keno.refusals import Refused
from keno.rules.calendar import HOUR
from keno.rules.money import MAX_BANKROLL, plain_figure
from keno.store.rows import Membership
from tests.bot.hall import buttons, files, parts, private, text
from tests.keno.casino.audit import everything

pytestmark = pytest.mark.database
STRANGER = 311111111111111117
EXPIRED = "Nothing was imported. That preview has expired"


async def upload(hall, content):
    for name, id in ("ONE", hall.one.id), ("TWO", hall.two.id), ("SERVER", hall.guild.id):
        content = content.replace(name, str(id))
    return await hall.keno_admin("import", file=("balances.txt", content.encode()))


async def confirm(hall, preview):
    return private(await hall.press(preview, buttons(preview)[0], hall.admin))


async def choose_add(hall, preview):
    return await hall.choose(preview, "Set or add", ["add"], hall.admin)


async def choose_columns(hall, question, *names):
    assert "Which column is the money?" in private(question)
    assert buttons(question) == ["Cancel"]
    (menu,) = [part for part in parts(question) if "options" in part]
    values = {option["label"]: option["value"] for option in menu["options"]}
    return await hall.choose(question, "Money columns", [values[name] for name in names], hall.admin)


async def bankrolls(hall):
    return [await hall.bankroll(hall.one), await hall.bankroll(hall.two)]


async def staged(hall):
    tables = await everything(hall.casino)
    return [*tables["imports"], *tables["import_files"]]


def button_key(preview):
    return next(part["custom_id"] for part in parts(preview) if part["type"] == 2).removeprefix("import:")


async def test_an_import_is_previewed_then_applied_once_even_after_a_restart(hall):
    await hall.play(hits=0)
    preview = await upload(hall, "\ufeffUser ID;Balance\r\nONE;12,50\r\n\r\nTWO;7\r\n")
    assert "**2 players**, with **$19.50** in all. It replaces 1 bankroll. 1 player is new." in private(
        preview
    )
    assert await bankrolls(hall) == [90, 100]
    await hall.restart()
    assert await confirm(hall, preview) == "Imported 2 bankrolls."
    assert await bankrolls(hall) == [12.5, 7]
    assert not await staged(hall)


@pytest.mark.parametrize("cents", [0, 1200_05, 1234_00, MAX_BANKROLL])
async def test_an_export_imports_as_it_was(hall, cents):
    await confirm(hall, await upload(hall, f"ONE,{plain_figure(cents)}\nTWO,{plain_figure(cents)}"))
    export = await hall.keno_admin("export")
    assert "2 bankrolls" in private(export)
    (file,) = (await files(export)).values()
    rows = "".join(f"<@{member.id}>,{plain_figure(cents)}\r\n" for member in (hall.one, hall.two))
    assert file.decode() == f"user_id,balance\r\n{rows}"
    await confirm(hall, await upload(hall, "ONE,1"))
    await confirm(hall, await upload(hall, file.decode()))
    assert await bankrolls(hall) == [cents / 100] * 2


@pytest.mark.parametrize(
    ("content", "columns", "said"),
    [
        (
            "id,balance,bank,total\nONE,100,9000,9100\nTWO,0,500,500",
            ["total"],
            "`total`. `balance` and `bank` are ignored",
        ),
        ("id;cash;bank\nONE;100,00;9.000\nTWO;0;500", ["cash", "bank"], "`cash` + `bank`"),
        (
            '{"SERVER": {"ONE": {"money": 100, "bank": 9000}, "TWO": {"money": 500}}}',
            ["money", "bank"],
            "Ids come from `id`, and money from `money` + `bank`.",
        ),
        ("user,name,cash\nONE,ann,9100\nTWO,bob,500", [], "money from `cash`. `name` is ignored"),
        ("user,cash\nONE,9100.000000000002\nTWO,5E+02", [], "1 balance was rounded to the nearest cent"),
    ],
)
async def test_the_preview_says_how_the_file_was_read(hall, content, columns, said):
    preview = await upload(hall, content)
    if columns:
        preview = await choose_columns(hall, preview, *columns)
    assert said in private(preview)
    await confirm(hall, preview)
    assert await bankrolls(hall) == [9100, 500]


async def test_the_admin_chooses_the_columns_that_the_file_does_not_name(hall, monkeypatch):
    monkeypatch.setattr(imports, "_ROWS_AT_ONCE", 1)
    question = await upload(hall, "user_id,xp,gold,gems\nONE,4800,5,1\nTWO,10,-7,9\n")
    assert "Which column is the money?" in private(question)
    assert buttons(question) == ["Cancel"]
    await hall.restart()
    preview = await hall.choose(question, "Money columns", [1], hall.admin)
    assert "1 debt: row 3." in text(preview)
    preview = await hall.choose(preview, "Money columns", [1, 2], hall.admin)
    assert "`gold` + `gems`. `xp` is ignored" in text(preview)
    assert "debt" not in text(preview)
    await confirm(hall, preview)
    assert await bankrolls(hall) == [6, 2]


@pytest.mark.parametrize(
    ("content", "columns", "expected"),
    [
        (
            '{"ONE": {"coins": 56, "banco": 900, "racha": 3}, "TWO": {"coins": 10, "banco": 0, "racha": 0}}',
            ["coins", "banco"],
            [956, 10],
        ),
        ("user_id,Coins,Total (XP)\nONE,120,98000\nTWO,15,400\n", ["Coins"], [120, 15]),
        (
            """{"userId": "ONE", "coins": {"$numberLong": "7000000000"}, "bank": 30}
            {"userId": "TWO", "coins": 45, "bank": 5}""",
            ["coins", "bank"],
            [7_000_000_030, 50],
        ),
        (
            """{"users": {"ONE": {"balance": 1870}, "TWO": {"balance": 1200}}, "transactions": [
            {"user_id": "ONE", "amount": 250}, {"user_id": "ONE", "amount": -300},
            {"user_id": "311111111111111117", "amount": 5}]}""",
            ["users.balance"],
            [1870, 1200],
        ),
        (
            """[{"ID": "money_520000000000000001_ONE", "data": 500},
            {"ID": "bank_520000000000000001_ONE", "data": 900},
            {"ID": "money_520000000000000001_TWO", "data": 20}]""",
            ["money.data", "bank.data"],
            [1400, 20],
        ),
    ],
    ids=["a foreign bank", "a total of something else", "long numbers", "users and a log", "ids in keys"],
)
async def test_the_admin_is_asked_while_another_column_might_be_money(hall, content, columns, expected):
    preview = await choose_columns(hall, await upload(hall, content), *columns)
    assert "left out" not in private(preview)
    assert await confirm(hall, preview) == "Imported 2 bankrolls."
    assert await bankrolls(hall) == expected


async def test_a_json_number_has_no_decimal_comma_though_the_text_beside_it_has(hall):
    content = '[{"user_id": "ONE", "balance": "2,50"}, {"user_id": "TWO", "balance": 1500.125}]'
    await confirm(hall, await upload(hall, content))
    assert await bankrolls(hall) == [2.5, 1500.13]


async def leave_the_starting_money_waiting(hall):
    """Player one has a wallet whose starting money waits, and player two has none. Both have the role."""
    role = hall.guild.create_role("verified")
    await hall.rule(required_role=role.id)
    await hall.keno_admin("money add", player=hall.one, amount="3")
    async with hall.casino.database.transaction() as sql:
        await sql.run("UPDATE wallets SET start_owed = 1")
    for member in hall.one, hall.two:
        hall.env.backend.add_member_role(hall.guild.id, member.id, role.id)


async def shown_bankrolls(hall):
    return [re.search(r"\$[\d,.]*\d", text(await hall.keno("balance", by)))[0] for by in (hall.one, hall.two)]


async def test_setting_settles_the_starting_money(hall):
    await leave_the_starting_money_waiting(hall)
    await confirm(hall, await upload(hall, "ONE,500\nTWO,7"))
    assert await shown_bankrolls(hall) == ["$500", "$7"]


async def test_adding_grants_the_starting_money_once_whatever_the_server_requires(hall):
    await leave_the_starting_money_waiting(hall)
    preview = await choose_add(hall, await upload(hall, "ONE,500\nTWO,7"))
    assert "2 players are new, and also get the starting $100." in text(preview)
    await confirm(hall, preview)
    assert await bankrolls(hall) == [603, 107]
    assert await shown_bankrolls(hall) == ["$603", "$107"]


async def test_a_preview_names_no_starting_money_where_there_is_none(hall):
    await hall.rule(start="0")
    assert "1 player is new." in text(await choose_add(hall, await upload(hall, "ONE,5")))


async def test_only_a_wallet_that_the_import_creates_is_not_known_to_be_a_members(hall):
    await hall.play(hits=0)
    await confirm(hall, await upload(hall, f"ONE,5\n{STRANGER},7"))
    marks = await hall.casino.reader.run("SELECT player, membership FROM wallets")
    assert dict(map(tuple, marks)) == {hall.one.id: Membership.MEMBER, STRANGER: Membership.UNKNOWN}


async def test_the_preview_says_if_many_are_not_members_after_one_question_to_discord(hall, monkeypatch):
    asked, query_members = [], discord.Guild.query_members

    async def counted(guild, **options):
        asked.append(len(options["user_ids"]))
        return await query_members(guild, **options)

    monkeypatch.setattr(discord.Guild, "query_members", counted)
    preview = await upload(hall, "ONE,9\n" + "".join(f"{STRANGER + n},5\n" for n in range(1200)))
    assert "I looked up 100 of these players, and 99 are not in this server." in private(preview)
    assert "99 are not in this server" in private(await choose_add(hall, preview))
    assert asked == [100]


async def test_the_preview_is_silent_about_a_few_who_left_and_when_discord_does_not_answer(hall, monkeypatch):
    async def fail(guild, **options):
        raise TimeoutError

    members = "".join(f"{hall.member(f'player-{n}').id},5\n" for n in range(4))
    assert "looked up" not in private(await upload(hall, f"{members}{STRANGER},5"))
    monkeypatch.setattr(discord.Guild, "query_members", fail)
    preview = await upload(hall, f"{STRANGER},5\n{STRANGER + 1},5")
    assert "looked up" not in private(preview)
    assert await confirm(hall, preview) == "Imported 2 bankrolls."


async def test_adding_counts_from_the_bankroll_as_it_is_when_confirmed(hall):
    preview = await upload(hall, "ONE,5\nTWO,7")
    await hall.restart()
    preview = await choose_add(hall, preview)
    assert "2 players are new, and also get the starting $100." in text(preview)
    await hall.play(hits=0)
    await hall.rule(start="500")
    await hall.restart()
    await hall.double_tap(preview, "Add to 2 bankrolls", by=hall.admin)
    assert await bankrolls(hall) == [95, 107]


async def test_a_button_never_applies_a_choice_that_it_was_not_shown_with(hall):
    preview = await upload(hall, "ONE,5")
    to_set = button_key(preview)
    await choose_add(hall, preview)
    with pytest.raises(Refused, match="ImportExpired"):
        await imports.apply_import(hall.casino, hall.caller(hall.admin).with_key("late"), to_set)
    assert await hall.bankroll() == 100


async def test_every_debt_and_unreadable_row_is_counted_and_the_rest_can_be_imported(hall):
    debts = "".join(f"{STRANGER + n},-250\n" for n in range(30))
    preview = await upload(hall, f"user_id,total\nONE,Infinity\nTWO,500\n{debts}1.2E+18,5\n" + "bob,5\n" * 20)
    for said in (
        "52 rows are left out",
        "30 debts: rows 4, 5, 6, 7, 8 and 25 more.",
        "1 unreadable amount: row 2 has `Infinity`.",
        "1 id that a spreadsheet has rounded: row 34.",
        "20 rows with no Discord user id",
    ):
        assert said in private(preview)
    assert await confirm(hall, preview) == "Imported 1 bankroll."
    assert await bankrolls(hall) == [100, 500]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("user_id,balance\nONE,-5\nTWO,1.000\n", "1 debt: row 2."),
        ("id,balance\n1.2E+18,5\n", "1 id that a spreadsheet has rounded: row 2."),
        ("id,balance\nONE,5\nONE,6\n", "1 player who is listed more than once: first in row 2."),
        (f"guild,user,cash\n{STRANGER},ONE,1\n{STRANGER + 1},TWO,2", "keep only that one's"),
    ],
)
async def test_a_file_with_no_good_row_says_why_and_has_nothing_to_confirm(hall, content, said):
    answer = await upload(hall, content)
    assert said in private(answer)
    assert "Nothing was imported." in private(answer)
    assert not buttons(answer)


async def test_half_a_character_in_json_is_shown_as_a_question_mark(hall):
    answer = await upload(hall, r'{"ONE": {"cash": "\ud800", "x\udfff": "a"}}')
    assert "row 1 has `?`" in private(answer)
    assert "`x?` is ignored" in private(answer)


async def test_a_refused_file_changes_nothing(hall):
    for content, cause in [
        ("from,to,amount\nONE,TWO,5\n", "head the players' one `user_id`"),
        ("\x89PNG\xff\x00", "Row 1 is not text"),
        (" " * (8 * 2**20 + 1), "8 MB and 200,000 rows"),
    ]:
        async with hall.unchanged():
            answer = private(await upload(hall, content))
            assert answer.startswith("Nothing was imported.")
            assert cause in answer


async def test_the_longest_preview_fits_a_message(hall):
    header = ",".join(f"{n}*{'🪙' * 60}" for n in range(40))
    rows = [f"{STRANGER + n}" + f",{cell}" * 40 for n, cell in enumerate(["1"] * 30 + ["-1", "@" * 99] * 9)]
    rows += ["bob,1", "1.2E+18,1", "ONE,1", "ONE,1", "TWO" + ",1" * 50] * 9
    question = await upload(hall, "\n".join([f"user_id,{header}", *rows]))
    preview = await hall.choose(question, "Money columns", range(25), hall.admin)
    assert "**30 players**, with **$750**" in text(preview)


async def test_a_servers_limit_of_bankrolls_holds_at_the_preview_and_again_at_the_import(hall, monkeypatch):
    monkeypatch.setattr(imports, "MAX_BANKROLLS", 2)
    refusal = "Nothing was imported. It would take this server past its limit of 2 bankrolls."
    assert private(await upload(hall, f"ONE,1\nTWO,2\n{STRANGER},3")) == refusal
    preview = await upload(hall, f"TWO,2\n{STRANGER},3")
    await hall.play(hits=0)
    assert await confirm(hall, preview) == refusal
    await confirm(hall, await upload(hall, "ONE,1\nTWO,2"))
    assert await bankrolls(hall) == [1, 2]


async def test_adding_never_lifts_a_bankroll_over_the_limit(hall):
    preview = await choose_add(hall, await upload(hall, f"ONE,{plain_figure(MAX_BANKROLL - 100_00)}"))
    await hall.keno_admin("money add", player=hall.one, amount="1")
    assert "Nothing was imported. Adding would lift" in await confirm(hall, preview)
    assert await hall.bankroll() == 101


async def test_a_total_past_64_bits_is_exact_in_the_preview_and_the_log(hall):
    rich = {STRANGER + n: MAX_BANKROLL // 100 for n in range(10_000)}
    preview = await upload(hall, json.dumps(rich))
    assert "**$100,000,000,000,000,000**" in private(preview)
    await confirm(hall, preview)
    ((logged,),) = await hall.casino.reader.run("SELECT detail FROM actions WHERE kind = 'import'")
    assert json.loads(logged) == {"rows": 10_000, "added": False, "amount": 10**19}


async def test_a_preview_gives_way_to_a_newer_one_and_is_forgotten_after_an_hour(hall):
    older, newer = await upload(hall, "ONE,5"), await upload(hall, "ONE,6")
    assert EXPIRED in await confirm(hall, older)
    assert EXPIRED in private(await choose_add(hall, older))
    hall.host.ahead += HOUR + 1
    assert EXPIRED in await confirm(hall, newer)
    await due.forget_the_expired(hall.casino)
    assert not await staged(hall)
    assert await hall.bankroll() == 100


async def test_a_preview_belongs_to_its_server(hall):
    key = button_key(await upload(hall, "ONE,5"))
    elsewhere = Caller(server=hall.guild.id + 1, player=hall.admin.id, key="elsewhere")
    with pytest.raises(Refused, match="ImportExpired"):
        await imports.apply_import(hall.casino, elsewhere, key)


async def test_a_players_deletion_takes_them_out_of_a_waiting_import(hall):
    await hall.play(hits=0)
    question = await upload(hall, "user_id,name,gold\nONE,ann99,777\nTWO,bob,5")
    assert "ann99" not in str(await staged(hall))
    asked = await hall.keno("data")
    for control in "ask_delete", "delete":
        (id,) = [part["custom_id"] for part in parts(asked) if part.get("custom_id", "").startswith(control)]
        asked = (await hall.one.click(asked, custom_id=id)).response
    assert str(hall.one.id) not in str(await staged(hall))
    preview = await hall.choose(question, "Money columns", [0], hall.admin)
    assert await confirm(hall, preview) == "Imported 1 bankroll."


async def test_a_preview_from_database_format_2_applies_with_its_figures(hall):
    preview = await upload(hall, "ONE,1")
    plan = {
        "id_column": "id",
        "choices": ["cash", "bank"],
        "chosen": [0, 1],
        "others": ["name"],
        "decimal_comma": True,
        "without_player": {"repeated": {"count": 2, "first_rows": [3, 4], "example": []}},
        "adding_to": 100_00,
        "confirmation": button_key(preview),
    }
    async with hall.casino.database.transaction() as sql:
        await sql.run("UPDATE import_files SET plan = $1", json.dumps(plan))
        await sql.run("UPDATE imports SET cells = $1, balance = 900250", '["2,50","9.000"]')
    await confirm(hall, preview)
    assert await hall.bankroll() == 9102.5
