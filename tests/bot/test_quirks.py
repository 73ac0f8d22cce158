"""The bot copes with what real Discord does beyond SimCord."""

import re

import discord
import pytest

from bot.core import dispatch, layout
from bot.core.posts import ChannelPoster
from tests.bot import nights
from tests.bot.hall import buttons, files, parts, private, raw_text, text
from tests.bot.quirks import silence_members, to_a_stranger
from tests.keno.pictures.pixels import ANIMATION_SECONDS


def named(name):
    return f"@\u2068{name}\u2069"


async def post(hall, content, channel=None):
    channel, bot = channel or hall.channel, hall.env.bot
    await ChannelPoster(bot, channel.id).send(layout.card(layout.text(content)), content)
    return raw_text(channel.last_message)


async def buy(hall, by=None, at=None):
    return await hall.keno("live", by, at, amount="1", numbers="7")


async def answer_with(hall, monkeypatch, handler):
    """Presses a button whose handler is this one."""
    result = await hall.play(0)
    monkeypatch.setattr(dispatch, "handler_for", lambda custom_id: handler)
    return await hall.one.click(result, label="Verify")


async def check_can_post(hall, monkeypatch, at, channel=None):
    async def handler(context):
        context.check_can_post(channel)
        return layout.card(layout.text("It can."))

    serve = dispatch.serve
    monkeypatch.setattr(dispatch, "serve", lambda event, _: serve(event, handler))
    return private(await hall.keno("balance", at=at))


async def test_a_lobby_and_a_gift_name_players_whom_the_viewer_has_never_seen(hall):
    await buy(hall)
    await hall.wait()
    await buy(hall, hall.two)
    await hall.wait(10)
    lobby = to_a_stranger(raw_text(hall.posted()[0]))
    assert named(r"player\-one") in lobby
    assert named(r"player\-two") in lobby
    await hall.play(5)
    gift = await hall.keno("give", player=hall.admin, amount="1")
    assert named(r"admin\-one") in raw_text(gift)
    assert "unknown-user" not in to_a_stranger(raw_text(gift), cached=hall.one.id)


async def test_a_name_stays_text_and_cannot_turn_the_line_around(hall):
    member = hall.member("odd", nick="\u2069\u202e**שלום** <@1>")
    assert await post(hall, f"{member.mention} won") == named(r"\*\*שלום\*\* \<\@1\>") + " won"


async def test_a_mention_that_someone_typed_or_that_has_no_name_is_left(hall):
    typed = f"`{hall.one.mention}` ``a ` {hall.one.mention}`` \\{hall.one.mention} <@5>"
    assert await post(hall, typed) == typed


async def test_names_that_would_not_fit_stay_mentions(hall):
    member = hall.member("long", nick="🎱" * 32)
    shown = await post(hall, "x" * 3880 + member.mention * 3)
    assert (shown.count("🎱" * 32), shown.count(member.mention)) == (1, 2)


async def test_a_post_goes_out_with_mentions_when_discord_gives_no_names(hall, monkeypatch):
    silence_members(monkeypatch, at_once=False)
    assert await post(hall, hall.two.mention) == hall.two.mention


async def test_a_plain_bet_looks_up_no_name(hall, monkeypatch):
    monkeypatch.delattr(type(hall.env.bot.names), "look_up")
    result = await hall.press(await hall.play(0), "Play again $10")
    assert hall.one.mention in raw_text(result)


async def test_a_stake_form_opened_again_shows_the_stake_of_now(hall):
    ticket = await hall.keno("pick", numbers="7")
    await hall.submit(await hall.one.click(ticket, label="Stake"), amount="5")
    await hall.submit(await hall.one.click(ticket, label="Stake"))
    assert "Play $5" in buttons(ticket)


async def test_a_settings_form_opened_again_shows_the_values_of_now(hall):
    for changes in {"daily": "77"}, {}:
        form = await hall.admin.click(await hall.keno_admin("settings"), label="Money…")
        await hall.submit(form, hall.admin, **changes)
    assert (await hall.settings()).daily == 77_00


@pytest.mark.parametrize(("kind", "advice"), [("private", "Mention me"), ("locked", "unlock")])
async def test_a_thread_that_takes_no_posts_is_refused(hall, monkeypatch, kind, advice):
    hall.deny(hall.channel, manage_threads=True)
    thread = hall.thread(**{kind: True})
    with pytest.raises(discord.Forbidden):
        await post(hall, "A lobby", thread)
    assert advice in await check_can_post(hall, monkeypatch, thread)


async def test_no_ticket_is_sold_in_a_private_thread_without_the_bot(hall):
    hall.deny(hall.channel, manage_threads=True)
    thread = hall.thread(private=True)
    async with hall.unchanged():
        assert "Mention me" in private(await buy(hall, at=thread))


async def test_an_open_thread_can_be_posted_in(hall, monkeypatch):
    hall.deny(hall.channel, manage_threads=True)
    assert await check_can_post(hall, monkeypatch, hall.thread()) == "It can."


async def test_another_channel_is_judged_by_its_own_permissions(hall, monkeypatch):
    other = hall.guild.create_text_channel("other")
    hall.deny(other, attach_files=True)
    said = await check_can_post(hall, monkeypatch, hall.channel, other.id)
    assert f"{other.mention} without Attach Files" in said


async def test_a_server_with_only_the_commands_is_given_the_invite_link(hall, monkeypatch):
    hall.install_only_the_commands()
    said = await check_can_post(hall, monkeypatch, hall.channel)
    assert re.search(r" https://discord\.com/oauth2/authorize\?client_id=\d+&scope=bot", said)


async def test_a_large_file_follows_a_defer(hall, monkeypatch):
    async def export(context):
        return layout.card(layout.download("data.json", bytes(2_700_000)))

    (sent,) = (await answer_with(hall, monkeypatch, export)).followups
    assert sent.ephemeral
    assert len((await files(sent))["data.json"]) == 2_700_000


@pytest.mark.parametrize(("status", "code"), [(400, 50035), (400, 30046), (429, 30046)])
async def test_a_result_is_posted_afresh_when_the_animation_cannot_be_edited(hall, status, code):
    await buy(hall)
    await hall.wait()
    hall.env.inject_error("PATCH", "/channels/*", status=status, code=code, times=None)
    for seconds in 60, ANIMATION_SECONDS + 10:
        await hall.wait(seconds)
    assert "the result" in text(hall.posted()[-1])


async def test_a_phone_that_is_slow_to_load_the_animation_sees_its_end(hall):
    await buy(hall)
    for seconds in 1, 60, ANIMATION_SECONDS + 1:
        await hall.wait(seconds)
    assert "the result" not in text(hall.posted()[-1])
    await hall.wait(5)
    assert "the result" in text(hall.posted()[-1])


async def test_two_tickets_share_no_menu(hall):
    async def menus(numbers):
        ticket = await hall.keno("pick", numbers=numbers)
        ids = set()
        for page in "Numbers", "More":
            await hall.press(ticket, page)
            ids |= {part["custom_id"] for part in parts(ticket) if part["type"] == 3}
            await hall.press(ticket, "Done")
        await hall.press(ticket, "Cancel")
        return ids

    first, second = await menus("1"), await menus("2")
    assert first
    assert not first & second


async def test_a_menu_whose_choice_was_refused_can_send_it_again(hall):
    ticket = await hall.keno("pick", numbers="7")
    await hall.press(ticket, "More")
    await hall.rule(tables=("classic",))
    await hall.choose(ticket, "Table", ["party"])
    await hall.rule(tables=("classic", "party"))
    await hall.press(ticket, "More")
    assert "on **party**" in text(await hall.choose(ticket, "Table", ["party"]))


@pytest.mark.parametrize(("minutes", "closed"), [(13, True), (16, False)])
async def test_a_ticket_is_closed_only_while_its_token_lasts(hall, minutes, closed):
    ticket = await hall.keno("bet", amount="1")
    await hall.restart()
    hall.env.bot.scheduler.stop()  # which would take a turn for each second
    await hall.env.advance_time(minutes * 60)
    await hall.keno("bet", amount="1", numbers="7")
    assert (not buttons(ticket)) == closed
    assert not hall.api.expired_tokens


async def test_a_nights_form_opened_again_shows_the_numbers_of_now(hall):
    await nights.start(hall, players=1)
    for changes in {"numbers": "3 14 15"}, {}:
        form = await hall.one.click(await hall.keno("night"), label="Choose numbers")
        assert "**3 14 15**" in private(await hall.submit(form, **changes))


async def test_a_menu_whose_answer_is_a_new_message_can_send_the_same_choice_again(hall):
    await nights.start(hall, draws=1)
    podium = await nights.draw(hall)
    before = text(podium), await files(podium)
    for _ in range(2):
        assert "checks out" in private(await hall.choose(podium, "Verify a draw", [1]))
    assert (text(hall.posted()[-1]), await files(hall.posted()[-1])) == before


async def test_an_admin_who_names_a_private_thread_is_told_how_to_let_the_bot_in(hall):
    thread = hall.thread(private=True)
    hall.env.backend.channels[thread.id].thread_members[hall.admin.id] = hall.env.backend.now_iso()
    assert "mention me" in private(await hall.keno_admin("night", start="now", channel=thread))
    assert "mention me" in private(await hall.keno_admin("live", schedule="daily 20:00", channel=thread))


async def test_an_admin_who_names_a_channel_where_only_the_commands_are_gets_the_invite_link(hall):
    hall.install_only_the_commands()
    for name, options in ("night", {"start": "now"}), ("live", {"schedule": "daily 20:00"}):
        assert "oauth2/authorize" in private(await hall.keno_admin(name, channel=hall.channel, **options))


async def test_no_ticket_is_sold_in_a_voice_channel_that_the_bot_cannot_connect_to(hall):
    voice = hall.guild.create_voice_channel("voice")
    hall.deny(voice, connect=True)
    await hall.env.settle()
    async with hall.unchanged():
        assert "without Connect" in private(await buy(hall, at=voice))
