"""Tells the news that the casino has stored: an admin's action, a jackpot, a season's end."""

from contextlib import suppress
from typing import TYPE_CHECKING

import discord

from bot.posts import POST_ERRORS, Posts, Trouble
from bot.screens import news
from keno.casino import due
from keno.casino.due import News
from keno.store.rows import Notice

if TYPE_CHECKING:
    from bot.client import KenoBot

NO_ROLE = "the bot could not move the champion's role: it needs Manage Roles, and a role of its own above it"


class Herald:
    def __init__(self, client: "KenoBot") -> None:
        self._client, self._casino = client, client.casino

    async def tell(self, notice: Notice) -> None:
        story = await due.news(self._casino, notice)
        posts, trouble = Posts(self._client, notice.channel or 0, self._client.painters), Trouble("", None)
        try:
            if notice.kind == "season" and not await self._crown(story):
                trouble = Trouble(NO_ROLE, None)
            if notice.channel:
                await posts.send(news.story(story), f"notice {notice.serial} {notice.at}")
        except POST_ERRORS as error:
            trouble = posts.trouble(error, self._casino.setup.now() - notice.at)
        await due.told(self._casino, notice, *trouble)

    async def _crown(self, story: News) -> bool:
        """Moves the champion's role, by id: without a privileged intent there is no list of members."""
        if not (role := story.house.champion_role):
            return True
        http, server = self._client.http, story.notice.server
        champions = [player for player, _ in story.detail["winners"][:1] if player]
        outgoing = [player for player, _ in story.detail["outgoing"] if player and player not in champions]
        try:
            for move, players in (http.remove_role, outgoing), (http.add_role, champions):
                for player in players:
                    with suppress(discord.NotFound):  # the member has left, or the role is gone
                        await move(server, player, role, reason="Keno season champion")
        except discord.Forbidden:
            return False
        return True
