"""Discord fails the bot's replies, before or after it has accepted them."""

import pytest

from tests.bot.faults.bets import Told
from tests.bot.faults.form import sized
from tests.bot.faults.reckoning import reckon
from tests.rig import Failure, Route

pytestmark = pytest.mark.process

PASSING = pytest.mark.parametrize(
    "failure", [Failure.RATE_LIMIT, Failure.SERVER_ERROR, Failure.RESET], ids=lambda failure: failure.name
)


async def failing(trial, routes, failure, accepted, betting):
    """Fails the first try of each reply to the bets that `betting` makes, and returns those bets."""
    how = {"times": None, "first_tries": True, "accepted": accepted}
    faults = [trial.discord.fail(route, failure, **how) for route in routes]
    made = await betting()
    await trial.discord.until(lambda: all(exchange.shown or exchange.expired for exchange in made))
    if accepted:  # a retry may yet show something more, and the bot stops only once those are over
        assert await trial.discord.stop() == 0
        await trial.start()
    bets = await trial.answered()
    for fault in faults:
        fault.lift()
        assert fault.struck >= len(bets)
    return bets


async def some_bets(trial):
    await trial.stream(30, sized(0.3, 10))
    return trial.open


@PASSING
async def test_a_failed_reply_still_shows_its_result_once(trial, quote, failure):
    await trial.start()
    for accepted in False, True:
        bets = await failing(trial, [Route.CALLBACK], failure, accepted, lambda: some_bets(trial))
        assert {bet.told for bet in bets} <= {Told.ROUND, Told.TICKET}
        assert {bet.answers for bet in bets} == {1}
    await trial.serves_everyone()
    quote(await reckon(trial))


@PASSING
async def test_a_failed_reply_after_a_defer_still_shows_its_result(trial, quote, failure):
    async def deferred_bets():
        with trial.database_locked():
            made = [await trial.bet() for _ in range(sized(5, 100))]
            await trial.discord.until(lambda: all(exchange.deferred for exchange in made), timeout=3)
        return made

    trial.live_share = 0  # a ticket's receipt is private, so it has no follow-up
    await trial.start()
    for accepted in sized([False], [False, True]):
        bets = await failing(trial, [Route.EDIT, Route.FOLLOW_UP], failure, accepted, deferred_bets)
        assert {bet.told for bet in bets} == {Told.ROUND}
        # A follow-up takes no nonce, so one whose answer was lost can't be retried without a second copy.
        assert max(bet.answers for bet in bets) <= 1 + accepted
    quote(f"{await reckon(trial)}; {sum(bet.answers > 1 for bet in trial.bets)} shown twice")


async def test_a_round_whose_interaction_is_gone_is_settled_once_and_in_the_history(trial, quote):
    discord, trial.live_share = trial.discord, 0
    await trial.start()
    gone = Failure.UNKNOWN_INTERACTION
    lost = await failing(trial, [Route.CALLBACK], gone, False, lambda: some_bets(trial))
    shown = await failing(trial, [Route.CALLBACK], gone, True, lambda: some_bets(trial))
    assert {bet.told for bet in shown} == {Told.ROUND}
    for bet in lost:
        history = await discord.slash(bet.player, "keno history", guild=bet.server)
        assert [option["value"] for menu in history.controls for option in menu.get("options", ())] == ["1"]
    await trial.serves_everyone()

    books = await reckon(trial)
    quote(books)
    assert books.untold == lost
