"""A fault test proves nothing if the fault never happens, so the rig is tested against stock discord.py."""

import sys

import pytest

from tests.rig import GUILD, Failure, Route, StandIn, Upload, peer, player
from tests.rig.load import Crowd
from tests.rig.process import RIG

pytestmark = pytest.mark.process

PROBE = [sys.executable, str(RIG / "probe.py")]
ANN = player(1)


@pytest.fixture
def shards():
    """One, unless a test needs more, since discord.py waits five seconds before it opens each of those."""
    return 1


@pytest.fixture
async def discord(tmp_path, shards):
    async with StandIn(guilds=2, shards=shards) as discord:
        await discord.launch(PROBE, tmp_path)
        yield discord


async def test_a_public_result_follows_a_private_defer_and_its_button_opens_a_modal(discord):
    line = await discord.slash(ANN, "slow")
    result = await line.exchange.public()
    assert (line.text, line.ephemeral, result.via, result.text) == ("played", True, "follow-up", "result")
    assert result.picture.endswith(b"board")
    assert line.exchange.deferred and 0 < line.exchange.acknowledged_after < 3

    await discord.slash(ANN, "where")  # the bot listens to the button only once it has read the answer
    modal = await discord.click(ANN, result, result.button("Stake"))
    edit = await discord.submit(ANN, modal, "25")
    assert (edit.text, edit.message["id"]) == ("staked 25", result.message["id"])


async def test_options_of_every_kind_reach_the_bot(discord):
    assert await discord.autocomplete(ANN, "post", {"text": "qp"}, "text") == [{"name": "QP", "value": "qp"}]
    reply = await discord.slash(ANN, "read", {"file": Upload("table.toml", b"pays"), "to": GUILD + 1})
    assert reply.text == "pays casino"
    for on, roles in ((True, {10**17}), (False, set())):
        await discord.slash(ANN, "crown", {"who": ANN, "role": 10**17, "on": on})
        assert discord.roles[GUILD, ANN] == roles


async def test_one_member_can_be_fetched_until_they_leave(discord):
    assert (await discord.slash(ANN, "fetch")).text == "player1"
    discord.departed.add(ANN)
    assert (await discord.slash(ANN, "fetch")).text == "10007"
    assert discord.calls[Route.MEMBER] == 2


async def test_a_doubled_event_is_answered_twice_and_shown_once(discord):
    discord.gateway.twice = True
    reply = await discord.slash(ANN, "where")
    await discord.until(lambda: "40060" in discord.process.log)
    assert reply.exchange.shown == [reply]


@pytest.mark.parametrize("shards", [2])
async def test_a_resume_replays_missed_events_and_a_new_session_loses_them(discord):
    await discord.slash(ANN, "where")
    async with discord.gateway.outage():
        missed = await discord.begin(ANN, "where")
    await missed.first()
    assert discord.gateway.resumes
    await discord.until(lambda: discord.gateway.resumes == 2)
    assert (discord.gateway.identifies, discord.calls[Route.CALLBACK]) == (2, 2)

    shard = discord.gateway.shard_of(GUILD)
    async with discord.gateway.outage(shard, resumable=False):
        lost = await discord.begin(ANN, "where")
    await discord.until(lambda: shard in discord.gateway.sessions)
    await discord.slash(ANN, "where")
    assert (discord.gateway.identifies, lost.shown) == (3, [])


async def test_failed_callbacks(discord):
    for retried in (Failure.RATE_LIMIT, Failure.SERVER_ERROR):
        fault = discord.fail(Route.CALLBACK, retried)
        await discord.slash(ANN, "where")
        assert fault.struck == 1

    discord.fail(Route.CALLBACK, Failure.UNKNOWN_INTERACTION)
    with pytest.raises(TimeoutError, match="not acknowledged"):
        await discord.slash(ANN, "where")


@pytest.mark.parametrize("accepted", [False, True])
async def test_a_reset_comes_before_or_after_the_reply_is_shown(discord, accepted):
    discord.fail(Route.CALLBACK, Failure.RESET, accepted=accepted)
    exchange = await discord.begin(ANN, "where")
    await discord.until(lambda: "reset by peer" in discord.process.log)
    assert len(exchange.shown) == accepted


async def test_a_retried_post_appears_once_and_a_refused_one_never(discord):
    discord.fail(Route.CHANNEL_POST, Failure.SERVER_ERROR, accepted=True)
    await discord.slash(ANN, "post", {"text": "drawn"})
    assert discord.calls[Route.CHANNEL_POST] == 2
    for failure, code in ((Failure.FORBIDDEN, "50013"), (Failure.UNKNOWN_CHANNEL, "10003")):
        discord.fail(Route.CHANNEL_POST, failure)
        assert (await discord.slash(ANN, "post", {"text": "refused"})).text == code
    assert [post.text for post in discord.posts] == ["drawn"]


async def test_each_process_gets_the_servers_of_its_shard(tmp_path):
    async with StandIn(guilds=2) as discord:
        bots = [await discord.spawn(PROBE, tmp_path, SHARD=str(shard)) for shard in (0, 1)]
        for shard, bot in enumerate(bots):
            await discord.connected(bot, [shard])
        for guild in discord.guilds:
            reply = await discord.slash(ANN, "where", guild=guild)
            assert reply.text == f"{bots[(guild >> 22) % 2].child.pid} Test server"


async def test_a_wrong_token_is_rejected(tmp_path):
    async with StandIn() as discord:
        bot = await discord.spawn(peer("floor"), tmp_path, DISCORD_TOKEN="wrong")
        assert await bot.wait() == 1
        assert "LoginFailure" in bot.log


async def test_a_crowd_counts_its_rounds_and_keeps_none(tmp_path):
    async with StandIn() as discord:
        await discord.launch(peer("floor"), tmp_path)
        tally = await Crowd(discord).play(in_flight=4, seconds=0.2)
        assert len(tally.latencies) == tally.pictures == discord.calls[Route.CALLBACK] > 0
        assert not discord.exchanges
