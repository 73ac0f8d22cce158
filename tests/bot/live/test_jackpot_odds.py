"""The odds that win the jackpot can be typed back as the settings show them, in every language."""

import re

import discord
import pytest

from keno.locales import language_codes
from tests.bot.hall import private


async def save_odds(hall, typed):
    form = await hall.admin.click(await hall.keno_admin("live"), label=hall.says("Jackpot") + "…")
    await hall.submit(form, hall.admin, jackpot_odds=typed)
    return (await hall.settings()).jackpot_odds


@pytest.mark.parametrize("code", language_codes())
async def test_the_odds_read_back_as_they_are_shown(hall, code):
    hall.speak(next(each.value for each in discord.Locale if each.value.startswith(code.replace("_", "-"))))
    label = re.escape(hall.says("Odds needed to win"))
    for odds in 250, 12_500:
        await hall.rule(jackpot_odds=str(odds))
        shown = re.search(rf"{label}\s?: \*\*(.+?)\*\*", private(await hall.keno_admin("live")))[1]
        assert await save_odds(hall, "1 in 7") == 7
        assert await save_odds(hall, shown) == odds


async def test_other_spellings_are_read_and_other_odds_are_refused(hall):
    hall.speak("de")
    for typed, odds in ("**1 ZU 30**", 30), ("1zu40", 40), ("1:50", 50), ("1 / 60", 60), ("1.000", 1000):
        assert await save_odds(hall, typed) == odds
    for typed in "2 zu 250", "11 zu 250", "1 zu", "1 zu 2,5":
        assert await save_odds(hall, typed) == 1000
