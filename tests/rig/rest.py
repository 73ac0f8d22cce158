"""The REST API, and the record of what the bot did through it."""

import asyncio
import contextlib
import re
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from aiohttp import web
from pydantic_core import from_json

from tests.rig import payloads
from tests.rig.exchange import MESSAGE, UPDATE, Exchange, Reply
from tests.rig.faults import Failure, Fault
from tests.rig.gateway import Gateway
from tests.rig.payloads import APP, TOKEN, Json, answer, error

ID = re.compile(r"t?[0-9]{6,}")
FILENAME = re.compile(rb'filename="(.*?)"')
MENTION = re.compile(r"<@(\d+)>")


class Rest:
    def __init__(self, guilds: list[int], shards: int, round_trip: float) -> None:
        self.guilds = guilds
        self.round_trip = round_trip  # seconds added to every call
        self.token: str | None = TOKEN  # any other is answered with 401
        self.calls: Counter[str] = Counter()
        self.limited_calls: list[float] = []  # the times of those that count toward the global rate limit
        self.commands: dict[str, list[Json]] = {}  # by server id, or "global"
        self.departed: set[int] = set()  # users who have left the server
        self.exchanges: dict[str, Exchange] = {}  # by interaction token
        self.faults: list[Fault] = []
        self.posts: list[Reply] = []  # channel messages and their edits
        self.roles: defaultdict[tuple[int, int], set[int]] = defaultdict(set)  # by server and user
        self.gateway = Gateway(guilds, shards, self.departed)
        self._attachments: dict[str, bytes] = {}  # by path
        self._mentions: dict[int, asyncio.Future[Reply]] = {}
        self._nonces: dict[str, Json] = {}
        self._posted: dict[str, Json] = {}
        self._released: asyncio.Event | None = None

    @contextlib.contextmanager
    def holding_callbacks(self) -> Iterator[None]:
        """Inside, a first answer takes effect, but its call does not return, so the bot's work piles up."""
        self._released = asyncio.Event()
        try:
            yield
        finally:
            self._released.set()

    async def handle(self, request: web.BaseRequest) -> web.StreamResponse:
        if request.path == "/":
            return await self.gateway.serve(request)
        if request.path in self._attachments:
            return web.Response(body=self._attachments[request.path])
        try:
            body, files = parse(await request.content.read(), request.content_type)
        except ConnectionError:  # the bot was killed in the middle of the call
            return web.Response(status=400)
        route = request.path.removeprefix("/api/v10/")
        path, call = route.split("/"), f"{request.method} {ID.sub('*', route)}"
        self.calls[call] += 1
        if path[0] not in ("interactions", "webhooks"):
            self.limited_calls.append(time.monotonic())
        if self.round_trip:
            await asyncio.sleep(self.round_trip)
        fault = next((fault for fault in self.faults if fault.strikes(call, route)), None)
        if fault is None:
            response = self._route(request, path, body, files)
            if self._released and path[-1] == "callback" and "choices" not in (body.get("data") or {}):
                await self._released.wait()
            return response
        if fault.accepted:
            self._route(request, path, body, files)
        elif fault.failure is Failure.UNKNOWN_INTERACTION and path[2] in self.exchanges:
            self.exchanges[path[2]].lose()
        return fault.respond(request)

    def _route(
        self, request: web.BaseRequest, path: list[str], body: Any, files: dict[str, bytes]
    ) -> web.Response:
        # An interaction's own token is all the authority that its calls need.
        match path:
            case ["interactions", _, token, "callback"]:
                if token not in self.exchanges:
                    return error(404, 10062, "Unknown interaction")
                return self.exchanges[token].callback(body, files)
            case ["webhooks", _, token, *rest]:
                if token not in self.exchanges:
                    return error(404, 10015, "Unknown Webhook")
                return self.exchanges[token].webhook(request.method, rest[-1] if rest else None, body, files)
        if request.headers.get("Authorization") != f"Bot {self.token}":
            return error(401, 0, "401: Unauthorized")
        match request.method, path:
            case "POST", ["channels", channel, "messages"]:
                return self._post(int(channel), body, files)
            case method, ["channels", _, "messages", id]:
                return self._revisit(method, id, body, files)
            case "PUT" | "GET", ["applications", _, *guild, "commands"]:
                scope = guild[-1] if guild else "global"
                if request.method == "PUT":
                    self.commands[scope] = [registered(command) for command in body]
                return answer(self.commands.get(scope, []))
            case method, ["guilds", guild, "members", who, *rest]:
                return self._member(method, int(guild), int(who), int(rest[-1]) if rest else None)
            case "GET", ["guilds", guild]:
                return answer(payloads.server(int(guild)))
            case "GET", ["applications", _, "emojis"]:
                return answer({"items": []})
            case "GET", ["users", "@me"]:
                return answer(payloads.user(APP))
            case "GET", [*_, "applications", "@me"]:
                return answer(payloads.application())
            case "GET", ["gateway", *_]:
                left = 1000 - self.gateway.identifies
                limit = {"total": 1000, "remaining": left, "reset_after": 0, "max_concurrency": 1}
                shards = self.gateway.recommended_shards
                return answer(
                    {"url": f"ws://{request.host}/", "shards": shards, "session_start_limit": limit}
                )
        return error(404, 0, f"the stand-in lacks {request.method} {request.path}")

    def _post(self, channel: int, data: Json, files: dict[str, bytes]) -> web.Response:
        nonce = data.get("nonce")
        if data.get("enforce_nonce") and str(nonce) in self._nonces:
            return answer(self._nonces[str(nonce)])
        message = payloads.message(data, channel, channel - 1)
        reply = Reply(data, files, message, MESSAGE, "channel")
        mention = MENTION.search(message["content"])
        waiting = mention and self._mentions.pop(int(mention[1]), None)
        if waiting and not waiting.done():
            waiting.set_result(reply)
            return answer(message)
        if nonce is not None:
            self._nonces[str(nonce)] = message
        self._posted[message["id"]] = message
        self.posts.append(reply)
        return answer(message)

    def _revisit(self, method: str, id: str, data: Json, files: dict[str, bytes]) -> web.Response:
        if id not in self._posted:
            return error(404, 10008, "Unknown Message")
        if method == "DELETE":
            del self._posted[id]
            return web.Response(status=204)
        if method == "PATCH":
            self._posted[id] = payloads.edited(self._posted[id], data)
            self.posts.append(Reply(data, files, self._posted[id], UPDATE, "channel"))
        return answer(self._posted[id])

    def _member(self, method: str, guild: int, who: int, role: int | None) -> web.Response:
        if who in self.departed:
            return error(404, 10007, "Unknown Member")
        roles = self.roles[guild, who]
        if role is None:
            return answer(payloads.member(who) | {"roles": [str(id) for id in roles]})
        if method == "PUT":
            roles.add(role)
        else:
            roles.discard(role)
        return web.Response(status=204)


def registered(command: Json) -> Json:
    return {
        "id": str(payloads.snowflake()),
        "application_id": str(APP),
        "version": "1",
        "description": "",
        **command,
    }


def parse(raw: bytes, content_type: str) -> tuple[Any, dict[str, bytes]]:
    """A call's JSON and files. aiohttp's streaming multipart reader would take CPU from the timed bot."""
    if not content_type.startswith("multipart/"):
        return from_json(raw or b"{}"), {}
    data, files = {}, {}
    for part in raw.split(raw[: raw.index(b"\r\n")])[1:-1]:
        head, _, body = part.partition(b"\r\n\r\n")
        if name := FILENAME.search(head):
            files[name[1].decode()] = body[:-2]
        else:
            data = from_json(body)
    return data, files
