"""Posts the news that the casino has stored: an admin's action, a refund, a jackpot, a season's end."""

from concurrent.futures import Executor

import discord

from bot.background.posts import ChannelPoster
from bot.interactions.context import CasinoClient
from bot.screens import news
from bot.screens.troubles import Trouble
from keno.casino import Casino
from keno.casino.core import announcements
from keno.casino.core.announcements import SeasonEnded
from keno.i18n import _
from keno.store.rows import Announcement

UNKNOWN_ROLE = 10011


class Announcer:
    def __init__(self, client: CasinoClient, casino: Casino, picture_threads: Executor) -> None:
        self._client, self._casino, self._picture_threads = client, casino, picture_threads

    async def announce(self, announcement: Announcement) -> None:
        story = await announcements.read(self._casino, announcement)
        poster = ChannelPoster(self._client, announcement.channel or 0, self._picture_threads)
        trouble, retry_in = "", None
        try:
            if isinstance(story.event, SeasonEnded) and (role := story.settings.champion_role):
                role_trouble = await self._move_champion_role(announcement.server, role, story.event)
                await announcements.note_role_trouble(self._casino, announcement.server, role_trouble)
            if announcement.channel:
                await poster.send(news.story(story), f"notice {announcement.serial} {announcement.at}")
        except Exception as error:
            failure = poster.failure(error, overdue_by=self._casino.now() - announcement.at)
            trouble, retry_in = failure.trouble, failure.retry_in
        await announcements.tried(self._casino, announcement, trouble, retry_in)

    async def _move_champion_role(self, server: int, role: int, ended: SeasonEnded) -> str:
        """Returns the trouble to store, if any."""
        champion = ended.winners[0].player if ended.winners else None
        for player in filter(None, dict.fromkeys([ended.last_champion, champion])):
            try:
                # Listing members takes a privileged intent, so none are cached. Fetching one takes none.
                guild = self._client.get_guild(server) or await self._client.fetch_guild(server)
                member = await guild.fetch_member(player)
                change = member.add_roles if player == champion else member.remove_roles
                await change(discord.Object(role), reason=_("Keno season champion"))
            except discord.Forbidden:
                return Trouble.ROLE_FORBIDDEN.stored()
            except discord.NotFound as error:
                if error.code == UNKNOWN_ROLE:  # otherwise it is the member who has left
                    return Trouble.ROLE_GONE.stored()
        return ""
