"""The leaderboards."""

import re

import discord
import pytest

from keno.casino.admin import imports
from tests.bot.hall import buttons, private, public, text


async def richest(hall, by=None):
    return await hall.keno("top", by, board="richest")


async def test_the_boards_open_on_this_months_crowns(hall):
    assert public(await hall.keno("top")).startswith("### Crowns this month")


async def test_the_leader_renames_leaves_and_comes_back(hall, monkeypatch):
    monkeypatch.setattr("bot.players.ranks._TRUSTED_FOR", 0)
    await hall.play(5)
    await hall.play(0, by=hall.two)
    assert "🥇 player\\-one · **$290**" in public(await richest(hall, hall.two))
    hall.env.backend.edit_member(hall.guild.id, hall.one.id, {"nick": "renamed"})
    assert "🥇 renamed" in text(await richest(hall, hall.two))
    hall.guild.remove_member(hall.one)
    assert "$290" not in text(await richest(hall, hall.two))
    hall.guild.add_member(hall.one.user)
    assert "🥇 player\\-one · **$290**" in text(await richest(hall, hall.two))


@pytest.mark.parametrize(
    "name", ["```@everyone **<@1> ||x|| # _", "[a](https://a.example)", "discord.gg/x", "\u202eeno-reyalp"]
)
async def test_a_name_is_never_markup_or_a_link_and_cannot_turn_the_line_round(hall, name):
    await hall.keno("daily", hall.member("player-three", nick=name))
    shown = re.search(r"🥇 (.*) · \*\*\$150\*\*", text(await richest(hall)))[1]
    assert re.sub(r"\\(.)", r"\1", shown) == name.lstrip("\u202e")
    assert re.fullmatch(r"[a-z0-9. ]*", re.sub(r"\\.", "", shown))


async def test_pages_and_boards_turn_for_the_caller_and_are_copied_for_others(hall):
    for number in range(11):
        await hall.keno("daily", hall.member(f"player-{number}"))
    await hall.play(4)
    top = await richest(hall)
    assert "your rank is **12**" in text(top)
    first = text(top)
    assert "not on this board" in private(await hall.press(top, "Next ▶", hall.two))
    assert text(top) == first
    await hall.press(top, "Next ▶")
    assert "**12** player\\-one" in text(top)
    assert buttons(top) == ["◀ Back"]
    for board, words in (
        ("win", "Nobody"),
        ("week_luck", "4 of 7"),
        ("nights", "Nobody"),
        ("luck", "4 of 7"),
        ("net", "Nobody"),
        ("fame", "No season"),
    ):
        await hall.choose(top, "Board", [board])
        assert words in text(top)


@pytest.mark.parametrize("error", [TimeoutError(), ConnectionResetError(), discord.ClientException()])
async def test_a_board_is_shown_even_if_the_gateway_gives_no_names(hall, monkeypatch, error):
    async def fail(*arguments, **options):
        raise error

    await hall.keno("daily")
    monkeypatch.setattr("bot.players.ranks._TRUSTED_FOR", 0)
    monkeypatch.setattr(discord.Guild, "query_members", fail)
    assert f"🥇 {hall.one.mention}" in public(await richest(hall))


async def test_bots_and_strangers_take_no_place_and_equal_scores_share_one(hall):
    members = [hall.member(f"player-{number}").id for number in range(11)]
    others = [hall.env.bot.user.id, *range(10**17, 10**17 + 150)]
    file = "".join(
        [*(f"{id},9000\n" for id in others), *(f"{id},{500 - n // 2}\n" for n, id in enumerate(members))]
    )
    admin = hall.caller(hall.admin)
    preview = await imports.preview_import(hall.casino, admin.with_key("1"), file.encode())
    await imports.apply_import(hall.casino, admin.with_key("2"), preview.key)
    await hall.keno("daily")
    shown = text(await richest(hall))
    places = re.findall(r"^\W*?(🥇|🥈|🥉|\d+)\W* player", shown, re.MULTILINE)
    assert places == ["🥇", "🥇", "🥉", "🥉", "5", "5", "7", "7", "9", "9"]
    assert "your rank is **12**" in shown


@pytest.mark.parametrize("change", [{"public": False}, {"channels": (10**17,)}])
async def test_an_old_board_goes_private_when_boards_may_not_be_posted(hall, change):
    top = await richest(hall)
    before = public(top)
    await hall.rule(**change)
    await hall.keno("daily")
    assert "$150" in private(await hall.choose(top, "Board", ["richest"]))
    assert text(top) == before


async def test_a_crowd_of_imported_strangers_is_never_ranked_and_hides_no_member_for_long(hall):
    file = "".join([*(f"{id},9000\n" for id in range(10**17, 10**17 + 1200)), f"{hall.two.id},500\n"])
    admin = hall.caller(hall.admin)
    preview = await imports.preview_import(hall.casino, admin.with_key("1"), file.encode())
    await imports.apply_import(hall.casino, admin.with_key("2"), preview.key)
    await hall.keno("daily")
    first, second = text(await richest(hall)), text(await richest(hall, hall.admin))
    assert "$9,000" not in first + second
    assert "🥇 player\\-two · **$500**" in second
