"""The short ways in which these tests plan and play a night."""

from keno.casino.contests import display, joining, planning
from keno.casino.contests.planning import NightInput
from keno.rules.contest import ContestState
from keno.store import contests
from tests.keno.casino.callers import ANN, BOB, BOSS, CAT, SERVER, caller, wait


async def plan(casino, start=None, **options):
    await planning.plan(casino, caller(BOSS), NightInput(start=start, **options))
    return await display.programme(casino, SERVER)


async def start(casino, players=(ANN, BOB, CAT), **options):
    """Returns the number of a night that has opened, and that these players have joined."""
    number = (await plan(casino, "now", **options)).current.number
    for player in players:
        await joining.join(casino, caller(player), number)
    return number


async def stored(casino, number):
    return await contests.find(casino.reader, SERVER, number)


async def step(casino, number, times=1):
    """Waits for the night's announcement or next draw, and for its prizes if that was the last."""
    for _ in range(times):
        await wait(casino, (await stored(casino, number)).due_at - casino.now())
    if (await stored(casino, number)).state == ContestState.CLOSING:
        return await step(casino, number)
    return await stored(casino, number)


async def own(casino, number, player=ANN):
    return await display.own(casino, caller(player), number)


async def prizes(casino):
    query = "SELECT player, amount FROM entries WHERE reason = 'night_prize' ORDER BY amount DESC, player"
    return [tuple(row) for row in await casino.reader.run(query)]
