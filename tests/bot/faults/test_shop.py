"""The process is killed while members buy, and while their roles are given and taken back."""

import asyncio
import json
import signal
from collections import Counter
from random import Random

import pytest

from keno.maintenance import locations
from keno.maintenance.audit import audit_database
from tests.bot.faults.form import sized
from tests.rig import player
from tests.rig.faults import Failure, Route
from tests.rig.payloads import role_for_rent

pytestmark = pytest.mark.process


async def test_kills_and_refusals_leave_each_buyer_with_the_role_or_the_money(trial, quote):
    discord, pauses, kills = trial.discord, Random(5), sized(2, 15)
    await trial.set_house()
    for guild in discord.guilds:
        listed = json.dumps([[role_for_rent(guild), 7_00, 1]])
        trial.query(f"UPDATE servers SET shop_roles = '{listed}' WHERE id = {guild}")
    discord.fail("PUT guilds/*/members/*/roles/*", Failure.FORBIDDEN, times=None, every=4)
    discord.fail(Route.ROLE, Failure.RESET, times=None, every=7, accepted=True)

    async def buy(who, guild):
        shop = await discord.slash(who, "keno shop", guild=guild)
        page = await discord.click(who, shop, shop.controls[0], [str(role_for_rent(guild))], guild=guild)
        for _tap in range(2):
            await discord.deliver(discord.press(who, page, page.button("Buy"), guild=guild))

    async def kill_during_a_call():
        calls = sum(count for call, count in discord.calls.items() if "/roles/" in call)
        await discord.until(lambda: sum(n for call, n in discord.calls.items() if "/roles/" in call) > calls)
        await asyncio.sleep(pauses.uniform(0, 0.3))
        await discord.stop(signal.SIGKILL)

    async def finish(unfinished):
        await trial.start()
        while trial.query(f"SELECT 1 FROM rentals WHERE {unfinished}"):
            await discord.stop()
            trial.query(f"UPDATE rentals SET due_at = 0 WHERE {unfinished}")  # rather than wait a minute
            await trial.start()
            await discord.until(lambda: not trial.query("SELECT 1 FROM rentals WHERE due_at = 0"))
            discord.faults.clear()
        await discord.stop()

    for round in range(kills):
        await trial.start()
        buyers = [(player(8 * round + each), guild) for each in range(8) for guild in discord.guilds]
        await asyncio.gather(*(buy(*each) for each in buyers))
        discord.round_trip = 0.05
        await kill_during_a_call()
        discord.round_trip = 0
    await finish("paid > 0")

    holders = {owner for owner, roles in discord.roles.items() if roles}
    spent = Counter()
    for server, who, amount in trial.query(
        "SELECT server, player, amount FROM entries WHERE reason LIKE 'role%'"
    ):
        spent[server, who] -= amount
    assert +spent == dict.fromkeys(holders, 7_00)
    assert 0 < len(holders) < len(spent)

    trial.query("UPDATE rentals SET ends_at = 1, due_at = 1")
    discord.round_trip = 0.05
    await trial.start()
    await kill_during_a_call()
    discord.round_trip = 0
    await finish("TRUE")
    assert not any(discord.roles.values())
    async with locations.existing(trial.location) as database:
        assert (await audit_database(database)).named == []
    quote(f"{kills + 1} kills; of {len(spent)} buyers, {len(holders)} got the role and the rest their money")
