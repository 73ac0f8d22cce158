"""The clock starts at noon UTC on Wednesday 4 March 2026."""

import pytest

from keno.casino.contests import display, planning
from keno.parsing.schedules import BadDate, DateOutOfRange
from tests.keno.casino.audit import everything
from tests.keno.casino.callers import CHANNEL, OTHER_CHANNEL, SERVER, refused, rule, wait
from tests.keno.casino.contests.players import plan, start, step, stored
from tests.keno.conftest import moment


async def starts(casino):
    return [night.starts_at for night in (await display.programme(casino, SERVER)).planned]


@pytest.mark.parametrize(
    ("typed", "first", "second"),
    [
        ("friday 20:00", "2026-03-06 19:00", "2026-03-13 19:00"),
        ("Fridays at 8pm", "2026-03-06 19:00", "2026-03-13 19:00"),
        ("daily 20:00", "2026-03-04 19:00", "2026-03-05 19:00"),
        ("2026-04-01 20:00", "2026-04-01 18:00", None),
    ],
)
async def test_a_night_is_announced_ten_minutes_ahead_in_the_servers_zone(casino, typed, first, second):
    await rule(casino, zone="Europe/Berlin")
    (night,) = (await plan(casino, typed)).planned
    assert (night.draws, night.pool, night.channel, night.role) == (5, 500_00, CHANNEL, None)
    opened = await step(casino, night.number)
    assert (opened.state, opened.due_at, casino.now()) == ("open", moment(first), moment(first) - 600)
    assert await starts(casino) == ([moment(second)] if second else [])


async def test_nights_that_the_bot_slept_through_are_skipped(casino):
    await plan(casino, "daily 20:00", draws=3, prize="1k", role=9)
    await wait(casino, 5 * 86400)
    programme = await display.programme(casino, SERVER)
    (night,) = programme.coming
    assert (night.starts_at, night.draws, night.pool, night.role) == (
        moment("2026-03-09 20:00"),
        3,
        1000_00,
        9,
    )
    assert (programme.skipped.starts_at, programme.skipped.post_due_at) == (moment("2026-03-04 20:00"), None)


async def test_a_night_that_is_announced_late_still_has_a_whole_lobby(casino):
    await plan(casino, "daily 12:30")
    await wait(casino, 32 * 60)
    assert (await display.current(casino, SERVER)).due_at == casino.now() + 60


async def test_a_night_now_or_on_one_date_leaves_the_schedule_alone(casino):
    await plan(casino, "friday 20:00", role=9)
    await plan(casino, "tomorrow 9pm")
    assert (await plan(casino, " Now ")).current.role is None
    assert await starts(casino) == [moment("2026-03-05 21:00"), moment("2026-03-06 20:00")]
    with refused(planning.NightIsOn):
        await plan(casino, "now")


async def test_a_planned_night_waits_for_the_one_that_is_on(casino):
    (waiting,) = (await plan(casino, "daily 12:10")).planned
    night = await start(casino, draws=1)
    await wait(casino, 1)
    assert (await stored(casino, waiting.number)).state == "planned"
    await step(casino, night)
    assert (await stored(casino, waiting.number)).state == "open"


async def test_a_change_keeps_the_options_that_it_does_not_name(casino):
    await plan(casino, "friday 20:00", draws=3, role=9, channel=OTHER_CHANNEL)
    await plan(casino, "saturday 21:00")
    (night,) = (await plan(casino, prize="$50")).planned
    assert (night.schedule, night.draws, night.role, night.pool) == ("21:00 5", 3, 9, 50_00)
    assert night.channel == OTHER_CHANNEL


@pytest.mark.parametrize(("played", "state"), [(0, "called_off"), (1, "open")])
async def test_off_stops_all_but_a_night_that_has_had_a_draw(casino, played, state):
    await plan(casino, "friday 20:00")
    await step(casino, night := await start(casino), played)
    assert not (await plan(casino, "off")).planned
    assert (await stored(casino, night)).state == state


async def test_a_night_is_skipped_if_its_channel_is_no_longer_allowed(casino):
    (night,) = (await plan(casino, "friday 20:00")).planned
    await rule(casino, channels=(OTHER_CHANNEL,))
    assert (await step(casino, night.number)).state == "skipped"
    assert await starts(casino) == [moment("2026-03-13 20:00")]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"start": "soonish"}, BadDate),
        ({"start": "2020-01-01 20:00"}, DateOutOfRange),
        ({"start": "every 5 minutes"}, planning.NightNeedsTime),
        ({"start": "now", "draws": 11}, planning.WrongNightDraws),
        ({"start": "now", "prize": "2m"}, planning.PoolTooLarge),
        ({"start": "now", "channel": OTHER_CHANNEL}, planning.NightChannelNotAllowed),
        ({"draws": 3}, planning.NoNightPlanned),
    ],
)
async def test_bad_input_changes_nothing(casino, options, reason):
    await rule(casino, channels=(CHANNEL,))
    before = await everything(casino)
    with refused(reason):
        await plan(casino, **options)
    assert await everything(casino) == before


async def test_planned_nights_keep_their_clock_time_in_a_new_zone(casino):
    await plan(casino, "friday 20:00")
    await plan(casino, "tomorrow 21:00")
    await rule(casino, zone="Europe/Berlin")
    assert await starts(casino) == [moment("2026-03-05 20:00"), moment("2026-03-06 19:00")]
