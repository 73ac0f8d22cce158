"""The daily draw, as members and admins meet it. With fixed seeds, chosen numbers always do the same."""

import re

import discord
import pytest

from keno.rules.calendar import DAY
from tests.bot import nights
from tests.bot.hall import alt_text, buttons, private, public, text

NUMBERS = "1-10", "21-30", "41-50"


async def enter(hall, *members, at=None):
    """Each claims, and chooses numbers of their own."""
    for member, numbers in zip(members or (hall.one, hall.two, hall.admin), NUMBERS, strict=False):
        form = await member.click(await hall.keno("daily", member, at), label="Choose numbers")
        await hall.submit(form, member, numbers=numbers)


async def end_day(hall, days=1):
    await hall.wait(days * DAY - hall.casino.now() % DAY + 1)
    await hall.wait()


def numbers_in(claim):
    return re.search(r"today's draw, with \*\*([\d ]+)\*\*", private(claim))[1].split()


def crowned(post):
    return int(re.search(r"👑 <@(\d+)> takes the crown, and \$50!", text(post))[1])


def days_posted(hall, channel=None):
    return [each for each in hall.posted(channel) if "Daily draw" in alt_text(each)]


async def test_a_claim_enters_ten_numbers_that_are_kept_until_they_are_changed(hall):
    first = await hall.keno("daily")
    held = numbers_in(first)
    assert (len(set(held)), await hall.bankroll()) == (10, 150)
    await end_day(hall)
    second = await hall.keno("daily")
    assert numbers_in(second) == held
    assert numbers_in(await hall.press(second, "Quick pick")) != held


async def test_later_in_the_day_the_command_shows_the_entry_and_pays_nothing(hall):
    await enter(hall, hall.one)
    again = await hall.keno("daily")
    assert "You've had today's money" in private(again)
    assert (numbers_in(again), await hall.bankroll()) == ([*map(str, range(1, 11))], 150)


async def test_other_than_ten_numbers_are_refused_and_can_be_corrected(hall):
    form = await hall.one.click(await hall.keno("daily"), label="Choose numbers")
    refusal = await hall.submit(form, numbers="1-9")
    assert "10" in private(refusal)
    again = await hall.one.click(refusal, label="Back to the form")
    assert numbers_in(await hall.submit(again, numbers="1-9 80"))[-1] == "80"


async def test_one_silent_post_crowns_the_most_hits_and_its_first_button_enters_today(hall):
    await enter(hall)
    assert hall.posted() == []
    await end_day(hall)
    (post,) = hall.posted()
    drawn = set(map(int, re.search(r"Drawn: ([\d ]+)", alt_text(post))[1].split()))
    members = hall.one, hall.two, hall.admin
    hits = {each: len(drawn & set(range(1 + 20 * n, 11 + 20 * n))) for n, each in enumerate(members)}
    assert all(f"{member.name} {count}" in alt_text(post) for member, count in hits.items())
    (winner,) = [member for member in members if member.id == crowned(post)]
    assert hits[winner] == max(hits.values())
    assert [await hall.bankroll(each) for each in members] == [
        200 if each is winner else 150 for each in members
    ]
    assert "Daily draw, 1 January 2026" in alt_text(post)
    (call,) = hall.calls("POST", "/channels/*/messages")
    assert discord.MessageFlags._from_value(call.json["flags"]).suppress_notifications
    assert nights.pings(hall) == []

    claim = await hall.press(post, buttons(post)[0])
    assert "You claimed $60" in private(claim)
    assert f"You had {hits[hall.one]} hit" in text(claim)
    assert (len(numbers_in(claim)), alt_text(claim)) == (10, "")
    assert re.search(r"🥇 \S+ · \*\*1 crown\*\*", public(await hall.keno("top")))
    assert "**+$50** Daily draw prize" in text(await hall.keno("history", winner))


async def test_the_draw_is_proved_against_the_commitment_on_the_claim(hall):
    commitment = re.search(r"Commitment: (\w+)", text(await hall.keno("daily")))[1]
    await end_day(hall)
    proof = private(await hall.press(hall.posted()[0], "Verify", hall.two))
    assert "checks out" in proof
    assert commitment in proof


async def test_one_member_alone_gets_a_post_and_no_crown(hall):
    await enter(hall, hall.one)
    await end_day(hall)
    assert "Nobody takes the crown" in public(hall.posted()[0])
    assert await hall.bankroll() == 150


async def test_the_days_in_a_row_are_counted_and_an_empty_day_posts_nothing(hall):
    for has_entrant in True, True, False, True:
        if has_entrant:
            await hall.keno("daily")
        await end_day(hall)
    assert [re.search(r"played (\d+) day", text(post))[1] for post in days_posted(hall)] == ["1", "2", "1"]


async def test_after_an_outage_of_days_it_is_drawn_late_with_one_post(hall):
    await enter(hall)
    hall.host.ahead += 5 * DAY
    await hall.restart(recovers=True)
    for _ in range(3):
        await hall.wait()
    (post,) = hall.posted()
    assert crowned(post)
    assert "1 January" in alt_text(post)


async def test_a_claim_that_comes_before_yesterday_is_drawn_goes_into_today(hall):
    await enter(hall, hall.one, hall.two)
    hall.host.ahead += DAY
    await hall.keno("daily", hall.admin)
    await hall.wait()
    await end_day(hall)
    assert ["admin-one" in alt_text(post) for post in hall.posted()] == [False, True]


async def test_it_goes_to_the_first_claims_channel_that_the_bot_can_post_in(hall):
    closed, second = (hall.guild.create_text_channel(name) for name in ("closed", "second"))
    hall.deny(closed, attach_files=True)
    for member, channel in (hall.one, closed), (hall.two, second), (hall.admin, hall.channel):
        await hall.keno("daily", member, channel)
    await end_day(hall)
    assert [len(days_posted(hall, each)) for each in (closed, second, hall.channel)] == [0, 1, 0]


async def test_it_goes_to_the_channel_of_the_set_up(hall):
    home = hall.guild.create_text_channel("home")
    await enter(hall)
    await hall.rule(home_channel=home.id)
    await end_day(hall)
    assert (len(days_posted(hall, home)), hall.posted()) == (1, [])


@pytest.mark.parametrize("why", ["private results", "no permission", "permission lost", "not allowed"])
async def test_where_it_is_not_posted_each_member_sees_it_with_their_next_claim(hall, why):
    if why == "private results":
        await hall.rule(public=False)
    elif why == "not allowed":
        await hall.rule(channels=(hall.guild.create_text_channel("games").id,))
    elif why == "no permission":
        hall.deny(hall.channel, send_messages=True)
    await enter(hall, hall.one, hall.two)
    if why == "permission lost":
        hall.deny(hall.channel, send_messages=True)
    await end_day(hall)
    assert hall.posted() == []
    for member in hall.one, hall.admin:  # the second was not in it
        claim = await hall.keno("daily", member)
        assert "1 January" in alt_text(claim)
        assert crowned(claim) in (hall.one.id, hall.two.id)
    assert "checks out" in private(await hall.press(claim, "Verify", hall.admin))
    await end_day(hall)
    assert "1 January" in alt_text(await hall.keno("daily", hall.two))  # their own, and not the latest
    assert "2 January" in alt_text(await hall.keno("daily"))


async def test_an_admin_can_turn_it_off(hall):
    await enter(hall)
    await hall.press(await hall.keno_admin("settings"), "Daily draw: turn off", hall.admin)
    await end_day(hall)
    assert "draw" not in private(await hall.keno("daily"))
    assert "crown" not in text(await hall.keno("help"))
    await end_day(hall)
    assert hall.posted() == []
    assert [await hall.bankroll(each) for each in (hall.two, hall.admin)] == [150, 150]


async def test_direct_messages_have_the_daily_and_no_draw(hall):
    assert "draw" not in text((await hall.one.user.slash("keno daily")).response)


async def test_remind_me_mentions_only_those_who_asked_and_lapses_after_a_week_without_a_claim(hall):
    await hall.press(await hall.keno("daily"), "🔔 Remind me")
    mentioned = []
    for day in range(10):
        await hall.keno("daily", hall.two)
        if day in (1, 9):  # the first keeps it up, and the second comes too late
            await hall.keno("daily")
        await end_day(hall)
        mentioned.append(nights.pings(hall))
    assert mentioned == [[hall.one.id]] * 8 + [[]] * 2


async def test_a_reminder_can_be_stopped_and_is_not_one_for_nights(hall):
    promise = await hall.press(await hall.keno("daily"), "🔔 Remind me")
    await nights.start(hall, players=0)
    assert nights.pings(hall) == []
    await hall.press(promise, "Stop reminding me")
    await end_day(hall)
    assert (len(days_posted(hall)), nights.pings(hall)) == (1, [])


async def test_a_break_takes_a_member_out_and_a_claim_during_it_enters_nothing(hall):
    await enter(hall)
    question = await hall.keno("break", duration="week")
    assert "daily draw that you are in" in text(question)
    await hall.press(question, "Lock me out for a week")
    await end_day(hall)
    assert "today's draw" not in private(await hall.keno("daily"))
    await end_day(hall)
    (post,) = hall.posted()
    assert "player-one" not in alt_text(post)


async def test_a_leader_who_has_left_the_server_is_not_crowned(hall):
    members = [hall.member(f"friend-{number}") for number in range(3)]
    await enter(hall, *members)
    for member in members[:2]:
        hall.guild.remove_member(member)
    await end_day(hall)
    assert crowned(hall.posted()[0]) == members[2].id


async def test_the_months_last_post_gives_its_final_crowns_and_the_board_starts_afresh(hall):
    await end_day(hall, 30)
    await enter(hall)
    await end_day(hall)
    assert f"The month's final crowns: <@{crowned(hall.posted()[0])}> (**1**)" in text(hall.posted()[0])
    assert "Nobody is on this board yet" in text(await hall.keno("top"))
    assert "1 crown" in text(await hall.keno("top", board="season"))
