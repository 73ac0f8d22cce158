"""A player's export is whole, in the units that it states, and free of secrets."""

import csv
import json
import re
from decimal import Decimal

import pytest

from keno.casino.admin import bankrolls, configuration, seasons
from keno.casino.instant import play
from keno.casino.players import exports, gifts, privacy, proofs
from keno.casino.tickets import saved_numbers
from keno.casino.tickets.typed import BetInput
from keno.rules.board import STANDARD_BOARD
from keno.rules.draw import Seeds, commitment
from keno.rules.records import DIRECT_MESSAGES
from tests.keno.casino.callers import ANN, BOB, BOSS, CHANNEL, SERVER, buy, caller, catch, fund, rule, wait
from tests.keno.casino.kinds import FORTY, GROUPS, KINGS, SPLIT, buy_kind, play_kind
from tests.keno.conftest import TABLES
from tests.keno.rules.balls import draw_balls

pytestmark = pytest.mark.database

NOON = "2026-03-04T12:00:00Z"


@pytest.fixture
def export(tmp_path):
    async def read(casino, player=ANN):
        whole, ledger = (path.read_text("utf-8") for path in await exports.export(casino, player, tmp_path))
        return json.loads(whole), list(csv.DictReader(ledger.splitlines()))

    return read


async def do_a_bit_of_everything(casino):
    await rule(casino, symbol="€", start="250", channels=(CHANNEL,), log_channel=CHANNEL)
    await configuration.change(casino, caller(BOSS), {}, "every 30 minutes")
    await catch(casino, 6)
    await play.bet(casino, caller(), BetInput(amount="1", numbers="1-7", rounds=20))
    await proofs.commitments(casino, caller(), "mine")
    await seasons.end_now(casino, caller(BOSS), 1)
    await gifts.claim_daily(casino, caller())
    await catch(casino, 5)
    await catch(casino, 0, server=DIRECT_MESSAGES)
    await gifts.give(casino, caller(), BOB, "5")
    await fund(casino, "300.25")
    await buy(casino, "2.50", draws=2)
    await wait(casino, 30 * 60)
    await play.bet(casino, caller(), BetInput(amount="7.50"))


def values(data, name=""):
    """Every plain value, with the name that it stands under."""
    if isinstance(data, dict | list):
        for key, inner in data.items() if isinstance(data, dict) else ((name, each) for each in data):
            yield from values(inner, key)
    else:
        yield name, data


async def test_a_wallet_reads_as_the_statistics_do(casino, export):
    await catch(casino, 6)
    await gifts.claim_daily(casino, caller())
    data, _ = await export(casino)
    (wallet,) = data["wallets"]
    expected = {
        "server": str(SERVER),
        "currency": "$",
        "bankroll": "2140.00",
        "can_give": "1990.00",
        "staked": "10.00",
        "won": "2000.00",
        "expected_to_win": "6.64",  # 7 spots on classic return 66.42%
        "best_win": "2000.00",
        "luckiest_ticket": {"spots": 7, "hits": 6, "odds_one_in": 1321.9},
        "season_net": "1990.00",
        "last_daily_claim": "2026-03-04",
    }
    assert {name: wallet.get(name) for name in expected} == expected
    (played,) = data["rounds"]
    assert (played["time"], played["pay_table"], played["prize"]) == (NOON, "classic", "2000.00")
    assert len(set(played["numbers"]) & set(played["drawn"])) == played["hits"] == 6


@pytest.mark.parametrize("player", [ANN, BOSS])
async def test_no_value_is_in_a_stored_form(casino, export, player):
    await do_a_bit_of_everything(casino)
    data, _ = await export(casino, player)
    found = list(values(data))
    assert len(found) > 30
    # Cents, Unix times, day numbers and ids are all whole numbers larger than any count here.
    assert [(name, v) for name, v in found if isinstance(v, int) and v > 99] == []
    # Nor is any text a table's hash, a list of numbers or more JSON.
    stored = re.compile(r"[0-9a-f]{16}|\d+( \d+)+|[{\[].*")
    assert [(name, v) for name, v in found if isinstance(v, str) and stored.fullmatch(v)] == []


async def test_tickets_honours_and_admin_actions_are_there(casino, export):
    await do_a_bit_of_everything(casino)
    data, _ = await export(casino)
    direct, wallet = data["wallets"]
    assert (direct["server"], direct["currency"], wallet["currency"]) == ("direct messages", "$", "€")
    assert (wallet["open_ticket"]["stake"], wallet["last_ticket"]["stake"]) == ("7.50", "2.50")
    played, waiting = data["live_tickets"]
    assert (waiting["stake"], waiting["prize"], waiting["pay_table"]) == ("2.50", None, "classic")
    live_round = data["rounds"][-1]
    assert (live_round["round"], live_round["live_draw"]) == (played["round"], played["live_draw"])
    season = [each for each in data["rounds"] if each["server"] == str(SERVER)][:21]
    net = sum(Decimal(each["prize"]) - Decimal(each["stake"]) for each in season)
    assert data["honours"] == [
        {"server": str(SERVER), "season": 1, "time": NOON, "place": 1, "net": str(net), "crowns": 0}
    ]
    (action,) = data["admin_actions"]
    assert (action["admin"], action["details"]["bankroll_after"]) == (str(BOSS), "300.25")
    as_admin = set(values((await export(casino, BOSS))[0]["admin_actions"]))
    assert as_admin >= {("start", "250.00"), ("channels", str(CHANNEL)), ("every_minutes", 30)}


async def test_a_long_history_is_whole_and_adds_up_in_both_files(casino, export):
    await rule(casino, gift_rule="anything")
    await fund(casino, "10k")
    for _ in range(6):
        await play.bet(casino, caller(), BetInput(amount="1.25", numbers="1-7", rounds=100))
    await gifts.give(casino, caller(), BOB, "1")
    data, ledger = await export(casino)
    assert [each["round"] for each in data["rounds"]] == list(range(1, 601))
    for entries in data["entries"], ledger:
        assert [int(each["entry"]) for each in entries] == list(range(1, len(entries) + 1))
        assert str(sum(Decimal(each["amount"]) for each in entries)) == data["wallets"][0]["bankroll"]
    assert (ledger[1]["admin"], ledger[-1]["other_player"]) == (f"id {BOSS}", f"id {BOB}")
    assert ledger[0]["time_utc"] == "2026-03-04 12:00:00"


async def test_rounds_can_be_recomputed_from_the_export_alone(casino, export):
    await play.bet(casino, caller(), BetInput(amount="1", numbers="1-7", rounds=3))
    await proofs.commitments(casino, caller(), "día")
    await catch(casino, 0)
    await proofs.commitments(casino, caller(), "another")
    data, _ = await export(casino)
    seeds = {each["seed"]: each for each in data["revealed_seeds"]}
    assert len(data["rounds"]) == 4
    for played in data["rounds"]:
        seed = seeds[played["seed"]]
        assert (
            list(
                draw_balls(
                    STANDARD_BOARD,
                    Seeds(server_seed=seed["server_seed"], client_seed=seed["client_seed"]),
                    played["nonce"],
                )
            )
            == played["drawn"]
        )


async def test_no_secret_seed_is_exported(casino, export):
    await do_a_bit_of_everything(casino)
    data, ledger = await export(casino)
    secret = await casino.reader.all(
        str,
        """SELECT seed FROM wallets UNION SELECT next_seed FROM wallets
        UNION SELECT seed FROM draws WHERE closed_at IS NULL""",
    )
    assert len(secret) > 10
    assert not [seed for seed in secret if seed in repr((data, ledger))]
    assert data["wallets"][0]["seed_in_use"]["commitment"] in map(commitment, secret)


async def test_a_table_that_the_host_has_removed_keeps_its_name(casino, open_casino, export):
    await play.bet(casino, caller(), BetInput(amount="1", numbers="1-7", table="party"))
    data, _ = await export(await open_casino({"classic": TABLES["classic"]}))
    assert data["rounds"][0]["pay_table"] == "party"


async def test_what_outlasts_a_deletion_is_exported(casino, clock, export):
    await catch(casino, 0)
    await privacy.take_break(casino, ANN, "day")
    await privacy.delete(casino, ANN, clock.now)
    data, ledger = await export(casino)
    assert (data["break_ends"], data["data_last_deleted"]) == ("2026-03-05T12:00:00Z", NOON)
    assert data["wallets"] == data["entries"] == ledger == []


async def test_a_stranger_exports_empty_files(casino, export):
    data, ledger = await export(casino)
    assert (data["break_ends"], data["entries"], ledger) == (None, [], [])


async def test_an_admins_weekdays_role_and_jackpot_money_are_exported_as_people_read_them(casino, tmp_path):
    await configuration.change(casino, caller(BOSS), {"required_role": SERVER}, "friday 20:00")
    await bankrolls.add_to_jackpot(casino, caller(BOSS), "12.50")
    whole, _ = await exports.export(casino, BOSS, tmp_path)
    role, schedule, jackpot = (
        each["details"] for each in json.loads(whole.read_text("utf-8"))["admin_actions"]
    )
    assert role["after"] == {"required_role": str(SERVER)}
    assert schedule["schedule"] == {"at": "20:00", "on": ["Friday"]}
    assert jackpot == {"amount": "12.50", "pot": "512.50"}


async def test_each_kind_of_wager_is_readable_and_the_stakes_add_up(casino, export):
    await buy_kind(casino, caller(), KINGS)
    await wait(casino)
    for typed in GROUPS, SPLIT, FORTY:
        await play_kind(casino, caller(), typed)
    await play.bet(casino, caller(), GROUPS)
    data, _ = await export(casino)
    (kings, groups, split, forty), (wallet,) = data["rounds"], data["wallets"]
    for each in groups, wallet["open_ticket"]:
        assert (each["stake"], each["stake_on_each_way"]) == ("2.45", "0.35")
        assert each["groups"] == [[1, 2, 3], [4, 5, 6], [7, 8, 9]]
        assert [(way["spots"], way["count"]) for way in each["ways"]] == [(3, 3), (6, 3), (9, 1)]
    for each in kings, data["live_tickets"][0]:
        assert (each["stake"], each["ways"], each["multiplier"]) == (
            "14.00",
            [{"spots": 2, "count": 28}],
            True,
        )
    assert (split["side_bet"], split["stake"], split["numbers"]) == ("split", "2.00", [])
    wheels = await casino.reader.all(int, "SELECT wheel FROM rounds ORDER BY number")
    assert [each.get("wheel") for each in data["rounds"]] == [wheels[0], None, wheels[2], None]
    assert forty["board"] == {"balls": 40, "drawn": 10}
    assert str(sum(Decimal(each["stake"]) for each in data["rounds"])) == wallet["staked"]


async def test_saved_sets_are_exported(casino, export):
    await saved_numbers.save(casino, caller(), name="birthdays", numbers="14 3")
    await saved_numbers.save(casino, caller(), name="pairs", numbers="1 2 / 3 4")
    assert (await export(casino))[0]["wallets"][0]["saved_numbers"] == [
        {"name": "birthdays", "numbers": [3, 14]},
        {"name": "pairs", "groups": [[1, 2], [3, 4]]},
    ]
