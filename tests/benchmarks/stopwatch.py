"""Times interactions, from their delivery to the answer, and accepts no refusal as an answer."""

import statistics
import time
from collections import defaultdict
from typing import Any

from bot.core.layout import RED, BaseControl, Control
from tests.rig import OWNER, Json, Reply, StandIn
from tests.rig.payloads import walk

PATIENCE = 300  # seconds, for a bulk job
BUTTON, MENU = 2, 3


class Stopwatch:
    def __init__(self, discord: StandIn) -> None:
        self.discord = discord
        self.samples: defaultdict[str, list[float]] = defaultdict(list)
        self.used: set[str] = set()  # commands and controls

    def median_ms(self, name: str) -> float:
        return statistics.median(self.samples[name]) * 1e3

    async def slash(self, who: int, path: str, note: str = "", /, **options: Any) -> Reply:
        exchange = await self.discord.begin(who, path, options, admin=who == OWNER)
        return self._record(f"/{path}", note, await exchange.first(PATIENCE))

    async def press(
        self, who: int, on: Reply, control: BaseControl | str, *values: str, note: str = ""
    ) -> Reply:
        """Uses a control of `on`, or else the one with this whole id."""
        found: Json = {"custom_id": control, "type": MENU if values else BUTTON}
        if isinstance(control, BaseControl):
            found = self.find(on, control)
        event = self.discord.press(who, on, found, list(values) or None, admin=who == OWNER)
        name = f"{control.partition(':')[0]} {'menu' if values else 'button'}"
        return self._record(name, note, await self.discord.send(event, PATIENCE))

    async def submit(self, who: int, form: Reply, *values: str | list[str]) -> Reply:
        reply = await self.discord.submit(who, form, *values, admin=who == OWNER)
        return self._record(f"{form.data['custom_id'].partition(':')[0]} form", "", reply)

    @staticmethod
    def find(on: Reply, control: BaseControl) -> Json:
        for each in on.controls:
            if each["custom_id"].partition(":")[0] == control:
                return each
        raise LookupError(f"no {control} control under: {on.text}")

    def _record(self, name: str, note: str, reply: Reply) -> Reply:
        took = time.monotonic() - reply.exchange.sent
        red = any(node.get("accent_color") == RED for node in walk(reply.data))
        if red and not any(each["custom_id"] == Control.DISMISS for each in reply.controls):
            raise RuntimeError(f"{name} was refused, so its time would mean nothing: {reply.text}")
        self.used.add(name if name.startswith("/") else name.split()[0])
        self.samples[f"{name}, {note}" if note else name].append(took)
        return reply

    def unused(self) -> list[str]:
        """The commands that the bot registered, and its controls, that were never timed."""
        commands = [path for spec in self.discord.commands["global"] for path in _paths(spec, "/")]
        controls = [str(control) for kind in BaseControl.__subclasses__() for control in kind]
        return [name for name in (*commands, *controls) if name not in self.used]


def _paths(spec: Json, prefix: str) -> list[str]:
    path, below = prefix + spec["name"], [each for each in spec.get("options", ()) if each["type"] <= 2]
    return [found for each in below for found in _paths(each, f"{path} ")] or [path]
