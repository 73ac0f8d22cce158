"""Discord's gateway and REST API on loopback, enough to drive unmodified discord.py processes.

It covers what SimCord cannot: real sockets, many players at once, shards, signals, CPU and memory.
Of Discord's limits it enforces only the 3 s deadline. It needs POSIX process groups.

    async with StandIn() as discord:
        await discord.launch(KENO_BOT, folder)
        discord.fail(Route.CALLBACK, Failure.RATE_LIMIT)
        reply = await discord.slash(player(1), "keno bet", {"amount": 10, "numbers": "3 14 15"})
        result = await reply.exchange.public()
"""

from tests.rig.exchange import Exchange, Reply
from tests.rig.faults import Failure, Fault, Route
from tests.rig.options import Upload
from tests.rig.payloads import GUILD, MEMBER_RIGHTS, OWNER, TOKEN, Json, player
from tests.rig.process import KENO_BOT, BotProcess, peer
from tests.rig.stand_in import StandIn

__all__ = [
    "GUILD",
    "KENO_BOT",
    "MEMBER_RIGHTS",
    "OWNER",
    "TOKEN",
    "BotProcess",
    "Exchange",
    "Failure",
    "Fault",
    "Json",
    "Reply",
    "Route",
    "StandIn",
    "Upload",
    "peer",
    "player",
]
