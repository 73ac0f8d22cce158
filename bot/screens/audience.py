"""Which language a screen is in.

A private one is in its reader's. So is a public one, unless an admin or a Community has set a language.
"""

from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from typing import Any

import discord

from keno.i18n import Language, current_language, speaking
from keno.locales import find_language
from keno.rules.server_settings import ServerSettings

_server: ContextVar[discord.Guild | None] = ContextVar("server", default=None)


def answer_in_members_language(interaction: discord.Interaction[Any]) -> None:
    """Lasts for the rest of the task. discord.py starts a new one for each interaction."""
    current_language.set(find_language(interaction.locale.value))
    _server.set(interaction.guild)


def server_language(settings: ServerSettings, guild: discord.Guild | None) -> Language | None:
    """Returns the language that was set for public posts, if one was."""
    if settings.language:
        return find_language(settings.language)
    if guild and "COMMUNITY" in guild.features:  # the others can't choose, and all report American English
        return find_language(guild.preferred_locale.value)
    return None


def audience(settings: ServerSettings, *, public: bool) -> AbstractContextManager[None]:
    """Build a reply that may be public inside this."""
    language = server_language(settings, _server.get()) if public else None
    return speaking(language) if language else nullcontext()
