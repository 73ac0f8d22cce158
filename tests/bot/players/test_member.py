"""Daily money, gifts, breaks and a member's own data."""

import io
import json
import zipfile

import discord
import pytest

from tests.bot.hall import buttons, files, private, public, text


async def test_daily_money_comes_once_a_day_even_on_a_double_tap(hall):
    taps = await hall.double_tap(await hall.keno("balance"), "Claim daily money")
    assert sorted("You claimed $50" in private(tap.response) for tap in taps) == [False, True]
    await hall.wait(24 * 3600)
    assert "You claimed $60" in private(await hall.keno("daily"))
    assert await hall.bankroll() == 210


async def test_a_gift_is_public_and_its_refusals_are_not(hall):
    robot = hall.guild.add_member(hall.env.create_user("robot", bot=True))
    await hall.play(5)
    for to, amount, cause in [
        (hall.one, "5", "yourself"),
        (robot, "5", "Bots"),
        (hall.two, "-5", "`-5`"),
        (hall.two, "201", "only your profit"),
    ]:
        async with hall.unchanged():
            assert cause in private(await hall.keno("give", player=to, amount=amount))
    assert f"gave **$95** to {hall.two.mention}" in public(
        await hall.keno("give", player=hall.two, amount="half")
    )
    assert f"Gift from {hall.one.mention}" in text(await hall.keno("history", hall.two))


async def test_a_break_needs_confirming_and_then_binds_every_way_to_bet(hall):
    result, help = await hall.play(0), await hall.keno("help")
    await hall.keno("live", hall.two, amount="1", numbers="7")
    await hall.one.user.slash("keno daily")
    await hall.wait()
    lobby, ticket = hall.channel.last_message, await hall.keno("pick")
    async with hall.unchanged():
        assert "Nothing changed" in private(
            await hall.press(await hall.keno("break", duration="day"), "Cancel")
        )
    await hall.press(await hall.keno("break", duration="week"), "Lock me out for a week")
    await hall.restart()
    presses = [(result, label) for label in buttons(result)[:3]]
    presses += [(ticket, "Play $10"), (help, "Play"), (lobby, "Join $1"), (lobby, "Choose numbers")]
    async with hall.unchanged():
        refusals = [await hall.press(*press) for press in presses]
        refusals += [await hall.keno(name, amount="1", numbers="7") for name in ("bet", "live")]
        refusals += [await hall.keno("pick"), (await hall.one.user.slash("keno bet", amount="1")).response]
    assert all("on a break" in private(each) for each in refusals)


async def test_an_export_holds_no_secret(hall):
    await hall.play(0)
    ticket = await hall.one.slash(hall.channel, "keno bet", amount="1")
    export = await hall.press(await hall.keno("data"), "Export")
    assert export.ephemeral
    sent = await files(export)
    assert {name.rpartition(".")[2] for name in sent} == {"json", "csv"}
    assert all(json.loads(data) for name, data in sent.items() if name.endswith(".json"))
    for secret in (await hall.wallet()).seed, ticket._interaction.token:
        assert not [name for name, data in sent.items() if secret.encode() in data]


@pytest.mark.parametrize("limit", [12_000, 100])
async def test_an_export_over_the_limit_is_zipped_or_left_to_the_host(hall, monkeypatch, limit):
    await hall.keno("bet", amount="1", numbers="7", rounds=60)
    monkeypatch.setattr(discord.Interaction, "filesize_limit", property(lambda _: limit, lambda *_: None))
    export = await hall.press(await hall.keno("data"), "Export")
    if limit == 100:
        assert f"`keno-bot export {hall.one.id} export-{hall.one.id}`" in private(export)
    else:
        (packed,) = (await files(export)).values()
        assert len(packed) <= limit
        assert len(zipfile.ZipFile(io.BytesIO(packed)).namelist()) > 1


async def test_deleting_needs_confirming_and_leaves_old_buttons_harmless(hall):
    result, data = await hall.play(5), await hall.keno("data")
    async with hall.unchanged():
        await hall.press(data, "Delete…")
    assert "keyed hash" in private(data)
    await hall.press(data, "Delete my data")
    assert "Your data is deleted" in text(data)
    assert "no longer on record" in private(await hall.press(result, "Verify"))
    assert "out of money" in private(await hall.press(result, "Play again $10"))
    assert "no history" in text(await hall.keno("history"))
