"""What a test holds: it starts bots, acts as their players and makes Discord misbehave."""

from __future__ import annotations

import asyncio
import signal
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from aiohttp import web
from discord import InteractionType as Kind

from tests.rig import options, payloads
from tests.rig.exchange import Exchange, Reply
from tests.rig.faults import Failure, Fault
from tests.rig.payloads import GUILD, Json
from tests.rig.process import BotProcess
from tests.rig.rest import Rest


class StandIn(Rest):
    """Wherever a method takes `**where`, those are the keywords of `payloads.interaction`."""

    def __init__(self, guilds: int = 1, round_trip: float = 0.0, shards: int = 1) -> None:
        # Neighbouring servers fall on neighbouring shards.
        super().__init__([GUILD + (n << 22) for n in range(guilds)], shards, round_trip)
        self.processes: list[BotProcess] = []

    async def __aenter__(self) -> StandIn:
        self._web = web.Server(self.handle, access_log=None)
        self._listener = await asyncio.get_running_loop().create_server(
            self._web, "127.0.0.1", 0, backlog=4096
        )
        self.port = self._listener.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.stop(signal.SIGKILL)
        self._listener.close()
        await self._web.shutdown(1)

    # The bot's processes

    @property
    def process(self) -> BotProcess:
        """The one started last."""
        return self.processes[-1]

    async def launch(
        self, command: list[str], folder: Path, *, shards: Iterable[int] = (), settle: float = 0, **env: str
    ) -> float:
        """Starts a bot in `folder` and returns the seconds that it took to connect.

        discord.py is "ready" 2 s after that, so give a bot that waits for it `settle=2.5`.
        """
        took = await self.connected(await self.spawn(command, folder, **env), shards)
        await asyncio.sleep(settle)
        return took

    async def spawn(self, command: list[str], folder: Path, **env: str) -> BotProcess:
        """Starts a bot without waiting for it: for one that should exit, or several that should race."""
        self.processes.append(bot := await BotProcess.start(command, folder, self.port, env))
        return bot

    async def connected(self, bot: BotProcess, shards: Iterable[int] = ()) -> float:
        """Waits for the shards that `bot` runs (all, if none is named). discord.py opens one every 5 s."""
        named = list(shards)

        def identified() -> bool:
            if not bot.running:
                raise RuntimeError(f"the bot exited with {bot.child.returncode}: {bot.log[-2000:]}")
            sessions = map(self.gateway.sessions.get, named or range(self.gateway.shard_count))
            return all(session and session.began > bot.began for session in sessions)

        await self.until(identified, timeout=60)
        return time.perf_counter() - bot.began

    async def stop(self, how: signal.Signals = signal.SIGTERM) -> int | None:
        """Stops every bot, and returns the exit code of the one started last."""
        codes = await asyncio.gather(*(bot.stop(how) for bot in self.processes))
        return codes[-1] if codes else None

    def usage(self) -> tuple[float, float]:
        """CPU seconds and resident MB of all the running bots."""
        each = [bot.usage() for bot in self.processes if bot.running]
        return sum(cpu for cpu, _ in each), sum(memory for _, memory in each)

    async def until(self, condition: Callable[[], object], timeout: float = 30) -> None:
        give_up = time.monotonic() + timeout
        while not condition():
            if time.monotonic() > give_up:
                log = self.process.log[-2000:] if self.processes else ""
                raise TimeoutError(f"still waiting after {timeout} s. The bot's log ends:\n{log}")
            await asyncio.sleep(0.005)

    def fail(self, route: str, failure: Failure, **how: Any) -> Fault:
        """Fails the next call to `route`. The keywords are the fields of `Fault`."""
        self.faults.append(fault := Fault(route, failure, **how))
        return fault

    # What a player does. Each waits for the first answer with content; `Reply.exchange` has the rest.

    async def slash(self, who: int, path: str, options: Json | None = None, **where: Any) -> Reply:
        return await (await self.begin(who, path, options, **where)).first()

    async def click(
        self, who: int, on: Reply, control: Json, values: list[str] | None = None, **where: Any
    ) -> Reply:
        return await self.send(self.press(who, on, control, values, **where))

    async def submit(self, who: int, modal: Reply, *values: str | list[str], **where: Any) -> Reply:
        data, opened_from = options.submission(modal.data, values), modal.exchange.event.get("message")
        return await self.send(self.event(who, Kind.modal_submit.value, data, message=opened_from, **where))

    async def autocomplete(self, who: int, path: str, typed: Json, focused: str, **where: Any) -> list[Json]:
        await self.until(lambda: self.commands)
        data = options.command(self.commands, path, typed, self._host, focused)
        return (await self.send(self.event(who, Kind.autocomplete.value, data, **where))).data["choices"]

    async def say(self, who: int, content: str, timeout: float = 30) -> Reply:
        """A chat message, for peers without slash commands. Waits for a post that mentions `who`."""
        reply = self._mentions[who] = asyncio.get_running_loop().create_future()
        author = {"author": payloads.user(who), "member": payloads.member(who)}
        await self.dispatch(
            "MESSAGE_CREATE", payloads.message({"content": content}, GUILD + 1, GUILD) | author
        )
        return await asyncio.wait_for(reply, timeout)

    # The same in steps, for a test that repeats an event or expects no answer

    event = staticmethod(payloads.interaction)

    def command(self, path: str, /, **values: Any) -> Json:
        return options.command(self.commands, path, values, self._host)

    def press(
        self, who: int, on: Reply, control: Json, values: list[str] | None = None, **where: Any
    ) -> Json:
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        if values is not None:
            data["values"] = values
        return self.event(who, Kind.component.value, data, message=on.message, **where)

    async def begin(self, who: int, path: str, options: Json | None = None, **where: Any) -> Exchange:
        """Delivers a slash command, once the bot has registered any, and does not wait for its answer."""
        await self.until(lambda: self.commands)
        data = self.command(path, **options or {})
        return await self.deliver(self.event(who, Kind.application_command.value, data, **where))

    async def deliver(self, event: Json) -> Exchange:
        """An event that is delivered again is still the same interaction."""
        exchange = self.exchanges.setdefault(event["token"], Exchange(event))
        await self.dispatch("INTERACTION_CREATE", event)
        return exchange

    async def send(self, event: Json, timeout: float = 30) -> Reply:
        return await (await self.deliver(event)).first(timeout)

    async def dispatch(self, name: str, data: Json) -> None:
        await self.gateway.dispatch(name, data)

    def forget(self, exchange: Exchange) -> None:
        """Frees a finished exchange and its pictures, which a long run could not afford to keep."""
        del self.exchanges[exchange.event["token"]]
        exchange.shown.clear()

    def _host(self, upload: options.Upload) -> Json:
        id = str(payloads.snowflake())
        path = f"/attachments/{id}/{upload.filename}"
        self._attachments[path] = upload.content
        url = f"http://127.0.0.1:{self.port}{path}"
        return {
            "id": id,
            "filename": upload.filename,
            "size": len(upload.content),
            "url": url,
            "proxy_url": url,
        }
