"""What players see after the bot has been stopped for over five minutes."""

import re

import pytest

from keno.rules.calendar import MINUTE
from keno.rules.draw import ROLL_SECONDS
from tests.bot.hall import private, text

WHY = "replaced an earlier one on <t:"


@pytest.fixture
def stop_for_a_while(hall):

    async def stop():
        await hall.restart(recovers=True)
        await hall.wait(6 * MINUTE)
        await hall.wait(10)

    return stop


def commitment_on(message):
    return re.search(r"[0-9a-f]{32}", text(message))[0]


async def test_verify_and_the_seeds_say_why_a_commitment_changed(hall, stop_for_a_while):
    before = await hall.play(0)
    await stop_for_a_while()
    after = await hall.play(0)
    assert commitment_on(after) != commitment_on(before)
    assert WHY in private(await hall.keno("seed"))
    assert WHY in private(await hall.press(after, "Verify", hall.two))
    assert [WHY in private(await hall.press(each, "Verify")) for each in (before, after)] == [False, True]
    assert WHY not in private(await hall.keno("seed"))


async def test_a_phrase_that_reveals_a_replaced_seed_says_so(hall, stop_for_a_while):
    await hall.keno("seed")
    await stop_for_a_while()
    assert WHY in private(await hall.keno("seed", phrase="socks")).partition("that this retired")[2]


@pytest.mark.parametrize("kind", ["lobby", "night"])
async def test_an_open_message_shows_the_commitment_that_is_drawn_on(hall, stop_for_a_while, kind):
    await hall.rule(lobby_seconds="480")
    if kind == "lobby":
        await hall.keno("live", amount="1", numbers="1-7")
    else:
        await hall.keno_admin("night", start="now", draws=2)
        await hall.wait()
        await hall.press(hall.posted()[0], "Join free")
    await hall.wait(10)
    promised = commitment_on(hall.posted()[0])
    await stop_for_a_while()
    (message,) = hall.posted()
    assert (shown := commitment_on(message)) != promised
    for seconds in 2 * MINUTE, ROLL_SECONDS + 5:
        await hall.wait(seconds)
    proof = private(await hall.press(hall.posted()[-1], "Verify"))
    assert (shown in proof, WHY in proof, "checks out" in proof) == (True, True, True)
