"""A database that is behind the clock is made safe before it takes a wager, however it came to be behind."""

import asyncio
from itertools import count

import pytest

from keno.casino import due
from keno.casino.admin import bankrolls
from keno.casino.contests import daily, joining
from keno.casino.contests.display import verify_draw as verify_contest_draw
from keno.casino.core import admins
from keno.casino.core.casino import MOST_BEHIND
from keno.casino.instant import play
from keno.casino.live import display
from keno.casino.players import exports, privacy, proofs
from keno.casino.tickets.typed import BetInput
from keno.maintenance.audit import audit_database
from keno.maintenance.backup import BackupFolder, back_up
from keno.maintenance.recovery import forget_deletions
from keno.maintenance.restore import restore_backup
from keno.rules.board import STANDARD_BOARD, format_numbers
from keno.rules.calendar import DAY, MINUTE
from keno.rules.draw import LiveOrigin, commitment
from keno.rules.records import Reason
from keno.store import contests, live, people, schema
from keno.store.database import Unavailable
from tests.keno.casino.audit import check_books, everything
from tests.keno.casino.callers import ANN, BOB, BOSS, CAT, CHANNEL, SERVER, bankroll, buy, caller, rule, wait
from tests.keno.casino.contests import players
from tests.keno.casino.interruptions import failing_at, interrupt
from tests.keno.conftest import POSTGRES
from tests.keno.maintenance.history import contents, recovery, roll_back, unrevealed_seeds
from tests.keno.rules.balls import draw_balls

pytestmark = pytest.mark.database
TOO_LONG = MOST_BEHIND + 1


@pytest.fixture
def start_bot(open_casino, location):
    return lambda: open_casino(recover=recovery(location))


@pytest.fixture
async def casino(start_bot):
    await (casino := await start_bot()).heartbeat.beat()
    yield casino
    await check_books(await start_bot())


async def bet(casino, player=ANN, numbers="1-7"):
    return await play.bet(casino, caller(player), BetInput(amount="1", numbers=numbers))


async def run_for(casino, minutes):
    for _ in range(minutes):
        await wait(casino, MINUTE)
        await casino.heartbeat.beat()


async def test_neither_a_revealed_seed_nor_the_next_is_played_after_a_rollback(casino):
    await bet(casino)
    snapshot, revealed = await contents(casino.database), []
    for _ in range(2):
        revealed.append((await proofs.verify_round(casino, caller(), ANN)).seeds)
        await bet(casino)
    await run_for(casino, 6)
    await roll_back(casino.database, snapshot)

    receipt = await bet(casino, numbers=format_numbers(draw_balls(STANDARD_BOARD, revealed[0], 1)[:10]))
    assert receipt.best.outcome.hits < 10
    in_use = await proofs.commitments(casino, caller())
    assert not {in_use.current, in_use.next} & {commitment(seeds.server_seed) for seeds in revealed}


async def test_verify_tells_of_the_replacement_for_that_seed_alone(casino, clock):
    promised = (await bet(casino)).commitment
    clock.advance(TOO_LONG)
    await bet(casino)
    assert (await proofs.commitments(casino, caller())).seed_replaced_at == clock.now
    assert (await proofs.verify_round(casino, caller(BOB), ANN, 2)).seed_replaced_at == clock.now
    before, after = [await proofs.verify_round(casino, caller(), ANN, number) for number in (1, 2)]
    await bet(casino)
    later = await proofs.verify_round(casino, caller(), ANN, 3)
    assert [each.seed_replaced_at for each in (before, after, later)] == [0, clock.now, 0]
    assert (before.commitment, before.matches_record, after.matches_record) == (promised, True, True)


@pytest.mark.parametrize(("stopped_for", "kept"), [(MOST_BEHIND, True), (TOO_LONG, False)])
async def test_a_restart_keeps_the_seeds_for_five_minutes(casino, start_bot, clock, stopped_for, kept):
    promised = (await bet(casino)).commitment
    await casino.close()
    clock.advance(stopped_for)
    assert ((await bet(await start_bot())).commitment == promised) == kept


async def test_a_casino_that_does_not_recover_leaves_the_heartbeat_alone(casino, open_casino, clock):
    beat_at, tool = clock.now, await open_casino()
    clock.advance(TOO_LONG)
    await bet(tool)
    await tool.heartbeat.beat()
    assert await schema.last_heartbeat(casino.reader) == beat_at


WAYS_IN = {
    "a heartbeat": lambda casino, folder: casino.heartbeat.beat(),
    "a bet": lambda casino, folder: bet(casino, BOB),
    "a live ticket": lambda casino, folder: buy(casino, player=BOB),
    "a night's numbers": lambda casino, folder: joining.pick(casino, caller(), 1, "1 2 3"),
    "an admin's action": lambda casino, folder: bankrolls.adjust(
        casino, caller(BOSS), caller(BOB), "add", "1"
    ),
    "what is due": lambda casino, folder: due.settle(casino),
    "a receipt's commitments": lambda casino, folder: display.commitments(casino, caller(), 1, 3),
    "a night's ticket": lambda casino, folder: players.own(casino, 1),
    "an export": lambda casino, folder: exports.export(casino, ANN, folder),
}


async def commit_every_kind_of_seed(casino):
    """No draw is due for an hour."""
    await rule(casino, lobby_seconds="3600")
    await players.start(casino, draws=2)
    await players.claim(casino, ANN)
    await buy(casino, draws=3)
    return await unrevealed_seeds(casino.database)


@pytest.mark.parametrize("way", WAYS_IN)
async def test_whatever_comes_first_replaces_every_seed(casino, clock, tmp_path, way):
    old = await commit_every_kind_of_seed(casino)
    clock.advance(TOO_LONG)
    await WAYS_IN[way](casino, tmp_path)
    assert (len(old), old & await unrevealed_seeds(casino.database)) == (19, set())


async def test_a_recovery_that_fails_at_any_step_takes_no_bet(casino, clock, monkeypatch):
    await commit_every_kind_of_seed(casino)
    before = await everything(casino)
    clock.advance(TOO_LONG)
    for number in count():
        with monkeypatch.context() as patch:
            interrupt(patch, casino, failing_at(number, Unavailable("the disk is full")))
            with pytest.raises(Unavailable):
                await bet(casino)
        if await schema.last_heartbeat(casino.reader) == clock.now:
            break
        assert await everything(casino) == before
    assert number > 10


async def test_several_processes_recover_it_once(casino, start_bot, clock):
    await bet(casino)
    casinos = [casino, await start_bot(), await start_bot()]
    clock.advance(TOO_LONG)
    receipts = await asyncio.gather(*(bet(each) for each in casinos * 2))
    assert {receipt.best.draw.origin.seed_number for receipt in receipts} == {1}


@pytest.mark.skipif(not POSTGRES, reason="SQLite runs one transaction at a time")
async def test_a_change_in_flight_elsewhere_does_not_bring_an_old_seed_back(casino, start_bot, clock):
    await bet(casino)
    old, other = await unrevealed_seeds(casino.database), await start_bot()
    async with other.transaction(SERVER) as transaction:
        await transaction.load([caller()])
        clock.advance(TOO_LONG)
        recovering = asyncio.create_task(casino.heartbeat.beat())
        waiting = "SELECT count(*) FROM pg_locks WHERE relation = 'servers'::regclass AND NOT granted"
        async with asyncio.timeout(60):
            while not recovering.done() and not await other.reader.number(waiting):
                await asyncio.sleep(0.005)
        with transaction.account(caller()) as account:
            account.post(Reason.ADMIN, 1)
    await recovering
    assert not old & await unrevealed_seeds(casino.database)


async def test_the_check_costs_a_batch_no_statement(casino, open_casino, monkeypatch):
    async def statements_of_a_bet(casino):
        steps = []
        with monkeypatch.context() as patch:
            interrupt(patch, casino, lambda: asyncio.sleep(0, steps.append(None)))
            patch.delattr(schema, "last_heartbeat")
            await bet(casino)
        return len(steps)

    await rule(casino, jackpot=False)
    assert await statements_of_a_bet(casino) == await statements_of_a_bet(await open_casino())


async def test_an_overdue_draw_keeps_its_seed_and_a_carried_ticket_stays_in(casino, clock):
    bought = await buy(casino, draws=2)
    await wait(casino, TOO_LONG)
    replaced_at = clock.now
    await run_for(casino, 2)
    overdue, following = [
        await display.verify_draw(casino, SERVER, LiveOrigin(channel=CHANNEL, number=n)) for n in bought.draws
    ]
    assert (overdue.commitment, overdue.seed_replaced_at) == (bought.commitments[0], 0)
    assert following.commitment != bought.commitments[1]
    assert (following.seed_replaced_at, following.matches_record) == (replaced_at, True)
    assert following.ticket_lines == overdue.ticket_lines


async def test_a_lobby_that_was_being_posted_is_posted_again(casino, clock):
    await commit_every_kind_of_seed(casino)
    shown = await live.find_draw(casino.reader, SERVER, CHANNEL, 1)
    clock.advance(TOO_LONG)
    await display.lobby_posted(casino, shown, message=5, tickets_shown=1)
    await wait(casino, 10)
    assert [draw.number for draw in await display.posts_due(casino)] == [1]


async def test_a_nights_overdue_draw_gets_a_new_seed_since_numbers_can_still_change(casino, clock):
    number = await players.start(casino, draws=2)
    await players.step(casino, number)
    before = (await players.own(casino, number)).draws
    await wait(casino, TOO_LONG)
    night, after = await players.stored(casino, number), (await players.own(casino, number)).draws
    first, second = [await verify_contest_draw(casino, night, after[draw]) for draw in (1, 2)]
    assert (first.seeds, first.seed_replaced_at) == (before[1].seeds, 0)
    assert (second.matches_record, second.seed_replaced_at) == (True, clock.now)
    assert second.seeds.server_seed != before[2].seed


@pytest.mark.parametrize("stopped_for", [TOO_LONG, 3 * DAY])
async def test_a_daily_draw_gets_a_new_seed_and_keeps_its_entrants(casino, clock, stopped_for):
    day = await players.claim(casino, ANN, BOB)
    promised = (await daily.own(casino, caller())).draw.seed
    clock.advance(stopped_for)
    await due.settle(casino)
    assert bool((await players.stored(casino, day.number)).post_due_at) == (stopped_for > DAY)
    await wait(casino, DAY)
    day = await players.stored(casino, day.number)
    proof = await verify_contest_draw(casino, day, (await contests.draws(casino.reader, day))[1])
    assert (proof.matches_record, len(proof.ticket_lines), bool(proof.seed_replaced_at)) == (True, 2, True)
    assert proof.seeds.server_seed != promised


async def test_breaks_and_deletions_come_back_from_the_automatic_backups(casino, location, clock):
    await commit_every_kind_of_seed(casino)
    for player in (BOB, CAT):
        await buy(casino, player=player)
    snapshot = await contents(casino.database)
    await run_for(casino, 6)
    await privacy.delete(casino, ANN, clock.now)
    await privacy.take_break(casino, BOB, "week")
    (await BackupFolder(location).add(casino.database, "daily", clock.now)).with_name(
        "2020-01-01_000000_daily.db"
    ).write_text("damaged")
    await roll_back(casino.database, snapshot)

    await casino.heartbeat.catch_up()
    assert ANN not in await people.everyone(casino.reader)
    assert [await bankroll(casino, player) for player in (BOB, CAT)] == [100_00, 90_00]
    await run_for(casino, 120)
    assert [player for player, _ in await players.prizes(casino)] == [CAT]
    assert (await audit_database(casino.database)).named == []


async def test_a_deletion_that_was_forgotten_is_not_brought_back(casino, location, clock):
    await bet(casino)
    await privacy.delete(casino, ANN, clock.now)
    await bankrolls.adjust(casino, caller(BOSS), caller(ANN), "add", "7")
    await wait(casino, 31 * DAY)
    backups = [await BackupFolder(location).add(casino.database, "daily", clock.now)]
    await forget_deletions(casino.database, backups, clock.now)
    await wait(casino, TOO_LONG)
    assert (await bankroll(casino), await people.all_limits(casino.reader)) == (7_00, [])


async def test_a_backup_from_the_middle_of_a_reset_restores(
    casino, start_bot, location, clock, tmp_path, monkeypatch
):
    await buy(casino)
    monkeypatch.setattr(admins, "WALLETS_IN_A_STEP", 1)
    async with casino.transaction(SERVER) as transaction:
        await admins.start_bulk_job(transaction, SERVER, Reason.RESET, 100_00, BOSS)
    await back_up(casino.database, backup := tmp_path / "backup.db")
    await casino.close()
    assert (await restore_backup(location, backup, clock=clock)).refunded_tickets == 1
    casino = await start_bot()
    assert (await casino.server(SERVER)).bulk_job
    await due.settle(casino)
    assert (await audit_database(casino.database)).named == []
