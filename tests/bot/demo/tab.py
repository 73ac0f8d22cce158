"""A browser tab without the browser: it makes the requests that the demo's page makes."""

import json
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from uuid import uuid4

import aiohttp

from bot.demo.app import open_demo

EXAMPLE = "/keno bet amount:10 numbers:3 14 15"
START = datetime(2031, 5, 14, 12, tzinfo=UTC).timestamp()


class Clock:
    def __init__(self):
        self.now = START

    def __call__(self):
        return self.now


def walk(value):
    """Every dictionary in some JSON."""
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for child in value:
            yield from walk(child)


def button(message, id_starts):
    return next((part for part in walk(message) if part.get("custom_id", "").startswith(id_starts)), None)


def words(message):
    return json.dumps(message, ensure_ascii=False)


class Tab:
    def __init__(self, demo, session):
        self.demo, self.session, self._sequence = demo, session, 0

    async def open(self):
        self.state = await (await self.session.post("/api/pages", json={})).json()
        self.session.headers["X-Simcord-Context"] = self.state["context"]["id"]

    async def look(self):
        self.state = await (await self.session.get("/api/state")).json()

    @property
    def messages(self):
        return [self.state["messages"][id] for id in self.state["timeline"]]

    async def wait(self, seconds, *, look=True):
        for _ in range(seconds):
            self.demo.clock.now += 1
            await self.demo.tick()
        if look:
            await self.look()

    async def act(self, kind, **details):
        body = {
            "protocol_version": 3,
            "sequence": self._sequence + 1,
            "request_id": str(uuid4()),
            "generation": self.state["context"]["generation"],
            "bot_generation": self.state["botGeneration"],
            "published_revision": self.state["publishedRevision"],
        }
        response = await self.session.post("/api/action", json=body | details | {"kind": kind})
        assert response.status == 200, "after any other status the page takes no more taps"
        receipt = await response.json()
        self._sequence = receipt["expectedSequence"]
        await self.look()
        return receipt

    async def type(self, line):
        return await self.act("send_message", content=line)

    async def press(self, message, id_starts):
        return await self.act(
            "click", target_id=message["id"], control_key=button(message, id_starts)["control_key"]
        )


@asynccontextmanager
async def open_tab(folder, **options):
    """Not a fixture, since SimCord must be entered and left in one task."""
    async with open_demo(folder, Clock(), **options) as demo:
        address, secret = demo.page.url.split("/#")
        async with aiohttp.ClientSession(address, headers={"X-Simcord-Capability": secret}) as session:
            tab = Tab(demo, session)
            await tab.open()
            yield tab
        assert not demo.server.env.errors
