"""The process is killed at every stage of a night."""

import asyncio
import signal
import time
from collections import Counter
from random import Random

import pytest

from keno.maintenance import locations
from keno.maintenance.audit import audit_database
from tests.bot.faults.form import sized
from tests.rig import player

pytestmark = pytest.mark.process


async def test_kills_in_a_night_lose_no_entrant_and_pay_nobody_twice(trial, quote):
    discord, pauses, draws, crowd = trial.discord, Random(3), sized(2, 10), sized(200, 2000)
    await trial.start()
    # The test says when a draw is due.
    trial.query("UPDATE servers SET settings = '{\"lobby_seconds\": 3600}'")
    await discord.slash(player(0), "keno-admin night", {"start": "now", "draws": draws}, admin=True)
    await discord.until(lambda: discord.posts)
    lobby = discord.posts[0]
    presses = [
        await discord.deliver(discord.press(player(each), lobby, lobby.button("Join")))
        for each in range(crowd)
    ]

    def told():
        return {
            player(each)
            for each, press in enumerate(presses)
            if press.shown and "You're in" in press.shown[0].text
        }

    await discord.until(lambda: len(told()) >= 10)
    await discord.stop(signal.SIGKILL)
    entrants = {row[0] for row in trial.query("SELECT player FROM contest_entrants")}
    assert entrants >= told()

    # Each draw is killed once as it falls due, and once after it is stored, while it is being posted.
    for draw in range(1, draws + 1):
        await trial.start()
        trial.query(f"UPDATE contests SET due_at = {int(time.time())}")
        await discord.deliver(
            discord.press(min(entrants), lobby, lobby.button("Join"))
        )  # wakes the scheduler
        await asyncio.sleep(pauses.uniform(0, 1))
        await discord.stop(signal.SIGKILL)
        await trial.start()
        await discord.until(lambda draw=draw: trial.query("SELECT drawn FROM contests") == [(draw,)])
        await asyncio.sleep(pauses.uniform(0, 0.5))
        await discord.stop(signal.SIGKILL)
    trial.query("UPDATE contests SET rolls_until = 1, due_at = 1, post_due_at = 1")
    await trial.start()
    await discord.until(lambda: trial.query("SELECT due_at, post_due_at FROM contests") == [(None, None)])
    await discord.stop()

    paid = trial.query("SELECT player, amount FROM entries WHERE reason = 'night_prize'")
    assert Counter(who for who, _ in paid) == Counter(entrants)
    assert len({post.message["id"] for post in discord.posts if "night's podium" in post.text}) == 1
    assert len({post.message["id"] for post in discord.posts}) <= draws + 2
    async with locations.existing(trial.location) as database:
        assert (await audit_database(database)).named == []
    quote(f"{1 + 2 * draws} kills; {len(entrants):,} entrants, each paid once")
