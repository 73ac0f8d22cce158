"""Gives Discord the commands' descriptions and choices in each language. Their names stay as they are."""

from functools import cache

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.screens.layout import fitted
from keno.locales import load_language

_NAMES = (Location.command_name, Location.group_name, Location.parameter_name)


class CommandTranslator(app_commands.Translator):
    """It reads every catalogue, and keeps them to itself. So make one to register with, and then drop it."""

    def __init__(self) -> None:
        self._language = cache(load_language)

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if context.location in _NAMES:
            return None
        translation = self._language(locale.value).catalogue.sentences.get(string.message)
        return translation and fitted(translation, 100)
