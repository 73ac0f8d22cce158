"""Proofs, history, statistics and leaderboards."""

import asyncio
from dataclasses import replace
from fractions import Fraction

import pytest

from keno.casino.admin import imports
from keno.casino.core.caller import ServersOnly
from keno.casino.core.members import everyone_is_a_member
from keno.casino.instant import play
from keno.casino.instant.play import RoundGone
from keno.casino.players import gifts, history, leaderboards, proofs
from keno.casino.players.proofs import NoRounds, NoSuchRound
from keno.casino.tickets.typed import BetInput
from keno.parsing.text import BadPhrase
from keno.rules.board import STANDARD_BOARD
from keno.rules.draw import commitment
from keno.rules.paytable import PayTable
from keno.rules.records import DIRECT_MESSAGES, Entry, Leaderboard
from tests.keno.casino.audit import everything, rows, total
from tests.keno.casino.callers import (
    ANN,
    BOB,
    BOSS,
    CAT,
    OTHER_SERVER,
    SERVER,
    bankroll,
    buy,
    buy_to_catch,
    caller,
    catch,
    fund,
    let_it_roll,
    refused,
    rule,
    wait,
)
from tests.keno.rules.balls import draw_balls

pytestmark = pytest.mark.database


async def test_the_owner_retires_the_seed_and_nobody_else_can(casino):
    shown = await proofs.commitments(casino, caller())
    receipt = await catch(casino, 5)
    sealed = await proofs.verify_round(casino, caller(BOB), ANN)
    assert sealed == proofs.SeedInUse(round=receipt.best, commitment=shown.current)
    proof = await proofs.verify_round(casino, caller(), ANN, 1, receipt.key)
    assert proof.matches_record
    assert commitment(proof.seeds.server_seed) == shown.current == receipt.commitment
    assert draw_balls(STANDARD_BOARD, proof.seeds, 0) == receipt.best.draw.balls
    assert proof.new_commitment == shown.next == (await catch(casino, 0)).commitment
    for asker in (ANN, BOB):
        assert await proofs.verify_round(casino, caller(asker), ANN, 1) == replace(proof, new_commitment="")


async def test_two_presses_on_verify_retire_one_seed(casino):
    await catch(casino, 0)
    both = await asyncio.gather(*(proofs.verify_round(casino, caller(), ANN) for _ in range(2)))
    assert sorted(bool(proof.new_commitment) for proof in both) == [False, True]
    assert both[0].seeds.server_seed == both[1].seeds.server_seed


async def test_a_bet_beside_a_reveal_never_uses_a_seed_that_was_shown(casino):
    await catch(casino, 0)
    proof, _ = await asyncio.gather(
        proofs.verify_round(casino, caller(), ANN),
        play.bet(casino, caller(), BetInput(amount="1", numbers="1")),
    )
    assert (await casino.read(caller())).wallet.seed != proof.seeds.server_seed


async def test_a_client_seed_starts_on_the_seed_that_was_committed_before_it(casino):
    await catch(casino, 0)
    shown, request = await proofs.commitments(casino, caller()), caller()
    chosen = await proofs.commitments(casino, request, " lucky  socks ")
    assert (chosen.current, chosen.client_seed, chosen.nonce) == (shown.next, "lucky socks", 0)
    assert commitment(chosen.retired_seed) == shown.current
    assert await proofs.commitments(casino, request, "lucky socks") == replace(chosen, retired_seed=None)
    with refused(BadPhrase):
        await proofs.commitments(casino, caller(), "\0")


@pytest.mark.parametrize("edit", ["prize = 0", "hits = 6", "nonce = 1", "balls = '1 2 3'", "stake = 1"])
async def test_an_altered_record_fails(open_casino, edit):
    casino = await open_casino()
    await catch(casino, 5)
    async with casino.database.transaction() as sql:
        await sql.run(f"UPDATE rounds SET {edit}")
    assert not (await proofs.verify_round(casino, caller(), ANN)).matches_record


async def test_a_round_that_is_not_there(casino):
    with refused(NoRounds):
        await proofs.verify_round(casino, caller(), ANN)
    await catch(casino, 0)
    with refused(NoSuchRound):
        await proofs.verify_round(casino, caller(), ANN, 2)
    with refused(RoundGone):
        await play.receipt_of_round(casino, caller(), 2)


async def test_editing_a_table_changes_no_history_and_no_ticket_sold(casino, open_casino):
    await catch(casino, 1, spots=1)
    await buy(casino, "1", BOB)
    await buy_to_catch(casino, 1, 1)
    casino = await open_casino({"classic": PayTable(name="classic", pays={1: {1: Fraction(2)}})})
    await wait(casino)
    assert await bankroll(casino) == 140_00
    await let_it_roll(casino)
    assert [
        (await proofs.verify_round(casino, caller(), ANN, number)).matches_record for number in (1, 2)
    ] == [True, True]


async def test_looking_stores_nothing_and_a_newcomer_has_no_history(casino):
    before = await everything(casino)
    page = await history.page(casino, caller())
    account = await history.records(casino, caller())
    assert (page.entries, page.entry_count) == ((), 0)
    assert (account.wallet.rounds, account.bankroll) == (0, 100_00)
    assert (await leaderboards.standings(casino, caller(), Leaderboard.RICHEST)).own is None
    assert await everything(casino) == before


async def test_statistics_equal_the_ledger_after_mixed_play(casino):
    await fund(casino, "10k")
    for table in ("classic", "party", "video"):
        await play.bet(casino, caller(), BetInput(amount="1.37", numbers="2-6", table=table, rounds=33))
    await gifts.claim_daily(casino, caller())
    await buy(casino)
    await wait(casino)
    await let_it_roll(casino)
    entries = await rows(casino, Entry, "entries")
    account, bankrolls = await history.stats(casino, caller())
    stats = account.wallet
    assert (stats.rounds, stats.staked) == (100, -total(entries, "stake", "live_stake"))
    assert stats.won == total(entries, "prize", "live_prize")
    assert (bankrolls[0], bankrolls[-1]) == (100_00, account.bankroll)


async def test_each_board_ranks_by_its_own_measure(casino):
    await catch(casino, 6, "1")
    for _ in range(19):
        await catch(casino, 0, "1")
    await catch(casino, 5, "100", BOB)
    await fund(casino, "5000", CAT)
    await catch(casino, 7, "100", BOSS, OTHER_SERVER)
    boards = {board: await leaderboards.standings(casino, caller(), board) for board in Leaderboard}
    assert boards[Leaderboard.RICHEST].scores == ((CAT, 5000_00), (BOB, 2000_00), (ANN, 280_00))
    assert boards[Leaderboard.NET].scores == ((ANN, 180_00),)
    assert boards[Leaderboard.WIN].scores == ((BOB, 2000_00), (ANN, 200_00))
    assert [score.player for score in boards[Leaderboard.LUCK].scores] == [ANN, BOB]
    assert boards[Leaderboard.SEASON].scores == ((ANN, 0),)
    assert [shown.own and shown.own.place for shown in boards.values()] == [None, 1, 3, 1, 2, 1, 2, 1, None]
    with refused(ServersOnly):
        await leaderboards.standings(casino, caller(server=DIRECT_MESSAGES), Leaderboard.RICHEST)


async def test_boards_are_paged_and_stop_at_a_thousand(casino):
    file = "".join(f"{ANN + n},{2000 - n // 2}\n" for n in range(1100)).encode()
    await imports.apply_import(
        casino, caller(BOSS), (await imports.preview_import(casino, caller(BOSS), file)).key
    )
    for page in 1, 99, 99:  # one look checks a thousand at most
        await leaderboards.check_members(casino, SERVER, Leaderboard.RICHEST, page, everyone_is_a_member)
    second = await leaderboards.standings(casino, caller(ANN + 15), Leaderboard.RICHEST, 1)
    assert [score.player for score in second.scores] == list(range(ANN + 10, ANN + 20))
    assert (second.own.place, second.has_more) == (15, True)
    last = await leaderboards.standings(casino, caller(ANN + 1099), Leaderboard.RICHEST, 99)
    assert (last.own.place, last.has_more) == (1001, False)


async def test_the_chart_has_the_ledgers_lowest_and_highest(casino):
    await fund(casino, "10k")
    for amount in "3", "1M", "10k":
        await play.bet(casino, caller(), BetInput(amount="1", numbers="1", rounds=100))
        await fund(casino, amount)
        await fund(casino, "10k")
    _account, shown = await history.stats(casino, caller())
    assert (min(shown), max(shown)) == (3_00, 1_000_000_00)


async def test_a_stake_won_back_is_no_win(casino):
    await catch(casino, 4, "100")
    await catch(casino, 5, "1", BOB)
    assert (await leaderboards.standings(casino, caller(), Leaderboard.WIN)).scores == ((BOB, 20_00),)


async def test_a_week_starts_on_monday_in_the_servers_zone(casino, clock):
    async def weekly():
        boards = Leaderboard.WEEK_NET, Leaderboard.WEEK_LUCK
        shown = [await leaderboards.standings(casino, caller(), board) for board in boards]
        return [[score.player for score in each.scores] for each in shown]

    await rule(casino, zone="Berlin")
    await catch(casino, 7)
    clock.set("2026-03-08 22:59")
    assert await weekly() == [[ANN], [ANN]]
    clock.advance(60)
    assert await weekly() == [[], []]
    await catch(casino, 5, player=BOB)
    await catch(casino, 3)
    assert await weekly() == [[BOB], [BOB, ANN]]


async def test_a_look_at_a_board_checks_a_bounded_number_and_the_next_goes_on(casino):
    file = "".join(f"{BOSS + n},{5000 - n}\n" for n in range(1, 1201)).encode()
    await imports.apply_import(
        casino, caller(BOSS), (await imports.preview_import(casino, caller(BOSS), file)).key
    )
    await gifts.claim_daily(casino, caller())
    asked = []

    async def look_up(server, players):
        asked.append(len(players))
        return {ANN: "Ann"} if ANN in players else {}

    assert await leaderboards.check_members(casino, SERVER, Leaderboard.RICHEST, 0, look_up) is None
    assert asked == [100] * 10
    assert await leaderboards.check_members(casino, SERVER, Leaderboard.RICHEST, 0, look_up) == {ANN: "Ann"}
    assert (await leaderboards.standings(casino, caller(), Leaderboard.RICHEST)).own.place == 1
