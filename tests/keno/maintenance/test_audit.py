import asyncio
from dataclasses import replace

import pytest

from keno.casino import due
from keno.casino.admin import bankrolls, configuration, imports, seasons
from keno.maintenance.audit import MOST_NAMED, audit_database
from keno.store import bulk
from tests.keno.casino.audit import check_books
from tests.keno.casino.kinds import KINDS, LIVE_KINDS, buy_kind, play_kind
from tests.keno.maintenance.history import ANN, BOB, alter, bet, caller

pytestmark = pytest.mark.database

HERS = f"WHERE player = {ANN}"
A_WIN = f"{HERS} AND number = (SELECT min(number) FROM rounds {HERS} AND prize > 0)"
ALTERATIONS = [
    (f"UPDATE wallets SET bankroll = bankroll + 1 {HERS}", "Player 1 in server 900: the bankroll is"),
    ("UPDATE wallets SET bankroll = 0 WHERE server = 0", "Player 2 in direct messages: the bankroll is $0"),
    *(
        (f"UPDATE wallets SET {total} = {total} + 1 {HERS}", f"the wallet's '{total}' is")
        for total in ("entries", "rounds", "staked", "won", "expected", "best_win", "luck", "nonce")
    ),
    *(
        (f"UPDATE wallets SET {total} = {total} + 1 {HERS}", f"the wallet's '{total}' is")
        for total in ("season_net", "season_rounds", "giftable")
    ),
    (f"UPDATE wallets SET themes_bought = 'gold' {HERS}", "its themes are not those that it paid for"),
    (f"UPDATE wallets SET theme = 'gold' {HERS}", "its themes are not those that it paid for"),
    (f"UPDATE wallets SET badges = badges | 1024 {HERS}", "its badges are not those"),
    *(
        (
            f"INSERT INTO rentals (server, player, role, {columns}) VALUES (900, 1, 7, {values})",
            "rented roles",
        )
        for columns, values in {"ends_at, due_at": "9, 9", "paid, due_at": "5, 9", "is_given": "1"}.items()
    ),
    ("UPDATE servers SET pot = pot + 500000 WHERE id = 900", "Server 900: the jackpot is $5.84"),
    (
        f"UPDATE rounds SET added_to_pot = 1 {HERS} AND number = 2",
        "round 2 added another share to the jackpot",
    ),
    ("INSERT INTO contenders VALUES (900, 999, 1, 2, 901, 10, 10, 0)", "round 2 contends for the jackpot"),
    ("INSERT INTO contenders VALUES (900, 999, 1, NULL, 901, 10, 10, 0)", "contends for the jackpot"),
    ("UPDATE contenders SET luck = luck + 1", "contends for the jackpot"),
    (f"UPDATE wallets SET seed = 'other' {HERS}", "round 31 has a draw that its seed does not give"),
    (f"UPDATE wallets SET client_seed = 'other' {HERS}", "round 33 has a draw that its seed does not give"),
    (f"DELETE FROM wallets {HERS}", "Player 1 in server 900: there are records but no wallet"),
    (
        f"UPDATE entries SET amount = 99999 {HERS} AND number = 1",
        "entry 1 leaves $100, and should leave $999.99",
    ),
    (f"UPDATE entries SET balance = 5 {HERS} AND number = 2", "entry 2 leaves $0.05, and should leave $99"),
    (f"UPDATE entries SET round = NULL {HERS} AND number = 2", "entry 2, a stake of −$1, matches no round"),
    (f"UPDATE entries SET reason = 'gift' {HERS} AND number = 2", "round 1 has no entry for its stake of $1"),
    (f"DELETE FROM entries {HERS} AND number = 2", "entry 3 comes where entry 2 should"),
    (f"DELETE FROM rounds {HERS} AND number = 2", "round 3 comes where round 2 should"),
    (f"DELETE FROM rounds {HERS} AND number = 34", "ticket 1 matches no round of player 1"),
    (f"UPDATE rounds SET balls = '1 2 3' {HERS} AND number = 2", "round 2 has a draw that its seed does not"),
    (f"UPDATE rounds SET hits = 9 {HERS} AND number = 2", "round 2 records 9 hits"),
    (f"UPDATE rounds SET prize = prize + 1 {A_WIN}", "and its table pays"),
    (f"UPDATE rounds SET stake = 500 {HERS} AND number = 1", "round 1 has no entry for its stake of $5"),
    (f"UPDATE rounds SET numbers = 'x' {HERS} AND number = 1", "round 1 has the numbers 'x'"),
    (f"UPDATE rounds SET numbers = '79 80' {A_WIN}", "hits, and has"),
    (f"UPDATE rounds SET nonce = 0 {HERS} AND number = 2", "round 2 has nonce 0, and should have 1"),
    (
        f"UPDATE rounds SET seed_number = 0 {HERS} AND number = 33",
        "round 33 is on a seed that had been revealed",
    ),
    (
        f"UPDATE rounds SET paytable = 'x' {HERS} AND number = 1",
        "round 1 is on the pay table x, which is lost",
    ),
    ("UPDATE retired_seeds SET seed = 'other'", "round 1 has a draw that its seed does not give"),
    ("DELETE FROM retired_seeds", "round 1 has lost its seed"),
    ("UPDATE paytables SET content = replace(content, '12000', '11000')", "it has been altered"),
    ("UPDATE paytables SET content = 'junk'", "it has been altered"),
    ("UPDATE draws SET seed = 'other' WHERE number = 1", "its balls are not those that its seed gives"),
    ("UPDATE draws SET state = 'open' WHERE number = 1", "no balls are recorded for ticket 1"),
    ("UPDATE draws SET client_seed = 'x' WHERE number = 1", "its client seed is not the hash of its tickets"),
    ("DELETE FROM draws WHERE number = 2", "Live draw 2 in channel 901 of server 900: there are tickets but"),
    (
        "UPDATE tickets SET numbers = '1 2' WHERE player IS NULL",
        "its client seed is not the hash of its tickets",
    ),
    ("UPDATE tickets SET prize = 777 WHERE player IS NULL", "ticket 3 was paid $7.77"),
    ("UPDATE tickets SET stake = 900 WHERE draw = 3", "its live tickets cost $13, and it paid $6"),
    (f"DELETE FROM tickets {HERS} AND draw = 1", "round 34 is of a live draw that has no ticket for it"),
]


async def test_sound_books_pass_and_everything_is_counted(played):
    steps = []
    report = await audit_database(played.database, lambda *step: steps.append(step))
    assert report.named == []
    assert (report.wallets, report.rounds, report.draws) == (3, 41, 1)
    _, done, total = steps[-1]
    assert done == total > await bulk.count(played.database.reader, "entries", "rounds")


async def test_resets_imports_jackpots_and_seasons_pass(played, clock):
    clock.advance(8 * 86400)
    await due.settle(played)
    await bankrolls.reset_player(played, caller(ANN, "r"), BOB)
    await imports.preview_import(played, caller(ANN, "p"), b"user_id,balance\n123456789012345678,50\n")
    await imports.apply_import(played, caller(ANN, "q"), "p")
    await seasons.end_now(played, caller(ANN, "s"), 1)
    report = await audit_database(played.database)
    assert (report.named, report.wallets, report.draws) == ([], 4, 3)  # one is Bob's daily draw


@pytest.mark.parametrize(("statement", "named"), ALTERATIONS)
async def test_an_altered_record_is_named_without_any_seed(played, statement, named):
    await alter(played.database, statement)
    found = "\n".join((await audit_database(played.database)).named)
    assert named in found
    assert "5eed" not in found


async def test_one_players_fault_blames_nobody_else(played):
    await alter(played.database, f"DELETE FROM entries {HERS}")
    report = await audit_database(played.database)
    assert report.faults > 30
    assert all(fault.startswith("Player 1 in") for fault in report.named)


async def test_endless_faults_are_counted_but_not_kept(casino):
    await asyncio.gather(*(bet(casino, player, "a", rounds=50) for player in range(1, 61)))
    await alter(casino.database, "UPDATE rounds SET balls = ''")
    report = await audit_database(casino.database)
    assert report.faults >= report.rounds == 3000
    assert len(report.named) == MOST_NAMED


async def test_play_during_an_audit_is_not_taken_for_a_fault(played):
    async def keep_betting():
        for turn in range(20):
            await asyncio.gather(*(bet(played, player, f"t{turn}") for player in range(10, 30)))

    betting, reports = asyncio.create_task(keep_betting()), []
    while not betting.done():
        reports.append(await audit_database(played.database))
    await betting
    assert {report.faults for report in reports} == {0}


@pytest.fixture
async def every_kind(casino, clock):
    """Ann's rounds 1 to 5 are the live kinds, in their order. Then come 20 instant rounds of each kind."""
    await bankrolls.adjust(casino, caller(BOB, "fund"), caller(ANN), "set", "5000")
    await configuration.change(casino, caller(BOB, "odds"), {"jackpot_odds": "1"})  # so that one contends
    for serial, typed in enumerate(LIVE_KINDS):
        await buy_kind(casino, caller(ANN, f"live {serial}"), typed)
    clock.advance(600)
    await due.settle(casino)
    for position, typed in enumerate(KINDS):
        await play_kind(casino, caller(ANN, f"run {position}"), replace(typed, rounds=20))
    return casino


async def test_every_kind_of_wager_passes_both_audits(every_kind):
    report = await audit_database(every_kind.database)
    assert (report.named, report.rounds) == ([], 125)
    await check_books(every_kind)
    assert await every_kind.reader.number("SELECT count(DISTINCT extras) FROM rounds WHERE prize > 0") == 6


FORTY_TABLE = "(SELECT paytable FROM rounds WHERE number = 125)"


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ("rounds SET extras = replace(extras, '3 6 9', '3 6') WHERE number = 6", "no whole stake on each"),
        ("rounds SET extras = replace(extras, '3/4', '4/3') WHERE extras LIKE '%3/4%'", "its table pays"),
        ("rounds SET extras = replace(extras, '3 6 9', '3 5 6 9') WHERE number = 6", "does not take"),
        ("rounds SET extras = replace(extras, '8 9:', '8 10:') WHERE number = 6", "does not take"),
        ("rounds SET extras = 'side=bottom' WHERE extras = 'side=top'", "hits, and has"),
        ("rounds SET extras = 'side=left' WHERE number = 46", "with 'side=left', which its table does not"),
        ("rounds SET numbers = '1 2' WHERE number = 46", "does not take"),
        (f"rounds SET paytable = {FORTY_TABLE} WHERE number = 46", "does not take"),
        ("rounds SET extras = '' WHERE extras = 'multiplier'", "its table pays"),
        ("rounds SET wheel = 7 WHERE number = 86", "round 86 records a wheel of 7"),
        ("rounds SET wheel = 0 WHERE number = 86", "round 86 records a wheel of 0"),
        ("rounds SET wheel = 7 WHERE number = 5", "round 5 records a wheel of 7"),
        ("rounds SET prize = prize * 2 WHERE extras = 'multiplier'", "its table pays"),
        ("rounds SET numbers = '1 20 41' WHERE number >= 106", "does not take"),
        (f"rounds SET paytable = {FORTY_TABLE} WHERE number = 86", "has a draw that its seed does not give"),
        ("paytables SET content = replace(content, '\"drawn\": 10', '\"drawn\": 9')", "it has been altered"),
        ("tickets SET extras = '' WHERE serial = 5", "its client seed is not the hash of its tickets"),
        ("tickets SET extras = 'side=odd' WHERE serial = 3", "ticket 3 matches no round"),
        (f"tickets SET paytable = {FORTY_TABLE} WHERE serial = 5", "its table is for another board"),
    ],
)
async def test_both_audits_find_an_altered_wager(every_kind, change, named):
    await alter(every_kind.database, f"UPDATE {change}")
    assert named in "\n".join((await audit_database(every_kind.database)).named)
    with pytest.raises((AssertionError, KeyError)):
        await check_books(every_kind)


async def test_a_way_ticket_cannot_contend_for_the_jackpot(every_kind):
    await alter(every_kind.database, "UPDATE contenders SET round = 1, spots = 9, luck = 0")
    await alter(
        every_kind.database, "UPDATE contenders SET hits = (SELECT hits FROM rounds WHERE number = 1)"
    )
    assert "round 1 contends for the jackpot" in "\n".join((await audit_database(every_kind.database)).named)
