"""This is all that the demo takes from SimCord beyond its public interface, for which SimCord is pinned.

Its preview is made for inspecting a test that has stopped, and the demo needs a room that keeps moving.
After changing the pin, run the demo's tests and `python -m tests.bot.demo.browser`.
"""

import asyncio
import io
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import discord
import simcord
from aiohttp import web
from PIL import Image
from simcord.backend import Backend
from simcord.preview import Preview
from simcord.preview._actions import _Action
from simcord.preview._pages import _Page
from simcord.preview._server import PreviewServer

from bot.demo.command_lines import BadLine, run_line
from bot.demo.server import Server

# Each is added to the end of the file that SimCord serves under its name.
_ADDITIONS = {f"/{path.name}": path for path in Path(__file__).with_name("additions").iterdir()}
_NEW_MESSAGE = ("response", "followup", "message")  # among the outcomes of a tap
_SETTLE_SECONDS = 20  # for the bot to finish one step; the default of 5 is too few on a busy computer


def simulate_discord(bot: discord.Client, *, starts_at: float) -> simcord.run:
    """Returns a simulation that starts at that time. SimCord's own always starts on 1 January 2026."""
    simulation = simcord.run(bot, check_errors=False, settle_timeout=_SETTLE_SECONDS)
    simulation._env.backend.clock._epoch = datetime.fromtimestamp(starts_at, UTC)
    return simulation


def set_members_language(env: simcord.Env, locale: discord.Locale) -> None:
    """Sets every member's Discord to that language. SimCord's all use American English."""
    parsers = env.bot._connection.parsers
    parse = parsers["INTERACTION_CREATE"]
    parsers["INTERACTION_CREATE"] = lambda payload: parse(payload | {"locale": locale.value})
    parts = list(env.backend.commands[None].values())
    for part in parts:  # which grows, by each command's subcommands and options
        part["description"] = part.get("description_localizations", {}).get(locale.value, part["description"])
        parts += part.get("options", [])


class _PageServer(PreviewServer):
    _STATIC_FILES = PreviewServer._STATIC_FILES | {"/busy": ""}
    preview: "Page"

    async def _static(self, request: web.Request) -> web.Response:
        if request.path == "/busy":
            self.preview.notice_visitor()
            return web.Response()
        response: web.Response = await super()._static(request)
        if addition := _ADDITIONS.get(request.path):
            response.text = f"{response.text}\n{addition.read_text('utf-8')}"
        return response


class Page(Preview):
    """The page shows the demo's channel. To SimCord, each browser tab that has it open is a `_Page`."""

    _PAGE_LEASE_SECONDS = 24 * 3600.0  # a tab that the browser had put to sleep was dead after ten minutes

    def __init__(self, server: Server, locale: discord.Locale, port: int) -> None:
        super().__init__(
            server.env,
            server.channel,
            server.visitors,
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale=locale.value,
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=port,
        )
        self.visitor_moved_at: float | None = None
        self.skipped = 0.0  # seconds, by which the demo's clock is ahead of the computer's
        self._server = _PageServer(self, port=port)
        self._demo_server = server
        self._lock = asyncio.Lock()
        self._bot_calls_shown: dict[str, int] = {}  # for each tab

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Gives the block sole use of SimCord, and then shows each tab what the bot did.

        SimCord refuses a second operation while one is running, and a tab that was refused freezes.
        """
        async with self._lock:
            try:
                yield
            finally:
                for tab in tuple(self._pages.values()):
                    behind = self._bot_calls_shown[tab.id] != len(self.env.http_requests)
                    if tab is not self._python and (behind or tab.status == "stale"):
                        self._publish(tab, reason="refresh")

    def notice_visitor(self) -> None:
        self.visitor_moved_at = self.env.now().timestamp()

    def skip_to(self, moment: float) -> None:
        """Sets the clock forward. `advance_time` would run the bot through every second on the way."""
        seconds = moment - self.env.now().timestamp()
        self.env.backend.advance_clock(seconds)
        self.skipped += seconds
        self.notice_visitor()  # who has not left, and will have a post to read

    def _publish(self, page: _Page, *, reason: Any = "action") -> None:
        self._bot_calls_shown[page.id] = len(self.env.http_requests)
        self._advance_presentation_time()
        # For its hidden sidebar, SimCord would parse every message ever posted, and so slow down with
        # each one. It skips that while the sidebar is searching for a message by id.
        page.navigation_query = "0"
        super()._publish(page, reason=reason)

    def _open_page(self, viewer_id: Any = None, target_id: Any = None) -> _Page:
        self.notice_visitor()
        return super()._open_page(viewer_id, target_id)

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        """Calls each tap current, since SimCord drops one if anything was posted after its tab looked."""
        async with self.turn():
            tab = self._get_page(context_id)
            if isinstance(body, Mapping):
                body = {**body, "published_revision": tab.revision}
            self.notice_visitor()
            receipt = await super()._action(context_id, body)
            # A new message is shown though the tab has gone back to earlier ones.
            if tab.window_end_id and any(each["kind"] in _NEW_MESSAGE for each in receipt["outcomes"]):
                tab.window_end_id, tab.status = None, "stale"
            return receipt

    def _prepare_action(self, page: _Page, kind: str, body: Mapping[str, Any]) -> Any:
        """Runs a command line that was typed. SimCord would post it as chat."""
        as_simcord_would = super()._prepare_action(page, kind, body)  # which also checks the request
        line = body["content"].strip() if kind == "send_message" else ""
        if not line.startswith("/"):
            return as_simcord_would

        async def run(action: _Action, cursor: int) -> dict[str, Any]:
            try:
                running = run_line(self._demo_server, page.viewer, line)
                return await self._run_interaction_action(page, action, cursor, running)
            except BadLine as bad_line:
                note = self._tell_privately(page.viewer, str(bad_line))
                action.outcomes = [{"kind": "message", "messageId": str(note)}]
                receipt = self._finish_action(page, action, "failed", cursor)  # so the line stays in its box
                self._publish(page)
                return receipt

        return run

    def _tell_privately(self, member: simcord.MemberActor, text: str) -> int:
        """Stores a private message, which the bot could send only in answer to an interaction."""
        backend: Backend = self.env.backend
        return backend.create_message(
            self.channel.id,
            backend.bot_user.id,
            text,
            flags=discord.MessageFlags(ephemeral=True).value,
            interaction_metadata={"user": {"id": str(member.id)}},
            broadcast=False,
        ).id

    async def _prepare_asset(
        self, context_id: str | None, asset_id: str, **how: Any
    ) -> tuple[str, bytes, str]:
        """Serves our pictures unchecked. SimCord starts a process for each, and fails the ninth in line."""
        _tab, asset, data = self._authorized_asset(context_id, asset_id)
        if asset.contentType not in ("image/png", "image/gif"):
            return await super()._prepare_asset(context_id, asset_id, **how)
        asset.width, asset.height = Image.open(io.BytesIO(data)).size
        asset.validated = True
        return asset.contentType, data, asset.filename
