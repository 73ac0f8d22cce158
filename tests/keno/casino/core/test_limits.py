"""Settings, and the limits that bind every way to bet."""

import pytest

from keno.casino.admin import bankrolls, configuration
from keno.casino.admin.configuration import NotACount, NotAnAllowedAmount
from keno.casino.core.limits import (
    AboveBankroll,
    AboveMaximum,
    BelowMinimum,
    CoolingDown,
    DayIsFull,
    OnABreak,
    WrongChannel,
)
from keno.casino.instant import play
from keno.casino.instant.play import Receipt
from keno.casino.live import sales
from keno.casino.live.sales import LiveReceipt, PriceChanged
from keno.casino.players import privacy
from keno.casino.tickets.drafts import TableGone
from keno.casino.tickets.typed import BetInput
from keno.parsing.paytable_files import NoSuchTable
from keno.parsing.zones import NoSuchZone
from keno.refusals import Refused
from keno.rules.settings import (
    BadSetting,
    BadSymbol,
    DefaultNotAllowed,
    MinimumAboveMaximum,
    StartBelowMinimum,
)
from tests.keno.casino.audit import everything
from tests.keno.casino.callers import (
    ANN,
    BOSS,
    CHANNEL,
    OTHER_CHANNEL,
    OTHER_SERVER,
    SERVER,
    bankroll,
    buy,
    caller,
    catch,
    cautions,
    fund,
    kinds_of,
    let_it_roll,
    refused,
    rule,
    wait,
)
from tests.keno.conftest import moment

pytestmark = pytest.mark.database


@pytest.fixture(params=["bet", "run", "pick", "play", "again", "live", "buy", "join"])
async def way_to_bet(request, casino):
    """A $10 bet whose button or first half was made before any limit was set."""
    first = await catch(casino, 4)
    if request.param == "buy":
        draft = (await sales.buy(casino, caller(), BetInput(amount="10"))).draft
    else:
        draft = (await play.bet(casino, caller(), BetInput(amount="10"))).draft
    await rule(casino, min_stake="10")
    return {
        "bet": lambda casino: play.bet(casino, caller(), BetInput(amount="10", numbers="1-7")),
        "run": lambda casino: play.bet(casino, caller(), BetInput(amount="10", numbers="1-7", rounds=5)),
        "pick": lambda casino: play.pick(casino, caller(), "1-7"),
        "play": lambda casino: play.press_play(casino, caller(), draft.id, draft.revision),
        "again": lambda casino: play.again(casino, caller(), ANN, first.key, new_numbers=True),
        "live": buy,
        "buy": lambda casino: sales.press_buy(casino, caller(), draft.id, draft.revision, 1),
        "join": lambda casino: sales.join(casino, caller(), 1, 10_00),
    }[request.param]


async def test_limits_bind_every_way_to_bet(casino, way_to_bet):
    for why, limit, lifted in (
        (CoolingDown, {"cooldown": "30"}, {"cooldown": "0"}),
        (DayIsFull, {"rounds_per_day": "1"}, {"rounds_per_day": "0"}),
        (WrongChannel, {"channels": (OTHER_CHANNEL,)}, {"channels": ()}),
    ):
        await rule(casino, **limit)
        with refused(why):
            await way_to_bet(casino)
        await rule(casino, **lifted)
    assert await bankroll(casino) == 100_00
    assert isinstance(await way_to_bet(casino), Receipt | LiveReceipt)


@pytest.mark.parametrize(
    ("limit", "why"),
    [({"min_stake": "20"}, BelowMinimum), ({"min_stake": "1", "max_stake": "5"}, AboveMaximum)],
)
async def test_stake_limits_bind_every_way_to_bet(casino, way_to_bet, limit, why):
    await rule(casino, **limit)
    try:
        ticket = await way_to_bet(casino)
        told = cautions(ticket) + kinds_of(ticket.stake_faults)
    except Refused as refusal:
        told = kinds_of(refusal.reasons)
    assert told in ([why], [PriceChanged])
    assert await bankroll(casino) == 100_00


async def test_a_break_binds_every_way_to_bet_after_a_restart_too(casino, open_casino, way_to_bet):
    until = await privacy.take_break(casino, ANN, "day")
    await casino.close()
    with refused(OnABreak) as facts:
        await way_to_bet(await open_casino())
    assert facts["until"] == until


async def test_a_thread_of_an_allowed_channel_is_allowed(casino):
    await rule(casino, channels=(OTHER_CHANNEL,))
    assert (
        await play.bet(casino, caller(parent=OTHER_CHANNEL), BetInput(amount="1", numbers="1-7"))
    ).staked == 1_00


async def test_a_run_waits_as_long_as_its_rounds_would_have(casino, clock):
    await rule(casino, cooldown="10")
    await play.bet(casino, caller(), BetInput(amount="1", numbers="1-7", rounds=5))
    clock.advance(49)
    with refused(CoolingDown):
        await catch(casino, 0)
    clock.advance(1)
    assert (await catch(casino, 0)).best.number == 6


async def test_the_days_limit_cuts_a_run_short_and_counts_live_draws(casino, clock):
    await rule(casino, rounds_per_day="5", zone="Tokyo")
    await buy(casino, "1", draws=2)
    with refused(DayIsFull):
        await buy(casino, "1", draws=4)
    receipt = await play.bet(casino, caller(), BetInput(amount="1", numbers="1-7", rounds=10))
    assert (len(receipt.rounds), cautions(receipt)) == (3, [DayIsFull])
    assert receipt.cautions[0].until.timestamp() == moment("2026-03-04 15:00")
    clock.set("2026-03-04 15:00")
    assert len((await play.bet(casino, caller(), BetInput(amount="1", numbers="1-7", rounds=10))).rounds) == 5


async def test_allowed_tables(casino):
    first = await catch(casino, 4)
    await rule(casino, tables=("seven",), default_table="seven")
    ticket = await play.again(casino, caller(), ANN, first.key, new_numbers=False)
    assert (cautions(ticket), list(ticket.offered)) == ([TableGone], ["seven"])
    with refused(NoSuchTable):
        await sales.buy(casino, caller(), BetInput(amount="1", numbers="1-7", table="classic"))


@pytest.mark.parametrize(
    ("changes", "kinds"),
    [
        ({"min_stake": "10", "max_stake": "5"}, [MinimumAboveMaximum]),
        ({"min_stake": "0"}, [BadSetting]),
        ({"max_stake": "2m"}, [BadSetting]),
        ({"start": "0.5"}, [StartBelowMinimum]),
        ({"tables": ("party",)}, [DefaultNotAllowed]),
        ({"default_table": "gone"}, [NoSuchTable]),
        ({"symbol": "@here"}, [BadSymbol]),
        ({"symbol": "\N{RIGHT-TO-LEFT OVERRIDE}"}, [BadSymbol]),
        ({"symbol": "\0"}, [BadSymbol]),
        ({"lobby_seconds": "5"}, [BadSetting]),
        ({"daily": "-1", "zone": "Mars", "cooldown": "x"}, [NotAnAllowedAmount, NoSuchZone, NotACount]),
    ],
)
async def test_a_bad_setting_is_refused_with_all_that_came_with_it(casino, changes, kinds):
    before = await everything(casino)
    with refused(*kinds):
        await rule(casino, gifts=False, **changes)
    assert await everything(casino) == before


async def test_settings_last_and_belong_to_one_server(casino, open_casino):
    await rule(casino, start="500", symbol="🏴‍☠️", daily="off", public=False, channels=(CHANNEL,))
    casino = await open_casino()
    settings = (await configuration.read(casino, SERVER)).settings
    assert (settings.symbol, settings.daily, settings.public, settings.channels) == (
        "🏴‍☠️",
        0,
        False,
        (CHANNEL,),
    )
    assert (await bankroll(casino), await bankroll(casino, ANN, OTHER_SERVER)) == (500_00, 100_00)


async def test_refusals_are_in_the_servers_own_money(casino):
    await rule(casino, symbol="€")
    for attempt in catch(casino, 0, "€500"), buy(casino, "500"):
        with refused(AboveBankroll) as values:
            await attempt
        assert str(values["bankroll"]) == "€100"
    with refused(BadSetting) as values:
        await rule(casino, daily="2m")
    assert str(values["most"]) == "€1,000,000"


async def test_deleting_ones_data_lifts_neither_the_days_limit_nor_the_cooldown(casino, clock):
    await rule(casino, rounds_per_day="2", cooldown="10")
    await play.bet(casino, caller(), BetInput(amount="1", numbers="1-7", rounds=2))
    await privacy.delete(casino, ANN, clock.now)
    await fund(casino, "100")
    with refused(CoolingDown):
        await catch(casino, 0)
    clock.advance(20)
    with refused(DayIsFull):
        await catch(casino, 0)
    clock.set("2026-03-05")
    assert (await catch(casino, 0)).staked == 10_00


@pytest.mark.parametrize(
    ("zone", "next_day"), [("Auckland", "2026-03-05 11:00"), ("Pago Pago", "2026-03-05 11:00")]
)
async def test_a_change_of_zone_starts_no_new_day(casino, clock, zone, next_day):
    await rule(casino, rounds_per_day="1")
    await catch(casino, 0)
    await rule(casino, zone=zone)
    with refused(DayIsFull) as values:
        await catch(casino, 0)
    assert values["until"] == moment(next_day)
    clock.set(next_day)
    assert (await catch(casino, 0)).bankroll == 80_00


async def test_refunded_draws_count_no_longer_and_free_nothing_of_a_later_day(casino, clock):
    await rule(casino, rounds_per_day="3")
    await buy(casino, "1", draws=3)
    await wait(casino)
    await let_it_roll(casino)
    await bankrolls.reset_player(casino, caller(BOSS), ANN)
    with refused(DayIsFull) as values:
        await buy(casino, "1", draws=3)
    assert values["left"] == 2
    await buy(casino, "1", draws=2)
    clock.set("2026-03-05 00:10")
    await play.bet(casino, caller(), BetInput(amount="1", numbers="1-7", rounds=3))
    await bankrolls.reset_player(casino, caller(BOSS), ANN)
    with refused(DayIsFull):
        await catch(casino, 0)
