"""Breaks and deletion."""

import pytest

from keno.casino import due
from keno.casino.admin import bankrolls, imports, seasons
from keno.casino.core import announcements
from keno.casino.core.limits import OnABreak
from keno.casino.core.transaction import AlreadyDone
from keno.casino.instant import play
from keno.casino.instant.play import RoundGone
from keno.casino.live import display
from keno.casino.players import gifts, privacy, proofs
from keno.casino.players.gifts import DailyClaimed
from keno.casino.players.privacy import DeletionOutdated
from keno.casino.tickets import editing
from keno.casino.tickets.open_tickets import OpenTicket
from keno.casino.tickets.typed import BetInput
from keno.maintenance import locations
from keno.rules.calendar import DAY
from keno.rules.draw import LiveOrigin
from keno.rules.records import DIRECT_MESSAGES
from keno.store import live, people
from keno.store.rows import RetainedLimits
from tests.keno.casino.audit import everything
from tests.keno.casino.callers import (
    ANN,
    BOB,
    BOSS,
    CHANNEL,
    OTHER_SERVER,
    SERVER,
    bankroll,
    buy,
    buy_to_catch,
    caller,
    catch,
    fund,
    refused,
    rule,
    wait,
)
from tests.keno.conftest import POSTGRES

pytestmark = pytest.mark.database


async def delete(casino, player=ANN):
    await privacy.delete(casino, player, casino.now())


async def leave_traces_everywhere(casino):
    await rule(casino, log_channel=CHANNEL, jackpot_odds="1")
    await catch(casino, 6)
    await play.bet(casino, caller(), BetInput(amount="1", numbers="1-7", rounds=20))
    await proofs.commitments(casino, caller(), "mine")
    await seasons.end_now(casino, caller(), 1)
    await catch(casino, 5)
    await catch(casino, 0, server=DIRECT_MESSAGES)
    await gifts.give(casino, caller(), BOB, "5")
    await bankrolls.adjust(casino, caller(), caller(BOB), "add", "1")
    await fund(casino, "300")
    await buy(casino, "1", BOB, numbers="1")
    for seconds in (7 * DAY, 60):
        await buy_to_catch(casino, 2, 2)
        await wait(casino, seconds)
        await due.settle(casino)
    await buy(casino, draws=3)
    await play.bet(casino, caller(), BetInput(amount="5"))
    await imports.preview_import(casino, caller(BOSS), f"{ANN},5".encode())


async def test_a_break_spans_servers_and_nothing_shortens_it(casino, clock):
    await buy(casino, draws=3, server=OTHER_SERVER)
    until = await privacy.take_break(casino, ANN, "year")
    assert await bankroll(casino, ANN, OTHER_SERVER) == 100_00
    assert await privacy.take_break(casino, ANN, "day") == until
    await bankrolls.reset_player(casino, caller(BOSS), ANN)
    await delete(casino)
    clock.now = until - 1
    await due.forget_the_expired(casino)
    with refused(OnABreak):
        await play.bet(casino, caller(server=DIRECT_MESSAGES), BetInput(amount="1", numbers="1-7"))
    clock.advance(1)
    assert (await catch(casino, 0)).bankroll == 90_00


async def test_an_open_tickets_controls_refuse_during_a_break(casino):
    ticket = await editing.open_new(casino, caller(), editing.quick_pick)
    await privacy.take_break(casino, ANN, "week")
    with refused(OnABreak):
        await editing.change(casino, caller(), ticket.draft.id, editing.quick_pick)


async def test_deleting_leaves_the_id_nowhere_and_others_books_whole(casino):
    await leave_traces_everywhere(casino)
    named_in = {table for table, found in (await everything(casino)).items() if str(ANN) in repr(found)}
    assert named_in >= {
        "announcements",
        "season_places",
        "actions",
        "imports",
        "contenders",
        "tickets",
        "retired_seeds",
    }
    before = await bankroll(casino, BOB)
    await delete(casino)
    assert str(ANN) not in repr(await everything(casino))
    assert await bankroll(casino, BOB) == before
    assert (await display.verify_draw(casino, SERVER, LiveOrigin(channel=CHANNEL, number=1))).matches_record
    assert (await display.lobby(casino, await live.find_draw(casino.reader, SERVER, CHANNEL, 1))).players == (
        BOB,
    )
    assert all([await announcements.read(casino, notice) for notice in await announcements.due(casino)])
    await wait(casino, 7 * DAY)
    assert str(ANN) not in repr(await everything(casino))


async def test_deleting_earns_no_new_money_for_thirty_days(casino, clock):
    await gifts.claim_daily(casino, caller())
    await delete(casino)
    with refused(DailyClaimed):
        await gifts.claim_daily(casino, caller())
    clock.advance(30 * DAY - 1)
    await due.forget_the_expired(casino)
    assert await bankroll(casino) == 0
    clock.advance(1)
    await due.forget_the_expired(casino)
    (kept,) = await people.all_limits(casino.reader)
    assert (await bankroll(casino), kept) == (
        100_00,
        RetainedLimits(kept.player_hash, deleted_at=kept.deleted_at),
    )


async def test_being_imported_after_deleting_earns_no_second_daily(casino):
    await gifts.claim_daily(casino, caller())
    await delete(casino)
    preview = await imports.preview_import(casino, caller(BOSS), f"{ANN},5".encode())
    await imports.apply_import(casino, caller(BOSS), preview.key)
    with refused(DailyClaimed):
        await gifts.claim_daily(casino, caller())


async def test_old_buttons_do_not_reach_what_came_after_a_deletion(casino, clock):
    old, asked_at = await catch(casino, 0), clock.now
    await delete(casino)
    with refused(AlreadyDone):
        await privacy.delete(casino, ANN, asked_at)
    clock.advance(10)
    await fund(casino, "100")
    await catch(casino, 0)
    with refused(DeletionOutdated):
        await privacy.delete(casino, ANN, asked_at)
    with refused(RoundGone):
        await proofs.verify_round(casino, caller(), ANN, 1, old.key)
    assert isinstance(await play.again(casino, caller(), ANN, old.key, new_numbers=False), OpenTicket)
    assert await bankroll(casino) == 90_00


@pytest.mark.skipif(bool(POSTGRES), reason="about SQLite's files")
async def test_the_hourly_tidying_leaves_no_deleted_text_on_disk(casino):
    def on_disk():
        return any(
            b"my-own-phrase" in file.read_bytes() for file in locations.files_of(casino.database.path)[:2]
        )

    await proofs.commitments(casino, caller(), "my-own-phrase")
    await delete(casino)
    assert on_disk()
    await due.forget_the_expired(casino)
    assert not on_disk()
