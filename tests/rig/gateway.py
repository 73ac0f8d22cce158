"""The gateway: a session for each shard, with the backlog that a resume replays."""

import contextlib
import time
from collections import deque
from collections.abc import AsyncIterator

from aiohttp import WSMsgType, web
from discord.gateway import DiscordWebSocket as Op
from pydantic_core import from_json, to_json

from tests.rig import payloads
from tests.rig.faults import reset
from tests.rig.payloads import APP, Json

BACKLOG = 5_000
GUILDS_INTENT = 1


class Session:
    def __init__(self, request: web.BaseRequest, socket: web.WebSocketResponse) -> None:
        self.id = str(payloads.snowflake())
        self.began = time.perf_counter()
        self.request = request
        self.socket: web.WebSocketResponse | None = socket
        self.sequence = 0
        self.backlog: deque[bytes] = deque(maxlen=BACKLOG)

    async def dispatch(self, name: str, data: Json) -> None:
        self.sequence += 1
        frame = to_json({"op": Op.DISPATCH, "t": name, "s": self.sequence, "d": data})
        self.backlog.append(frame)
        if self.socket is not None:
            with contextlib.suppress(
                ConnectionError
            ):  # a killed bot misses the event, as it would on Discord
                await self.socket.send_frame(frame, WSMsgType.TEXT)

    async def resume(self, request: web.BaseRequest, socket: web.WebSocketResponse, seen: int) -> None:
        # Events that come during the replay wait in the backlog, so that they stay in order.
        self.socket = None
        while seen < self.sequence:
            await socket.send_frame(self.backlog[seen - self.sequence], WSMsgType.TEXT)
            seen += 1
        self.request, self.socket = request, socket
        await self.dispatch("RESUMED", {})


class Gateway:
    def __init__(self, guilds: list[int], shards: int, departed: set[int]) -> None:
        self.guilds = guilds
        self.recommended_shards = shards
        self.shard_count = shards  # as the bot last identified
        self.twice = False  # deliver every event twice
        self.intents = 0
        self.identifies = 0
        self.resumes = 0
        self.sessions: dict[int, Session] = {}
        self._departed = departed

    def shard_of(self, guild: int | None) -> int:
        return ((guild or 0) >> 22) % self.shard_count

    async def dispatch(self, name: str, data: Json) -> None:
        """An event for a shard that has no session is lost."""
        if session := self.sessions.get(self.shard_of(int(data.get("guild_id", 0)))):
            for _ in range(1 + self.twice):
                await session.dispatch(name, data)

    @contextlib.asynccontextmanager
    async def outage(self, *shards: int, resumable: bool = True) -> AsyncIterator[None]:
        """Inside, the shards (all, if none is named) hear nothing. On leaving, their connections drop.

        The bot then resumes and is replayed what it missed, or, if not `resumable`, must identify again.
        """
        cut = {shard: self.sessions[shard] for shard in shards or self.sessions}
        for session in cut.values():
            session.socket = None
        try:
            yield
        finally:
            for shard, session in cut.items():
                if not resumable:
                    del self.sessions[shard]
                reset(session.request)

    async def serve(self, request: web.BaseRequest) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        with contextlib.suppress(ConnectionError):
            await socket.send_json({"op": Op.HELLO, "d": {"heartbeat_interval": 41250}})
            async for frame in socket:
                if frame.type != WSMsgType.TEXT:
                    break
                payload = from_json(frame.data)
                match payload["op"]:
                    case Op.HEARTBEAT:
                        await socket.send_json({"op": Op.HEARTBEAT_ACK})
                    case Op.IDENTIFY:
                        await self._identify(request, socket, payload["d"])
                    case Op.RESUME:
                        await self._resume(request, socket, payload["d"])
                    case Op.REQUEST_MEMBERS:
                        await self._list_members(payload["d"])
        return socket

    async def _identify(self, request: web.BaseRequest, socket: web.WebSocketResponse, data: Json) -> None:
        self.identifies += 1
        self.intents = data.get("intents", 0)
        shard, self.shard_count = data.get("shard", (0, 1))
        guilds = [guild for guild in self.guilds if self.shard_of(guild) == shard]
        session = Session(request, socket)
        await session.dispatch(
            "READY",
            {
                "v": 10,
                "user": payloads.user(APP),
                "session_id": session.id,
                "shard": [shard, self.shard_count],
                "resume_gateway_url": f"ws://{request.host}/",
                "application": {"id": str(APP), "flags": 0},
                "guilds": [{"id": str(guild), "unavailable": True} for guild in guilds],
            },
        )
        if self.intents & GUILDS_INTENT:
            for guild in guilds:
                await session.dispatch("GUILD_CREATE", payloads.server(guild))
        self.sessions[shard] = session

    async def _resume(self, request: web.BaseRequest, socket: web.WebSocketResponse, data: Json) -> None:
        session = next((s for s in self.sessions.values() if s.id == data["session_id"]), None)
        if session is None or session.sequence - data["seq"] > len(session.backlog):
            await socket.send_json({"op": Op.INVALIDATE_SESSION, "d": False})
            return
        self.resumes += 1
        await session.resume(request, socket, data["seq"])

    async def _list_members(self, data: Json) -> None:
        present = set(map(int, data.get("user_ids") or [APP])) - self._departed
        await self.dispatch(
            "GUILD_MEMBERS_CHUNK",
            {
                "guild_id": data["guild_id"],
                "members": [payloads.member(id) for id in present],
                "chunk_index": 0,
                "chunk_count": 1,
                "nonce": data.get("nonce"),
            },
        )
