"""The process is killed while members claim, and while each day ends."""

import asyncio
import signal
import time
from collections import Counter
from random import Random

import pytest

from keno.maintenance import locations
from keno.maintenance.audit import audit_database
from tests.bot.faults.form import sized
from tests.bot.faults.trial import HOUSE
from tests.rig import player

pytestmark = pytest.mark.process


async def test_kills_at_a_days_end_lose_no_entrant_and_crown_and_post_once(trial, quote):
    discord, pauses, crowd = trial.discord, Random(3), sized(200, 2000)
    # A real midnight in the middle of the test would add a day, so the servers' zone is the one at noon.
    trial.house = HOUSE | {"zone": f"Etc/GMT{time.gmtime().tm_hour - 12:+d}"}
    await trial.start()
    claims = {
        (guild, player(each)): await discord.begin(player(each), "keno daily", {}, guild=guild)
        for each in range(crowd // len(discord.guilds))
        for guild in discord.guilds
    }

    def told():
        return {who for who, claim in claims.items() if claim.shown and "You're in" in claim.shown[0].text}

    await discord.until(
        lambda: min(Counter(guild for guild, _ in told())[each] for each in discord.guilds) >= 3
    )
    await discord.stop(signal.SIGKILL)
    entrants = set(trial.query("SELECT server, player FROM contest_entrants"))
    assert told() <= entrants == set(trial.query("SELECT server, player FROM entries WHERE reason = 'daily'"))

    def end_day(server):
        now = int(time.time())
        trial.query(f"UPDATE contests SET starts_at = {now}, due_at = {now} WHERE server = {server}")

    def state(server):
        return trial.query(f"SELECT state FROM contests WHERE server = {server}")[0][0]

    # Discord is slow, so that one kill comes while it is asked about a winner and one while it takes a post.
    drawn, paid, anywhere, untouched = discord.guilds
    discord.round_trip = 0.5
    end_day(drawn)
    await trial.start()
    await discord.until(lambda: state(drawn) != "open")
    await discord.stop(signal.SIGKILL)
    end_day(paid)
    await trial.start()
    await discord.until(lambda: state(paid) == "finished" and discord.calls["POST channels/*/messages"])
    await discord.stop(signal.SIGKILL)
    discord.round_trip = 0
    end_day(anywhere)
    for _ in range(kills := sized(1, 10)):
        await trial.start()
        await asyncio.sleep(pauses.uniform(0, 1))
        await discord.stop(signal.SIGKILL)
    end_day(untouched)
    await trial.start()
    await discord.until(
        lambda: set(trial.query("SELECT due_at, post_due_at FROM contests")) == {(None, None)}
    )
    await discord.stop()

    assert trial.query("SELECT count(*) FROM contest_tickets") == [(len(entrants),)]
    winners = Counter(trial.query("SELECT server, player FROM contest_entrants WHERE won = 1"))
    assert {server for server, _ in winners} == set(discord.guilds)
    assert Counter(trial.query("SELECT server, player FROM entries WHERE reason = 'daily_prize'")) == winners
    crowns = trial.query("SELECT server, player, crowns FROM wallets WHERE crowns <> 0")
    assert {(server, who): count for server, who, count in crowns} == winners
    posted = [int(post.message["guild_id"]) for post in discord.posts if "crown" in post.text]
    assert sorted(posted) == sorted(discord.guilds)
    async with locations.existing(trial.location) as database:
        assert (await audit_database(database)).named == []
    quote(f"{3 + kills} kills; {len(entrants):,} entrants in {len(posted)} draws, each paid and posted once")
