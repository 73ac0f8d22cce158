"""This is all that the demo takes from SimCord beyond its public interface, for which SimCord is pinned.

Its preview is made for inspecting a test that has stopped, and the demo needs a room that keeps moving.
After changing the pin, run the demo's tests and `python -m tests.bot.demo.browser`.
"""

import asyncio
import io
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

import discord
import simcord
from aiohttp import web
from PIL import Image
from simcord.backend import Backend
from simcord.enums import ComponentType
from simcord.preview import Preview
from simcord.preview._action_plans import _find_scoped_component
from simcord.preview._actions import _Action
from simcord.preview._pages import _Page
from simcord.preview._server import PreviewServer

from bot.demo.command_lines import BadLine, run_line
from bot.demo.members import Visit
from bot.demo.server import Server

# Each is added to the end of the file that SimCord serves under that path.
_ADDITIONS = {
    "/preview.css": """
/* A long description of an option widened the form, and pushed the send arrow off a phone's screen. */
.channel-composer { grid-template-columns: minmax(0, 1fr); }
.command-context-text { white-space: normal; }
/* "This field is required" covered the button that adds an option. */
.command-error { pointer-events: none; }
/* An empty box said "No options match", and a picture pushed its heading off a desktop's screen. */
.command-popup:has(.command-empty) { display: none; }
.component-gallery { max-width: min(100%, 400px); }
/* A player needs none of the tools for a bot's developer. */
#messages-toggle, #messages-sidebar, #drawer-scrim, #refresh, #capture-open, #inspector-toggle,
.session-menu, #back-activity, #view-action-output, #action-status { display: none !important; }
.preview-shell { --toolbar-height: 52px; }
.viewer-control { margin-left: auto; }
/* The last message touched the form, and "(edited)" stood alone in the margin. */
#channel-message-list { padding-bottom: 12px; }
.message-edited-compact { display: none; }
""",
    "/text.js": """
// "In 20 seconds" was worked out once, from the last refresh. Discord counts down by the reader's clock.
const renderTimestampOnce = renderTimestamp;
renderTimestamp = (parent, token, options) => {
  const render = (into) => renderTimestampOnce(into, token, { ...options, presentationTime: Date.now() });
  render(parent);
  const shown = parent.lastChild;
  const timer = token.style === "R" && setInterval(() => {
    if (!shown.isConnected) return clearInterval(timer);
    const fresh = document.createElement("span");
    render(fresh);
    if (shown.textContent !== fresh.textContent) shown.textContent = fresh.textContent;
  }, 1000);
};
""",
    "/app.js": """
// Times of day were in UTC. Discord shows them in the reader's zone.
const renderSnapshotInUtc = renderSnapshot;
renderSnapshot = (snapshot, ...rest) => {
  snapshot.profile.timezone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  renderSnapshotInUtc(snapshot, ...rest);
};

// New messages arrived out of sight. Follow them, unless the reader has scrolled up or has a menu open.
let following = true;
const follow = () => {
  if (following && !state.dropdown) ui.timeline.scrollTop = ui.timeline.scrollHeight;
};
const resized = new ResizeObserver(follow);
resized.observe(ui.messageList);
resized.observe(ui.timeline);
let readerMovedAt = -Infinity;  // the page scrolls by itself too, whenever it redraws
for (const name of ["wheel", "touchmove", "pointerdown", "keydown"]) {
  ui.timeline.addEventListener(name, () => { readerMovedAt = performance.now(); }, { passive: true });
}
ui.timeline.addEventListener("scroll", () => {
  const atEnd = ui.timeline.scrollHeight - ui.timeline.scrollTop - ui.timeline.clientHeight < 8;
  if (atEnd || performance.now() - readerMovedAt < 1000) following = atEnd;
}, { passive: true });
const rememberReceiptOnly = rememberReceipt;
rememberReceipt = (receipt) => {
  rememberReceiptOnly(receipt);
  if (receipt.outcomes?.some(({ kind }) => ["response", "followup", "message"].includes(kind))) {
    following = true;  // the answer to the reader's own tap is always shown
    readerMovedAt = -Infinity;
    follow();
  }
};
""",
}
_SETTLE_SECONDS = 20  # for the bot to finish one step; the default of 5 is too few on a busy computer


def simulate_discord(bot: discord.Client, *, starts_at: float) -> simcord.run:
    """Returns a simulation that starts at that time. SimCord's own always starts on 1 January 2026."""
    simulation = simcord.run(bot, check_errors=False, settle_timeout=_SETTLE_SECONDS)
    simulation._env.backend.clock._epoch = datetime.fromtimestamp(starts_at, UTC)
    return simulation


class _PageServer(PreviewServer):
    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        if addition := _ADDITIONS.get(request.path):
            response.text = f"{response.text}{addition}"
        return response


class Page(Preview):
    """The page shows the demo's channel. To SimCord, each browser tab that has it open is a `_Page`."""

    _PAGE_LEASE_SECONDS = 24 * 3600.0  # a tab that the browser had put to sleep was dead after ten minutes

    def __init__(self, server: Server) -> None:
        super().__init__(
            server.env,
            server.channel,
            server.visitors,
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=0,
        )
        self.visit: Visit | None = None
        self._server = _PageServer(self)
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

    def _publish(self, page: _Page, *, reason: Any = "action") -> None:
        self._bot_calls_shown[page.id] = len(self.env.http_requests)
        self._advance_presentation_time()
        # For its hidden sidebar, SimCord would parse every message ever posted, and so slow down with
        # each one. It skips that while the sidebar is searching for a message by id.
        page.navigation_query = "0"
        super()._publish(page, reason=reason)

    def _open_page(self, viewer_id: Any = None, target_id: Any = None) -> _Page:
        self.visit = Visit(opened_at=self.env.now().timestamp())
        return super()._open_page(viewer_id, target_id)

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        """Calls each tap current, since SimCord drops one if anything was posted after its tab looked."""
        async with self.turn():
            if isinstance(body, Mapping):
                body = {**body, "published_revision": self._get_page(context_id).revision}
                if self.visit and body.get("kind") != "configure_presentation":  # sent on every resize
                    self.visit = replace(self.visit, tapped_at=self.env.now().timestamp())
            return await super()._action(context_id, body)

    def _prepare_action(self, page: _Page, kind: str, body: Mapping[str, Any]) -> Any:
        """Runs a command line that was typed or is in a button's id. SimCord would post it as chat."""
        as_simcord_would = super()._prepare_action(page, kind, body)  # which also checks the request
        line = ""
        if kind == "send_message":
            line = body["content"].strip()
        elif kind == "click":
            message = self._target_message(page, int(body["target_id"]))
            button = _find_scoped_component(message, body["control_key"], types=(ComponentType.BUTTON,))
            line = button["custom_id"]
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
