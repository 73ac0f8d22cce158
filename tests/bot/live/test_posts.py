"""Whatever happens to the showing of a draw, it is settled once and nothing else is held up."""

import pytest

from tests.bot.hall import private, text


async def buy(hall, **options):
    return await hall.keno("live", amount="2", numbers="1-4", **options)


@pytest.mark.parametrize("turns", range(4))
async def test_a_restart_at_each_step_shows_the_draw_once(hall, turns):
    await buy(hall)
    for turn, seconds in enumerate((1, 60, 20, 60)):
        if turn == turns:
            await hall.restart()
        await hall.wait(seconds)
    (result,) = map(text, hall.posted())
    assert "the result" in result
    assert (await hall.wallet()).rounds == 1


@pytest.mark.parametrize("deleted", ["lobby", "animation"])
async def test_a_deleted_message_does_not_stop_the_result(hall, deleted):
    await buy(hall)
    await hall.wait()
    if deleted == "animation":
        await hall.wait(60)
    hall.env.backend.delete_message(hall.channel.id, hall.posted()[-1].id)
    await buy(hall, by=hall.two)
    await hall.wait(6)
    await hall.finish_draw()
    assert sum("Draw 1: the result" in text(message) for message in hall.posted()) == 1
    assert "⚠️" not in text(await hall.keno_admin("live"))


async def test_a_deleted_channel_blocks_neither_its_draw_nor_another(hall):
    doomed = hall.guild.create_text_channel("doomed")
    await buy(hall, at=doomed)
    await buy(hall, by=hall.two)
    await hall.wait()
    hall.env.backend.delete_channel(doomed.id)
    assert "the result" in text(await hall.finish_draw())
    assert "Live draw 1, round 1" in text(await hall.keno("history"))
    calls = len(hall.calls())
    await hall.wait(60)
    assert len(hall.calls()) == calls


@pytest.mark.parametrize(
    ("permission", "name"),
    [
        ("view_channel", "View Channel"),
        ("send_messages", "Send Messages"),
        ("attach_files", "Attach Files"),
        ("send_messages_in_threads", "Send Messages in Threads"),
    ],
)
async def test_no_ticket_is_sold_where_a_permission_is_missing(hall, permission, name):
    place = hall.thread() if "threads" in permission else hall.channel
    ticket = await hall.keno("live", at=place, amount="1")
    await hall.press(ticket, "Quick pick")
    hall.deny(hall.channel, **{permission: True})
    async with hall.unchanged():
        for refusal in await buy(hall, at=place), await hall.press(ticket, "Buy $1"):
            assert f"without {name}" in private(refusal)


async def test_a_thread_needs_no_leave_to_post_in_its_channel(hall):
    thread = hall.thread()
    hall.deny(hall.channel, send_messages=True)
    assert "You're in" in text(await buy(hall, at=thread))
    await hall.wait()
    assert "Live Keno" in text(hall.posted(thread)[-1])


async def test_a_permission_lost_after_the_sale_is_named_in_the_panel_until_it_is_back(hall):
    await buy(hall)
    await hall.wait()
    hall.deny(hall.channel, send_messages=True)
    await hall.wait(60)
    for panel in "settings", "live":
        assert "missing Send Messages" in text(await hall.keno_admin(panel))
    assert (await hall.wallet()).rounds == 1
    await hall.wait(60)
    assert len(hall.calls("POST", "/channels/*")) == 2
    hall.deny(hall.channel)
    await buy(hall)
    await hall.wait()
    assert "⚠️" not in text(await hall.keno_admin("live"))


@pytest.mark.parametrize(("method", "turns"), [("POST", 0), ("POST", 1), ("PATCH", 2)])
async def test_a_failed_post_is_tried_again_and_the_panel_forgets_it(hall, method, turns):
    await buy(hall)
    for turn, seconds in enumerate((1, 60, 20)):
        if turn == turns:
            hall.env.inject_error(method, "/channels/*", status=503)
        await hall.wait(seconds)
        if turn == turns:
            assert "could not be reached" in text(await hall.keno_admin("live"))
            await hall.wait(16)
    assert ["the result" in text(message) for message in hall.posted()] == [True]
    assert "⚠️" not in text(await hall.keno_admin("live"))


async def test_a_post_that_fails_in_the_bot_itself_is_given_up_and_in_time_forgotten(hall, monkeypatch):
    monkeypatch.setattr("bot.live.posts.animation", lambda balls, spin: 1 / 0)
    await buy(hall)
    for seconds in 1, 60, 3600:
        await hall.wait(seconds)
    assert len(hall.errors()) == 2
    await hall.wait(60)
    assert not hall.errors()
    assert (await hall.wallet()).rounds == 1
    assert "met an error" in text(await hall.keno_admin("live"))
    await hall.wait(31 * 24 * 3600)
    assert "⚠️" not in text(await hall.keno_admin("live"))
